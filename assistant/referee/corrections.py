"""Works out which call or shot a correction is about."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import assert_never

from assistant.game.record import Record
from assistant.game.shots import Result, Shot
from assistant.language.lines import Line
from assistant.language.meanings import game as said
from assistant.referee import edits
from assistant.referee.edits import CorrectShot, Edit
from assistant.referee.narrator import Narrator
from assistant.tracker.evidence import Outcome


@dataclass(frozen=True)
class Corrector:
    narrator: Narrator
    record: Record
    calls: tuple[Shot, ...]
    speaker: int | None
    """The side whose voice it clearly was."""

    def edit_for(self, meaning: said.Correction) -> Edit:
        rules, slots = self.record.rules, meaning.slots
        side = self.narrator.players.side_of(slots["person"]) if "person" in slots else None
        if "square" in slots and slots["square"] not in rules.board:
            return self.narrator.info("off_board", square=slots["square"])
        if slots.get("result") == "mine" and not rules.mines:
            return self.narrator.info("no_mines")
        if "person" in slots and side is None:
            return self.narrator.info("not_playing", person=slots["person"])
        outcome = self._outcome(slots.get("result"), slots.get("ship"))
        if isinstance(meaning, said.OfOneShot):
            return self._of_one_shot(meaning, side, outcome)
        if isinstance(meaning, said.OfOrder):
            return self._of_order(meaning, side, outcome)
        if isinstance(meaning, said.OfExactShot):
            return self._by_tap(meaning, outcome)
        return self._what_should_it_be()

    def _of_one_shot(
        self, meaning: said.OfOneShot, side: int | None, outcome: Outcome | None
    ) -> Edit:
        match meaning:
            case said.Correct(square=square):
                return self._correct(side, square, outcome)
            case said.CorrectHalf(letter, row):
                return self._correct_half(letter, row)
            case said.CorrectNth(square=square, nth=nth):
                side = self._unless_named(side, self._caller if square else self._answered)
                shots = [shot for shot in self.record.shots if side in (None, shot.side)]
                shot = shots[nth - (nth > 0)] if 0 < abs(nth) <= len(shots) else None
                return self._corrected(shot, square, outcome)
            case said.Amend(square=square):
                return self._amend(side, square, outcome)
            case said.MoveShot(square=square, old_square=old):
                return self._move(self._unless_named(side, self._caller), square, old)
            case said.Rename():
                return self._rename(outcome[1] if outcome else None)
            case _:
                assert_never(meaning)

    def _of_order(self, meaning: said.OfOrder, side: int | None, outcome: Outcome | None) -> Edit:
        match meaning:
            case said.Add(square=square, before_square=None, after_square=None):
                return self._add(side, square, outcome)
            case said.Add():
                return self._add_beside(meaning, side, outcome)
            case said.Strike(square=square):
                calls = (c for c in self.calls if c.square == square and side in (None, c.side))
                shot = next(calls, None) or self._at(side, square)
                return edits.StrikeShot(shot) if shot else self._no_shot_at(square)
            case said.Reassign(square=square):
                return self._reassign(side or 0, square)
            case said.WentFirst():
                return self._went_first(side)
            case said.MyTurn():
                # With no name or voice to go by, it is a protest: the other side is meant.
                other = 1 - side_to_call(self.record, self.calls)
                meant = self._unless_named(side, self.speaker)
                return edits.HandTurn(other if meant is None else meant)
            case _:
                assert_never(meaning)

    def _by_tap(self, meaning: said.OfExactShot, outcome: Outcome | None) -> Edit:
        shots = self.record.shots
        if isinstance(meaning, said.AddShotAt):
            places = (at for at, shot in enumerate(shots) if shot.id == meaning.before_id)
            at = next(places, len(shots))
            return edits.InsertShot(meaning.side, at, meaning.square, outcome, meaning.swap_later)
        shot = self._latest(None, lambda shot: shot.id == meaning.shot_id)
        if shot is None:
            return self._nothing_to_correct
        if isinstance(meaning, said.DeleteShot):
            return edits.StrikeShot(shot)
        if meaning.side is not None and meaning.side != shot.side:
            return edits.GiveShot(shot, meaning.side, meaning.square, outcome)
        return CorrectShot(shot, meaning.square, outcome)

    def _correct(self, side: int | None, square: str | None, outcome: Outcome | None) -> Edit:
        if self.calls and not outcome:
            side = self._unless_named(side, self._speaker_who_has_fired)
            if square and side in (None, self.calls[0].side):
                return edits.ChangeCall(square)
        if self._is_solo and square and outcome and (restated := self._at(self._answered, square)):
            return CorrectShot(restated, square, outcome)
        side = self._unless_named(side, self._caller if square else self._answered)
        return self._corrected(self._latest(side, lambda _: True), square, outcome)

    def _move(self, side: int | None, square: str, old: str) -> Edit:
        calls = [call for call in self.calls if call.square == old and side in (None, call.side)]
        if calls and calls[0] != self.calls[-1]:
            return edits.ChangeCall(square, old)
        if calls:
            return self._correct(side, square, None)
        shot = self._at(side, old)
        return CorrectShot(shot, square, None) if shot else self._no_shot_at(old)

    def _correct_half(self, letter: str | None, row: str | None) -> Edit:
        own_calls = [
            call for call in self.calls if self._speaker_who_has_fired in (None, call.side)
        ]
        latest = own_calls[-1] if own_calls else self._latest(self._caller, lambda _: True)
        if latest is None or latest.square is None:
            return self._nothing_to_correct
        square = (letter or latest.square[0]) + (row or latest.square[1:])
        if square not in self.record.rules.board:
            return self.narrator.info("off_board", square=square)
        return edits.ChangeCall(square) if own_calls else CorrectShot(latest, square, None)

    def _amend(self, side: int | None, square: str, outcome: Outcome | None) -> Edit:
        shot = self._at(self._unless_named(side, self._answered), square) or self._at(side, square)
        if shot:
            return CorrectShot(shot, None, outcome)
        return self._no_shot_at(square) if self._is_solo else self._add(side, square, outcome)

    def _add(self, side: int | None, square: str, outcome: Outcome | None) -> Edit:
        """It fills a shot whose square was lost, if there is one that it could be."""
        strikes = outcome and outcome[0] in ("hit", "sunk")
        gap = self._latest(side, lambda shot: not shot.square and strikes in (None, shot.struck))
        if side is None:
            side = gap.side if gap else self.record.turn.side
        if known := self.record.shot_at(side, square) or gap:
            return CorrectShot(known, square, outcome)
        shots = self.record.shots
        if self._alternates and (skipped := self._skipped_turns(side)):
            return edits.InsertShot(side, skipped[-1], square, outcome, False)
        if self._alternates and side != self.record.turn.side:
            # Its side seems to have fired last, so that shot was really the reply to this one.
            return edits.InsertShot(side, max(len(shots) - 1, 0), square, outcome, bool(shots))
        return edits.AddShot(side, square, outcome)

    def _add_beside(self, add: said.Add, side: int | None, outcome: Outcome | None) -> Edit:
        """Where turns alternate, the shots after it change sides unless they already fit."""
        shots, beside = self.record.shots, str(add.before_square or add.after_square)
        if (neighbour := self._at(None, beside)) is None:
            return self._no_shot_at(beside)
        at = shots.index(neighbour) + (add.before_square is None)
        if side is None:
            side = 1 - shots[at - 1].side if at else self.record.first
        swap = self._alternates and at < len(shots) and shots[at].side == side
        return edits.InsertShot(side, at, add.square, outcome, swap)

    def _reassign(self, side: int, square: str | None) -> Edit:
        if square is None:
            shot = self._latest(None, lambda _: True)
            return edits.GiveShot(shot, side) if shot else self._nothing_to_correct
        shot = self._at(1 - side, square) or self._at(side, square)
        return edits.GiveShot(shot, side) if shot else self._no_shot_at(square)

    def _went_first(self, side: int | None) -> Edit:
        shots = self.record.shots
        opener = shots[0].side if shots else side_to_call(self.record, self.calls)
        if not shots:
            return edits.HandTurn(1 - opener if side is None else side)
        if side == opener:
            return self.narrator.info("went_first", side=self.narrator.players.name(opener))
        return edits.SwapSides(1 - opener)

    def _rename(self, ship: str | None) -> Edit:
        names_hits = self.record.rules.name_ship_on_hit
        shot = self._latest(
            self._answered, lambda shot: shot.struck and (shot.result == "sunk" or names_hits)
        )
        return self._corrected(shot, None, (shot.result, ship) if shot and shot.result else None)

    def _what_should_it_be(self) -> Line:
        if last := self._latest(None, lambda _: True):
            return self.narrator.book.line(
                "question", "ask_what_it_was", **self.narrator.about(last)
            )
        return self._nothing_to_correct

    def _corrected(self, shot: Shot | None, square: str | None, outcome: Outcome | None) -> Edit:
        return CorrectShot(shot, square, outcome) if shot else self._nothing_to_correct

    def _outcome(self, result: Result | None, ship: str | None) -> Outcome | None:
        """A name that is not in the fleet still means a sinking, and the fleets may tell which."""
        if not result and not ship:
            return None
        return result or "sunk", ship if ship in self.record.rules.ship_names else None

    def _at(self, side: int | None, square: str) -> Shot | None:
        return self._latest(side, lambda shot: shot.square == square)

    def _latest(self, side: int | None, fits: Callable[[Shot], bool]) -> Shot | None:
        """A wasted repeat counts last, unless it is the very last shot."""
        earlier = sorted(self.record.shots[:-1], key=lambda shot: not shot.wasted)
        shots = reversed([*earlier, *self.record.shots[-1:]])
        return next((shot for shot in shots if side in (None, shot.side) and fits(shot)), None)

    def _skipped_turns(self, side: int) -> list[int]:
        """The positions at which the other side has a second shot in a row."""
        sides = [1 - self.record.first, *(shot.side for shot in self.record.shots)]
        return [at for at, pair in enumerate(pairwise(sides)) if side not in pair]

    def _no_shot_at(self, square: str) -> Line:
        return self.narrator.info("no_such_shot", square=square)

    @property
    def _nothing_to_correct(self) -> Line:
        return self.narrator.info("nothing_to_correct")

    @property
    def _alternates(self) -> bool:
        rules = self.record.rules
        return not (rules.salvo or rules.extra_shot_on_hit or rules.bonus_shot_on_sinking)

    @property
    def _speaker_who_has_fired(self) -> int | None:
        """Before that their voice is unknown, and any odd take of the other's is put down to it."""
        has_fired = self._is_solo or any(shot.side == self.speaker for shot in self.record.shots)
        return self.speaker if has_fired else None

    @property
    def _is_solo(self) -> bool:
        return self.narrator.admiral is not None

    @property
    def _caller(self) -> int | None:
        """Alone, a player's squares are about their own shots, and their answers about the rest."""
        return self.speaker if self._is_solo else None

    @property
    def _answered(self) -> int | None:
        return None if self._caller is None else 1 - self._caller

    @staticmethod
    def _unless_named(side: int | None, otherwise: int | None) -> int | None:
        return otherwise if side is None else side


def side_to_call(record: Record, calls: tuple[Shot, ...]) -> int:
    return calls[0].side if calls else record.turn.side
