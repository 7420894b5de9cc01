"""Makes rendered speech even and clear before it is cached, and sets its volume as it plays."""

import numpy as np

from assistant.audio.format import RATE_HZ, Samples

PEAK = 0.6  # small speakers distort near full scale, and distortion cannot be cancelled

_SILENT_BELOW = 0.01  # of the peak
_RAMP = np.linspace(0, 1, RATE_HZ // 200, dtype=np.float32)
# Music and crowds are loudest low down, and consonants are told apart high up.
_PRESENCE_HZ, _PRESENCE_DB = (0, 100, 400, 1500, 4500, 8000), (-20, -6, -2, 7, 8, 4)
_SYLLABLE = np.hanning(RATE_HZ // 20)
_EVENING_OUT = 0.4  # the share of a soft sound's shortfall, in decibels, that is made up
_SOFTEST_RAISED = 0.1  # of the loudest; below it lie breath and hiss
_VOLUME_STEP_DB = 3.0
_CEILING = 0.98


def normalised(sound: Samples) -> Samples:
    """Trimmed, and as loud as every other sentence."""
    peak = float(np.abs(sound).max(initial=0))
    loud = np.flatnonzero(np.abs(sound) > _SILENT_BELOW * peak)
    if len(loud) < 2 * len(_RAMP):
        return sound[:0]
    sound = sound[max(0, loud[0] - len(_RAMP)) : loud[-1] + len(_RAMP)] * (PEAK / peak)
    sound[: len(_RAMP)] *= _RAMP
    sound[-len(_RAMP) :] *= _RAMP[::-1]
    return sound


def projected(sound: Samples) -> Samples:
    """As people speak over a crowd: brighter, and with no syllable left to trail away."""
    size = 1 << (len(sound) + len(_SYLLABLE)).bit_length()
    gain_db = np.interp(np.fft.rfftfreq(size, 1 / RATE_HZ), _PRESENCE_HZ, _PRESENCE_DB)
    bright = np.fft.irfft(np.fft.rfft(sound, size) * 10 ** (gain_db / 20))[: len(sound)]
    level = np.sqrt(np.convolve(bright**2, _SYLLABLE)[len(_SYLLABLE) // 2 :][: len(sound)]) + 1e-9
    even = bright * np.maximum(level / level.max(), _SOFTEST_RAISED) ** -_EVENING_OUT
    return np.asarray(even, np.float32)


def at_volume(sound: Samples, steps: int) -> Samples:
    """Peaks that would not fit are rounded off rather than clipped."""
    sound = sound * np.float32(10 ** (steps * _VOLUME_STEP_DB / 20))
    room = _CEILING - PEAK
    excess = np.maximum(np.abs(sound) - PEAK, 0)
    return np.asarray(sound - np.sign(sound) * (excess - room * np.tanh(excess / room)), np.float32)
