"""Mel spectra: the picture of sound that the recogniser and the voice detector both work from."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.audio.format import Samples

WINDOW = 400
WHISPER_HOP = 160
WHISPER_BANDS = 80
_TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)


def mel_power(audio: Samples, hop: int, bands: int) -> Samples:
    """One row for each whole window of 25 ms in 16 kHz audio."""
    spectrum = np.fft.rfft(sliding_window_view(audio, WINDOW)[::hop] * _TAPER)
    power = (spectrum.real**2 + spectrum.imag**2).astype(np.float32)
    return power @ _mel_filters(bands)


def whisper_features(audio: Samples) -> Samples:
    """Whisper's input, but measured from its own peak so that the microphone's gain drops out."""
    power = mel_power(np.pad(audio, WINDOW // 2), WHISPER_HOP, WHISPER_BANDS)
    bels = np.log10(power + np.float32(1e-20))
    return np.asarray(np.maximum(bels - bels.max(), -8) / 4 + 1.25, np.float32)


@cache
def _mel_filters(bands: int) -> Samples:
    """Triangles of equal area on Slaney's scale: linear up to 1 kHz, logarithmic above."""
    mels_at_1_khz, mels_a_neper = 15, 27 / np.log(6.4)
    mels = np.linspace(0, mels_at_1_khz + mels_a_neper * np.log(8), bands + 2)
    above = np.exp((mels - mels_at_1_khz) / mels_a_neper)
    corners_khz = np.where(mels > mels_at_1_khz, above, mels / mels_at_1_khz)
    bins_khz = np.linspace(0, 8, WINDOW // 2 + 1)
    triangles = [
        np.interp(bins_khz, corners, (0, 2e-3 / (corners[2] - corners[0]), 0))
        for corners in sliding_window_view(corners_khz, 3)
    ]
    return np.stack(triangles, axis=1).astype(np.float32)
