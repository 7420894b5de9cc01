"""Play a sound at another speed."""

import numpy as np
import soxr

from assistant.audio.format import RATE_HZ, Samples


def at_speed(sound: Samples, speed: float) -> Samples:
    """Faster and higher together, as from a smaller speaker."""
    return np.asarray(soxr.resample(sound, RATE_HZ * speed, RATE_HZ, "LQ"), np.float32)
