"""Records sound to a WAV file, which is whole after every block and so outlasts a crash."""

import wave
from contextlib import suppress
from pathlib import Path

from assistant.audio.format import RATE_HZ, Samples, silence, to_pcm16
from assistant.errors import BattleshotsError

_HEADER_BYTES = 44
_MOST_SAMPLES = 24 * 3600 * RATE_HZ  # a WAV file cannot pass 4 GB


class Recorder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: str | None = None
        """Why it has stopped."""
        try:
            if self.path.is_file() and self.path.stat().st_size > _HEADER_BYTES:
                raise BattleshotsError(f"{self.path} exists, so it was left alone. Name another.")
            self._file = self.path.open("wb")
        except OSError as error:
            raise BattleshotsError(f"Cannot record to {self.path}: {error.strerror}.") from None
        self._wave = wave.open(self._file, "wb")  # noqa: SIM115
        self._wave.setparams((1, 2, RATE_HZ, 0, "NONE", ""))

    @property
    def seconds(self) -> float:
        return self._wave.tell() / RATE_HZ

    def add(self, samples: Samples, start: int) -> None:
        """`start` is in samples. A gap before it is filled, so that a replay keeps the clock."""
        if start + len(samples) > _MOST_SAMPLES:
            self.problem = "a recording can last 24 hours"
        if self.problem:
            return
        try:
            gap = silence(max(start - self._wave.tell(), 0))
            self._wave.writeframes(to_pcm16(gap) + to_pcm16(samples))
        except OSError as error:
            self.problem = error.strerror or str(error)

    def close(self) -> None:
        for opened in (self._wave, self._file):
            with suppress(OSError):  # `problem` has told of it
                opened.close()
