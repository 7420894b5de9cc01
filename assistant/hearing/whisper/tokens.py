"""The part of Whisper's vocabulary that our recogniser writes with: English words, unpunctuated.

A word is written in lower case or with a capital, and in no other way. The capitals are kept
because all that Whisper knows of names and letters, it knows in that form.
"""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

Spelling = tuple[int, ...]

END = 0
"""Our number for the end of a transcript."""
PROMPT = (1, 2)
"""Our numbers for the tokens that ask for a transcript without timestamps."""
LETTER_TOKENS = frozenset(f" {letter}" for letter in "ABCDEFGHIJ")

_SPECIAL = ("endoftext", "startoftranscript", "notimestamps")
_WRITABLE = re.compile(r" ?[a-z]+| ?'[a-z]*| ?[A-Z]| [A-Z][a-z]+")


def kept_tokens(tokenizer_file: Path) -> dict[str, int]:
    """Each token that we keep, in the order of our numbers, with Whisper's number for it."""
    tokenizer = json.loads(tokenizer_file.read_text(encoding="utf-8"))
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    kept = {f"<|{name}|>": special[f"<|{name}|>"] for name in _SPECIAL}
    for stored, number in sorted(tokenizer["model"]["vocab"].items(), key=lambda pair: pair[1]):
        token = stored.replace("Ġ", " ")
        if token == " " or _WRITABLE.fullmatch(token):
            kept[token] = number
    return kept


class Speller:
    """Byte-pair encoding, in which a token's place in the list is the rank of its merge."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self.tokens = tokens
        self._numbers = {token: number for number, token in enumerate(tokens)}

    def spell_phrase(self, words: Iterable[str]) -> list[int]:
        return [token for word in words for token in self.spell(word)]

    def spellings(self, word: str) -> list[Spelling]:
        """In lower case, and with a capital."""
        forms = dict.fromkeys((word, word.capitalize()))
        return [tokens for form in forms if (tokens := self.spell(form))]

    def spell(self, word: str) -> Spelling:
        """The tokens of a word and the space before it. None at all if we lack its letters."""
        pieces = list(f" {word}")
        if not all(piece in self._numbers for piece in pieces):
            return ()
        while merges := [
            (self._numbers[left + right], at)
            for at, (left, right) in enumerate(pairwise(pieces))
            if left + right in self._numbers
        ]:
            _, at = min(merges)
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
        return tuple(self._numbers[piece] for piece in pieces)
