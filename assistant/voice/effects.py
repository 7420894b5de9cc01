"""Short sound effects, made from sine waves and noise.

Those that sound under a read-back open with a few pure tones. Noise there would hide the square's
first consonant, and a hiss would turn B into C.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
import numpy.typing as npt

from assistant.audio.format import RATE_HZ, Samples
from assistant.language.lines import SoundEffect
from assistant.voice.loudness import PEAK

Wave = npt.NDArray[np.float64]

_ALONE, _UNDER_SPEECH = 0.6, 0.4  # of the voice's peak
_FADE = np.linspace(1, 0, RATE_HZ // 20, dtype=np.float32)
_SWELL = np.linspace(0, 1, RATE_HZ // 12, dtype=np.float32)  # the square's consonant comes first
_RISE = RATE_HZ // 500
# Below the voice, the canceller has learnt nothing of the room, and a laptop only rattles.
_LOWEST_HZ = 200
_GRAIN, _LEAST_GRAIN = 0.5, 0.1
_SMOOTHING = np.hanning(RATE_HZ // 50)
_DIES_AWAY = 5.0  # each sound falls by this many nepers over its length


def under(speech: Samples, effect: SoundEffect) -> Samples:
    """The line starts no later for it, and ends no later either."""
    if not len(speech):
        return _alone(effect)
    sound = _sound(effect)[: len(speech)] * np.float32(_UNDER_SPEECH)
    sound[: len(_SWELL)] *= _SWELL[: len(sound)]
    sound[-len(_FADE) :] *= _FADE[-len(sound) :]
    return speech + np.pad(sound, (0, len(speech) - len(sound)))


def make_all() -> None:
    for effect in _RECIPES:
        _alone(effect)


def _splash() -> Wave:
    bubbles = ((0.13, 520), (0.22, 700), (0.3, 610))
    wash = 0.5 * _noise(0.4, 300, 3500, rise_s=0.05)
    return _mix((0, _drop(260, 0.16)), *((s, 0.4 * _drop(hz)) for s, hz in bubbles), (0.3, wash))


def _hit() -> Wave:
    rumble = 0.8 * _noise(0.55, 180, 520)
    return _mix((0, _tone(0.4, 380, 150)), (0, rumble), (0.02, 0.3 * _bell(0.4, 2640)))


def _sinking() -> Wave:
    groan = 0.6 * _tone(1.3, 440, 180, partials=(1, 0.5, 0.3), rise_s=0.15)
    bubbles = ((0.75 + 0.11 * step, 0.45 * _drop(620 - 55 * step)) for step in range(7))
    return _mix((0, _tone(0.6, 330, 140)), (0, 0.9 * _noise(1.2, 180, 520)), (0.3, groan), *bubbles)


def _mine() -> Wave:
    ticks = ((at_s, 0.5 * _bell(0.05, 1500)) for at_s in (0, 0.12, 0.24))
    return _mix(*ticks, (0.4, _tone(0.5, 350, 140)), (0.4, 1.3 * _noise(0.7, 180, 1400)))


def _win() -> Wave:
    return _bugle((0, 392), (0.11, 523), (0.22, 659), last=(0.33, 784), held_s=0.8)


def _finale() -> Wave:
    call = ((0, 392), (0.14, 392), (0.28, 392), (0.42, 523), (0.84, 392), (0.98, 523), (1.12, 659))
    tune = _bugle(*call, last=(1.3, 784), held_s=1.5)
    return _mix((0, tune), *((1.3, 0.5 * _brass(1.5, hz)) for hz in (262, 523, 659)))


def _pouring() -> Wave:
    """A glass rings higher as it fills."""
    drops = ((0.085 * step, 0.7 * _drop(380 + 38 * step + 60 * (step % 2))) for step in range(10))
    stream = 0.25 * _noise(1.1, 600, 3000, rise_s=0.2)
    return _mix(*drops, (0, stream), (0.9, 0.5 * _bell(0.5, 2090)))


_RECIPES: dict[SoundEffect, Callable[[], Wave]] = {
    "miss": _splash,
    "hit": _hit,
    "sunk": _sinking,
    "mine": _mine,
    "win": _win,
    "finale": _finale,
    "water": _pouring,
}


@cache
def _sound(effect: SoundEffect) -> Samples:
    wave = _RECIPES[effect]()
    hz = np.fft.rfftfreq(size := 1 << len(wave).bit_length() + 1, 1 / RATE_HZ) + 1
    wave = np.fft.irfft(np.fft.rfft(wave, size) / (1 + (_LOWEST_HZ / hz) ** 8))[: len(wave)]
    return _finished(wave, PEAK)


@cache
def _alone(effect: SoundEffect) -> Samples:
    """The echo canceller cannot place a pure tone in time, so it is roughened with noise."""
    sound = _sound(effect)
    level = np.sqrt(np.convolve(sound**2, _SMOOTHING / _SMOOTHING.sum(), "same"))
    grain = _hiss(len(sound), 300, 4000) * np.maximum(level, _LEAST_GRAIN * level.max())
    return _finished(sound + _GRAIN * grain, _ALONE * PEAK)


def _finished(wave: Wave, peak: float) -> Samples:
    wave[:_RISE] *= np.linspace(0, 1, _RISE)
    wave[-len(_FADE) :] *= _FADE
    return np.asarray(wave * peak / np.abs(wave).max(), np.float32)


def _bugle(*notes: tuple[float, float], last: tuple[float, float], held_s: float) -> Wave:
    """Each note is a time in seconds and a pitch in hertz."""
    return _mix(
        *((at_s, _brass(0.3, hz)) for at_s, hz in notes), (last[0], _brass(held_s, last[1]))
    )


def _brass(seconds: float, hz: float) -> Wave:
    return _tone(seconds, hz, hz, partials=(1, 0.55, 0.3, 0.12), rise_s=0.015)


def _drop(hz: float, seconds: float = 0.09) -> Wave:
    """A bubble's pitch rises as it nears the surface."""
    return _tone(seconds, hz, 2.2 * hz)


