"""Typed lines. They go through the same grammar as speech, and are certain."""

import re

from rapidfuzz import fuzz, process

from assistant.language.grammar import Grammar
from assistant.language.meanings import Meaning, Reading, Utterance
from assistant.language.words import tokens_of, words_of

LONGEST_LINE = 500
"""Characters. A longer line is talk: no move comes near it."""

_ANY_SQUARE = re.compile(r"\W*([a-z])[ -]?([0-9]{1,2})\W*", re.IGNORECASE | re.ASCII)
_NAME_LIKENESS = 80
_SUGGESTION_LIKENESS = 75
_REFEREE = frozenset({"referee", "ref"})
_QUITTING = frozenset({"q", "quit", "exit", "end game", "end the game", "end the evening"})
_BARE_POSSESSIVE = re.compile(r"(?<!\S)(\w+s)['’](?=\s)", re.IGNORECASE)
"""As in "James' fleet"."""


def read_typed(text: str, grammar: Grammar, at_s: float) -> Utterance:
    return certain(_meanings(text, grammar), at_s, text[:LONGEST_LINE])


def certain(meanings: tuple[Meaning, ...], at_s: float, text: str = "") -> Utterance:
    """Meanings that were typed or tapped, and so cannot have been misheard."""
    readings = (Reading(meanings, 1.0),) if meanings else ()
    return Utterance(at_s, at_s, readings, text or ", ".join(map(str, meanings)), typed=True)


def suggestion(text: str, grammar: Grammar) -> str | None:
    """The wording that a line which meant nothing was probably aiming for. Never acted on."""
    examples = [example for group in grammar.wordings.examples.values() for example in group]
    match = process.extractOne(
        text[:LONGEST_LINE],
        examples,
        scorer=fuzz.ratio,
        # So many start with "referee" that the word would make any two alike.
        processor=lambda line: " ".join(word for word in words_of(line) if word not in _REFEREE),
        score_cutoff=_SUGGESTION_LIKENESS,
    )
    return match[0] if match else None


def stranger(text: str, grammar: Grammar) -> str | None:
    """The name in a line that would have meant something, had that person been playing."""
    tokens = tokens_of(text[:LONGEST_LINE])
    unknown = [(word, written) for word, written in tokens if word not in grammar.words]
    player = next(filter(None, map(words_of, grammar.vocabulary.names)), None)
    if len(unknown) != 1 or not player:
        return None
    word, written = unknown[0]
    stand_in = " ".join(player) + "'s" * word.endswith("'s")
    line = " ".join(stand_in if each == word else each for each, _ in tokens)
    named = any(meaning.names for meaning in grammar.meanings(line.split()))
    return written.removesuffix("'s") if named else None


def wants_to_quit(text: str) -> bool:
    return " ".join(w for w in words_of(text[:LONGEST_LINE]) if w not in _REFEREE) in _QUITTING


def addresses_referee(text: str) -> bool:
    return not _REFEREE.isdisjoint(words_of(text[:LONGEST_LINE])[:2])


def _meanings(text: str, grammar: Grammar) -> tuple[Meaning, ...]:
    tokens = tokens_of(_BARE_POSSESSIVE.sub(r"\1's", text)) if len(text) <= LONGEST_LINE else []
    if not tokens:
        return ()
    words, written = zip(*tokens, strict=True)
    if meanings := grammar.meanings(words, written):
        return meanings
    if square := _ANY_SQUARE.fullmatch(text):  # beyond the largest board
        return (Meaning("square", f"{square[1].upper()}{int(square[2])}"),)
    return grammar.meanings([_respelled(word, grammar) for word in words])


def _respelled(word: str, grammar: Grammar) -> str:
    """Restores a lost apostrophe, and mends a misspelt name. Squares and answers stay exact."""
    if word in grammar.words:
        return word
    for known in grammar.words:
        if "'" in known and known.replace("'", "") == word:
            return known
    vocabulary = grammar.vocabulary
    names = [part for name in (*vocabulary.names, *vocabulary.ships) for part in words_of(name)]
    stem = word.removesuffix("'s")
    matches = process.extract(stem, set(names), scorer=fuzz.ratio, score_cutoff=_NAME_LIKENESS)
    return matches[0][0] + word[len(stem) :] if len(matches) == 1 else word
