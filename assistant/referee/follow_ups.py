"""When the referee asks or adds something: straight after a move, or in a silence."""

from assistant import thresholds
from assistant.language.lines import Line
from assistant.language.meanings.moves import Musing
from assistant.language.questions import Question
from assistant.language.utterances import Utterance
from assistant.referee.commentary import Commentary
from assistant.referee.disputes import disputed
from assistant.referee.own_moves import OwnMoves
from assistant.referee.questions import Questions
from assistant.tracker.tracker import Tracker

Said = list[Line | Question]

LULL_S = 3.0
"""By now a defender has said all they will, and a square said after a question was its reply."""
# The rest are silences. While the table talks, the words may yet come.
_ANSWER_OVERDUE_S = 10.0
_ANSWER_TO_ADMIRAL_OVERDUE_S = 15.0
_SINKING_OVERDUE_S = 6.0
_BLUFF_OWNED_UP_S = {"voice": 1.3, "keyboard": 4.0, "touch": 0.0}


class FollowUps:
    def __init__(self, own_moves: OwnMoves, commentary: Commentary, questions: Questions) -> None:
        self._own, self._commentary, self._questions = own_moves, commentary, questions
        self._narrator = own_moves.narrator
        self._patience_with_bluff_s = 0.0

    def after_call(self, tracker: Tracker, utterance: Utterance) -> Said:
        """Why the referee has not answered it yet. Somebody who thinks aloud is given time."""
        calls, book = tracker.best.calls, self._narrator.book
        if not calls[-1].likeliest:
            caller = self._narrator.players.caller(tracker.best.caller)
            return [book.question("square", "ask_square", caller=caller)]
        if not any(call.musing for call in calls):
            return [self._own.prompt(tracker).shown_only]
        is_firm = utterance.firmness >= thresholds.FIRM_STANCE
        if utterance.source == "voice" and (isinstance(utterance.first, Musing) or not is_firm):
            return []
        return [*self._questions.about_held_call(tracker, again=True)]

    def after_answer(self, tracker: Tracker, before: Tracker, utterance: Utterance) -> Said:
        """What is worth adding to a read-back, or asking in its place."""
        if shots := disputed(tracker):
            # It may be a bluff, but a script has no silence to wait for.
            is_timed = utterance.end_s > before.best.last_move_s
            self._patience_with_bluff_s = _BLUFF_OWNED_UP_S[utterance.source] * is_timed
            is_fresh = any(shot.id >= before.next_id for shot in shots)
            is_reply = not is_fresh and tracker.best.entries != before.best.entries
            is_due = is_reply or not self._patience_with_bluff_s
            return [*self._questions.about_dispute(tracker)] if is_due else []
        if tracker.record == before.record:
            return []
        corrections = self._commentary.corrections(tracker)
        return [*corrections, *(self._doubts(tracker) if tracker.record.winner is None else ())]

    def in_silence(self, tracker: Tracker, silent_s: float, since_move_s: float) -> Said:
        if tracker.best.calls and tracker.record.winner is None:
            return [*self._overdue(tracker, silent_s)]
        said: Said = []
        if silent_s >= self._patience_with_bluff_s or since_move_s >= 2 * LULL_S:
            said += self._questions.about_dispute(tracker)
        if silent_s >= _SINKING_OVERDUE_S:
            said += self._questions.about_unannounced_sinking(tracker)
        if since_move_s >= LULL_S:
            said += self._commentary.corrections(tracker)
        return said

    def _doubts(self, tracker: Tracker) -> list[Question] | list[Line]:
        if questions := self._questions.about_latest_shots(tracker):
            return questions
        if (admiral := self._narrator.admiral) is not None:
            return self._questions.about_admirals_shots(tracker, admiral)
        return self._commentary.doubts(tracker)

    def _overdue(self, tracker: Tracker, silent_s: float) -> list[Question] | list[Line]:
        if self._own.answer_is_own(tracker):
            is_due = silent_s >= LULL_S
            return self._questions.about_held_call(tracker, again=False) if is_due else []
        if self._own.admiral_waits(tracker):
            is_due = silent_s >= _ANSWER_TO_ADMIRAL_OVERDUE_S
            return self._questions.reminder(tracker.best.waiting) if is_due else []
        is_due = silent_s >= _ANSWER_OVERDUE_S and tracker.record.rules.drinking
        return (
            self._questions.about_overdue_answer(tracker) if is_due else []
        )  # never hurry a child
