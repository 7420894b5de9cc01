"""Keeps the record of two sides at a table, by the tracker, and tells them what it concludes."""

from dataclasses import replace

from assistant.game.record import Record
from assistant.game.shots import AsSaid, Shot
from assistant.language.lines import Line
from assistant.language.questions import AskedBefore, Question, first_unasked_id
from assistant.language.utterances import Utterance
from assistant.referee import certainty, edits
from assistant.referee.commentary import Commentary
from assistant.referee.narrator import Narrator
from assistant.referee.questions import Questions
from assistant.referee.ruling import Ruling
from assistant.referee.table_memory import TableMemory
from assistant.referee.warnings import repeats, warnings
from assistant.tracker import pins, reordering, second_hearing, tapping
from assistant.tracker.tracker import Tracker
from assistant.tracker.voices import Voice

_LULL_S = 3.0
"""By now a defender has said all they will, and a square said after a question was its reply."""
_ANSWER_OVERDUE_S = 10.0
_SINKING_OVERDUE_S = 6.0
"""These two are silences. While the table talks, the words may yet come."""
_LAST_WORD_S = 12.0
"""How long after the winning hit the defender may name the sinking, or own up to a bluff."""
_WIN_UNDISPUTED_S = 20.0
_PLAY_MAY_GO_ON_S = 60.0
_CLEAR_VOICE_RATIO = 4.0


