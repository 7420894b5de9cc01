"""Cover what subtraction leaves of an echo with the room's own noise.

Covering with noise, never with silence, keeps the voice detector's idea of the room steady.
"""

from itertools import pairwise

import numpy as np
import numpy.typing as npt

from assistant.audio.format import Samples

FRAME = 512
_HOP = FRAME // 4
_TAPER = np.hanning(FRAME + 1)[:-1].astype(np.float32)
_BANDS = (0, 16, 40, 80, 144, 232, FRAME // 2 + 1)  # edges, in bins of 31 Hz
_DECAY = 0.85  # of a room's reverberation, in power per hop
_SPREAD = 0.1  # the share of a sound's power that a small speaker's distortion may put anywhere
_MARGIN = 12.0  # between the typical leftover and the largest
_RISE = 1.2  # in power per step
_MEDIAN_OF_MEAN = 0.7  # for the power of noise
_TINY = 1e-14

_Spectra = npt.NDArray[np.complex64]
_Power = npt.NDArray[np.float32]


class Suppressor:
    def __init__(self, room: Samples) -> None:
        """`room` is recent sound without our voice. Its quieter half is taken for the noise."""
        power = np.abs(_analyse(np.pad(room, (0, max(0, FRAME - len(room)))))) ** 2
        loudness = power.sum(axis=1)
        self._noise: _Power = power[loudness <= np.median(loudness)].mean(axis=0) + _TINY
        self._random = np.random.default_rng(0)
        self._most_leak = np.ones_like(self._noise)

    @property
    def noise_power(self) -> float:
        return float(self._noise.mean() / np.sum(_TAPER**2))

    def room_noise(self, count: int) -> Samples:
        frames = (count + 2 * FRAME) // _HOP
        return _synthesise(self._noise_spectra(frames))[FRAME : FRAME + count]

    def suppress(self, residue: Samples, echo: Samples) -> Samples:
        """`residue` is what was left when `echo` was subtracted. A frame at each end is spoilt."""
        spectra = _analyse(residue)
        power = np.abs(spectra) ** 2
        reach = _reach(np.abs(_analyse(echo)) ** 2)
        # The leak changes slowly, so a sudden rise is a player and does not count against them.
        self._most_leak = np.minimum(_share(power, reach), _RISE * self._most_leak + _TINY)
        beyond_noise = _share(power - _MEDIAN_OF_MEAN * self._noise, reach)
        leftover = _MARGIN * np.minimum(beyond_noise, self._most_leak) * reach
        gain = np.clip(1 - leftover / (_blurred(power) + _TINY), 0, 1)
        cover = np.sqrt(1 - gain**2) * self._noise_spectra(len(spectra))
        return _synthesise(gain * spectra + cover)

    def _noise_spectra(self, frames: int) -> _Spectra:
        # Unrelated frames add up with a quarter of the power that related ones do.
        draws = self._random.standard_normal((frames, 2 * len(self._noise)), np.float32)
        spectra: _Spectra = draws.view(np.complex64) * np.sqrt(2 * self._noise)
        return spectra


def _share(power: _Power, reach: _Power) -> _Power:
    """For each band, the share of the echo that survives where the echo is loudest.

    A player's voice fills only some of those cells, so their median hardly feels it. Being
    measured afresh, it is right at once when the laptop is moved.
    """
    share = np.zeros(power.shape[1], np.float32)
    for low, high in pairwise(_BANDS):
        band = reach[:, low:high]
        loud = band >= np.quantile(band, 0.7)
        share[low:high] = np.median(power[:, low:high][loud] / (band[loud] + _TINY))
    return np.clip(share, 0, 1)


def _reach(power: _Power) -> _Power:
    """Where an echo of this power can leave something: nearby, later, and a little anywhere."""
    reach: _Power = _blurred(power) + _SPREAD * power.mean(axis=1, keepdims=True)
    for frame in range(1, len(reach)):
        reach[frame] = np.maximum(reach[frame], _DECAY * reach[frame - 1])
    return reach


def _blurred(power: _Power) -> _Power:
    padded = np.pad(power, 1, mode="edge")
    in_time = padded[:-2] + padded[1:-1] + padded[2:]
    blurred: _Power = (in_time[:, :-2] + in_time[:, 1:-1] + in_time[:, 2:]) / 9
    return blurred


def _analyse(sound: Samples) -> _Spectra:
    frames = np.lib.stride_tricks.sliding_window_view(sound, FRAME)[::_HOP]
    return np.fft.rfft(frames * _TAPER).astype(np.complex64)


def _synthesise(spectra: _Spectra) -> Samples:
    quarters = (np.fft.irfft(spectra) * _TAPER / 1.5).reshape(len(spectra), -1, _HOP)
    sound = np.zeros((len(spectra) + 3, _HOP), np.float32)
    for quarter in range(4):
        sound[quarter : quarter + len(spectra)] += quarters[:, quarter]
    return sound.ravel()
