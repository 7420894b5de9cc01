"""Everything said to the referee rather than across the table."""

from dataclasses import replace

import numpy as np

from assistant.language.meanings import Utterance
from assistant.referee import corrections, queries
from assistant.referee.corrections import Correction, Corrector, announced
from assistant.referee.history import History
from assistant.referee.narrator import Narrator
from assistant.referee.questions import Questions
from assistant.referee.warnings import repeats
from assistant.tracker.tracker import Tracker

_SURE_OF_QUERY = 0.6
_SURE_OF_CORRECTION = 0.75
_CLEAR_VOICE_RATIO = 4.0

AFTER_THE_GAME = frozenset({"undo", "redo", "score", "called", *corrections.KINDS} - {"my_turn"})
"""The kinds that still mean something once a game is won."""


class Commands:
    def __init__(self, narrator: Narrator, questions: Questions) -> None:
        self._narrator, self._questions = narrator, questions
        self.history = History()

    def obey(self, tracker: Tracker, utterance: Utterance) -> Correction | None:
        """None if this is no command, or not clearly one."""
        if not utterance.meanings:
            return None
        meaning, probability = utterance.meanings[0], utterance.readings[0].probability
        speaker = _speaker(tracker, utterance)
        if meaning.kind in queries.KINDS and probability >= _SURE_OF_QUERY:
            query = queries.KINDS[meaning.kind]
            return Correction((query(self._narrator, tracker.best, meaning, speaker),))
        if probability < _SURE_OF_CORRECTION:
            return None
        if meaning.kind == "undo":
            return self._undo(tracker)
        if meaning.kind == "redo":
            return self._redo(tracker)
        if meaning.kind in corrections.KINDS:
            return self._noted(tracker, Corrector(self._narrator, tracker, speaker).apply(meaning))
        question = self._questions.open
        if question and not tracker.best.calls and (settled := question.settle(tracker, meaning)):
            line = corrections.read_back(self._narrator, settled, question.shot_id)
            return self._noted(tracker, Correction((line,), settled))
        return None

    def _noted(self, before: Tracker, correction: Correction) -> Correction:
        after = correction.tracker
        if after is None:
            return correction
        self.history.corrected(before, after)
        if (after.best.calls, after.best.caller) == (before.best.calls, before.best.caller):
            return correction
        return replace(correction, lines=(*correction.lines, *repeats(self._narrator, after)))

    def _undo(self, before: Tracker) -> Correction:
        was_correction = self.history.would_undo_correction(before)
        after = self.history.undo(before)
        if after is None:
            return Correction((self._narrator.info("nothing_to_undo"),))
        if was_correction:
            return announced(self._narrator, after, "undone_correction")
        struck_shot = len(after.record.shots) < len(before.record.shots)
        square = before.record.shots[-1].square if struck_shot else before.best.calls[-1].likeliest
        return announced(
            self._narrator, after, "undone" if square else "undone_shot", square=square
        )

    def _redo(self, before: Tracker) -> Correction:
        if after := self.history.redo(before):
            return announced(self._narrator, after, "redone")
        return Correction((self._narrator.info("nothing_to_redo"),))


def _speaker(tracker: Tracker, utterance: Utterance) -> int | None:
    """The side whose voice this clearly is."""
    if not utterance.voiceprint:
        return None
    fits = tracker.best.voices.fits("call", np.array(utterance.voiceprint))
    return next((s for s in (0, 1) if fits[s] > _CLEAR_VOICE_RATIO * fits[1 - s]), None)