class TableKeeper:
    player: int | None = None
    spoke_s: float | None = None

    def __init__(
        self,
        narrator: Narrator,
        record: Record,
        calls: tuple[Shot, ...],
        now_s: float,
        memory: TableMemory,
        as_said: frozenset[AsSaid],
        asked: AskedBefore,
    ) -> None:
        self.narrator = narrator
        voices = [narrator.players.voiceprints(side) for side in (0, 1)]
        self._memory = memory
        takes = [self._memory.takes_of(caller) for caller in self._callers]
        tracker = Tracker.of(record, now_s, voices, calls, as_said)
        next_id = max(tracker.next_id, first_unasked_id(asked))
        self.position = replace(tracker, next_id=next_id, earlier_takes=takes)
        self.winner = record.winner
        self._commentary = Commentary(narrator, self.record, asked)
        self._questions = Questions(narrator, self._memory, asked)
        self._warned: list[Line] = []
        self._heard_s = now_s

    @property
    def record(self) -> Record:
        return self.position.record

    @property
    def calls(self) -> tuple[Shot, ...]:
        best = self.position.best
        return tuple(Shot(call.id, best.caller, call.likeliest, None) for call in best.calls)

    @property
    def as_said(self) -> frozenset[AsSaid]:
        return self.position.best.as_said

    @property
    def has_clear_shot(self) -> bool:
        return certainty.has_clear_shot(self.position)

    def corrected_square(self, utterance: Utterance) -> str | None:
        if utterance.is_certain:
            return None
        speaker, warned = self.speaker(utterance), bool(self._warned)
        return second_hearing.corrected_square(self.position, utterance, speaker, warned)

    def speaker(self, utterance: Utterance) -> int | None:
        if self._warned and self.calls:  # whoever objects to a warning speaks for its caller
            return self.calls[0].side
        fits = self.position.best.voices.fits("call", Voice.of(utterance))
        return next((s for s in (0, 1) if fits[s] > _CLEAR_VOICE_RATIO * fits[1 - s]), None)

    def follow(self, utterance: Utterance, question: Question | None, now_s: float) -> Ruling:
        before, revises, self._heard_s = self.position, utterance.replaces is not None, now_s
        if self._warned and not revises:
            utterance = second_hearing.after_warning(before, utterance)
        if utterance.tapped:
            self.position = tracker = tapping.tapped(before, utterance)
        else:
            self.position = tracker = before.hear(utterance, question.shot_id if question else None)

        warned = self._warned if revises else []
        self._warned = warnings(self.narrator, tracker, utterance, before.next_id)
        if any(line.about == "square" for line in self._warned):  # it was off the board
            self._questions.ask_no_square_for(tracker.best.calls)
        withdrawals = self._commentary.withdrawals(tracker)
        read_backs = self._commentary.read_backs(tracker, before.next_id)
        said: list[Line | Question] = [*withdrawals, *read_backs]
        said += (line for line in self._warned if line not in warned)
        if not tracker.best.calls and self.record != before.record:
            said += self._follow_ups()
        # A defender who says "hit" may be about to name the sinking, and the win comes after that.
        if (
            self.record.winner is None
            or utterance.source != "voice"
            or certainty.is_announced(tracker)
        ):
            said += self._settle_winner(utterance.tapped)
        if read_backs:
            self._remember_letters()
        moved_on = any(shot.id >= before.next_id for shot in self.record.shots)
        outcome = self._outcome(utterance, before.next_id, read_backs)
        # Whatever is still to be said of a shot that has changed or gone is out of date.
        is_stale = bool(withdrawals) or _answer_was_replaced(before.record, self.record)
        return Ruling(tuple(said), outcome, is_stale, moved_on, evidence=True)

    def apply(self, edit: edits.Edit) -> Ruling:
        before, book = self.position, self.narrator.book
        if isinstance(edit, Line):
            return Ruling((edit,), book.text("outcome_query"))
        after = pins.ending_at_win(self._edited(edit), self.record)
        lines = self._news_of(edit, after)
        if isinstance(edit, edits.HandTurn) and edit.side == before.best.side_to_call:
            return Ruling(tuple(lines), book.text("outcome_query"))
        if (after.best.calls, after.best.caller) != (before.best.calls, before.best.caller):
            lines += repeats(self.narrator, after)
        self.go_to(after)
        self._warned = [line for line in lines if line.kind == "repeat"]
        if not self.calls and any(map(self._memory.should_advise, self._callers)):
            lines.append(self.narrator.info("advise_nato"))
        outcome = book.text("outcome_correction")
        return Ruling(tuple(lines), outcome, drop_stale=True, closes_question=True, undoable=True)

    def without_last(self) -> Tracker | None:
        return pins.strike_last(self.position) if self.record.shots or self.calls else None

    def go_to(self, position: Tracker) -> None:
        # Ids never go back, or a new shot would be taken for one that was struck.
        self.position = replace(position, next_id=max(position.next_id, self.position.next_id))
        self.winner = self.record.winner
        self._commentary.accept(self.record)
        self._remember_letters()

    def prompt(self) -> list[Line]:
        if self.record.winner is not None:
            return []
        is_waiting = any(call.square for call in self.calls)
        return [
            self.narrator.waiting(self.calls) if is_waiting else self.narrator.turn(self.record)
        ]

    def with_prompt(self, line: Line) -> list[Line]:
        return [self._with_turn(line, self.position)]

    def undone(self, record: Record, calls: tuple[Shot, ...], corrected: bool) -> Line:
        if corrected:
            return self.narrator.info("undone_correction")
        struck = record.shots[-1] if len(self.record.shots) < len(record.shots) else calls[-1]
        return self._struck(struck)

    def tick(self, now_s: float) -> Ruling:
        tracker, silent_s = self.position, now_s - self._heard_s
        if now_s - tracker.best.last_move_s < _LULL_S:
            return Ruling()
        if tracker.best.calls and self.record.winner is None:
            is_overdue = (
                silent_s >= _ANSWER_OVERDUE_S and self.record.rules.drinking
            )  # never hurry a child
            return Ruling(
                tuple(self._questions.about_overdue_answer(tracker)) if is_overdue else ()
            )
        said = self._settle_winner(now_s - tracker.best.last_move_s >= _WIN_UNDISPUTED_S)
        if silent_s >= _SINKING_OVERDUE_S:
            said += self._questions.about_unannounced_sinking(tracker)
        return Ruling((*said, *self._commentary.mends(tracker)))

    def finish(self) -> Ruling:
        self._settle_winner(True)
        return Ruling(tuple(self._commentary.mends(self.position)))

    def plays_on(self, utterance: Utterance, question: Question | None, now_s: float) -> bool:
        quiet_s = now_s - self.position.best.last_move_s
        last_words = {"hit", "sunk", *(question.expecting if question else ())}
        retracts = any(each.stance == "retracts" for each in utterance.readings[:1])
        if retracts or not certainty.is_announced(self.position):
            last_words.add("miss")
        kinds = {meaning.kind for meaning in utterance.meanings}
        if kinds and kinds <= last_words and quiet_s <= _LAST_WORD_S:
            return True
        return quiet_s <= _PLAY_MAY_GO_ON_S and not certainty.is_sure_of_win(self.position)

    def _settle_winner(self, is_undisputed: bool) -> list[Question]:
        """In doubt about a win, it asks before it crowns anybody."""
        winner = self.record.winner
        if (
            winner in (None, self.winner)
            or is_undisputed
            or certainty.is_sure_of_win(self.position)
        ):
            self.winner = winner
            return []
        return self._questions.about_doubtful_win(self.position)

    @property
    def _callers(self) -> list[str]:
        return [self.narrator.players.caller(side) for side in (0, 1)]

    def _remember_letters(self) -> None:
        for side, caller in enumerate(self._callers):
            self._memory.note(caller, self.position.takes(side))

    def _edited(self, edit: edits.Change) -> Tracker:
        tracker = self.position
        match edit:
            case edits.ChangeCall(square, old):
                return pins.change_call(tracker, square, old)
            case edits.MendShot(shot, square, outcome):
                after = pins.mend(tracker, shot.id, square, outcome)
                return pins.keeping_turn(after, self.record, shot.id)
            case edits.AddShot(side, square, outcome):
                return pins.add(tracker, side, square, outcome)
            case edits.StrikeShot(shot):
                return pins.strike(tracker, shot)
            case edits.InsertShot(side, at, square, outcome, swap_later):
                return reordering.insert(tracker, side, at, square, outcome, swap_later)
            case edits.GiveShot(shot, side, square, outcome):
                return pins.mend(reordering.give(tracker, shot.id, side), shot.id, square, outcome)
            case edits.SwapSides():
                return reordering.swap_sides(tracker)
            case edits.HandTurn(side):
                return pins.hand_turn(tracker, side)

    def _news_of(self, edit: edits.Change, after: Tracker) -> list[Line]:
        narrator, new_id = self.narrator, self.position.next_id
        match edit:
            case edits.ChangeCall(square):
                # After a warning it is only the next call, and the defender is about to speak.
                line = narrator.info("call_changed", square=square)
                return [replace(line, aloud=not self._warned, fleeting=True)]
            case edits.MendShot(shot) | edits.GiveShot(shot):
                return self._restated("corrected", after, shot.id)
            case edits.AddShot() | edits.InsertShot():
                swaps = isinstance(edit, edits.InsertShot) and edit.swap_later
                return [narrator.info("later_swapped")] * swaps + self._restated(
                    "added", after, new_id
                )
            case edits.StrikeShot(shot):
                return [self._with_turn(self._struck(shot), after)]
            case edits.SwapSides(opener):
                line = narrator.info("sides_swapped", side=narrator.players.name(opener))
                return [self._with_turn(line, after)]
            case edits.HandTurn(side):
                return [narrator.turn(replace(after.record, handed_to=side))]

    def _restated(self, key: str, tracker: Tracker, shot_id: int) -> list[Line]:
        """Nothing for a shot that a win has made void."""
        waiting = bool(tracker.best.calls)
        stands = tracker.best.entry(shot_id)
        return [self.narrator.restated(key, tracker.record, shot_id, waiting)] if stands else []

    def _struck(self, shot: Shot) -> Line:
        return self.narrator.info("undone" if shot.square else "undone_shot", square=shot.square)

    def _with_turn(self, line: Line, tracker: Tracker) -> Line:
        if tracker.record.winner is not None or tracker.best.calls:
            return line
        return Line("info", line.fragments + self.narrator.turn(tracker.record).fragments)

    def _follow_ups(self) -> list[Line | Question]:
        """What is worth adding to a read-back, while no call is waiting."""
        mends = self._commentary.mends(self.position)
        if self.record.winner is not None:
            return [*mends]
        questions = self._questions.about_latest_shots(self.position)
        return [*mends, *(questions or self._commentary.doubts(self.position))]

    def _outcome(self, utterance: Utterance, first_id: int, read_backs: list[Line]) -> str:
        book, calls = self.narrator.book, self.calls
        if self._warned:
            is_repeat = self._warned[0].kind == "repeat"
            return book.text("outcome_repeat" if is_repeat else "outcome_off_board")
        if any(call.id >= first_id for call in calls):
            return book.text("outcome_call", side=self.narrator.players.name(calls[0].side))
        if read_backs:
            return book.text("outcome_answer", **self.narrator.about(self.record.shots[-1]))
        return book.text("outcome_nothing" if utterance.meanings else "outcome_talk")


def _answer_was_replaced(before: Record, after: Record) -> bool:
    old, new = before.shots[-1:], after.shots[-1:]
    is_same_shot = bool(old) and len(before.shots) == len(after.shots)
    return is_same_shot and old[0].struck != new[0].struck
