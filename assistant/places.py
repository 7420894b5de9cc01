"""Where files live: data that we ship, what a table saves, and caches."""

import os
from pathlib import Path
from typing import Literal

import platformdirs

_PACKAGE = Path(__file__).resolve().parent


def shipped(folder: Literal["config", "grammars", "models"]) -> Path:
    """A data folder: inside the package in a wheel, beside it in a checkout."""
    packaged = _PACKAGE / "data" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder


def home() -> Path:
    """Evenings, settings and learnt voices. The folder may not exist yet."""
    return _chosen("BATTLESHOTS_HOME") or platformdirs.user_data_path("battleshots", False)


def cache() -> Path:
    """Downloads and rendered speech, all of which can be made again."""
    return _chosen("BATTLESHOTS_CACHE") or platformdirs.user_cache_path("battleshots", False)


def typed_path(text: str) -> Path:
    """With ~ as the home folder. `Path.expanduser` raises on a name such as "~recap.html"."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _chosen(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return typed_path(value) if value else None
