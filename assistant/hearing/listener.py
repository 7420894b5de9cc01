"""From a stream of samples to utterances. It has no threads and no clock: time is samples fed."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from assistant import places
from assistant.audio.format import RATE_HZ, Samples
from assistant.audio.recorder import Recorder
from assistant.hearing.cutting.detector import VoiceDetector
from assistant.hearing.cutting.joining import SURE, Heard, as_one, as_said
from assistant.hearing.cutting.segments import Cutter, Detector, Lull, Segment
from assistant.hearing.engine import Engine
from assistant.hearing.weights import DETECTOR, read_arrays
from assistant.language.grammar import Grammar
from assistant.language.meanings.moves import Answer, AnyCall
from assistant.language.utterances import Utterance

_LARGEST_BLOCK = RATE_HZ
_ANSWER_DUE_S = 15.0
_LONGEST_ANSWER_S = 2.5
_FAINTEST_ANSWER_DB = 6.0  # below the call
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
    ) -> None:
        self.grammar = grammar
        self.recorder: Recorder | None = None
        self._engine, self._new_detector = engine, new_detector
        self._cutter = Cutter(new_detector())
        self._consumed = 0
        self._last: Heard | None = None
        self._held = False
        self._replaces = False
        self._given_id: int | None = None
        self._called_s = -math.inf
        self._call_loudness_db = math.inf  # of a call that has had no answer yet
        self._latest: Heard | None = None  # kept, since a segment is offered more than once
        self._given_early: Heard | None = None

    @property
    def now_s(self) -> float:
        return self._consumed / RATE_HZ

    @property
    def voice_active(self) -> bool:
        """Somebody near is speaking now. An answer that was given early counts as over."""
        return self._cutter.voice_active and not (self._given_early and self._cutter.pausing)

    def feed(self, samples: Samples) -> list[Utterance]:
        """Take any amount of 16 kHz mono, and give the utterances that it brings to an end."""
        utterances: list[Utterance] = []
        for at in range(0, len(samples), _LARGEST_BLOCK):
            block = np.nan_to_num(samples[at : at + _LARGEST_BLOCK]).clip(-_LOUDEST, _LOUDEST)
            if self.recorder:
                self.recorder.add(block, self._consumed)
            self._consumed += len(block)
            for lull, segment in self._cutter.feed(block.astype(np.float32)):
                if lull is Lull.OVER or (lull is Lull.OVERLOOKED and self._answers(segment)):
                    utterances += self._hear(segment)
                elif lull is not Lull.OVERLOOKED:
                    utterances += self._hear_early(lull, segment)
            if (
                self._last
                and self._cutter.quiet_until_s > self._last.segment.end_s + self._last.patience_s
            ):
                utterances += self._release()
        return utterances

    def flush(self) -> list[Utterance]:
        """The input has ended, or stalled: give whatever was still open."""
        utterances = [each for _, segment in self._cutter.flush() for each in self._hear(segment)]
        return [*utterances, *self._release()]

    def skip(self, seconds: float) -> None:
        """Move the clock past audio that will never be fed. Whatever was open is dropped."""
        self._consumed += round(seconds * RATE_HZ)
        self._cutter = Cutter(self._new_detector(), self.now_s)
        self._last, self._held, self._given_early = None, False, None

    def _hear_early(self, lull: Lull, segment: Segment) -> Iterator[Utterance]:
        """After a call the table is waiting, so a plain answer is given before its pause ends."""
        is_short = segment.end_s - segment.start_s < _LONGEST_ANSWER_S
        if not self._may_answer(segment) or not is_short or self._given_early:
            return
        heard = self._recognised(segment)
        if lull is Lull.BRIEF and _is_plain_answer(heard.utterance):
            self._given_early, self._called_s = heard, -math.inf
            yield self._giving(heard.utterance)

    def _answers(self, overlooked: Segment) -> bool:
        """Whether a sound that the detector passed over is the answer to the latest call."""
        if not self._may_answer(overlooked):
            return False
        is_near = (overlooked.loudness_db or 0) > self._call_loudness_db - _FAINTEST_ANSWER_DB
        return is_near and _is_plain_answer(self._recognised(overlooked).utterance)

    def _may_answer(self, segment: Segment) -> bool:
        return segment.start_s - self._called_s < _ANSWER_DUE_S and not self._held

    def _hear(self, segment: Segment) -> Iterator[Utterance]:
        heard, early, self._given_early = self._recognised(segment), self._given_early, None
        if early:
            self._last, self._held, self._replaces = heard, heard is not early, True
        elif heard.recognition.wordless > SURE:
            return
        elif whole := self._last and as_one(self._last, heard, self._engine, self.grammar):
            self._last, self._held, self._replaces = whole, True, self._replaces or not self._held
        else:
            yield from self._release()
            self._last, self._held, self._replaces = heard, True, False
        if early or not self._last.patience_s:
            yield from self._release()

    def _recognised(self, segment: Segment) -> Heard:
        if not self._latest or self._latest.segment is not segment:
            self._latest = as_said(segment, self._engine, self.grammar)
        return self._latest

    def _release(self) -> Iterator[Utterance]:
        if self._last and self._held:
            self._held, utterance = False, self._last.utterance
            if any(isinstance(meaning, AnyCall) for meaning in utterance.meanings):
                self._called_s = utterance.end_s
                self._call_loudness_db = utterance.loudness_db or 0
            elif isinstance(utterance.first, Answer):
                self._call_loudness_db = math.inf
            transcripts = self._last.recognition.transcribe()
            replaces = self._given_id if self._replaces else None
            yield self._giving(replace(utterance, replaces=replaces, transcripts=transcripts))

    def _giving(self, utterance: Utterance) -> Utterance:
        self._given_id = utterance.id
        return utterance


def _is_plain_answer(utterance: Utterance) -> bool:
    is_answer = len(utterance.meanings) == 1 and isinstance(utterance.first, Answer)
    return is_answer and utterance.probability > SURE


def final(utterances: Iterable[Utterance]) -> list[Utterance]:
    """Leave out those that a later one revised."""
    kept: list[Utterance] = []
    for utterance in utterances:
        if utterance.replaces is not None and kept:
            kept.pop()
        kept.append(utterance)
    return kept
