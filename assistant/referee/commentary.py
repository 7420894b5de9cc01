"""Keeps what the table has been told in step with the likeliest record."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from assistant import thresholds
from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.language.lines import Line
from assistant.referee.disputes import disputed, latest_turn
from assistant.referee.narrator import Narrator
from assistant.tracker.tracker import Tracker

_MOST_SLIPS_NAMED = 2
_WRONG_SIDE = "side"


class Commentary:
    def __init__(self, narrator: Narrator, record: Record) -> None:
        self._narrator = narrator
        self._told = {shot.id: shot for shot in record.shots}
        self._withheld: set[int] = set()
        """The shots whose read-backs wait for a dispute to be settled."""

    def accept(self, tracker: Tracker) -> None:
        """The table has set the record, so it knows how things stand."""
        self._told = {shot.id: shot for shot in tracker.record.shots}
        self._withheld = {shot.id for shot in disputed(tracker)}

    def accept_edit(self, tracker: Tracker, shot_id: int | None) -> None:
        """One correction can teach the tracker a letter. Other squares that then move are news."""
        squares = {shot.id: shot.square for shot in self._told.values() if shot.id != shot_id}
        self.accept(tracker)
        for shot in tracker.record.shots:
            self._told[shot.id] = replace(shot, square=squares.get(shot.id) or shot.square)

    def read_backs(self, tracker: Tracker, first_id: int) -> list[Line]:
        """A line for each shot that the latest utterance answered, or answered anew."""
        record, best = tracker.record, tracker.best
        released = self._withheld.intersection(shot.id for shot in latest_turn(record))
        self._withheld = {shot.id for shot in disputed(tracker)}
        answered = [
            self._as_said(tracker, shot)
            for shot, (_, attempt) in zip(record.shots, best.entries, strict=True)
            if attempt.answer.outcomes and shot.id not in self._withheld
            if shot.id >= first_id or shot.id in released or self._has_new_answer(tracker, shot)
        ]
        news = [shot for shot in answered if self._told.get(shot.id) != shot]
        lines = [self._read_back(tracker, shot, is_last=shot is news[-1]) for shot in news]
        self._told.update((shot.id, shot) for shot in news)
        return lines

    def corrections(
        self, tracker: Tracker, least: float = thresholds.ANNOUNCED_CORRECTION
    ) -> list[Line]:
        """What has changed in shots that the table was told about: a line a slip, and no list."""
        slips = defaultdict[Hashable, list[Shot]](list)
        for shot in tracker.record.shots:
            if self._has_changed(tracker, shot):
                slips[_slip(self._told.get(shot.id), shot)].append(shot)
        sure = {
            slip: shots
            for slip, shots in slips.items()
            if max(map(tracker.confidence, shots)) >= least
        }
        # A swap of sides changes which ships have sunk, and much else. It says all that.
        named = [sure[_WRONG_SIDE]] if _WRONG_SIDE in sure else sure.values()
        lines = [line for shots in named if (line := self._correction(tracker.record, shots))]
        changed = {shot.id: shot for shots in sure.values() for shot in shots}
        self._told |= changed
        if len(lines) > _MOST_SLIPS_NAMED:
            return [self._narrator.info("corrected_many", count=len(changed))]
        return lines

    def withdrawals(self, tracker: Tracker) -> list[Line]:
        """Shots that turned out to be talk. That is shown, and not worth interrupting for."""
        gone = self._told.keys() - {shot.id for shot in tracker.record.shots}
        return [
            self._narrator.info(
                "struck" if shot.square else "struck_without_square", shot
            ).shown_only
            for shot in map(self._told.pop, sorted(gone))
            if not tracker.record.shot_at(shot.side, str(shot.square))
        ]

    def _read_back(self, tracker: Tracker, shot: Shot, *, is_last: bool) -> Line:
        """Once a call waits, somebody is about to speak, so only a sinking is said aloud."""
        record, is_due, told = tracker.record, not tracker.best.calls, self._told.get(shot.id)
        if told and told.result == shot.result == "sunk":  # only the ship's name is new
            return self._narrator.restated("found_sinking", record, shot, with_next=is_due)
        line = self._narrator.read_back(record, shot, with_next=is_last and is_due)
        if takes_answer_back(told, shot):
            line = replace(
                line, fragments=self._narrator.info("replaced").fragments + line.fragments
            )
        line = replace(line, sinking_may_follow=shot.result == "hit" and _could_sink(record, shot))
        # An answer that followed no call may well have been a remark.
        is_likely = shot.square or tracker.chance_of(shot.id) >= thresholds.SHOT_WORTH_ASKING_ABOUT
        return line if is_likely and (is_due or line.kind == "sunk") else line.shown_only

    def _as_said(self, tracker: Tracker, shot: Shot) -> Shot:
        """The defender gets the first chance to announce a sinking, but the admiral cannot wait."""
        is_admirals = shot.side == self._narrator.admiral
        if shot.id in tracker.best.grids[shot.side].unannounced and not is_admirals:
            return replace(shot, result="hit", ship=None)
        return shot

    def _has_new_answer(self, tracker: Tracker, shot: Shot) -> bool:
        told = self._told.get(shot.id)
        if told is None or shot != tracker.record.shots[-1]:
            return False
        is_same = (told.result, told.ship) == (shot.result, shot.ship)
        return not is_same and shot == self._as_said(tracker, shot)

    def _has_changed(self, tracker: Tracker, shot: Shot) -> bool:
        told = self._told.get(shot.id)
        if told == shot or not (shot.square and shot.result) or shot in disputed(tracker):
            return False
        return shot != tracker.record.shots[-1] or told != self._as_said(tracker, shot)

    def _correction(self, record: Record, shots: Sequence[Shot]) -> Line | None:
        """For shots that have one slip in common."""
        shot, info = shots[0], self._narrator.info
        told = self._told.get(shot.id)
        if told and told.side != shot.side:
            return info("corrected_sides" if shots[1:] else "corrected_side", shot)
        if told and told.square and shot.square and shots[1:]:
            return info("corrected_letter", shot, old=told.square[0], new=shot.square[0])
        if shot.wasted:
            return None
        if told and told.square and told.square != shot.square:
            return info("corrected_square", shot, old=told.square)
        if not (told and told.square):
            return info("found_sinking" if shot.result == "sunk" else "found", shot)
        if shot.result != "sunk":
            return None if told.result == shot.result else info("corrected_result", shot)
        # A sinking that the table has heard is news again only if it was given the wrong name.
        is_known = told.result == "sunk" and None in (told.ship, shot.ship)
        return None if is_known or record.winner is not None else info("found_sinking", shot)


def takes_answer_back(old: Shot | None, new: Shot) -> bool:
    """As after a bluff. A sinking that follows a hit only adds to it."""
    if old is None or old.id != new.id or old.result in (None, new.result):
        return False
    return (old.result, new.result) != ("hit", "sunk")


def _slip(told: Shot | None, shot: Shot) -> Hashable:
    """What went wrong. Shots share it if their sides, or one caller's letter, were mistaken."""
    if told and told.side != shot.side:
        return _WRONG_SIDE
    old, new = told.square if told else None, str(shot.square)
    is_letter = old and old != new and old[1:] == new[1:]
    return (shot.side, old[0], new[0]) if old and is_letter else shot.id


def _could_sink(record: Record, shot: Shot) -> bool:
    """Whether this hit touches an earlier one. If not, only a one-glass ship could have sunk."""
    if shot.square is None or min(ship.length for ship in record.rules.fleet) == 1:
        return True
    nearby = {None, *record.rules.board.beside(shot.square)}
    earlier = (other for other in record.shots_by(shot.side) if other.id != shot.id)
    return any(other.square in nearby and other.result not in ("miss", "mine") for other in earlier)
