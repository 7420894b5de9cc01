"""Turn texts into sound with the system's own voice, through pyttsx3."""

import re
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import get_args

from assistant.audio.files import read_all
from assistant.audio.format import Samples, silence
from assistant.errors import BattleshotsError
from assistant.system import how_to_install
from assistant.voice.loudness import normalised
from assistant.voice.synthesiser import Priority, RenderProcess, VoiceError

_SCRIPT = Path(__file__).with_name("system_child.py")
_TIMEOUT_S = 10
_FOLDER = "battleshots-speech-"
_ABANDONED_S = 600


class SystemVoice:
    def __init__(self, name: str = "") -> None:
        """`name` is part of a voice's name. Without it, the system's own if that is English."""
        self.cache_key = f"system {name}"
        # Some engines need a process's main thread, so each priority has a process.
        self._processes = {
            priority: RenderProcess(_SCRIPT, priority, name, timeout_s=_TIMEOUT_S)
            for priority in get_args(Priority)
        }
        self._speaks_only_once = False
        """Some engines do, in each process."""
        _delete_abandoned_folders()

    def load(self) -> None:
        self._processes["now"].start()

    def render(self, text: str, priority: Priority) -> Samples:
        if self._processes[priority].running and not self._speaks_only_once:
            with suppress(VoiceError):
                return self._render(text, priority)
            self._speaks_only_once = True
        self._processes[priority].stop()
        return self._render(text, priority)

    def close(self) -> None:
        for process in self._processes.values():
            process.close()

    def _render(self, text: str, priority: Priority) -> Samples:
        try:
            with tempfile.TemporaryDirectory(prefix=_FOLDER, ignore_cleanup_errors=True) as folder:
                self._processes[priority].run(priority, text=text, folder=folder)
                sound = normalised(read_all(Path(folder, "speech.wav")))
        except OSError as error:
            if sys.platform == "linux" and "espeak" in str(error).lower():
                advice = how_to_install("espeak-ng")
                raise VoiceError(f"The speech engine espeak-ng is missing. {advice}") from None
            raise VoiceError(f"The speech engine failed: {str(error).rstrip('.')}.") from None
        except BattleshotsError:  # it left no recording
            sound = silence(0)
        # An English voice may rightly have nothing to say for a name in another script.
        if not len(sound) and re.search("[A-Za-z0-9]", text):
            raise VoiceError("The speech engine made no sound.")
        return sound


def _delete_abandoned_folders() -> None:
    """A run that was killed together with its child has left its folder behind."""
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{_FOLDER}*"):
            if time.time() - folder.stat().st_mtime > _ABANDONED_S:
                shutil.rmtree(folder, ignore_errors=True)
