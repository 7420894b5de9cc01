"""A script that renders texts with pyttsx3, for a `RenderProcess`: `PRIORITY VOICE`.

It writes each job's text to speech.wav in the job's folder, and stops at the first failure.
It imports nothing of ours, to start quickly.
"""

import json
import os
import re
import shutil
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

_WORDS_PER_MINUTE = 190
_HEADER_BYTES = 4096  # as macOS pads it
_FILE_WAIT_S = 3.0
_ENGLISH = re.compile(r"(?<![a-z])en(?![a-z])|english", re.IGNORECASE)
# A Mac's list of English voices begins with novelties, such as Albert and Bad News.
_PLAIN_MAC_VOICE = re.compile(r"apple.*\b(Samantha|Daniel|Alex|Karen|Moira|Tessa|Rishi)\b")


def choose_voice(engine: Any, wanted: str) -> None:
    """The one asked for, or the system's own unless that would read our lines in another language.

    macOS 15 does not name its own, and so gets a plain English one if it has any.
    """
    current = engine.getProperty("voice") or ""
    if _ENGLISH.search(current) and not wanted:
        return
    voices = _voices(engine)
    fitting = [name for name, about in voices.items() if wanted and wanted.lower() in about.lower()]
    if not fitting and not _ENGLISH.search(voices.get(current, current)):
        english = [name for name, about in voices.items() if _ENGLISH.search(about)]
        fitting = list(filter(_PLAIN_MAC_VOICE.search, english)) or (english if current else [])
    if fitting and current not in fitting:
        engine.setProperty("voice", fitting[0])


def _voices(engine: Any) -> dict[str, str]:
    """All that is known of each voice, by its id."""
    try:
        return {v.id: f"{v.id} {v.name} {v.languages}" for v in engine.getProperty("voices")}
    except Exception:  # on Windows, one voice with two languages breaks pyttsx3's list
        with suppress(Exception):
            from comtypes.client import CreateObject

            tokens = CreateObject("SAPI.SpVoice").GetVoices()
            return {token.Id: f"{token.Id} {token.GetDescription()}" for token in tokens}
        return {}


def render(text: str, path: Path, voice: str) -> None:
    import pyttsx3

    engine = pyttsx3.Engine()  # one that has spoken once may never speak again
    choose_voice(engine, voice)
    engine.setProperty("rate", _WORDS_PER_MINUTE)
    engine.save_to_file(text, str(path))
    engine.runAndWait()
    # That can return before the file is written, so wait until it has stopped growing.
    deadline, size = time.monotonic() + _FILE_WAIT_S, 0
    while time.monotonic() < deadline and (size <= _HEADER_BYTES or size != path.stat().st_size):
        size = path.stat().st_size if path.exists() else 0
        time.sleep(0.01)


def main(priority: str, voice: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    os.dup2(2, 1)  # drivers print
    folder = ""
    try:
        if priority == "later" and hasattr(os, "nice"):
            os.nice(15)
        for job in map(json.loads, sys.stdin.buffer):
            render(job["text"], Path(folder := job["folder"], "speech.wav"), voice)
            print(priority, 0, file=parent)
    except Exception as error:  # each system's driver has errors of its own
        print(" ".join(str(error).split()) or type(error).__name__, file=parent)
    finally:
        shutil.rmtree(folder, ignore_errors=True)  # our parent may have been killed
        os._exit(0)  # espeak can abort while shutting down


if __name__ == "__main__":
    main(*sys.argv[1:])
