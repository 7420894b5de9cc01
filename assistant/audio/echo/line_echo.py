"""Follow the echo of one line through the microphone's sound."""

import numpy as np

from assistant.audio.echo.alignment import best_alignment, excerpt, fitted, whitened
from assistant.audio.echo.path import LEAD, TAPS, EchoPath
from assistant.audio.format import RATE_HZ, Samples, silence

LONGEST_LAG = int(1.5 * RATE_HZ)  # slow Bluetooth speakers take up to a second

_SURE_LIKENESS = 0.5
_LEAST_LIKENESS = 0.25
_LEAST_OVERLAP = RATE_HZ // 10
_DRIFT = 1.5  # samples from one window to the next; more is a stutter


class LineEcho:
    """Positions count microphone samples from the moment that the line went to the speaker."""

    def __init__(self, played: Samples, path: EchoPath | None) -> None:
        self.played = played
        self.lag: float | None = None
        """Where the predicted echo starts. Each line finds its own, as buffers and clocks slip."""
        self.gain = 1.0
        """How much louder than predicted it came."""
        self.residue = silence(len(played) + TAPS)
        """What subtraction left, lined up with the prediction and at its level."""
        self._path = path
        self._settled_at = float("-inf")
        self._predicted = path.predict(played) if path else silence(0)

    def cut_short(self, played: Samples) -> None:
        self.played = played
        self.residue = self.residue[: len(played) + TAPS]
        self._predicted = self._path.predict(played) if self._path else silence(0)

    def echo_in(self, window: Samples, position: int) -> Samples | None:
        """This line's part of a window of sound, or None while it has not been found."""
        if self._path is None:
            return None
        held = None if self.lag is None else fitted(self._predicted, position - self.lag, window)[0]
        span = excerpt(self._predicted, position - LONGEST_LAG, LONGEST_LAG + LEAD + len(window))
        match = best_alignment(window, span)
        lag = LONGEST_LAG - match.position
        overlap = min(position + len(window) - lag, len(self.played) + lag - position)
        if overlap < _LEAST_OVERLAP or match.likeness < _likeness_to_beat(window, held):
            return held
        echo, gain = fitted(self._predicted, position - lag, window)
        if self.lag is not None and abs(lag - self.lag) > _DRIFT:
            if gain < self.gain / 2:
                return held  # the reverberation of a vowel is much like the vowel
            self._settled_at = position + TAPS + len(window) // 2
        self.lag, self.gain = lag, gain
        return echo

    def is_settled(self, position: int) -> bool:
        """After the speaker stutters, the room still rings from the old timing."""
        return position >= self._settled_at

    def note_residue(self, residue: Samples, position: int) -> None:
        if self.lag is None:
            return
        start = round(position - self.lag)
        first, last = max(start, 0), min(start + len(residue), len(self.residue))
        if first < last:
            self.residue[first:last] = residue[first - start : last - start] / self.gain


def _likeness_to_beat(window: Samples, held: Samples | None) -> float:
    """Under a player's voice every match is poor, so one need only be far better than ours."""
    if held is None:
        return _SURE_LIKENESS
    heard, echo = whitened(window), whitened(held)
    likeness = float(np.sqrt((echo @ echo) / (heard @ heard + 1e-20)))
    return min(_SURE_LIKENESS, max(_LEAST_LIKENESS, 2 * likeness))
