"""Rough prints of how a letter was said, from what Whisper computed anyway."""

from collections.abc import Mapping, Sequence

import numpy as np

from assistant.audio.format import Samples
from assistant.hearing.whisper.tokens import LETTER_TOKENS, Spelling


def letter_summary(
    spelling: Spelling, tokens: Sequence[str], states: Mapping[Spelling, Samples]
) -> Samples | None:
    """The decoder's state as it chose the last plain letter. A NATO word needs no learning."""
    letters = [
        at
        for at, token in enumerate(spelling[:-1])
        if tokens[token].upper() in LETTER_TOKENS and tokens[spelling[at + 1]][0] == " "
    ]
    return states[spelling[: letters[-1]]] if letters else None


def printed(summary: Samples, centre: Samples, projection: Samples) -> tuple[float, ...]:
    """A unit vector. The projection drops what differs between two takes of the same thing."""
    direction = (summary - centre) @ projection
    return tuple((direction / np.linalg.norm(direction)).tolist())
