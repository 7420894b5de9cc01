"""Between our words and those of a Vosk model, which drops any that it lacks from a grammar."""

import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any

import vosk

from assistant import places

UNKNOWN = "[unk]"
"""Stands for sound that fitted no word, however the model writes that."""
_UNKNOWN_TOKENS = (UNKNOWN, "<UNK>", "<unk>")


@cache
def load_tables() -> dict[str, Any]:
    return tomllib.loads((places.shipped("grammars") / "vosk.toml").read_text("utf-8-sig"))


class Lexicon:
    def __init__(self, model: vosk.Model) -> None:
        self._model = model
        self._noise_words = frozenset(load_tables()["noise"]["words"])
        homophones = load_tables()["homophones"]
        candidates = [*homophones.items(), *((UNKNOWN, token) for token in _UNKNOWN_TOKENS)]
        self._homophones = {
            ours: theirs
            for ours, theirs in candidates
            if not self._is_listed(ours) and all(map(self._is_listed, theirs.split()))
        }

    def knows(self, word: str) -> bool:
        return word in self._homophones or self._is_listed(word)

    def is_unknown(self, token: str) -> bool:
        return token in _UNKNOWN_TOKENS

    def is_speech(self, token: str) -> bool:
        return not self.is_unknown(token) and token not in self._noise_words

    def for_model(self, words: Iterable[str]) -> str:
        return " ".join(self._homophones.get(word, word) for word in words)

    def from_model(self, words: Iterable[str]) -> tuple[str, ...]:
        text = f" {'  '.join(words)} "  # each word has its own spaces, so a repeat matches too
        for ours, theirs in self._homophones.items():
            text = text.replace(f" {theirs.replace(' ', '  ')} ", f" {ours} ")
        return tuple(text.split())

    def _is_listed(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)
