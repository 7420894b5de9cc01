"""Keeps a note of our own bugs, which cost the table one step and never the evening."""

import os
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from assistant import __version__

STRICT = "BATTLESHOTS_STRICT"
"""Tests and benchmarks set this variable, so that a fault is raised instead."""


class FaultLog:
    def __init__(self, path: Path | None) -> None:
        """With no `path`, nothing is written."""
        self._path = path
        self._seen: set[tuple[object, ...]] = set()

    def add(self, error: Exception) -> bool:
        """Whether it is new to this run. Only then is it written, so that the log stays small."""
        if os.environ.get(STRICT, "0") not in ("", "0"):
            raise error
        frames = traceback.extract_tb(error.__traceback__)
        place = (type(error), *((frame.filename, frame.lineno) for frame in frames[-1:]))
        if place in self._seen:
            return False
        self._seen.add(place)
        if self._path:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with self._path.open("a", encoding="utf-8", errors="replace") as log:
                    print(f"{datetime.now():%Y-%m-%d %H:%M:%S} Battleshots {__version__}", file=log)
                    traceback.print_exception(error, file=log)
        return True

    def describe(self, error: Exception) -> str:
        details = f" The details are in {self._path}" if self._path else ""
        return f"A fault in Battleshots itself ({error!r:.200}).{details}"
