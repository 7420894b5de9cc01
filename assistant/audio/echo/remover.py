"""The stream from microphone to listener, with our own voice cancelled or muted."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from assistant.audio.echo.alignment import excerpt, find_lag, whitened
from assistant.audio.echo.learning import PathLearner
from assistant.audio.echo.line_echo import LONGEST_LAG, LineEcho
from assistant.audio.echo.suppression import FRAME, STEP, Suppressor
from assistant.audio.format import RATE_HZ, Samples, silence

EchoMode = Literal["cancel", "mute", "off"]
"""With "off" the microphone is taken as it comes, which suits only headphones."""

# While we speak, each step of sound is judged within a window that reaches a little past it.
_BEHIND = 3 * STEP
_AHEAD = 2 * STEP
_ROOM = 3 * RATE_HZ
_NOT_YET_BACK = int(0.16 * RATE_HZ)  # if it were, this much of it would still be no word
_FREE_TAIL = RATE_HZ // 4  # a longer guard costs players nothing while they can be heard through it
_USUAL_LAG = RATE_HZ // 4


@dataclass(frozen=True, slots=True)
class _PlayedLine:
    echo: LineEcho
    start: int
    """Where in the held sound it went to the speaker."""


class EchoRemover:
    """Muted until proved cancelled: the first line always is, and teaches us the room.

    Every sample that goes in comes out, in order. While no line sounds it comes out at once and
    untouched; while one does, about 0.2 s late. Only `muting` and `lag_s` may be read from
    another thread.
    """

    def __init__(self, mode: EchoMode, guard_s: float) -> None:
        self.lag_s: float | None = None
        """How long the last line took to come back, or None if it was not heard."""
        self._mode = mode
        self._guard = int(guard_s * RATE_HZ)
        self._learner = PathLearner()
        self._unheard_lag = LONGEST_LAG
        self._lines: list[_PlayedLine] = []
        self._room = silence(0)
        self._held = silence(0)
        self._released = 0
        self._suppressor = Suppressor(self._room)

    @property
    def muting(self) -> bool:
        """Whether players who talk over the next line will go unheard."""
        return self._mode != "off" and not self._learner.trusted

    def expect(self, played: Samples) -> None:
        """Call it as a line goes to the speaker, before the sound that it could be in."""
        if self._mode == "off":
            return
        if not self._lines:
            late_share = self._learner.path.late_share if self._learner.path else 0.0
            self._suppressor = Suppressor(self._room, self._learner.missed, late_share)
            self._held = self._room[-_BEHIND:]
            self._released = len(self._held)
        self._lines.append(_PlayedLine(LineEcho(played, self._learner.path), len(self._held)))

    def cut_short(self, played: Samples) -> None:
        """The latest line was stopped, and this is all of it that sounded."""
        if self._lines:
            self._lines[-1].echo.cut_short(played)

    def process(self, block: Samples) -> Samples:
        if not self._lines:
            self._room = np.concatenate([self._room, block])[-_ROOM:]
            return block
        self._held = np.concatenate([self._held, block])
        steps = [silence(0)]
        while self._lines and len(self._held) >= self._released + STEP + _AHEAD:
            steps.append(self._cleaned_step())
            self._released += STEP
            self._lines = [line for line in self._lines if not self._finish(line)]
            self._forget()
        if not self._lines:
            steps.append(self.process(self._held[self._released :]))
        return np.concatenate(steps)

    def _cleaned_step(self) -> Samples:
        first, step = self._released - _BEHIND, slice(_BEHIND, _BEHIND + STEP)
        heard = residue = excerpt(self._held, first, _BEHIND + STEP + _AHEAD)
        accounted_for = True
        for line in self._lines:
            if (age := self._released + STEP - line.start) > 0:
                echo = line.echo.echo_in(residue, first - line.start)
                found = echo is not None and line.echo.is_settled(first - line.start)
                accounted_for &= found or age <= _NOT_YET_BACK
                residue = residue if echo is None else residue - echo
        for line in self._lines:
            line.echo.note_residue(residue[step], self._released - line.start)
        if self.muting or not accounted_for or _made_worse(heard, residue):
            return self._suppressor.room_noise(STEP)
        if residue is heard:
            return heard[step]
        return self._suppressor.suppress(residue, heard - residue)[step]

    def _finish(self, line: _PlayedLine) -> bool:
        """Learn from a line and say so, if it has died away."""
        cancelled = line.echo.lag is not None and not self.muting
        tail = self._guard + (_FREE_TAIL if cancelled else 0)
        past = self._released - line.start - len(line.echo.played) - tail
        if past < (line.echo.lag or 0):
            return False
        heard = self._held[line.start :]
        lag = find_lag(line.echo.played, heard, LONGEST_LAG)
        if lag is None and line.echo.lag is not None:
            lag = round(line.echo.lag)
        if past < (self._unheard_lag if lag is None else lag):
            return False
        # A line that we do not hear may only be late. After one, assume the volume is down.
        self._unheard_lag = _USUAL_LAG if lag is None else LONGEST_LAG
        self.lag_s = None if lag is None else lag / RATE_HZ
        if self._mode == "cancel":
            self._learner.learn(line.echo, heard, lag, self._suppressor.noise_power)
        return True

    def _forget(self) -> None:
        """Keep memory flat when one line follows another for minutes."""
        spent = min([self._released, *(line.start for line in self._lines)]) - _BEHIND
        if spent > 0:
            self._held, self._released = self._held[spent:], self._released - spent
            self._lines = [_PlayedLine(line.echo, line.start - spent) for line in self._lines]


def _made_worse(heard: Samples, residue: Samples) -> bool:
    """Subtracting an echo that is not there adds one, as when the speaker has just stuttered."""
    before, after = (np.square(whitened(s)).reshape(-1, FRAME).sum(1) for s in (heard, residue))
    return bool(np.any(after > 1.5 * before + 0.01 * before.mean()))
