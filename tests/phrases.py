"""What a recogniser that knew only the grammar and the signs of illness would make of a text."""

from assistant.understanding.parsing import parses
from assistant.understanding.signs.reading import signs_in


def meanings_of(text, grammar):
    return next(iter(parses(text, grammar)), None) or tuple(signs_in(text, grammar)[:1])
