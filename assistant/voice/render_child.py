"""A script that renders texts with pyttsx3. It reads one job, as JSON, from standard input.

For each text it writes the file `<folder>/<index>.wav` and then prints "done". At the first
failure it prints the reason and ends. It imports nothing of ours, to start quickly.
"""

import json
import os
import re
import signal
import sys
import time
from pathlib import Path
from typing import Any

_HEADER_BYTES = 64
_FILE_WAIT_S = 3.0
_ENGLISH = re.compile(r"(?<![a-z])en(?![a-z])|english", re.IGNORECASE)


def choose_voice(engine: Any, wanted: str) -> None:
    """The system's own voice, unless that would read our lines as another language."""
    current = engine.getProperty("voice")
    if not wanted and _ENGLISH.search(str(current)):
        return
    pattern = re.compile(re.escape(wanted), re.IGNORECASE) if wanted else _ENGLISH
    voices = engine.getProperty("voices")
    fitting = [v.id for v in voices if pattern.search(f"{v.id} {v.name} {v.languages}")]
    if fitting and current not in fitting:
        engine.setProperty("voice", fitting[0])


def render(text: str, path: Path, voice: str, words_per_minute: int) -> None:
    import pyttsx3

    engine = pyttsx3.Engine()  # one that has spoken once may never speak again
    choose_voice(engine, voice)
    engine.setProperty("rate", words_per_minute)
    engine.save_to_file(text, str(path))
    engine.runAndWait()
    # That can return before the file is written, so wait until it has stopped growing.
    deadline, size = time.monotonic() + _FILE_WAIT_S, 0
    while size <= _HEADER_BYTES or size != path.stat().st_size:
        if time.monotonic() > deadline:
            raise TimeoutError("it made no sound")
        size = path.stat().st_size if path.exists() else 0
        time.sleep(0.01)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    os.dup2(2, 1)  # drivers print
    try:
        job = json.loads(sys.stdin.buffer.readline())
        if job["background"] and hasattr(os, "nice"):
            os.nice(15)
        for index, text in enumerate(job["texts"]):
            render(text, Path(job["folder"], f"{index}.wav"), job["voice"], job["words_per_minute"])
            print("done", file=parent)
    except Exception as error:  # each system's driver has errors of its own
        print(" ".join(str(error).split()) or type(error).__name__, file=parent)
    finally:
        os._exit(0)  # espeak can abort while shutting down


if __name__ == "__main__":
    main()
