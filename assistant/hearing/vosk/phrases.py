"""Our grammar as the list of phrases that Vosk takes.

Vosk keeps only which word may follow which, and how often. So the list need not be complete:
it needs every word once, and the usual pairs in about their usual proportions.
"""

import random
from collections.abc import Iterator
from itertools import product

from assistant.hearing.vosk.lexicon import UNKNOWN
from assistant.language.grammar import Grammar
from assistant.language.words import words_of

_SAMPLES_OF_A_MOVE = 40
# How often each is listed.
_SQUARE_ON_THE_BOARD, _EXAMPLE_OF_A_MOVE, _EXAMPLE_OF_A_COMMAND = 10, 30, 3
_UNKNOWN_SOUND = 100


def phrases_of(grammar: Grammar) -> Iterator[list[str]]:
    wordings, rng = grammar.wordings, random.Random(0)
    yield from _squares(grammar)
    for kind in wordings.moves:
        yield from (grammar.sample(rng, kind) for _ in range(_SAMPLES_OF_A_MOVE))
    for kind, examples in wordings.examples.items():
        times = _EXAMPLE_OF_A_MOVE if kind in wordings.moves else _EXAMPLE_OF_A_COMMAND
        yield from [words_of(example) for example in examples] * times
    yield from ([word] for word in sorted(grammar.words))
    yield from [[UNKNOWN]] * _UNKNOWN_SOUND


def _squares(grammar: Grammar) -> Iterator[list[str]]:
    """Every square is there, fired at or not, or a repeat would be heard as something else."""
    letters, rows = (grammar.wordings.slots[slot].items() for slot in ("letter", "row"))
    for (letter, letter_words), (row, row_words) in product(letters, rows):
        times = _SQUARE_ON_THE_BOARD if letter + row in grammar.vocabulary.board else 1
        for word in words_of(" ".join(letter_words)):
            yield from [[word, *words_of(row_words[0])]] * times
