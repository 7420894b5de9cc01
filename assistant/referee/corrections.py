"""Works out which call or shot a correction is about, and so which edit it comes to."""

from collections.abc import Callable
from itertools import pairwise
from typing import assert_never

from assistant.game.shots import Shot
from assistant.language.lines import Line
from assistant.language.meanings import game as said
from assistant.referee.edits import Edit, Editor
from assistant.tracker.evidence import Outcome


class Corrector:
    """For one correction. A line in place of an edit says why nothing can be changed."""

    def __init__(self, editor: Editor, meaning: said.Correction, speaker: int | None) -> None:
        """`speaker` is the side whose voice it clearly was."""
        self._editor, self._meaning, self._speaker = editor, meaning, speaker
        self._narrator, self._record = editor.narrator, editor.tracker.record
        self._calls = editor.tracker.best.waiting
        slots, rules = meaning.slots, self._record.rules
        self._named = self._narrator.players.side_of(slots["person"]) if "person" in slots else None
        self._outcome: Outcome | None = None
        if "result" in slots or "ship" in slots:
            # A name that is not in the fleet still means a sinking, and the fleets may tell which.
            ship = slots["ship"] if slots.get("ship") in rules.ship_names else None
            self._outcome = slots.get("result", "sunk"), ship

    def edit(self) -> Edit | Line:
        meaning, slots, rules = self._meaning, self._meaning.slots, self._record.rules
        if "square" in slots and slots["square"] not in rules.board:
            return self._narrator.info("off_board", square=slots["square"])
        if slots.get("result") == "mine" and not rules.mines:
            return self._narrator.info("no_mines")
        if "person" in slots and self._named is None:
            return self._narrator.info("not_playing", person=slots["person"])
        if isinstance(meaning, said.OfOneShot):
            return self._of_one_shot(meaning)
        if isinstance(meaning, said.OfOrder):
            return self._of_order(meaning)
        if isinstance(meaning, said.OfExactShot):
            return self._of_exact_shot(meaning)
        last = self._latest(None)
        return self._narrator.question(None, "ask_what_it_was", last) if last else self._no_shot()

    def _of_one_shot(self, meaning: said.OfOneShot) -> Edit | Line:
        match meaning:
            case said.Correct(square=square):
                return self._correct_latest(square)
            case said.CorrectHalf(letter, row):
                return self._correct_half(letter, row)
            case said.CorrectNth(square=square, nth=nth):
                side = self._side(of_square=bool(square))
                shots = [shot for shot in self._record.shots if side in (None, shot.side)]
                shot = shots[nth - (nth > 0)] if 0 < abs(nth) <= len(shots) else None
                return self._corrected(shot, square)
            case said.Amend(square=square):
                shot = self._at(self._side(of_square=False), square) or self._at(
                    self._named, square
                )
                if shot is None and self._editor.own_moves.answered_sides:  # so none was missed
                    return self._no_shot(square)
                return self._corrected(shot, None) if shot else self._add(square)
            case said.MoveShot(square=square, old_square=old):
                side = self._side(of_square=True)
                if self._call_at(side, old):
                    return self._editor.change_call(square, old)
                shot = self._at(side, old)
                return self._corrected(shot, square) if shot else self._no_shot(old)
            case said.Rename():
                return self._rename()
            case _:
                assert_never(meaning)

    def _of_order(self, meaning: said.OfOrder) -> Edit | Line:
        side, editor = self._named, self._editor
        match meaning:
            case said.Add(square=square, before_square=None, after_square=None):
                return self._add(square)
            case said.Add():
                return self._add_beside(meaning)
            case said.Strike(square=square):
                shot = self._call_at(side, square) or self._at(side, square)
                return editor.strike(shot) if shot else self._no_shot(square)
            case said.Reassign(square=square):
                assert side is not None
                shot = self._at(1 - side, square) or self._at(side, square)
                shot = shot if square else self._latest(None)
                return editor.give(shot, side) if shot else self._no_shot(square)
            case said.WentFirst() if self._record.shots:
                first = self._record.shots[0]
                is_known = side == first.side
                return self._narrator.info("went_first", first) if is_known else editor.swap_sides()
            case said.WentFirst() | said.MyTurn():
                # With no name or voice to go by, it is a protest: the other side is meant.
                speaker = self._speaker if isinstance(meaning, said.MyTurn) else None
                other = 1 - editor.tracker.best.side_to_call
                return editor.hand_turn(next(s for s in (side, speaker, other) if s is not None))
            case _:
                assert_never(meaning)

    def _of_exact_shot(self, meaning: said.OfExactShot) -> Edit | Line:
        shots, editor = self._record.shots, self._editor
        if isinstance(meaning, said.AddShotAt):
            at = next((n for n, s in enumerate(shots) if s.id == meaning.before_id), len(shots))
            return editor.add(meaning.side, meaning.square, self._outcome, at, meaning.swap_later)
        if (shot := self._latest(None, lambda shot: shot.id == meaning.shot_id)) is None:
            return self._no_shot()
        if isinstance(meaning, said.DeleteShot):
            return editor.strike(shot)
        if meaning.side is not None and meaning.side != shot.side:
            return editor.give(shot, meaning.side, meaning.square, self._outcome)
        return self._corrected(shot, meaning.square)

    def _correct_latest(self, square: str | None) -> Edit | Line:
        side, last = self._side(of_square=bool(square)), self._latest(self._named)
        if self._calls and not self._outcome:
            side = self._known_speaker if side is None else side
            if square and side in (None, self._calls[0].side):
                return self._editor.change_call(square)
        restates_last = last is not None and self._outcome and last.square == square
        return self._corrected(last if restates_last else self._latest(side), square)

    def _correct_half(self, letter: str | None, row: str | None) -> Edit | Line:
        calls = [call for call in self._calls if self._known_speaker in (None, call.side)]
        latest = calls[-1] if calls else self._latest(self._side(of_square=True))
        if latest is None or latest.square is None:
            return self._no_shot()
        square = (letter or latest.square[0]) + (row or latest.square[1:])
        if square not in self._record.rules.board:
            return self._narrator.info("off_board", square=square)
        return self._editor.change_call(square) if calls else self._corrected(latest, square)

    def _rename(self) -> Edit | Line:
        names_hits, ship = self._record.rules.name_ship_on_hit, self._outcome and self._outcome[1]
        shot = self._latest(
            self._side(of_square=False), lambda s: s.struck and (s.result == "sunk" or names_hits)
        )
        if shot is None or shot.result is None:
            return self._no_shot()
        return self._editor.correct(shot, None, (shot.result, ship))

    def _add(self, square: str) -> Edit | Line:
        """It fills a shot whose square was lost, if there is one that it could be."""
        record, side, outcome = self._record, self._named, self._outcome
        strikes = outcome and outcome[0] in ("hit", "sunk")
        gap = self._latest(side, lambda shot: not shot.square and strikes in (None, shot.struck))
        if side is None:
            side = gap.side if gap else record.turn.side
        if known := record.shot_at(side, square) or gap:
            return self._corrected(known, square)
        sides = [1 - record.first, *(shot.side for shot in record.shots)]
        skipped = [at for at, pair in enumerate(pairwise(sides)) if side not in pair]
        at, swap_later = None, False
        if self._alternates and skipped:
            at = skipped[-1]
        elif self._alternates and side != record.turn.side:
            # Its side seems to have fired last, so that shot was really the reply to this one.
            at, swap_later = max(len(record.shots) - 1, 0), bool(record.shots)
        return self._editor.add(side, square, outcome, at, swap_later)

    def _add_beside(self, add: said.Add) -> Edit | Line:
        """Where turns alternate, the shots after it change sides unless they already fit."""
        shots, side, beside = self._record.shots, self._named, add.before_square or add.after_square
        if (neighbour := self._at(None, beside)) is None:
            return self._no_shot(beside)
        at = shots.index(neighbour) + (add.before_square is None)
        if side is None:
            side = 1 - shots[at - 1].side if at else self._record.first
        swap_later = self._alternates and at < len(shots) and shots[at].side == side
        return self._editor.add(side, add.square, self._outcome, at, swap_later)

    def _corrected(self, shot: Shot | None, square: str | None) -> Edit | Line:
        return self._editor.correct(shot, square, self._outcome) if shot else self._no_shot()

    def _side(self, *, of_square: bool) -> int | None:
        """Whose shot is meant. A lone player gave their own squares, and the admiral's answers."""
        lone = self._narrator.lone_player
        if self._named is not None or lone is None:
            return self._named
        return lone if of_square else 1 - lone

    def _call_at(self, side: int | None, square: str) -> Shot | None:
        return next((c for c in self._calls if c.square == square and side in (None, c.side)), None)

    def _at(self, side: int | None, square: str | None) -> Shot | None:
        return self._latest(side, lambda shot: shot.square == square)

    def _latest(self, side: int | None, fits: Callable[[Shot], bool] = bool) -> Shot | None:
        """A wasted repeat counts last, unless it is the very last shot."""
        earlier = sorted(self._record.shots[:-1], key=lambda shot: not shot.wasted)
        shots = reversed([*earlier, *self._record.shots[-1:]])
        return next((shot for shot in shots if side in (None, shot.side) and fits(shot)), None)

    def _no_shot(self, square: str | None = None) -> Line:
        return self._narrator.info(
            "no_such_shot" if square else "nothing_to_correct", square=square
        )

    @property
    def _alternates(self) -> bool:
        rules = self._record.rules
        return not (rules.salvo or rules.extra_shot_on_hit or rules.bonus_shot_on_sinking)

    @property
    def _known_speaker(self) -> int | None:
        """Until a side has fired its voice is unknown, and any odd sound is put down to it."""
        known = {self._narrator.lone_player, *(shot.side for shot in self._record.shots)}
        return self._speaker if self._speaker in known else None
