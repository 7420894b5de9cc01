"""Put dry speech at a table: a voice, a room, a crowd, music and a microphone, all at random."""

from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.random import Generator
from scipy import fft
from scipy.signal import fftconvolve

from assistant.audio.speed import at_speed
from training import noises, processing
from training.clips import frame_power
from training.corpus import RATE_HZ, Samples, read_sound, track_path

T = TypeVar("T")

BED_S = 20
_EQ_KNOTS_HZ = (0, 150, 400, 900, 1800, 3200, 5200, 8000)


def pick(rng: Generator, choices: list[T]) -> T:
    return choices[rng.integers(len(choices))]


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def loudness(speech: Samples) -> float:
    """RMS without the pauses."""
    power = frame_power(speech)
    return float(np.sqrt(power[power >= power.max() / 100].mean())) + 1e-9


def _excerpt(rng: Generator, sound: Samples, length: int) -> Samples:
    start = rng.integers(len(sound))
    return sound.take(np.arange(start, start + length), mode="wrap")


def _coloured(sound: Samples, hertz: tuple[float, ...], decibels: Samples) -> Samples:
    size = fft.next_fast_len(len(sound) + 256, real=True)
    curve = 10 ** (np.interp(fft.rfftfreq(size, 1 / RATE_HZ), hertz, decibels) / 20)
    return np.asarray(
        fft.irfft(fft.rfft(sound, size) * curve.astype(np.float32), size)[: len(sound)]
    )


class Acoustics:
    """Speech comes out at an RMS of 1, and everything else is set against that."""

    def __init__(
        self, corpus: Path, talk: list[Samples], rng: Generator, variety: int = 60
    ) -> None:
        self._rng, self._talk = rng, talk
        recorded = [noises.from_direct_sound(read_sound(p)) for p in sorted(corpus.glob("rooms/*"))]
        self.rooms = recorded * (variety // 15 + 1)
        self.rooms += [noises.box_room(rng) for _ in range(variety * 2)]
        self.rooms += [noises.diffuse_room(rng) for _ in range(variety * 3)]
        sounds = {
            kind: [read_sound(path) for path in sorted(corpus.glob(f"noise/{kind}*"))]
            for kind in ("music", "room", "event")
        }
        self._events = sounds["event"]
        orders = read_sound(track_path(corpus, "orders"))
        half = range(variety // 2)
        self._babble = [self._bed(self._crowd(orders)) for _ in range(variety * 2)]
        self._music = [self._bed(self._varied(pick(rng, sounds["music"]))) for _ in half]
        self._music += [self._bed(noises.music(rng, BED_S)) for _ in half]
        self._ambience = [self._bed(self._varied(pick(rng, sounds["room"]))) for _ in half]
        self._ambience += [self._bed(noises.hum(rng, BED_S)) for _ in half]

    def voice_speed(self) -> float:
        child = self._rng.random() < 0.06
        return self._rng.uniform(1.18, 1.38) if child else self._rng.triangular(0.82, 1, 1.2)

    def spoken(self, dry: Samples, room: Samples | None = None) -> Samples:
        """The speech and its reverberation. Now and then it is laughed, or shouted."""
        rng = self._rng
        if rng.random() < 0.05:
            dry = noises.laughing(rng, dry)
        if rng.random() < 0.12:
            dry = _coloured(dry, (0, 300, 1500, 3500, 8000), np.array((-8, -5, 6, 8, 0)))
            dry = np.tanh(dry / np.abs(dry).max() * rng.uniform(1, 4))
        if room is None and rng.random() < 0.05:
            return dry / loudness(dry)
        wet = fftconvolve(dry, pick(rng, self.rooms) if room is None else room)
        if rng.random() < 0.6:  # a turned head or a boomy corner colours the voice, not the crowd
            tilt = np.array((1, 1, 0.8, 0.4, 0, -0.5, -0.9, -1)) * rng.uniform(-3, 8)
            wet = _coloured(wet, _EQ_KNOTS_HZ, tilt + rng.normal(0, 2.5, len(tilt)))
        if rng.random() < 0.12:  # a glass or a hand before the mouth takes the treble away
            edge_hz = rng.uniform(3300, 5500)
            wet = _coloured(wet, (edge_hz, edge_hz + 400), np.array((0, -rng.uniform(15, 60))))
        return np.asarray(wet / loudness(wet), np.float32)

    def burst(self) -> Samples:
        rng = self._rng
        match rng.integers(4):
            case 0:
                event = at_speed(pick(rng, self._events), rng.uniform(0.7, 1.4))
                return _excerpt(rng, event, rng.integers(5000, 20_000))
            case 1:
                return noises.clatter(rng)
        return noises.laugh(rng, pick(rng, self._talk))

    def background(self, length: int) -> Samples:
        rng = self._rng
        below_db = rng.triangular(2, 8, 24) if rng.random() < 0.8 else rng.uniform(20, 55)
        shares = rng.uniform(0.1, 1, 3) * (rng.random(3) < (0.8, 0.55, 1)) * (1, 0.8, 0.15)
        layers = zip(
            (self._babble, self._music, self._ambience), shares / shares.sum(), strict=True
        )
        noise = sum(_excerpt(rng, pick(rng, beds), length) * share**0.5 for beds, share in layers)
        return np.asarray(noise * gain(-below_db), np.float32)

    def microphone(self, sound: Samples, automatic_gain: float = 0.13) -> Samples:
        """`automatic_gain` is the share of microphones that have it."""
        rng = self._rng
        decibels = rng.normal(0, rng.uniform(0, 5), len(_EQ_KNOTS_HZ))
        decibels[:2] -= (40, 15) if rng.random() < 0.15 else (0, 0)  # a small laptop
        decibels[-2:] -= (45, 60) if rng.random() < 0.05 else (0, rng.uniform(0, 12))  # a headset
        sound = _coloured(sound, _EQ_KNOTS_HZ, decibels)
        if rng.random() < 0.06:
            sound = processing.noise_suppressed(sound, rng)
        if rng.random() < automatic_gain:
            sound = processing.levelled(sound, rng)
        limit = np.abs(sound).max() * (rng.uniform(0.08, 0.7) if rng.random() < 0.08 else 1)
        return np.asarray(sound.clip(-limit, limit) / (limit + 1e-9), np.float32)

    def _varied(self, sound: Samples) -> Samples:
        excerpt = _excerpt(self._rng, sound, int(BED_S * RATE_HZ * 1.3))
        return at_speed(excerpt, self._rng.uniform(0.8, 1.25))[: BED_S * RATE_HZ]

    def _crowd(self, orders: Samples) -> Samples:
        rng, talkers = self._rng, []
        for _ in range(rng.integers(2, 9)):
            real = rng.random() < 0.7
            talk = orders if real else np.concatenate([pick(rng, self._talk) for _ in range(25)])
            talker = self._varied(talk)
            talkers.append(talker / talker.std() * gain(rng.uniform(-3, 3)))
        return np.asarray(sum(talkers))

    def _bed(self, sound: Samples) -> Samples:
        if self._rng.random() < 0.8:
            sound = fftconvolve(sound, pick(self._rng, self.rooms))[: len(sound)]
        return np.asarray(sound / sound.std(), np.float32)