def _bell(seconds: float, hz: float) -> Wave:
    return _tone(seconds, hz, hz) + 0.4 * _tone(seconds, 2.32 * hz, 2.32 * hz)


def _tone(
    seconds: float,
    from_hz: float,
    to_hz: float,
    partials: tuple[float, ...] = (1,),
    rise_s: float = 0.0,
) -> Wave:
    phase = 2 * np.pi * np.cumsum(np.geomspace(from_hz, to_hz, int(seconds * RATE_HZ))) / RATE_HZ
    wave = np.sum([gain * np.sin(n * phase) for n, gain in enumerate(partials, 1)], axis=0)
    return _struck(wave, rise_s)


def _noise(seconds: float, low_hz: float, high_hz: float, rise_s: float = 0.0) -> Wave:
    return _struck(_hiss(int(seconds * RATE_HZ), low_hz, high_hz) / 2.5, rise_s)


def _hiss(count: int, low_hz: float, high_hz: float) -> Wave:
    hz = np.fft.rfftfreq(count, 1 / RATE_HZ) + 1
    band = 1 / ((1 + (low_hz / hz) ** 2) * (1 + (hz / high_hz) ** 3))
    wave = np.fft.irfft(np.fft.rfft(np.random.default_rng(count).normal(size=count)) * band, count)
    return np.asarray(wave / wave.std())


def _struck(wave: Wave, rise_s: float) -> Wave:
    steps = np.arange(len(wave))
    rising = np.minimum(steps / max(rise_s * RATE_HZ, _RISE), 1)
    falling = np.exp(-_DIES_AWAY * steps / len(wave)) - np.exp(-_DIES_AWAY)
    return np.asarray(wave * rising * falling)


def _mix(*parts: tuple[float, Wave]) -> Wave:
    """Each part starts at its own time, in seconds."""
    placed = [np.pad(wave, (int(at_s * RATE_HZ), 0)) for at_s, wave in parts]
    longest = max(map(len, placed))
    return np.asarray(np.sum([np.pad(wave, (0, longest - len(wave))) for wave in placed], axis=0))
