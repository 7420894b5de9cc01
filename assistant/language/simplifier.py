"""Rewrites a sentence in the few words that the patterns of grammars/signs.toml are written in.

"Bennn isnt even breething" becomes "someone not breathing".
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, get_args

from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.language.grammar import Grammar, Vocabulary, Wordings
from assistant.language.meanings.first_aid import Age
from assistant.language.names import names_like
from assistant.language.spotting import Spotter
from assistant.language.words import tokens_of

PEOPLE = ("someone", "stranger", *get_args(Age))

_ENDING = re.compile(r"'(?=(?:s|re|m|ve|ll)$)")
_HELD_KEY = re.compile(r"(.)\1+")
_SHORTEST_MISSPELLING = 6
_DROPPED = "-"
_SAID_ONCE = ("is", "not")
"""As in "has been", or a stammer."""


class SimpleWord(NamedTuple):
    text: str
    name: str = ""
    """As it was written, if it is somebody's."""
    is_present: bool = False
    """Whether it is a verb that puts a sign in the present, such as "isn't"."""

    @property
    def is_pronoun(self) -> bool:
        return self.text == "someone" and not self.name


class Simplifier:
    def __init__(self, wordings: Wordings, sign_words: frozenset[str]) -> None:
        self._rewriter = Spotter(wordings, Vocabulary(), ("a_rewriting",))
        self._present = Spotter(wordings, Vocabulary(), ("in_the_present",)).words
        self._often_misspelt = sorted(Spotter(wordings, Vocabulary(), ("misspelt",)).words)
        self._known = sign_words | self._rewriter.words

    def words(self, text: str, grammar: Grammar) -> list[SimpleWord]:
        simple: list[SimpleWord] = []
        for word in self._rewritten(list(self._respelt(text, grammar)), grammar):
            last = simple[-1] if simple else SimpleWord("")
            if word.text == last.text in _SAID_ONCE:
                simple[-1] = last._replace(is_present=last.is_present or word.is_present)
            elif word.name and last.text in get_args(Age):  # "my little girl Mia"
                simple[-1] = last._replace(name=word.name)
            elif word.text != _DROPPED:
                simple.append(word)
        return simple

    def _rewritten(self, tokens: list[tuple[str, str]], grammar: Grammar) -> Iterator[SimpleWord]:
        spots = {spot.start: spot for spot in self._rewriter.spots([word for word, _ in tokens])}
        at = 0
        while at < len(tokens):
            (word, written), spot = tokens[at], spots.get(at)
            simple = SimpleWord(spot.slots["as"]) if spot else self._one(word, written, grammar)
            yield simple._replace(is_present=word in self._present)
            at = spot.end if spot else at + 1

    def _one(self, word: str, written: str, grammar: Grammar) -> SimpleWord:
        names, name = grammar.vocabulary.names, re.sub(r"(?i)'s$", "", written)
        is_plain_word = word in self._known and written.islower()  # a player may be called Blue
        if word in map(str.casefold, names) and not is_plain_word:
            return SimpleWord("someone", name)
        if word in self._known or word in grammar.words:
            return SimpleWord(word)
        if names_like(word, names):
            return SimpleWord("someone", name)
        slip = process.extractOne(word, self._often_misspelt, scorer=OSA.distance, score_cutoff=1)
        if slip and len(word) >= _SHORTEST_MISSPELLING:
            return SimpleWord(slip[0])
        return SimpleWord("stranger", name) if written.istitle() else SimpleWord(word)

    def _respelt(self, text: str, grammar: Grammar) -> Iterator[tuple[str, str]]:
        """With "he's" as two words, and mended after a key that stuck or a "g" that was dropped."""
        names = {name.casefold() for name in grammar.vocabulary.names}
        for token, written in tokens_of(text):
            for word in (piece.replace("'", "") for piece in _ENDING.split(token)):
                squeezed = (word, _HELD_KEY.sub(r"\1\1", word), _HELD_KEY.sub(r"\1", word))
                spellings = (each + ending for ending in ("", "g") for each in squeezed)
                if word not in grammar.words and word not in names:
                    word = next((each for each in spellings if each in self._known), word)
                yield word, written
