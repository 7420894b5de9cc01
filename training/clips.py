"""Dry speech with its transcript, and the files in which it is kept between stages."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from training.corpus import Samples

FRAME = 160


@dataclass(frozen=True)
class Clip:
    voice: str
    kind: str
    text: str
    sound: Samples


def frame_power(sound: Samples) -> Samples:
    """The mean square of each 10 ms."""
    frames = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)
    return np.asarray(np.square(frames).mean(1))


def trimmed(sound: Samples, below_peak_db: float = 38) -> Samples:
    power = frame_power(sound)
    audible = np.flatnonzero(power >= power.max() * 10 ** (-below_peak_db / 10))
    return sound[max(audible[0] - 1, 0) * FRAME : (audible[-1] + 2) * FRAME]


def faded(sound: Samples, over: int = 100) -> Samples:
    """Without the clicks that cutting it out of a recording leaves."""
    fade = np.minimum(np.arange(len(sound)), np.arange(len(sound), 0, -1)) / over
    return np.asarray((sound - sound.mean()) * fade.clip(max=1), np.float32)


def save_clips(path: Path, clips: list[Clip]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.savez(
            file,
            labels=[(clip.voice, clip.kind, clip.text) for clip in clips],
            ends=np.cumsum([len(clip.sound) for clip in clips]),
            sound=np.concatenate([clip.sound for clip in clips]).astype(np.float16),
        )
    partial.replace(path)


def load_clips(path: Path) -> list[Clip]:
    with np.load(path) as stored:
        sounds = np.split(stored["sound"].astype(np.float32), stored["ends"][:-1])
        labels = stored["labels"].tolist()
    return [
        Clip(voice, kind, text, sound)
        for (voice, kind, text), sound in zip(labels, sounds, strict=True)
    ]
