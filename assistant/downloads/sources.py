"""The pinned downloads of models/sources.toml."""

import hashlib
import os
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant import places

ShowProgress = Callable[[float, float], None]
"""Is told what share of a file has arrived, and for how many seconds the download must wait."""


@dataclass(frozen=True, slots=True)
class PinnedFile:
    name: str
    urls: tuple[str, ...]
    """Each is tried if the one before is not found."""
    size_bytes: int
    sha256: str

    def matches(self, path: Path) -> bool:
        with suppress(OSError), path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256
        return False


@dataclass(frozen=True, slots=True)
class ModelSource:
    name: str
    title: str
    files: tuple[PinnedFile, ...]
    unpacks_to: str | None = None
    """If the one file is a zip: the folder in it that holds the model."""

    @property
    def size_mb(self) -> int:
        return round(sum(pinned.size_bytes for pinned in self.files) / 1e6)


def read_source(name: str) -> ModelSource:
    table = _tables()[name]
    host = os.environ.get(table.get("host_variable", "")) or table["host"]
    folders = [host.rstrip("/") + folder for folder in table["folders"]]
    files = tuple(
        PinnedFile(file_name, tuple(folder + file_name for folder in folders), **pinned)
        for file_name, pinned in table["files"].items()
    )
    return ModelSource(name, table["title"], files, table.get("unpacks_to"))


def source_of(engine: str) -> ModelSource:
    """An engine's model is the first whose name begins with the engine's."""
    return read_source(next(name for name in _tables() if name.startswith(engine)))


def _tables() -> dict[str, Any]:
    return tomllib.loads((places.shipped("models") / "sources.toml").read_text("utf-8"))
