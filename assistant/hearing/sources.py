"""The pinned downloads of models/sources.toml."""

import os
import tomllib
from dataclasses import dataclass

from assistant import places


@dataclass(frozen=True, slots=True)
class PinnedFile:
    name: str
    url: str
    size_bytes: int
    sha256: str


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    title: str
    files: tuple[PinnedFile, ...]
    unpacks_to: str | None = None
    """If the one file is a zip: the folder in it that holds the model."""


def read_source(name: str) -> Source:
    table = tomllib.loads((places.shipped("models") / "sources.toml").read_text("utf-8"))[name]
    host = os.environ.get(table.get("host_variable", "")) or table["host"]
    files = tuple(
        PinnedFile(file_name, host.rstrip("/") + table["folder"] + file_name, **pin)
        for file_name, pin in table["files"].items()
    )
    return Source(name, table["title"], files, table.get("unpacks_to"))
