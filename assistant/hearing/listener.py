"""From a stream of samples to utterances. It has no threads and no clock: time is samples fed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from assistant import places, thresholds
from assistant.audio.format import RATE_HZ, Samples
from assistant.audio.recorder import Recorder
from assistant.hearing.cutting.detector import VoiceDetector
from assistant.hearing.cutting.joining import SURE, Heard, joined, recognised
from assistant.hearing.cutting.segments import CutStage, Cutter, Detector, Segment
from assistant.hearing.engine import Engine
from assistant.hearing.weights import DETECTOR, read_arrays
from assistant.language.grammar import Grammar
from assistant.language.meanings.moves import Answer, AnyCall
from assistant.language.utterances import Utterance

_LARGEST_BLOCK = RATE_HZ
_ANSWER_DUE_S = 15.0
_LONGEST_ANSWER_S = 2.5
_FAINTEST_ANSWER_DB = 6.0  # below the call
_EARLY_ANSWERS = {"short pause": thresholds.EARLY_ANSWER, "longer pause": SURE}
_LOUDEST = 1e4  # far above full scale, and still safe to square


def _shipped_detector() -> Detector:
    return VoiceDetector(_detector_weights())


@cache
def _detector_weights() -> dict[str, Samples]:
    return read_arrays(places.shipped("models") / DETECTOR)


class Listener:
    """Speech is recognised at each short pause, and held back only if it is no whole phrase.

    A listener costs next to nothing to make, so each recording gets its own.
    """

    def __init__(
        self,
        engine: Engine,
        grammar: Grammar,
        new_detector: Callable[[], Detector] = _shipped_detector,
        recorder: Recorder | None = None,
    ) -> None:
        self.grammar, self._recorder = grammar, recorder
        self._engine, self._new_detector = engine, new_detector
        self._cutter = Cutter(new_detector())
        self._consumed = 0
        self._last: Heard | None = None
        self._held = False
        """The last has not been given out, as more of it may come."""
        self._replaces: int | None = None
        self._given_id: int | None = None
        self._unanswered_call: Utterance | None = None
        self._latest: Heard | None = None  # kept, so that no sound is recognised twice

    @property
    def now_s(self) -> float:
        return self._consumed / RATE_HZ

    @property
    def voice_active(self) -> bool:
        """Somebody near is speaking now."""
        return self._cutter.voice_active

    def feed(self, samples: Samples) -> list[Utterance]:
        """Take any amount of 16 kHz mono, and give the utterances that it brings to an end."""
        utterances: list[Utterance] = []
        for at in range(0, len(samples), _LARGEST_BLOCK):
            block = np.nan_to_num(samples[at : at + _LARGEST_BLOCK]).clip(-_LOUDEST, _LOUDEST)
            if self._recorder:
                self._recorder.add(block, self._consumed)
            self._consumed += len(block)
            for stage, segment in self._cutter.feed(block.astype(np.float32)):
                if stage == "closed" or (stage == "undetected" and self._answers(segment)):
                    utterances += self._hear(segment)
                elif stage != "undetected" and self._may_answer(segment):
                    utterances += self._hear_early(stage, segment)
            last = self._last
            if last and self._cutter.quiet_until_s > last.segment.end_s + last.patience_s:
                utterances += self._release()
        if (preview := self._cutter.preview) and self._may_answer(preview):
            self._recognised(preview)  # now, rather than once the pause is long enough
        return utterances

    def flush(self) -> list[Utterance]:
        """The input has ended, or stalled: give whatever was still open."""
        utterances = [each for segment in self._cutter.flush() for each in self._hear(segment)]
        return [*utterances, *self._release()]

    def skip(self, seconds: float) -> None:
        """Move the clock past audio that will never be fed. Whatever was open is dropped."""
        self._consumed += round(seconds * RATE_HZ)
        self._cutter = Cutter(self._new_detector(), self.now_s)
        self._last, self._held = None, False

    def _hear_early(self, stage: CutStage, preview: Segment) -> Iterator[Utterance]:
        """The table is waiting, so a clear answer is given before its segment is closed."""
        heard = self._recognised(preview)
        may_name_ship = heard.utterance.first == Answer("sunk")
        if _is_answer(heard.utterance, _EARLY_ANSWERS[stage]) and not may_name_ship:
            self._cutter.end_segment()
            self._last = replace(heard, was_early=True)
            yield self._give(heard.utterance)

    def _answers(self, undetected: Segment) -> bool:
        """Whether a sound that the detector passed over is the answer to the latest call."""
        if not (call := self._unanswered_call) or not self._may_answer(undetected):
            return False
        is_near = (undetected.loudness_db or 0) > (call.loudness_db or 0) - _FAINTEST_ANSWER_DB
        return is_near and _is_answer(self._recognised(undetected).utterance, SURE)

    def _may_answer(self, segment: Segment) -> bool:
        call, length_s = self._unanswered_call, segment.end_s - segment.start_s
        is_due = call is not None and segment.start_s - call.end_s < _ANSWER_DUE_S
        return is_due and length_s < _LONGEST_ANSWER_S and not self._held

    def _hear(self, segment: Segment) -> Iterator[Utterance]:
        heard = self._recognised(segment)
        if heard.recognition.wordless > SURE:
            return
        if whole := self._last and joined(self._last, heard, self._engine, self.grammar):
            self._replaces = self._replaces if self._held else self._given_id
        else:
            yield from self._release()
            self._replaces = None
        self._last, self._held = whole or heard, True
        if not self._last.patience_s:
            yield from self._release()

    def _recognised(self, segment: Segment) -> Heard:
        if not self._latest or self._latest.segment not in (segment, segment.preview):
            self._latest = recognised(segment, self._engine, self.grammar)
        return self._latest

    def _release(self) -> Iterator[Utterance]:
        if self._last and self._held:
            self._held, transcripts = False, self._last.recognition.transcribe()
            whole = replace(self._last.utterance, replaces=self._replaces, transcripts=transcripts)
            yield self._give(whole)

    def _give(self, utterance: Utterance) -> Utterance:
        self._given_id = utterance.id
        if any(isinstance(meaning, AnyCall) for meaning in utterance.meanings):
            self._unanswered_call = utterance
        elif _is_answer(utterance, SURE):
            self._unanswered_call = None
        return utterance


def _is_answer(utterance: Utterance, least_probability: float) -> bool:
    is_answer = len(utterance.meanings) == 1 and isinstance(utterance.first, Answer)
    return is_answer and utterance.probability > least_probability


def final(utterances: Iterable[Utterance]) -> list[Utterance]:
    """Leave out those that a later one revised."""
    kept: list[Utterance] = []
    for utterance in utterances:
        if utterance.replaces is not None and kept:
            kept.pop()
        kept.append(utterance)
    return kept
