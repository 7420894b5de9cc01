"""Rough prints of how a letter was said, from what Whisper computed anyway."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from assistant.audio.format import Samples
from assistant.hearing.whisper.tokens import LETTER_TOKENS, Spelling
from assistant.language.utterances import LetterPrint

_LETTER_NAMES = LETTER_TOKENS | {" AH", " EH", " AY", " BEE", " DEE"}
"""The grammar takes these spellings for letters too."""


def letter_states(
    spelling: Spelling, tokens: Sequence[str], states: Mapping[Spelling, Samples]
) -> list[Samples]:
    """The decoder's state as it chose each plain letter. A NATO word needs no learning."""
    written = [tokens[token] for token in spelling]
    return [
        states[spelling[:at]]
        for at, (token, following) in enumerate(pairwise([*written, " "]))
        if token.upper() in _LETTER_NAMES and following.startswith(" ")
    ]


def letter_print(state: Samples, centre: Samples, projection: Samples) -> LetterPrint:
    """A unit vector. The projection drops what differs between two takes of the same thing."""
    direction = (state - centre) @ projection
    return tuple((direction / np.linalg.norm(direction)).tolist())
