"""Rewrites a sentence in the few words that the patterns of grammars/signs.toml are written in.

"Bennn isnt even breething" becomes "someone not breathing".
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, get_args

from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.language.grammar import Grammar
from assistant.language.meanings.first_aid import Age
from assistant.language.names import names_like
from assistant.language.words import Token, tokens_of

PEOPLE = ("someone", "stranger", *get_args(Age))

_ENDING = re.compile(r"'(?=(?:s|re|m|ve|ll)$)")
_HELD_KEY = re.compile(r"(.)\1+")
_SHORTEST_MISSPELLING = 6
_DROPPED = "-"


class SimpleWord(NamedTuple):
    text: str
    name: str = ""
    """As it was written, if it is somebody's."""
    is_present: bool = False
    """Whether it is a verb that puts a sign in the present, such as "isn't"."""

    @property
    def is_pronoun(self) -> bool:
        return self.text == "someone" and not self.name


def simplified(text: str, grammar: Grammar) -> list[SimpleWord]:
    spotter = grammar.wordings.spotter
    simple: list[SimpleWord] = []
    for phrase in spotter("a_rewriting").phrases(list(_respelt(text, grammar))):
        first, last = phrase.tokens[0], simple[-1] if simple else SimpleWord("")
        word = SimpleWord(phrase.slots["as"]) if phrase.part else _simple_word(first, grammar)
        word = word._replace(is_present=first.word in spotter("in_the_present").words)
        if word.text == last.text in spotter("said_once").words:
            simple[-1] = last._replace(is_present=last.is_present or word.is_present)
        elif word.name and last.text in get_args(Age):  # "my little girl Mia"
            simple[-1] = last._replace(name=word.name)
        elif word.text != _DROPPED:
            simple.append(word)
    return simple


def _simple_word(token: Token, grammar: Grammar) -> SimpleWord:
    word, name = token.word, re.sub(r"(?i)'s$", "", token.written)
    names, is_known = grammar.vocabulary.names, _is_known(word, grammar)
    is_plain_word = is_known and token.written.islower()  # a player may be called Blue
    if word in map(str.casefold, names) and not is_plain_word:
        return SimpleWord("someone", name)
    if is_known or word in grammar.words:
        return SimpleWord(word)
    if names_like(word, names):
        return SimpleWord("someone", name)
    often_misspelt = sorted(grammar.wordings.spotter("misspelt").words)
    slip = process.extractOne(word, often_misspelt, scorer=OSA.distance, score_cutoff=1)
    if slip and len(word) >= _SHORTEST_MISSPELLING:
        return SimpleWord(slip[0])
    return SimpleWord("stranger", name) if token.written.istitle() else SimpleWord(word)


def _respelt(text: str, grammar: Grammar) -> Iterator[Token]:
    """With "he's" as two words, and corrected for a key that stuck or a "g" that was dropped."""
    names = {name.casefold() for name in grammar.vocabulary.names}
    for token in tokens_of(text):
        for word in (piece.replace("'", "") for piece in _ENDING.split(token.word)):
            squeezed = (word, _HELD_KEY.sub(r"\1\1", word), _HELD_KEY.sub(r"\1", word))
            spellings = (each + ending for ending in ("", "g") for each in squeezed)
            if word not in grammar.words and word not in names:
                word = next((each for each in spellings if _is_known(each, grammar)), word)
            yield Token(word, token.written)


def _is_known(word: str, grammar: Grammar) -> bool:
    return any(word in grammar.wordings.spotter(each).words for each in ("signs", "a_rewriting"))
