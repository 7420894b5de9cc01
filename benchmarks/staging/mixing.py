"""Turn dry cues into what one microphone in a room would record."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from assistant.audio.format import RATE_HZ, Samples, silence
from benchmarks.staging.corpus import Corpus
from tests.rooms import convolved
from training.corpus import read_sound

CONDITIONS = {
    "quiet": {"room": -35},
    "table": {"room": -30, "crowd": -18},
    "party": {"room": -25, "crowd": -10, "music": -12},
}
"""The level of each noise, in dB against the players."""
PLAYER_RMS = 0.04
_MICROPHONE_GAIN_DB = (-15, 6)
_SPREAD_DB = 2  # either way, between seats and again between one seat's cues
_CROWD = 6
_LEAD_S = 1.5
_FRAME = RATE_HZ // 50


@dataclass(frozen=True)
class Cue:
    seat: str
    sound: Samples
    pause_s: float
    """Until the next cue."""
    label: object = None
    """What a scorer should make of it."""
    level_db: float = 0

    @property
    def length(self) -> int:
        return len(self.sound) + int(self.pause_s * RATE_HZ)

    @property
    def audible_s(self) -> float:
        """To the last sample within 30 dB of the loudest, as clips end in some silence."""
        size = np.abs(self.sound)
        return int(np.flatnonzero(size > size.max() * _gain(-30))[-1]) / RATE_HZ


def pause(seconds: float) -> Cue:
    return Cue("", silence(0), seconds)


class Room:
    """Each seat has its own echo and level. The noise starts again after `noise_s`."""

    def __init__(self, corpus: Corpus, condition: str, rng: Random, noise_s: float = 600) -> None:
        self.timeline: list[tuple[float, Cue]] = []
        """The cues that have been heard, each with its start in seconds."""
        self._corpus, self._rng = corpus, rng
        self._microphone_gain = _gain(rng.uniform(*_MICROPHONE_GAIN_DB))
        self._noise = sum(
            self._draw_noise(kind, round(noise_s * RATE_HZ)) * (PLAYER_RMS * _gain(level_db))
            for kind, level_db in CONDITIONS[condition].items()
        )
        self._seats: dict[str, tuple[Samples, float]] = {}

    def sounds(self, cues: Iterable[Cue]) -> Iterator[Samples]:
        """A cue is drawn only when the last one and its pause have been used up."""
        now, ringing = int(_LEAD_S * RATE_HZ), silence(0)
        yield self._recorded(silence(now), 0)
        for cue in cues:
            wet = silence(0)
            if len(cue.sound):
                self.timeline.append((now / RATE_HZ, cue))
                wet = self._from_its_seat(cue)
            speech = silence(max(cue.length, len(wet), len(ringing)))
            for part in (wet, ringing):
                speech[: len(part)] += part
            yield self._recorded(speech[: cue.length], now)
            now, ringing = now + cue.length, speech[cue.length :]

    def _recorded(self, speech: Samples, start: int) -> Samples:
        noise = _looped(self._noise, start, len(speech))
        return ((speech + noise) * self._microphone_gain).clip(-1, 1).astype(np.float32)

    def _from_its_seat(self, cue: Cue) -> Samples:
        if cue.seat not in self._seats:
            self._seats[cue.seat] = read_sound(self._draw("rooms/*")), self._spread_db()
        response, seat_db = self._seats[cue.seat]
        return levelled(convolved(cue.sound, response), seat_db + cue.level_db + self._spread_db())

    def _draw_noise(self, kind: str, length: int) -> Samples:
        if kind == "crowd":
            tracks = [_talk_in(self._corpus, self._draw("rooms/*"))] * _CROWD
        else:
            tracks = [read_sound(self._draw(f"noise/{kind}*"))]
        noise = sum(_looped(track, self._rng.randrange(len(track)), length) for track in tracks)
        return noise / noise.std()

    def _draw(self, pattern: str) -> Path:
        return self._rng.choice(self._corpus.files(pattern))

    def _spread_db(self) -> float:
        return self._rng.uniform(-_SPREAD_DB, _SPREAD_DB)


@dataclass(frozen=True)
class Recording:
    audio: Samples
    starts_s: Sequence[float]
    """Of each cue."""


def record(cues: Sequence[Cue], corpus: Corpus, condition: str, rng: Random) -> Recording:
    room = Room(corpus, condition, rng, _LEAD_S + sum(cue.length for cue in cues) / RATE_HZ)
    audio = np.concatenate(list(room.sounds(cues)))
    return Recording(audio, [start_s for start_s, _ in room.timeline])


def levelled(sound: Samples, level_db: float = 0) -> Samples:
    """As loud as a player. Its pauses, which are 20 dB below its loudest frame, do not count."""
    powers = np.add.reduceat(np.square(sound), range(0, len(sound), _FRAME)) / _FRAME
    voiced_rms = np.sqrt(np.mean(powers, where=powers > powers.max() * _gain(-20) ** 2))
    return (sound * (PLAYER_RMS / voiced_rms * _gain(level_db))).astype(np.float32)


@cache
def _talk_in(corpus: Corpus, room: Path) -> Samples:
    """All of the corpus's real talk, end to end."""
    talk = np.concatenate([levelled(corpus.sound(row)) for row in corpus.chatter()])
    return convolved(talk, read_sound(room))[: len(talk)].astype(np.float32)


def _looped(track: Samples, start: int, length: int) -> Samples:
    return track[np.arange(start, start + length) % len(track)]


def _gain(level_db: float) -> float:
    return 10 ** (level_db / 20)
