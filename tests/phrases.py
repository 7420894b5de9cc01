"""What a recogniser that knew only the grammar and the signs of illness would make of a text."""

from assistant.language.signs import spotted
from assistant.understanding.parsing import parses


def meanings_of(text, grammar):
    return next(iter(parses(text, grammar)), None) or tuple(spotted(text, grammar)[:1])
