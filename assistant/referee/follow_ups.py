"""When the referee asks or adds something: straight after a move, or in a silence."""

from itertools import islice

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
_BLUFF_OWNED_UP_S = 1.3
_TYPING_S = 2.7
"""A typed line arrives whole, so the time that it takes to type seems to be silence."""
_SINKING_OVERDUE_S = 6.0
_ANSWER_OVERDUE_S = 10.0
_ANSWER_TO_ADMIRAL_OVERDUE_S = 15.0


class FollowUps:
    def __init__(self, own_moves: OwnMoves, commentary: Commentary, questions: Questions) -> None:
        self._own, self._commentary, self._questions = own_moves, commentary, questions
        self._time_to_own_up_s = _BLUFF_OWNED_UP_S

    def after_move(self, before: Tracker, tracker: Tracker, utterance: Utterance) -> Said:
        """What is worth adding to a read-back, or asking in its place."""
        if tracker.best.calls:
            is_new = tracker.best.calls != before.best.calls
            return self._why_no_answer(tracker, utterance) if is_new else []
        if shots := disputed(tracker):
            # It may be a bluff, so the question waits for a silence, unless the clock stands still.
            self._time_to_own_up_s = _BLUFF_OWNED_UP_S + (0 if utterance.duration_s else _TYPING_S)
            can_wait = utterance.end_s > before.best.last_move_s and not utterance.tapped
            is_fresh = any(shot.id >= before.next_id for shot in shots)
            is_reply = not is_fresh and tracker.best.entries != before.best.entries
            return self.dispute(tracker) if is_reply or not can_wait else []
        if tracker.record == before.record:
            return []
        questions = self._questions.after_answer(tracker) if tracker.record.winner is None else ()
        return [*self._commentary.corrections(tracker), *islice(questions, 1)]

    def after_edit(self, tracker: Tracker) -> Said:
        if self._own.answer_is_own(tracker):
            return [*self._questions.about_held_call(tracker)]
        if tracker.best.calls:
            return []
        return [*self._commentary.corrections(tracker, thresholds.ANNOUNCED_AFTER_EDIT)]

    def dispute(self, tracker: Tracker) -> Said:
        return [*islice(self._questions.about_dispute(tracker), 1)]

    def in_silence(self, tracker: Tracker, silent_s: float, since_move_s: float) -> Said:
        if tracker.best.calls and tracker.record.winner is None:
            return self._overdue(tracker, silent_s)
        said: Said = []
        if silent_s >= self._time_to_own_up_s or since_move_s >= 2 * LULL_S:
            said += self.dispute(tracker)
        if silent_s >= _SINKING_OVERDUE_S:
            said += self._questions.about_unannounced_sinking(tracker)
        if since_move_s >= LULL_S:
            said += self._commentary.corrections(tracker)
        return said

    def _why_no_answer(self, tracker: Tracker, utterance: Utterance) -> Said:
        """To a call that is the referee's to answer. Somebody who thinks aloud is given time."""
        calls, narrator = tracker.best.calls, self._own.narrator
        if not self._own.answer_is_own(tracker):
            return []
        if not calls[-1].likeliest:
            return [narrator.question("square", "ask_square", tracker.best.waiting[-1])]
        if not any(call.musing for call in calls):
            return [self._own.prompt(tracker).shown_only]
        if isinstance(utterance.first, Musing) or utterance.firmness < thresholds.FIRM_STANCE:
            return []
        return [*self._questions.about_held_call(tracker, again=True)]

    def _overdue(self, tracker: Tracker, silent_s: float) -> Said:
        if self._own.answer_is_own(tracker):
            return [*self._questions.about_held_call(tracker)] if silent_s >= LULL_S else []
        if self._own.admiral_waits(tracker):
            is_due = silent_s >= _ANSWER_TO_ADMIRAL_OVERDUE_S
            is_due = is_due and self._questions.is_first_time("answer", tracker.best.calls[0].id)
            return [self._own.prompt(tracker)] if is_due else []
        may_hurry = tracker.record.rules.drinking  # a family game may have a child in it
        is_due = may_hurry and silent_s >= _ANSWER_OVERDUE_S
        return [*self._questions.about_overdue_answer(tracker)] if is_due else []
