"""Learn the echo path from each finished line, and judge whether it is good enough to use."""

from collections import deque

import numpy as np
import soxr

from assistant.audio.echo.alignment import best_alignment, excerpt
from assistant.audio.echo.line_echo import LineEcho
from assistant.audio.echo.path import FIRST_TAPS, LEAD, TAPS, EchoPath
from assistant.audio.format import RATE_HZ, Samples

_MOST_MISSED = 0.01  # with more of the echo's power left than this, words can come through
_LINES_JUDGED = 6
_TURNED_UP = 1.4
_SHORTEST_LESSON = 2 * FIRST_TAPS  # any path can be made to fit a shorter line
_DRIFT_PIECE = 4096
_MOST_SLIP = 24
_LEAST_DRIFT = 1e-6
_MOST_DRIFT_ROUNDS = 6
_FRAME = 512


class PathLearner:
    def __init__(self) -> None:
        self.path: EchoPath | None = None
        self.missed = 1.0
        """The share of the echo that is left. It changes in one step, for other threads' sake."""
        self._missed: deque[float] = deque(maxlen=_LINES_JUDGED)
        self._gain = 1.0

    @property
    def trusted(self) -> bool:
        return self.missed <= _MOST_MISSED

    def learn(self, line: LineEcho, heard: Samples, lag: int | None, noise_power: float) -> None:
        """`heard` starts when the line went to the speaker. `lag` is None if it was not heard."""
        missed = 1.0
        if self.path is not None and line.lag is not None:
            predicted = self.path.predict(line.played)
            missed = _missed(line.residue, predicted, noise_power / line.gain**2)
            self.path.learn(line.played, predicted + _without_bursts(line.residue, predicted))
            if line.gain > _TURNED_UP * self._gain:  # louder, the speaker may distort
                self._missed.clear()
            self._gain = line.gain
        if missed > _MOST_MISSED and lag is not None and len(line.played) >= _SHORTEST_LESSON:
            aligned = excerpt(heard, lag - LEAD, len(line.played) + TAPS)
            fresh, fresh_missed = _fresh_path(line.played, aligned, noise_power)
            # If a fresh start does no better, the fault was a player's voice and not the path.
            if self.path is None or fresh_missed < missed / 4:
                self.path, self._gain, missed = fresh, 1.0, fresh_missed
                self._missed.clear()
        if lag is None:
            self._missed.clear()
        self._missed.append(missed)
        self.missed = min(self._missed)  # a bad line may only have been talked over


def _fresh_path(played: Samples, heard: Samples, noise_power: float) -> tuple[EchoPath, float]:
    """A path learnt from this line alone, and the share of the echo that it misses."""
    for _ in range(_MOST_DRIFT_ROUNDS):  # drift blurs the path, which hides part of the drift
        path = EchoPath()
        path.learn(played, heard)
        predicted = path.predict(played)
        missed = _missed(heard - predicted, predicted, noise_power)
        if abs(drift := _drift(predicted, heard)) < _LEAST_DRIFT:
            break
        heard = excerpt(soxr.resample(heard, RATE_HZ * (1 + drift), RATE_HZ), 0, len(heard))
    return path, missed


def _drift(predicted: Samples, heard: Samples) -> float:
    """How much faster the microphone's clock runs than the speaker's: a USB one has its own."""
    starts = range(0, len(heard) - TAPS - _DRIFT_PIECE, _DRIFT_PIECE // 4)
    positions = np.array(
        [
            best_alignment(
                heard[start : start + _DRIFT_PIECE],
                excerpt(predicted, start - _MOST_SLIP, _DRIFT_PIECE + 2 * _MOST_SLIP),
            ).position
            for start in starts
        ]
    )
    if len(starts) < 2:
        return 0.0
    apart = len(starts) // 2
    return float(np.median(positions[:-apart] - positions[apart:]) / starts[apart])


def _missed(residue: Samples, predicted: Samples, noise_power: float) -> float:
    beyond_noise = max(0.0, _usual_power(residue, predicted) - 2 * noise_power)
    return beyond_noise / _usual_power(predicted, predicted)


def _usual_power(sound: Samples, predicted: Samples) -> float:
    """Its power while the echo is loud. A low quantile, since players may have been talking."""
    echo_power = _frame_power(predicted)
    return float(np.quantile(_frame_power(sound)[echo_power >= np.quantile(echo_power, 0.7)], 0.3))


def _frame_power(sound: Samples) -> Samples:
    frames = np.pad(sound, (0, -len(sound) % _FRAME)).reshape(-1, _FRAME)
    power: Samples = np.mean(frames**2, axis=1) + 1e-20
    return power


def _without_bursts(residue: Samples, predicted: Samples) -> Samples:
    """Turn down the moments when a player spoke, which say nothing about the path."""
    gain = np.minimum(1, 4 * _usual_power(residue, predicted) / _frame_power(residue)) ** 0.5
    centres = (np.arange(len(gain)) + 0.5) * _FRAME
    tamed: Samples = residue * np.interp(np.arange(len(residue)), centres, gain).astype(np.float32)
    return tamed
