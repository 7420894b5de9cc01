"""Whisper-tiny, tuned for a loud table and held to the grammar."""

import math
from pathlib import Path

from assistant.audio.format import Samples
from assistant.hearing.compiled import load_compiled
from assistant.hearing.engine import Recognition, merge_readings
from assistant.hearing.network import Network
from assistant.hearing.search import FAINTEST, Found, Search, credit
from assistant.hearing.spectrum import whisper_features
from assistant.hearing.tokens import Speller
from assistant.hearing.voiceprint import voice_summary, voiceprint
from assistant.hearing.weights import HEADS, TUNING, read_arrays
from assistant.language.grammar import Grammar


class WhisperEngine:
    def __init__(self, weights: Path, threads: int = 1) -> None:
        """`weights` is a folder laid out as models/ is."""
        self._heads = read_arrays(weights / HEADS)
        compiled = load_compiled(weights / TUNING)
        self._network = Network(compiled, threads)
        self._search = Search(Speller(compiled.tokens))

    def recognise(self, audio: Samples, grammar: Grammar) -> Recognition:
        heads, features = self._heads, whisper_features(audio)
        early, transcripts = self._network.listen(features)
        found = self._search.run(transcripts, grammar)
        found = calibrated(found, float(heads["sharpness"]), float(heads["talk_weight"]))
        readings, text = merge_readings(found.phrases.items(), grammar)
        voice = voiceprint(voice_summary(features, early), heads["centre"], heads["projection"])
        return Recognition(readings, text, voice, found.unfinished, found.wordless)


def calibrated(found: Found, sharpness: float, talk_weight: float) -> Found:
    """Correct the model's confidence, and its idea of how common other talk is."""
    # What the search gave up on is counted as talk, which therefore is never quite ruled out.
    talk = max(1 - sum(found.phrases.values()), math.exp(FAINTEST))
    weights = {words: probability**sharpness for words, probability in found.phrases.items()}
    talk_weight /= math.exp(credit(max(weights, key=weights.__getitem__, default=())))
    whole = sum(weights.values()) + talk_weight * talk**sharpness
    phrases = {words: weight / whole for words, weight in weights.items()}
    talk_scale = (1 - sum(phrases.values())) / talk
    return Found(phrases, found.unfinished * talk_scale, found.wordless * talk_scale)
