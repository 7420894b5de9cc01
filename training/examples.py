"""Batches of short, unpadded utterances, cut as loosely as the listener cuts them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from assistant.audio.speed import at_speed
from assistant.hearing.spectrum import whisper_features
from training.acoustics import Acoustics, gain, loudness
from training.clips import Clip
from training.corpus import RATE_HZ, Samples
from training.speech import Speech

POOL = 400
BATCH_S = 20
LONGEST_S = 5
# Room around the speech. The long margins keep length from hinting at the number of words.
MARGINS_S = ((0.2, 0.5), (0.5, 0.95), (0.95, 1.5))
MARGIN_ODDS = (0.8, 0.17, 0.03)
CLEAN_HISS_DB = -45


@dataclass(frozen=True)
class Batch:
    features: Samples
    clean: Samples
    """The same speech at the same moments, with no room and no noise."""
    clips: list[Clip]


def batches(speech: Speech, acoustics: Acoustics, rng: Generator) -> Iterator[Batch]:
    """Without end. Clips of like length go together, so that no time is spent on padding."""
    while True:
        drawn = [_draw(speech, acoustics, rng) for _ in range(POOL)]
        groups: list[list[Clip]] = [[]]
        for clip in sorted(drawn, key=lambda clip: len(clip.sound)):
            if (len(groups[-1]) + 1) * (len(clip.sound) / RATE_HZ + 0.3) > BATCH_S:
                groups.append([])
            if len(clip.sound) < LONGEST_S * RATE_HZ:
                groups[-1].append(clip)
        for index in rng.permutation(len(groups)):
            if clips := groups[index]:
                margin_s = rng.uniform(*rng.choice(MARGINS_S, p=MARGIN_ODDS))
                length = len(clips[-1].sound) + int(margin_s * RATE_HZ)
                pairs = np.stack([_both_ways(clip.sound, length, acoustics, rng) for clip in clips])
                noisy, clean = _disturbed(pairs, rng).swapaxes(0, 1)
                yield Batch(noisy, clean, clips)


def staged(
    dry: Samples, length: int, acoustics: Acoustics, rng: Generator, room: Samples | None = None
) -> Samples:
    return _staged_at(_start(dry, length, rng), dry, length, acoustics, rng, room)


def _start(dry: Samples, length: int, rng: Generator) -> int:
    return int(min((length - len(dry)) * rng.uniform(0.2, 0.85), RATE_HZ))


def _both_ways(dry: Samples, length: int, acoustics: Acoustics, rng: Generator) -> Samples:
    """The features of the speech at a table, and in silence."""
    start = _start(dry, length, rng)
    clean = rng.standard_normal(length, np.float32) * gain(CLEAN_HISS_DB)
    clean[start : start + len(dry)] += dry / loudness(dry)
    noisy = _staged_at(start, dry, length, acoustics, rng, None)
    return np.stack([whisper_features(noisy), whisper_features(clean)])


def _staged_at(
    start: int,
    dry: Samples,
    length: int,
    acoustics: Acoustics,
    rng: Generator,
    room: Samples | None,
) -> Samples:
    sound = acoustics.background(length)
    if dry.any():
        wet = acoustics.spoken(dry, room)[: length - start]
        sound[start : start + len(wet)] += wet
        if rng.random() < 0.06:
            burst = acoustics.spoken(acoustics.burst())[rng.integers(3000) :][:length]
            sound[: len(burst)] += burst * gain(rng.uniform(-16, -2))
    return acoustics.microphone(sound)


def _draw(speech: Speech, acoustics: Acoustics, rng: Generator) -> Clip:
    chance = rng.random()
    if chance < 0.025:
        return Clip("", "noise", "", np.zeros(rng.integers(2000, 12_000), np.float32))
    if chance < 0.045:
        return Clip("", "noise", "", acoustics.burst())
    clip = speech.draw()
    return replace(clip, sound=at_speed(clip.sound, acoustics.voice_speed()))


def _disturbed(pairs: Samples, rng: Generator) -> Samples:
    """Change the tempo but not the pitch, unevenly, and blot out a few of the noisy bands."""
    count, _, frames, bands = pairs.shape
    new_frames = int(frames * rng.triangular(0.68, 1, 1.2))
    out = np.empty((count, 2, new_frames, bands), np.float32)
    for source, target in zip(pairs, out, strict=True):
        pace = np.interp(np.linspace(0, 4, new_frames), range(5), rng.uniform(0.8, 1.2, 5))
        places = np.cumsum(pace) - pace[0]
        target[:] = source[:, np.rint(places / places[-1] * (frames - 1)).astype(int)]
        if rng.random() < 0.6:  # another vocal tract: each formant moves a little by itself
            knots = np.linspace(0, bands - 1, 6)
            shift = np.interp(range(bands), knots, (0, *rng.uniform(-2.2, 2.2, 4), 0))
            below, share = np.divmod((np.arange(bands) + shift).clip(0, bands - 1.001), 1)
            below = below.astype(int)
            target[:] = target[..., below] * (1 - share) + target[..., below + 1] * share
        if rng.random() < 0.4:
            low = rng.integers(bands)
            blot = target[0, :, low : low + rng.integers(1, 9)]
            blot[:] = blot.mean()
    return out
