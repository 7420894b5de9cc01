"""Short takes of many people at many tables, from which the voice encoder learns who is who."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from assistant.audio.speed import at_speed
from training.acoustics import Acoustics, loudness, pick
from training.alignment import read_transcripts, track_of
from training.clips import FRAME, faded, frame_power
from training.corpus import RATE_HZ, Samples, read_index, read_row
from training.examples import staged
from training.split import POOLED, READ_SPEECH

SPEEDS = (0.8, 0.9, 1.0, 1.11)
"""At each of these a speaker counts as somebody else."""
LENGTHS_S = (0.8, 0.8, 0.8, 1.2, 1.2, 2.0)
"""Of the takes from one seat, with the room around the speech."""
_MARGIN_S = (0.3, 0.55)
_AUDIBLE = 1 / 300


class Seat(NamedTuple):
    person: int
    takes: list[Samples]


def seats(work: Path, count: int, rng: Generator) -> Iterator[Seat]:
    """A seat keeps its voice and its room. Words, noise and microphone vary."""
    speakers = _training_speech(work)
    talk = [said[: 3 * RATE_HZ] / loudness(said[: 3 * RATE_HZ]) for said in speakers]
    acoustics = Acoustics(work / "train", talk, rng, variety=30)
    for number in range(count):
        person = number % (len(speakers) * len(SPEEDS))
        said, speed = speakers[person // len(SPEEDS)], SPEEDS[person % len(SPEEDS)]
        room, takes = pick(rng, acoustics.rooms), []
        for length_s in LENGTHS_S:
            pace = speed * rng.uniform(0.975, 1.025)
            dry = _excerpt(said, (length_s - rng.uniform(*_MARGIN_S)) * pace, rng)
            takes.append(staged(at_speed(dry, pace), int(length_s * RATE_HZ), acoustics, rng, room))
        yield Seat(person, takes)


def _training_speech(work: Path) -> list[Samples]:
    """All that each named speaker of `train` said, without the pauses."""
    corpus, clips = work / "train", defaultdict(list)
    for index in sorted(corpus.glob("voices/*.tsv")):
        for row in read_index(index):
            if row.speaker not in POOLED:
                clips[row.speaker].append(read_row(corpus, row))
    listed = json.loads((work / READ_SPEECH).read_text(encoding="utf-8"))
    speech = Path(listed["folder"])
    transcripts = read_transcripts(speech)
    for speaker in listed["train"]:
        track = track_of(speech, speaker)
        clips[speaker] = [
            track[int(row["start"]) : int(row["end"])] for row in transcripts[speaker]
        ]
    return [np.concatenate([*map(_without_pauses, own)]) for own in clips.values()]


def _without_pauses(sound: Samples) -> Samples:
    power = frame_power(sound)
    near_speech = np.convolve(power > power.max() * _AUDIBLE, np.ones(9))[4:-4] > 0
    return faded(sound[: len(power) * FRAME][near_speech.repeat(FRAME)])


def _excerpt(said: Samples, length_s: float, rng: Generator) -> Samples:
    """The louder of two, so that few are a mere breath."""
    length = int(length_s * RATE_HZ)
    starts = rng.integers(len(said) - length, size=2)
    return faded(max((said[start : start + length] for start in starts), key=np.std))
