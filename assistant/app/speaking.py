"""Opens the voice that the options ask for, and fetches the natural one the first time."""

import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue

from assistant.downloads.folders import fetch_source, find
from assistant.downloads.sources import read_source
from assistant.errors import BattleshotsError
from assistant.voice.renderer import Style
from assistant.voice.voice import Voice

NATURAL, SYSTEM = "natural", "system"
SOURCE = "piper-ljspeech"
_PERCENT_STEP = 20


def system_style(name: str) -> Style:
    return Style("" if name.casefold() in (NATURAL, SYSTEM) else name)


def wants_natural(name: str) -> bool:
    return name.casefold() in ("", NATURAL)


def natural_model() -> Path | None:
    """None until it has been fetched. This never goes online."""
    source = read_source(SOURCE)
    try:
        folder = find(source)
    except OSError:
        return None
    return folder / source.files[0].name if folder else None


class Speaking:
    """A voice, which is the system's for as long as the natural one is missing."""

    def __init__(self, name: str) -> None:
        model = natural_model() if wants_natural(name) else None
        self.voice = Voice(system_style(name))
        self._missing = wants_natural(name) and not model
        self._news: SimpleQueue[str | Path] = SimpleQueue()
        self._told_percent = 0
        if model:
            self.voice.use_natural(model)

    def fetch_now(self) -> None:
        """For where nobody is waiting to play, and the voice should be the same throughout."""
        if self._missing:
            self._missing = False
            self._fetch(on_the_side=False)
            for text in self.news():
                print(text, file=sys.stderr)

    def fetch_on_the_side(self) -> None:
        """Call `news` now and then."""
        if self._missing:
            self._missing = False
            threading.Thread(target=self._fetch, args=[True], name="download", daemon=True).start()

    def news(self) -> Iterator[str]:
        """How the download is going. The voice changes here, on its owner's thread."""
        for _ in range(self._news.qsize()):
            if isinstance(item := self._news.get(), Path):
                self.voice.use_natural(item)
                self.voice.wake()
            yield "The natural voice is ready." if isinstance(item, Path) else item

    def close(self) -> None:
        self.voice.close()

    def _fetch(self, on_the_side: bool) -> None:
        source = read_source(SOURCE)
        try:
            folder = fetch_source(source, self._progress if on_the_side else None)
            self._news.put(folder / source.files[0].name)
        except BattleshotsError as error:
            cause = str(error).partition(". ")[0].rstrip(".")
            self._news.put(f"{cause}. The system's voice stands in, and the next run tries again.")

    def _progress(self, share: float, _wait_s: float) -> None:
        if _PERCENT_STEP + self._told_percent <= (percent := int(100 * share)) < 100:
            self._told_percent = percent
            self._news.put(f"Downloading the natural voice, this once: {percent}%. Play on.")
