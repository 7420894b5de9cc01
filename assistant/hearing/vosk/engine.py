"""Vosk, which decodes each utterance twice: held to the grammar's phrases, and freely."""

from collections.abc import Iterable
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from assistant.audio.format import RATE_HZ, Samples
from assistant.errors import BattleshotsError
from assistant.hearing.engine import Recognition
from assistant.hearing.vosk.decoder import Decoder
from assistant.hearing.vosk.lexicon import Lexicon
from assistant.hearing.vosk.model import load_model
from assistant.hearing.vosk.phrases import phrases_of
from assistant.hearing.vosk.scoring import recognition_of
from assistant.language.grammar import Grammar

_PEAK = 0.7
_PAD = RATE_HZ // 4


class VoskEngine:
    def __init__(self, folder: Path) -> None:
        self._model = load_model(folder)
        self._lexicon = Lexicon(self._model)
        self._free = Decoder(self._model)
        self._held_to = lru_cache(maxsize=4)(self._new_decoder)

    def recognise(self, audio: Samples, grammar: Grammar) -> Recognition:
        held = self._held_to(grammar)
        if not (peak := float(np.abs(audio).max(initial=0))):
            return Recognition(wordless=1.0)
        sound = np.pad(audio * (_PEAK / peak), _PAD)
        decode_freely = partial(self._free.decode, sound)
        return recognition_of(held.decode(sound), decode_freely, self._lexicon, grammar)

    def unknown_words(self, words: Iterable[str]) -> set[str]:
        return {word for word in words if not self._lexicon.knows(word)}

    def _new_decoder(self, grammar: Grammar) -> Decoder:
        if self.unknown_words(grammar.words) == grammar.words:
            raise BattleshotsError("This Vosk model knows none of our words. Is it for English?")
        # Vosk would drop only the word that it lacks, and so learn a pair that nobody says.
        phrases = (each for each in phrases_of(grammar) if not self.unknown_words(each))
        return Decoder(self._model, [self._lexicon.for_model(each) for each in phrases if each])
