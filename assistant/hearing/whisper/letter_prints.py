"""Rough prints of how a letter was said, from what Whisper computed anyway."""

from collections.abc import Mapping, Sequence

import numpy as np

from assistant.audio.format import Samples
from assistant.hearing.whisper.tokens import Spelling
from assistant.language.grammar import Grammar
from assistant.language.utterances import LetterPrint

_SHORTEST_NATO_WORD = 4


def letter_states(
    spelling: Spelling, tokens: Sequence[str], states: Mapping[Spelling, Samples], grammar: Grammar
) -> list[Samples]:
    """The decoder's state as it began each plain letter. A NATO word needs no learning."""
    written = [tokens[token] for token in spelling]
    starts = [at for at, token in enumerate(written) if token.startswith(" ")]
    letters = grammar.spotter("any_letter").words
    return [
        states[spelling[:at]]
        for at, word in zip(starts, "".join(written).lower().split(), strict=True)
        if word in letters and len(word) < _SHORTEST_NATO_WORD
    ]


def letter_print(state: Samples, centre: Samples, projection: Samples) -> LetterPrint:
    """A unit vector. The projection drops what differs between two takes of the same thing."""
    direction = (state - centre) @ projection
    return tuple((direction / np.linalg.norm(direction)).tolist())
