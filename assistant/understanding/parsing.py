"""Written words, typed or transcribed, as the grammar reads them. Only names may be misspelt."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.language.grammar import Grammar
from assistant.language.meanings import Meaning, Meanings
from assistant.language.meanings.moves import Call
from assistant.language.names import names_like, spelt_like
from assistant.language.utterances import LONGEST_LINE
from assistant.language.words import Token, tokens_of, words_of

_ANY_SQUARE = re.compile(r"\W*([a-z])[ -]?([0-9]{1,2})\W*", re.IGNORECASE | re.ASCII)
_NEAR_THE_START, _NEAR_THE_END = 4, 2
_MOST_WORDS_RESPELT = 3
_MOST_RESPELLINGS = 16
_MOST_STRANGERS = 2  # as in "Hal subs in for Cy"
_ODD_POSSESSIVE = re.compile(r"(?<!\S)(\w+s)['’](?=\s)|\.['’]s\b", re.IGNORECASE)
"""As in "James' fleet" and "J.R.'s fleet"."""


def addresses_referee(text: str, grammar: Grammar) -> bool:
    """Near either end of the sentence, and not as in "the referee was blind"."""
    words = words_of(text)
    return any(
        spot.end - spot.start == 1
        and (spot.start < _NEAR_THE_START or spot.start >= len(words) - _NEAR_THE_END)
        for spot in grammar.spotter("any_referee").spots(words)
    )


def near_misses(text: str, grammar: Grammar) -> list[Meanings]:
    """What a short line would mean but for one slip of the finger. Never acted on unasked."""
    words = words_of(text)
    unknown = [at for at, word in enumerate(words) if word not in grammar.words]
    if len(unknown) != 1 or len(words) > _MOST_WORDS_RESPELT:
        return []
    at, word = unknown[0], words[unknown[0]]
    near = process.extract(
        word, sorted(grammar.words), scorer=OSA.distance, score_cutoff=1, limit=9
    )
    lines = ([*words[:at], each, *words[at + 1 :]] for each, _, _ in near if len(each) > 2)
    without = grammar.meanings(words[:at] + words[at + 1 :])
    return [meanings for line in lines if (meanings := grammar.meanings(line)) not in ((), without)]


def stranger(text: str, grammar: Grammar) -> str | None:
    """The name in a line that would have meant something, had that person been playing."""
    tokens = tokens_of(text)
    unknown = [token for token in tokens if token.word not in grammar.words]
    player = next(filter(words_of, grammar.vocabulary.names), None)
    if len(unknown) > _MOST_STRANGERS or not player:
        return None
    for word, written, _ in reversed(unknown):
        stand_in = " ".join(words_of(player)) + "'s" * word.endswith("'s")
        line = " ".join(stand_in if each == word else each for each, *_ in tokens).split()
        if _names(grammar.meanings(line, written=line), player):
            return written.removesuffix("'s")
    return None


def parses(text: str, grammar: Grammar) -> list[Meanings]:
    """None if the grammar does not match it whole, and several for a name close to two people's."""
    tokens = tokens_of(_ODD_POSSESSIVE.sub(r"\1's", text))
    unbroken = grammar.spotter("unbroken").phrases(tokens)
    if len(text) > LONGEST_LINE or any(t.mark for each in unbroken for t in each.tokens[:-1]):
        return []
    if meanings := _parsed(tokens, grammar):
        return [meanings]
    if square := _ANY_SQUARE.fullmatch(text):  # beyond the largest board
        return [(Call(f"{square[1].upper()}{int(square[2])}"),)]
    spellings = islice(product(*(_respellings(t, grammar) for t in tokens)), _MOST_RESPELLINGS)
    parsed = [_parsed([token for part in each for token in part], grammar) for each in spellings]
    found = list(filter(None, parsed)) or list(_renamed(tokens, grammar))
    return list(dict.fromkeys(found))


def _parsed(tokens: Sequence[Token], grammar: Grammar) -> Meanings:
    return grammar.meanings([each.word for each in tokens], [each.written for each in tokens])


def _respellings(token: Token, grammar: Grammar) -> list[list[Token]]:
    """Restores a lost apostrophe, and corrects a misspelt name. Squares and answers stay exact."""
    word = token.word
    if word in grammar.words:
        return [[token]]
    if known := [each for each in grammar.words if each.replace("'", "") == word]:
        return [[token._replace(word=min(known))]]
    stem, vocabulary = word.removesuffix("'s"), grammar.vocabulary
    names = [*vocabulary.names, *vocabulary.ships]
    parts = sorted({part for name in names for part in words_of(name) if spelt_like(stem, part)})
    meant = dict.fromkeys([*names_like(stem, vocabulary.names), *parts])
    return [tokens_of(name + word[len(stem) :]) for name in meant] or [[token]]


def _renamed(tokens: Sequence[Token], grammar: Grammar) -> Iterator[Meanings]:
    """A name may be typed in part or in pieces, or as a word that the grammar knows: "John"."""
    for start, length in product(range(len(tokens)), (1, 2)):
        typed = " ".join(token.word for token in tokens[start : start + length])
        stem = typed.removesuffix("'s")
        for name in names_like(stem, grammar.vocabulary.names):
            named = tokens_of(name + typed[len(stem) :])
            meanings = _parsed([*tokens[:start], *named, *tokens[start + length :]], grammar)
            if _names(meanings, name):
                yield meanings


def _names(meanings: Sequence[Meaning], person: str) -> bool:
    return any(person in meaning.slots.values() for meaning in meanings)
