"""One of libvosk's recognisers, and its alternatives for an utterance."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import vosk

from assistant.audio.format import RATE_HZ, Samples, to_pcm16

_ALTERNATIVES = 20
_DITHER = 1 / 32768
"""As Kaldi's own, since the models never met exact silence, but the same every time."""


class TimedWord(NamedTuple):
    text: str
    start_s: float
    end_s: float

    @property
    def middle_s(self) -> float:
        return (self.start_s + self.end_s) / 2

    def covers(self, other: "TimedWord") -> bool:
        return self.start_s <= other.middle_s < self.end_s


class Alternative(NamedTuple):
    words: tuple[TimedWord, ...]
    score: float
    """The log-likelihood of the sound and the words together."""


class Decoder:
    """It is kept from one utterance to the next, because it builds its graph as it goes."""

    def __init__(self, model: vosk.Model, phrases: Sequence[str] = ()) -> None:
        """With no phrases it is free to write any word of the model's."""
        # Not by SetGrammar, which can abort the process. An escaped word would be dropped.
        grammar = [json.dumps(phrases, ensure_ascii=False)] if phrases else []
        self._recogniser = vosk.KaldiRecognizer(model, RATE_HZ, *grammar)
        self._recogniser.SetMaxAlternatives(_ALTERNATIVES)
        self._recogniser.SetWords(True)
        self._fed_s = 0.0

    def decode(self, audio: Samples) -> list[Alternative]:
        """Likeliest first, and at least one."""
        began_s, self._fed_s = self._fed_s, self._fed_s + len(audio) / RATE_HZ
        dither = np.random.default_rng(0).standard_normal(len(audio), np.float32) * _DITHER
        # In one piece, so that Vosk's own rules about pauses never split the utterance.
        self._recogniser.AcceptWaveform(to_pcm16(audio + dither))
        found = json.loads(self._recogniser.FinalResult()).get("alternatives", ())
        return [_alternative(each, began_s) for each in found] or [Alternative((), 0.0)]


def _alternative(found: Mapping[str, Any], began_s: float) -> Alternative:
    """A recogniser's clock runs on from one utterance to the next."""
    words = (
        TimedWord(word["word"], word["start"] - began_s, word["end"] - began_s)
        for word in found.get("result", ())
    )
    return Alternative(tuple(words), found["confidence"])
