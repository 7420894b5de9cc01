"""`--save-speech`: each spoken line as a sound file, the voice alone."""

import sys
import wave
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from assistant.audio.format import RATE_HZ, to_pcm16
from assistant.errors import BattleshotsError
from assistant.evening.state import Delivery
from assistant.language.lines import Line
from assistant.voice.voice import Voice


class SavedSpeech:
    """Files are numbered in order, and those of an earlier run are left alone."""

    def __init__(self, folder: Path, voice: Voice, delivery: Callable[[], Delivery]) -> None:
        folder = folder.absolute()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        except OSError as error:
            cause = (
                "it is a file" if isinstance(error, FileExistsError) else error.strerror or error
            )
            raise BattleshotsError(f"--save-speech cannot write to {folder}: {cause}.") from None
        self._paths = (folder / f"{number:04}.wav" for number in count(1))
        self._voice, self._delivery = voice, delivery
        self._complained = False

    def save(self, line: Line) -> Path | None:
        self._voice.delivery = self._delivery()
        if not len(sound := self._voice.wait_for(replace(line, effect=None))):
            causes = (self._voice.natural_problem, self._voice.problem)
            self._complain(" ".join(filter(None, causes)))
            return None
        try:
            path = next(path for path in self._paths if not path.exists())
            with path.open("xb") as stream, wave.open(stream, "wb") as file:
                file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
                file.writeframes(to_pcm16(sound))
        except OSError as error:
            self._complain(f"{error.strerror or error}.")
            return None
        return path

    def _complain(self, cause: str | None) -> None:
        if cause and not self._complained:
            self._complained = True
            print(f"Speech is not being saved. {cause}", file=sys.stderr)
