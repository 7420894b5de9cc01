"""Made-up rooms, music, hums and bursts, because the corpus has only a few of each."""

import numpy as np
import pyroomacoustics
from numpy.random import Generator
from scipy.signal import butter, sosfilt

from assistant.audio.speed import at_speed
from training.clips import FRAME, frame_power
from training.corpus import RATE_HZ, Samples


def seconds(length_s: float) -> Samples:
    return np.arange(int(length_s * RATE_HZ), dtype=np.float32) / RATE_HZ


def from_direct_sound(room: Samples) -> Samples:
    arrival = int(np.argmax(np.abs(room) > np.abs(room).max() / 3))
    return room[max(arrival - 20, 0) :][: int(0.7 * RATE_HZ)].astype(np.float32)


def box_room(rng: Generator) -> Samples:
    """A speaker 0.3 to 2 m from a microphone on a table, by the image method."""
    size = rng.uniform((3.5, 3.5, 2.3), (8, 7, 3.2))
    absorption, order = pyroomacoustics.inverse_sabine(rng.uniform(0.2, 0.7), size)
    walls = pyroomacoustics.Material(absorption)
    room = pyroomacoustics.ShoeBox(size, RATE_HZ, materials=walls, max_order=min(order, 32))
    microphone = np.array([*rng.uniform(1, size[:2] - 1), 0.8])
    angle, reach = rng.uniform(0, 2 * np.pi), rng.triangular(0.3, 0.7, 2)
    offset = reach * np.cos(angle), reach * np.sin(angle), rng.uniform(0.1, 0.7)
    room.add_source(np.clip(microphone + offset, 0.2, size - 0.2)).add_microphone(microphone)
    room.compute_rir()
    return from_direct_sound(room.rir[0][0])


def diffuse_room(rng: Generator) -> Samples:
    """A direct sound, a few reflections, and a tail whose treble dies first, as in real rooms."""
    time, decay_s = seconds(0.7), rng.uniform(0.15, 0.9)
    noise = rng.standard_normal(len(time))
    bass = sosfilt(butter(1, rng.uniform(500, 3000), fs=RATE_HZ, output="sos"), noise)
    tail = bass * 1e-3 ** (time / decay_s)
    tail += (noise - bass) * 1e-3 ** (time / decay_s / rng.uniform(0.4, 1)) * rng.uniform(0.3, 1)
    tail *= np.minimum(time / rng.uniform(0.003, 0.03), 1)
    tail[rng.integers(10, 400, 8)] += rng.normal(0, 5, 8)
    tail *= 10 ** (rng.uniform(-12, 7) / 20) / np.linalg.norm(tail)
    tail[0] = 1
    return np.asarray(tail, np.float32)


def hum(rng: Generator, length_s: float) -> Samples:
    """Anything from hiss to rumble, sometimes with a mains buzz."""
    time = seconds(length_s)
    spectrum = np.fft.rfft(rng.standard_normal(len(time)))
    hertz = np.fft.rfftfreq(len(time), 1 / RATE_HZ)
    noise = np.fft.irfft(spectrum / (hertz + 60) ** rng.uniform(0, 1.1), len(time))
    buzz = np.sin(2 * np.pi * rng.choice((50, 60)) * time) ** 15 * rng.choice((0, 0, 2))
    return np.asarray(noise / noise.std() + buzz, np.float32)


def _note(rng: Generator, pitch_hz: float, length_s: float, timbre: Samples) -> Samples:
    time = seconds(length_s)
    phase = 2 * np.pi * pitch_hz * time + rng.uniform(0, pitch_hz / 500) * np.sin(35 * time)
    partials = np.arange(1, min(len(timbre), int(7500 / pitch_hz)) + 1, dtype=np.float32)
    return np.asarray(timbre[: len(partials)] @ np.sin(np.outer(partials, phase)), np.float32)


