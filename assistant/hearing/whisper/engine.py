"""Whisper, tuned for a loud table and held to the grammar."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import NamedTuple

from assistant import places
from assistant.audio.format import RATE_HZ, Samples
from assistant.hearing.engine import Recognition, merge_readings
from assistant.hearing.spectrum import whisper_features
from assistant.hearing.voice_encoder import VoiceEncoder
from assistant.hearing.weights import HEADS, TRIGRAMS, TUNING, VOICE_ENCODER, read_arrays
from assistant.hearing.whisper.compiled import load_compiled
from assistant.hearing.whisper.letter_prints import letter_print, letter_states
from assistant.hearing.whisper.network import Network, Transcripts
from assistant.hearing.whisper.phrase_prior import PhrasePrior
from assistant.hearing.whisper.search import FAINTEST, Found, Search, Words
from assistant.hearing.whisper.tokens import Speller
from assistant.hearing.whisper.transcription import transcribe
from assistant.hearing.whisper.trigrams import Trigrams
from assistant.language.grammar import Grammar
from assistant.language.utterances import LetterPrint

_SETTLED = 0.97
"""With the grammar, or silence, this likely, nothing is transcribed."""


class Hearing(NamedTuple):
    found: Found
    features: Samples
    transcripts: Transcripts


class WhisperEngine:
    def __init__(self, weights: Path) -> None:
        """`weights` is a folder laid out as models/ is."""
        self._weights = weights
        compiled = load_compiled(weights / TUNING)
        self._network = Network(compiled)
        speller = Speller(compiled.tokens)
        self._tokens = compiled.tokens
        self._search, self._prior = Search(speller), PhrasePrior(self._network)
        self._trigrams = Trigrams(read_arrays(places.shipped("models") / TRIGRAMS), speller)
        self._voice_encoder = VoiceEncoder(read_arrays(places.shipped("models") / VOICE_ENCODER))

    def recognise(self, audio: Samples, grammar: Grammar) -> Recognition:
        heard = self.listen(audio, grammar)
        found = self._calibrated(heard.found, grammar)
        readings, text = merge_readings(found.phrases.items(), grammar)
        voice = self._voice_encoder.voiceprint(heard.features)
        letters = tuple(map(self._print, self.letters(heard, tuple(text.split()), grammar)))
        recognition = Recognition(readings, text, voice, found.unfinished, found.wordless, letters)
        if recognition.understood + found.wordless > _SETTLED:
            return recognition
        bonuses = partial(self._trigrams.bonuses, vocabulary=grammar.vocabulary)
        later = partial(transcribe, heard.transcripts, self._tokens, len(audio) / RATE_HZ, bonuses)
        return replace(recognition, transcribe=cache(later))

    def unknown_words(self, words: Iterable[str]) -> set[str]:
        return {word for word in words if not any(map(str.isascii, word))}

    def listen(self, audio: Samples, grammar: Grammar) -> Hearing:
        """What the model itself makes of the sound, to which training fits the heads."""
        features = whisper_features(audio)
        transcripts = self._network.listen(features)
        return Hearing(self._search.run(transcripts, grammar), features, transcripts)

    def letters(self, heard: Hearing, phrase: Words, grammar: Grammar) -> list[Samples]:
        spelling = heard.found.spellings.get(phrase, ())
        return letter_states(spelling, self._tokens, heard.transcripts.states, grammar)

    def bonuses(self, found: Found, grammar: Grammar) -> dict[Words, float]:
        return self._prior.bonuses(found, grammar)

    def _calibrated(self, found: Found, grammar: Grammar) -> Found:
        sharpness, talk_weight = self._heads["calibration"].tolist()
        return calibrated(found, self.bonuses(found, grammar), sharpness, talk_weight)

    def _print(self, letter: Samples) -> LetterPrint:
        return letter_print(letter, self._heads["letter_centre"], self._heads["letter_projection"])

    @cached_property
    def _heads(self) -> dict[str, Samples]:
        return read_arrays(self._weights / HEADS)


def calibrated(
    found: Found, bonuses: Mapping[Words, float], sharpness: float, talk_weight: float
) -> Found:
    """Correct the model's confidence, and its idea of how common other talk is."""
    # What the search gave up on is counted as talk, which therefore is never quite ruled out.
    talk = max(1 - sum(found.phrases.values()), math.exp(FAINTEST))
    weights = {
        words: probability**sharpness * math.exp(bonuses[words])
        for words, probability in found.phrases.items()
    }
    whole = sum(weights.values()) + talk_weight * talk**sharpness
    phrases = {words: weight / whole for words, weight in weights.items()}
    talk_scale = (1 - sum(phrases.values())) / talk
    return Found(phrases, found.unfinished * talk_scale, found.wordless * talk_scale)
