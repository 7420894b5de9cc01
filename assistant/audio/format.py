"""The one form that sound takes inside the program: 16 kHz mono float32, full scale at 1."""

import numpy as np
import numpy.typing as npt

RATE_HZ = 16_000

Samples = npt.NDArray[np.float32]


def silence(count: int) -> Samples:
    return np.zeros(count, np.float32)


def to_pcm16(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
