"""Keeps what the table has been told in step with the likeliest record."""

from dataclasses import replace

from assistant import thresholds
from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.game.wrong_answers import doubtful_answers, too_many_mines
from assistant.language.lines import Line
from assistant.language.questions import AskedBefore
from assistant.referee.disputes import disputed, latest_turn
from assistant.referee.narrator import Narrator
from assistant.tracker.tracker import Tracker

_MOST_CORRECTIONS_NAMED = 2


class Commentary:
    def __init__(self, narrator: Narrator, record: Record, asked: AskedBefore) -> None:
        self._narrator, self._asked = narrator, asked
        self._told = {shot.id: shot for shot in record.shots}
        self._withheld: set[int] = set()
        """The shots whose read-backs wait for a dispute to be settled."""

    def accept(self, tracker: Tracker) -> None:
        """The table has just corrected the record, so it knows how things stand."""
        self._told = {shot.id: shot for shot in tracker.record.shots}
        self._withheld = {shot.id for shot in disputed(tracker)}

    def _has_told(self, shot: Shot) -> bool:
        return self._told.get(shot.id) == shot

    def read_backs(self, tracker: Tracker, answered_from_id: int) -> list[Line]:
        """A line for each shot that the latest utterance answered, or answered more fully."""
        record, candidate = tracker.record, tracker.best
        released = self._withheld.intersection(shot.id for shot in latest_turn(record))
        self._withheld = {shot.id for shot in disputed(tracker)}
        news = [
            self._as_said(tracker, shot)
            for shot, (_, attempt) in zip(record.shots, candidate.entries, strict=True)
            if attempt.answer.outcomes
            and shot.id not in self._withheld
            and (
                shot.id >= answered_from_id
                or shot.id in released
                or self._answer_changed(tracker, shot)
            )
        ]
        news = [shot for shot in news if not self._has_told(shot)]
        self._told.update((shot.id, shot) for shot in news)
        mid_salvo = (
            bool(candidate.calls) and candidate.caller == record.shots[-1].side if news else False
        )
        next_call_made = bool(candidate.calls) and not mid_salvo
        return [
            self._read_back(record, shot, last=shot is news[-1] and not candidate.calls)
            if shot.result == "sunk" or not (mid_salvo or next_call_made)
            else self._read_back(record, shot, last=False).shown_only
            for shot in news
        ]

    def corrections(self, tracker: Tracker) -> list[Line]:
        """What has changed in shots that the table was told about, in a few words."""
        record = tracker.record
        changed = [
            shot
            for shot in record.shots
            if shot.square
            and shot.result
            and not self._has_told(shot)
            and shot not in disputed(tracker)
            and not self._awaits_its_line(tracker, shot)
            and tracker.confidence(shot) >= thresholds.ANNOUNCED_CORRECTION
        ]
        lines = [line for shot in changed if (line := self._correction(record, shot))]
        self._told.update((shot.id, shot) for shot in changed)
        if len(lines) > _MOST_CORRECTIONS_NAMED:
            return [self._narrator.info("corrected_many", count=len(lines))]
        return lines

    def withdrawals(self, tracker: Tracker) -> list[Line]:
        """Shots that turned out to be talk. That is shown, and not worth interrupting for."""
        gone = self._told.keys() - {shot.id for shot in tracker.record.shots}
        struck = [self._told.pop(key) for key in gone]
        is_news = any(not tracker.record.shot_at(shot.side, str(shot.square)) for shot in struck)
        return [self._narrator.info("struck").shown_only] if is_news else []

    def doubts(self, tracker: Tracker) -> list[Line]:
        """Once a game for each side: its answers fit no fleet, and it has sealed none."""
        record, grids = tracker.record, tracker.best.grids
        for side in (0, 1):
            if (f"doubt_{side}", 0) in self._asked or grids[side].sealed:
                continue
            shots = record.shots_by(side)
            slipped = _chance_of_slip(tracker, side) >= thresholds.ANNOUNCED_CORRECTION
            doubted = doubtful_answers(record.rules, shots) if slipped else ()
            if doubted := doubted or too_many_mines(record.rules, shots):
                self._asked.add((f"doubt_{side}", 0))
                squares = self._narrator.book.listed(str(shot.square) for shot in doubted)
                defender = self._narrator.players.name(1 - side)
                return [self._narrator.info("doubt", side=defender, squares=squares)]
        return []

    def _as_said(self, tracker: Tracker, shot: Shot) -> Shot:
        """The defender gets the first chance to announce a sinking, but the admiral cannot wait."""
        is_admirals = shot.side == self._narrator.admiral
        if shot.id in tracker.best.grids[shot.side].unannounced and not is_admirals:
            return replace(shot, result="hit", ship=None)
        return shot

    def _awaits_its_line(self, tracker: Tracker, shot: Shot) -> bool:
        is_last = shot == tracker.record.shots[-1]
        return is_last and self._has_told(self._as_said(tracker, shot))

    def _answer_changed(self, tracker: Tracker, shot: Shot) -> bool:
        told = self._told.get(shot.id)
        if told is None or shot != tracker.record.shots[-1]:
            return False
        said = self._as_said(tracker, shot)
        return (told.result, told.ship) != (said.result, said.ship) and said.result == shot.result

    def _read_back(self, record: Record, shot: Shot, *, last: bool) -> Line:
        sank = shot.result == "sunk" and not shot.wasted
        fragments = self._narrator.read_back(record, shot)
        if last:
            fragments += self._narrator.salvo_tally(record)
            is_longer = (
                sank or shot.wasted or self._narrator.players.drinker(record, shot) is not None
            )
            fragments += self._narrator.who_is_next(record, in_full=is_longer)
        return Line(
            "sunk" if sank else "result",
            fragments,
            shot=None if shot.wasted else shot,
            fleeting=not sank,
            sinking_may_follow=shot.result == "hit" and _could_sink(record, shot),
        )

    def _correction(self, record: Record, shot: Shot) -> Line | None:
        told, blanks = self._told.get(shot.id), self._narrator.about(shot)
        if shot.wasted:
            return None
        if told and told.side != shot.side:
            return self._narrator.info("corrected_side", **blanks)
        if told and told.square and told.square != shot.square:
            return self._narrator.info("corrected_square", old=told.square, **blanks)
        if told and told.result == shot.result and told.square and not shot.ship:
            return None  # only the ship's name has come into doubt
        if shot.result == "sunk":
            return self._narrator.info("found_sinking", verb=record.rules.sinking_verb, **blanks)
        return self._narrator.info(
            "corrected_result" if told and told.square else "found", **blanks
        )


def _chance_of_slip(tracker: Tracker, side: int) -> float:
    return tracker.chance(lambda candidate: candidate.grids[side].slipped)


def _could_sink(record: Record, shot: Shot) -> bool:
    """Whether this hit touches an earlier one. If not, only a one-glass ship could have sunk."""
    if shot.square is None or min(ship.length for ship in record.rules.fleet) == 1:
        return True
    nearby = {None, *record.rules.board.beside(shot.square)}
    earlier = (other for other in record.shots_by(shot.side) if other.id != shot.id)
    return any(other.square in nearby and other.result not in ("miss", "mine") for other in earlier)
