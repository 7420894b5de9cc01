"""The changes that the table can make to the record, and what the referee says of each."""

from dataclasses import dataclass, replace

from assistant.game.shots import Shot
from assistant.language.lines import Line
from assistant.referee.narrator import Narrator
from assistant.referee.own_moves import OwnMoves
from assistant.tracker import overrides, reordering
from assistant.tracker.evidence import Outcome, Squares
from assistant.tracker.tracker import Tracker


@dataclass(frozen=True)
class Edit:
    after: Tracker
    question: Line
    """It states the whole effect, for an edit that needs a yes."""
    news: tuple[Line, ...]
    shot_id: int | None = None
    """The shot that it corrects."""
    is_of_call: bool = False
    """Whether it only changes a call that has had no answer."""
    needs_consent: bool = False


@dataclass(frozen=True)
class Editor:
    """Each method works an edit out, and changes nothing. A line says why it cannot be made."""

    own_moves: OwnMoves
    tracker: Tracker
    may_be_misheard: bool
    """Whether a square that is given could be wrong again, and so may still be asked for."""
    heard: Squares = ()
    """All that such a square may have been, if it was said again straight away."""

    @property
    def narrator(self) -> Narrator:
        return self.own_moves.narrator

    def change_call(self, square: str, old: str | None = None) -> Edit:
        """Changes the waiting call at `old`, or else the latest."""
        after = overrides.change_call(self.tracker, square, old, self.heard)
        news = replace(self.narrator.info("call_changed", square=square), fleeting=True)
        return Edit(after, self._ask("confirm_call", square=square), (news,), is_of_call=True)

    def correct(self, shot: Shot, square: str | None, outcome: Outcome | None) -> Edit | Line:
        record, moves = self.tracker.record, square not in (None, shot.square)
        is_own_answer = shot.side in self.own_moves.answered_sides
        if is_own_answer and not moves:
            return self._with_turn(self.narrator.info("answer_stands", shot), self.tracker)
        if is_own_answer and (first := record.shot_at(shot.side, str(square))):
            return self._with_turn(self.narrator.info("called", first), self.tracker)
        after = overrides.correct(
            self.tracker, shot.id, square, outcome, self.may_be_misheard, self.heard
        )
        after = self._completed(overrides.keeping_turn(after, record, shot.id))
        result = outcome[0] if outcome else shot.result
        question = self._ask(
            "confirm_result" if not moves else "confirm_shot" if outcome else "confirm_square",
            replace(shot, square=square or shot.square, result=result),
            old=self.narrator.about(shot)["square"],
        )
        # The referee would answer a second square, and an opponent cannot object after that.
        needs_consent = is_own_answer and shot.side != self.narrator.lone_player
        unannounced = self.tracker.best.grids[shot.side].unannounced
        is_old_sinking = shot.result == result == "sunk" and not (moves or shot.id in unannounced)
        news = self._restated("found_sinking" if is_old_sinking else "corrected", after, shot.id)
        if is_old_sinking and after.record == record and record.winner is not None:
            news = ()  # it only confirms the win, which is announced next
        return Edit(after, question, news, shot.id, needs_consent=needs_consent)

    def give(
        self, shot: Shot, side: int, square: str | None = None, outcome: Outcome | None = None
    ) -> Edit:
        given = reordering.give(self.tracker, shot.id, side)
        after = self._completed(overrides.correct(given, shot.id, square, outcome))
        question = self._ask("confirm_given", replace(shot, side=side))
        return Edit(after, question, self._restated("corrected", after, shot.id), shot.id)

    def add(
        self, side: int, square: str, outcome: Outcome | None, at: int | None, swap_later: bool
    ) -> Edit:
        """A shot that was missed. With no position it is the latest."""
        after = self._completed(
            overrides.add(self.tracker, side, square, outcome)
            if at is None
            else reordering.insert(self.tracker, side, at, square, outcome, swap_later)
        )
        shot = Shot(self.tracker.next_id, side, square, outcome[0] if outcome else None)
        swapped = (self.narrator.info("later_swapped"),) if swap_later else ()
        news = swapped + self._restated("added", after, shot.id)
        return Edit(after, self._ask("confirm_added", shot), news)

    def strike(self, shot: Shot) -> Edit:
        """Or a call that is waiting."""
        after = self._completed(overrides.strike(self.tracker, shot))
        news = self._with_turn(self.narrator.struck(shot), after)
        return Edit(after, self._ask("confirm_struck", shot), (news,))

    def swap_sides(self) -> Edit:
        after = self._completed(reordering.swap_sides(self.tracker))
        opener = self.narrator.players.name(after.record.first)
        news = self._with_turn(self.narrator.info("sides_swapped", side=opener), after)
        return Edit(after, self._ask("confirm_swap", side=opener), (news,))

    def hand_turn(self, side: int) -> Edit | Line:
        if side == self.tracker.best.side_to_call:
            return self.own_moves.prompt(self.tracker)
        after = overrides.hand_turn(self.tracker, side)
        question = self._ask("confirm_turn", side=self.narrator.players.name(side))
        turn = self.narrator.turn(replace(after.record, handed_to=side))
        return Edit(after, question, (turn,) if turn.fragments else ())

    def _completed(self, edited: Tracker) -> Tracker:
        """With what follows from the edit: the referee's own answers anew, and any earlier win."""
        return overrides.ending_at_win(self.own_moves.answered_afresh(edited), self.tracker.record)

    def _restated(self, key: str, after: Tracker, shot_id: int) -> tuple[Line, ...]:
        """Nothing for a shot that a win has made void."""
        return tuple(
            self.narrator.restated(key, after.record, shot, with_next=not after.best.calls)
            for shot in after.record.shots
            if shot.id == shot_id
        )

    def _with_turn(self, line: Line, after: Tracker) -> Line:
        return self.narrator.with_turn(line, after.record, after.best.waiting)

    def _ask(self, key: str, shot: Shot | None = None, /, **values: object) -> Line:
        return replace(self.narrator.info(key, shot, **values), kind="question")
