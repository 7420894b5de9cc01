"""Referees one game: follows it with the tracker, and tells the table what it concludes."""

from dataclasses import replace

from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.language.lines import Line
from assistant.language.questions import AskedBefore, Question, first_unasked_id
from assistant.language.utterances import Utterance
from assistant.referee import certainty
from assistant.referee.commentary import Commentary, takes_answer_back
from assistant.referee.disputes import disputed
from assistant.referee.edits import Edit
from assistant.referee.follow_ups import LULL_S, FollowUps, Said
from assistant.referee.own_moves import OwnMoves
from assistant.referee.questions import Questions
from assistant.referee.ruling import Ruling
from assistant.referee.table_memory import TableMemory
from assistant.referee.warnings import repeats, too_many_calls, warnings
from assistant.tracker import overrides, salvos, second_hearing, tapping
from assistant.tracker.evidence import Squares
from assistant.tracker.tracker import Tracker
from assistant.tracker.voices import VoiceSample

_WIN_UNDISPUTED_S = 20.0
_CLEAR_VOICE_RATIO = 4.0


class Referee:
    def __init__(
        self, own_moves: OwnMoves, tracker: Tracker, memory: TableMemory, asked: AskedBefore
    ) -> None:
        self.own_moves, self.narrator, self._memory = own_moves, own_moves.narrator, memory
        for side, caller in enumerate(self._callers):
            tracker = overrides.teach(tracker, side, memory.letters_of(caller))
        next_id = max(tracker.next_id, first_unasked_id(asked))
        self.tracker = replace(tracker, next_id=next_id)
        """All that it knows of the game. It is immutable, so the host can keep an earlier one."""
        self.winner = self.record.winner
        """It may lag the record's, while a sinking line or a second thought can still come."""
        self.heard_s = tracker.best.last_move_s
        """When anybody last said anything."""
        self._commentary = Commentary(self.narrator, self.record)
        self._questions = Questions(self.narrator, memory, asked)
        self._follow_ups = FollowUps(own_moves, self._commentary, self._questions)
        self._asked = asked
        self._warned: list[Line] = []

    @property
    def record(self) -> Record:
        return self.tracker.record

    @property
    def calls(self) -> tuple[Shot, ...]:
        return self.tracker.best.waiting

    @property
    def set_aside(self) -> frozenset[int]:
        """The sides whose sealed fleets the table has overruled."""
        grids = self.tracker.best.grids
        return frozenset(1 - grid.side for grid in grids if grid.sealed and not grid.trusted)

    def corrected_squares(self, utterance: Utterance) -> Squares:
        """What the last square should be, if this says it again to put the referee right."""
        warned = bool(self._warned)
        if utterance.is_certain or (self.narrator.lone_player is not None and not warned):
            return ()
        speaker = self.speaker(utterance)
        return second_hearing.corrected_squares(self.tracker, utterance, speaker, warned)

    def speaker(self, utterance: Utterance) -> int | None:
        """The side whose voice this clearly is."""
        if self.narrator.lone_player is not None:
            return self.narrator.lone_player
        if self._warned and self.calls:  # whoever objects to a warning speaks for its caller
            return self.calls[0].side
        fits = self.tracker.best.voices.fits("call", VoiceSample.of(utterance))
        return next((s for s in (0, 1) if fits[s] > _CLEAR_VOICE_RATIO * fits[1 - s]), None)

    def prompt(self) -> list[Line]:
        """Whose move it is. Empty once the game is won."""
        return [self.own_moves.prompt(self.tracker)] if self.record.winner is None else []

    def with_turn(self, line: Line) -> Line:
        return self.narrator.with_turn(line, self.record, self.calls)

    def follow(self, utterance: Utterance, question: Question | None) -> Ruling:
        """Calls, answers or mere talk."""
        before, said = self.tracker, Said()
        is_callers_turn = not self.own_moves.admiral_waits(before)
        if is_callers_turn and (extra := salvos.extra_calls(before, utterance)):
            utterance = salvos.without_calls(utterance, extra)
            said.append(too_many_calls(self.narrator, before, extra))
        self.tracker = self._weighed(utterance, question)
        new_warnings = self._warnings(utterance, before.next_id)
        withdrawals = self._commentary.withdrawals(self.tracker)
        read_backs = self._read_backs(before.next_id)
        said += [*withdrawals, *read_backs, *new_warnings, *self._admirals_turn()]
        if (self.record, self.calls) == (before.record, before.best.waiting):
            said += self.own_moves.why_no_call(self.tracker, utterance)
        if not (self.calls and self._warned):
            said += self._follow_ups.after_move(before, self.tracker, utterance)
        # Speech is cut at pauses, so a winning "hit" may yet go on to name the sinking.
        is_won = self.record.winner is not None
        if not (is_won and utterance.duration_s) or certainty.is_announced(self.tracker):
            said += self._settle_winner(utterance.tapped and not disputed(self.tracker))
        if read_backs:
            self._remember_letters()
        told = {line.shot.id for line in read_backs if line.shot}
        moved_on = any(shot.id >= before.next_id for shot in self.record.shots)
        is_settled = moved_on or (question is not None and question.shot_id in told)
        is_replaced = any(map(takes_answer_back, before.record.shots[-1:], self.record.shots[-1:]))
        outcome = self._outcome(utterance, before.next_id, read_backs)
        is_stale = is_replaced or bool(withdrawals)
        return Ruling(tuple(said), outcome, is_stale, is_settled, evidence=True)

    def apply(self, edit: Edit) -> Ruling:
        before, after, news = self.tracker.best, edit.after.best, [*edit.news]
        if edit.is_of_call and self._warned:  # it is the next call, which is about to be answered
            news = [line.shown_only for line in news]
        has_new_call = (after.calls, after.caller) != (before.calls, before.caller)
        self._warned = repeats(self.narrator, edit.after) if has_new_call else []
        self._commentary.accept_edit(edit.after, edit.shot_id)
        self._move_to(edit.after)
        own_moves = self.play_own_moves().said
        is_only_a_call = edit.is_of_call and bool(own_moves)
        dispute = [] if self.calls else self._follow_ups.dispute(self.tracker)
        said = [*(() if dispute or is_only_a_call else news), *self._warned, *own_moves]
        said += dispute or self._follow_ups.after_edit(self.tracker)
        outcome = self.narrator.book.text("outcome_correction")
        return Ruling(
            tuple(said), outcome, drop_stale=True, closes_question=True, undoable=not is_only_a_call
        )

    def play_own_moves(self) -> Ruling:
        """Those that are due after anything but an utterance, such as the opening of a game."""
        lines = self._read_backs(self.tracker.next_id) if self.own_moves.answered_sides else []
        if lines := lines + self._admirals_turn():
            self.winner = self.record.winner
        return Ruling(tuple(lines))

    def go_to(self, tracker: Tracker) -> None:
        """The table is being told of this position, so there is nothing to read back."""
        self._commentary.accept(tracker)
        self._move_to(tracker)

    def tick(self, now_s: float) -> Ruling:
        since_move_s = now_s - self.tracker.best.last_move_s
        said = self._follow_ups.in_silence(self.tracker, now_s - self.heard_s, since_move_s)
        if since_move_s >= LULL_S:
            said += self._settle_winner(since_move_s >= _WIN_UNDISPUTED_S)
        return Ruling(tuple(said))

    def finish(self) -> Ruling:
        """Nothing more is coming for now, so it says what it was holding back."""
        self._settle_winner(True)
        return Ruling(tuple(self._commentary.corrections(self.tracker)))

    def _move_to(self, tracker: Tracker) -> None:
        # Ids never go back, or a new shot would be taken for one that was struck.
        self.tracker = replace(tracker, next_id=max(tracker.next_id, self.tracker.next_id))
        self.winner = self.record.winner
        self._remember_letters()

    def _weighed(self, utterance: Utterance, question: Question | None) -> Tracker:
        before, own = self.tracker, self.own_moves
        if utterance.tapped:
            after = tapping.tapped(before, utterance)
            return after if own.allows(before.best, after.best) else before
        if self._warned and utterance.replaces is None:
            utterance = second_hearing.after_warning(before, utterance)
        return own.hear(before, utterance, question.shot_id if question else None)

    def _warnings(self, utterance: Utterance, first_id: int) -> list[Line]:
        """But for those that an earlier hearing of this utterance has drawn."""
        given = self._warned if utterance.replaces is not None else []
        self._warned = warnings(self.narrator, self.tracker, utterance, first_id)
        if any(line.about == "square" for line in self._warned):  # that has asked for the square
            self._asked.update(("square", call.id) for call in self.calls if not call.square)
        return [line for line in self._warned if line not in given]

    def _read_backs(self, first_id: int) -> list[Line]:
        """First it gives any answer of its own, which must be heard to the end."""
        self.tracker = self.own_moves.answered(self.tracker)
        lines = self._commentary.read_backs(self.tracker, first_id)
        if self.winner is not None and self.winner == self.record.winner:
            return [line.shown_only for line in lines]  # a sinking line that came after the win
        return [
            replace(line, fleeting=False, sinking_may_follow=False)
            if line.shot and line.shot.side in self.own_moves.answered_sides
            else line
            for line in lines
        ]

    def _admirals_turn(self) -> list[Line]:
        """It fires. At a sealed fleet it goes on until the turn passes."""
        lines, own, turn = [], self.own_moves, self.record.turn
        self.tracker = own.fired(self.tracker)
        if self.record.turn.side != turn.side:
            return [self.narrator.info("solo_pass")]
        while own.admiral_waits(self.tracker) and own.answer_is_own(self.tracker):
            lines += [self.narrator.waiting(self.calls), *self._read_backs(self.tracker.next_id)]
            self.tracker = own.fired(self.tracker)
        return lines

    def _settle_winner(self, is_undisputed: bool) -> Said:
        """In doubt about a win, it asks before it crowns anybody."""
        winner = self.record.winner
        if winner not in (None, self.winner) and not is_undisputed:
            if disputed(self.tracker):
                return []
            if not certainty.is_sure_of_win(self.tracker):
                return [*self._questions.about_doubtful_win(self.tracker)]
        self.winner = winner
        return []

    @property
    def _callers(self) -> list[str]:
        return [self.narrator.players.caller(side) for side in (0, 1)]

    def _remember_letters(self) -> None:
        for side, caller in enumerate(self._callers):
            self._memory.set_letters(caller, self.tracker.best.grids[side].letters)

    def _outcome(self, utterance: Utterance, first_id: int, read_backs: list[Line]) -> str:
        book, calls = self.narrator.book, self.calls
        if self._warned:
            is_repeat = self._warned[0].kind == "repeat"
            return book.text("outcome_repeat" if is_repeat else "outcome_off_board")
        if any(call.id >= first_id and call.side != self.narrator.admiral for call in calls):
            return book.text("outcome_call", side=self.narrator.players.name(calls[0].side))
        if read_backs:
            return book.text("outcome_answer", **self.narrator.about(self.record.shots[-1]))
        return book.text("outcome_nothing" if utterance.meanings else "outcome_talk")