def _thump(rng: Generator) -> Samples:
    """A drum, a knock or a clap."""
    time, low_hz = seconds(0.3), np.exp(rng.uniform(np.log(50), np.log(3500)))
    band = butter(
        2, (low_hz, min(low_hz * rng.uniform(1.3, 8), 7900)), "band", fs=RATE_HZ, output="sos"
    )
    sound = sosfilt(band, rng.standard_normal(len(time))) * np.exp(-time * rng.uniform(12, 80))
    return np.asarray(sound / np.abs(sound).max(), np.float32)


def music(rng: Generator, length_s: float) -> Samples:
    """A few bowed or plucked parts in one key, usually over drums."""
    mix, beat_s = np.zeros(len(seconds(length_s + 3)), np.float32), rng.uniform(0.17, 0.4)
    key_hz = 55 * 2 ** rng.uniform(0, 1)
    for octave in rng.integers(0, 4, rng.integers(2, 6)):
        timbre = rng.uniform(0.2, 1, 14) / np.arange(1, 15) ** rng.uniform(0.5, 1.8)
        note_s, bowed = beat_s * rng.choice((1, 1, 2, 4)), rng.random() < 0.5
        time = seconds(note_s * 1.3)
        swell = np.sqrt(np.sin(np.pi * time / len(time) * RATE_HZ).clip(0))
        shape = swell if bowed else np.exp(-time * rng.uniform(3, 10))
        pitches = key_hz * 2 ** (octave + np.array((0, 2, 4, 5, 7, 9, 11, 12)) / 12)
        notes = [_note(rng, hz, note_s * 1.3, timbre.astype(np.float32)) * shape for hz in pitches]
        for start in (np.arange(0, length_s, note_s) * RATE_HZ).astype(int):
            mix[start : start + len(time)] += notes[rng.integers(8)] * rng.uniform(0, 1)
    for _ in range(rng.integers(0, 4)):
        drum, pattern = _thump(rng) * rng.uniform(1, 4), rng.random(8) < 0.45
        for beat, start in enumerate((np.arange(0, length_s, beat_s) * RATE_HZ).astype(int)):
            mix[start : start + len(drum)] += drum * pattern[beat % 8]
    return mix[: int(length_s * RATE_HZ)]


def clatter(rng: Generator) -> Samples:
    """Knocks, claps or clinking glasses."""
    time = seconds(0.3)
    ring = np.sin(2 * np.pi * np.outer(rng.uniform(900, 7000, 4), time)).sum(0) * np.exp(-time * 18)
    strike = _thump(rng) if rng.random() < 0.6 else ring
    strikes = [strike[: rng.integers(2000, len(time))] for _ in range(rng.integers(1, 5))]
    return np.concatenate(strikes).astype(np.float32)


def laughing(rng: Generator, speech: Samples) -> Samples:
    """Said through a laugh: it comes in breathy pulses, about five a second."""
    time = np.arange(len(speech)) / RATE_HZ + rng.random()
    pulse = np.sin(2 * np.pi * rng.uniform(4, 6.5) * time)
    wavering = np.interp(np.cumsum(1 + 0.07 * pulse), range(len(speech)), speech)
    breath = rng.standard_normal(len(speech)) * np.abs(wavering) * rng.uniform(0.1, 0.5)
    return np.asarray((wavering + breath) * (1 + rng.uniform(0.3, 0.8) * pulse), np.float32)


def laugh(rng: Generator, speech: Samples) -> Samples:
    """One vowel of somebody's speech, breathy and repeated: a laugh or, when gruff, a bark."""
    peak, reach = int(frame_power(speech).argmax()) * FRAME, rng.integers(600, 1400)
    vowel, speed, pulses = speech[max(peak - reach, 0) : peak + reach], rng.uniform(0.8, 1.7), []
    for count in range(rng.integers(2, 7)):
        pulse = at_speed(vowel, speed * 0.96**count)
        pulse = pulse + rng.standard_normal(len(pulse)) * pulse.std() * rng.uniform(0, 0.4)
        pulses += [pulse * np.hanning(len(pulse)) ** 0.6, np.zeros(rng.integers(200, 2200))]
    return np.concatenate(pulses).astype(np.float32)
