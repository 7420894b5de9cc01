"""Gives a recording that begins in mid-word the quiet that it would have had before it.

The detector judges each sound against those before, so it takes a first word for the room.
"""

import numpy as np

from assistant.audio.format import RATE_HZ, Samples, silence
from assistant.hearing.cutting.detector import HOP

OPENING = RATE_HZ
"""This many samples show how quiet the room gets."""
_FIRST_FRAMES = 10
_VOICE_OVER_ROOM = 100  # 20 dB, which is more than a crowd rises and falls by


def lead_in(opening: Samples) -> Samples:
    """Hiss at the level of the quietest frame, or nothing if the opening begins with the room."""
    power = np.square(opening[: len(opening) // HOP * HOP]).reshape(-1, HOP).mean(axis=1)
    if not len(power) or power[:_FIRST_FRAMES].max() <= _VOICE_OVER_ROOM * power.min():
        return silence(0)
    return np.random.default_rng(0).normal(0, np.sqrt(power.min()), RATE_HZ).astype(np.float32)
