"""Opens the voice that `--voice` asks for, and downloads the natural one the first time."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from assistant.downloads.folders import fetch_source, find
from assistant.downloads.sources import ShowProgress, read_source
from assistant.errors import BattleshotsError
from assistant.voice.natural.piper import Piper
from assistant.voice.render_queue import RenderQueue
from assistant.voice.system_voice import SystemVoice
from assistant.voice.voice import Voice

NATURAL, SYSTEM = "natural", "system"
SOURCE = "piper-ljspeech"
_PERCENT_STEP = 20


def system_voice(name: str) -> SystemVoice:
    return SystemVoice("" if name.casefold() in (NATURAL, SYSTEM) else name)


def wants_natural(name: str) -> bool:
    return name.casefold() in ("", NATURAL)


def natural_voice_folder() -> Path | None:
    """None until it has been downloaded."""
    return find(read_source(SOURCE))


def open_voice(name: str) -> Voice:
    """It is the system's for as long as the natural one is missing. This never goes online."""
    voice = Voice(system_voice(name))
    if wants_natural(name) and (folder := natural_voice_folder()):
        voice.natural = RenderQueue(Piper(folder))
    return voice


def download_voice(voice: Voice, name: str, tell: Callable[[str], None] | None = None) -> None:
    """Only if it is wanted and missing. During play, `tell` takes the place of a progress bar."""
    if voice.natural or not wants_natural(name):
        return
    try:
        folder = fetch_source(read_source(SOURCE), _progress_in_words(tell) if tell else None)
    except BattleshotsError as error:
        cause = str(error).partition(". ")[0].rstrip(".")
        news = f"{cause}. The system's voice stands in, and the next run tries again."
    else:
        voice.natural = RenderQueue(Piper(folder))
        voice.load_in_background()
        news = "The natural voice is ready."
    (tell or partial(print, file=sys.stderr))(news)


def _progress_in_words(tell: Callable[[str], None]) -> ShowProgress:
    told_percent = 0

    def progress(share: float, _wait_s: float) -> None:
        nonlocal told_percent
        if told_percent + _PERCENT_STEP <= (percent := int(100 * share)) < 100:
            told_percent = percent
            tell(f"Downloading the natural voice, this once: {percent}%. Play on.")

    return progress
