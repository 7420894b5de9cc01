"""Reads saved evenings. It is a pure fold of conclusions, so no tracker can rewrite an old one."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

from assistant import places
from assistant.errors import BattleshotsError
from assistant.evening.fold import fold
from assistant.evening.state import EveningState
from assistant.journal import codec

SUFFIX = ".jsonl"

_LONGEST_LINE_BYTES = 1_000_000


@dataclass(frozen=True)
class SavedEvening:
    path: Path
    started: datetime
    state: EveningState
    damaged_lines: int = 0
    """Each is left out whole. The lines around it still count."""
    last_s: float = 0.0
    """The evening's clock at its last step."""
    last_unix_s: float = 0.0

    @property
    def was_played(self) -> bool:
        games = self.state.games
        return bool(self.state.reports) or any(game.record.shots or game.ending for game in games)

    @property
    def was_cut_short(self) -> bool:
        return self.state.open_game is not None and bool(self.state.open_game.record.shots)


def evenings_folder() -> Path:
    return places.home() / "evenings"


def list_evenings(folder: Path | None = None) -> list[Path]:
    """Oldest first."""
    try:
        return sorted((folder or evenings_folder()).glob(f"*{SUFFIX}"))
    except OSError:
        return []


def latest_evening(folder: Path | None = None, *, solo: bool = False) -> SavedEvening | None:
    """The last one at a table, or against the admiral, that got as far as a first game."""
    return next(_newest_first(folder, solo), None)


def evening_to_resume(*, solo: bool = False) -> SavedEvening | None:
    """The latest, unless nothing was played in it and it hides a game that was cut short."""
    earlier = _newest_first(None, solo)
    latest = next(earlier, None)
    if latest is None or latest.was_played:
        return latest
    played = next((evening for evening in earlier if evening.was_played), None)
    return played if played and played.was_cut_short else latest


def _newest_first(folder: Path | None, solo: bool) -> Iterator[SavedEvening]:
    saved = map(read_evening, reversed(list_evenings(folder)))
    return (each for each in saved if each.state.begun and bool(each.state.opponent) == solo)


def read_evening(path: Path) -> SavedEvening:
    try:
        with path.open("rb") as file:
            return _read(path, file)
    except OSError as error:
        raise BattleshotsError(f"Cannot read {path}: {error.strerror}.") from None


def _read(path: Path, file: BinaryIO) -> SavedEvening:
    started = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    state, damaged, last_s, last_unix_s = EveningState(), 0, 0.0, started.timestamp()
    for line in _lines(file):
        try:
            entry = json.loads(line)
            if "format" in entry:
                started = _header(path, entry) or started
                continue
            at_s, unix_s = codec.number(entry["at"]), codec.number(entry["time"])
            state = fold(state, map(codec.decoded, entry["changes"]), at_s)
            last_s, last_unix_s = at_s, unix_s
        except (ValueError, KeyError, TypeError, RecursionError):
            damaged += 1
    return SavedEvening(path, started, state, damaged, last_s, last_unix_s)


def _header(path: Path, entry: dict[str, Any]) -> datetime | None:
    if codec.number(entry["format"]) > codec.FORMAT:
        raise BattleshotsError(
            f"{path} was saved by a newer Battleshots, in format {entry['format']}. "
            "Update Battleshots to open it. The file has not been touched."
        )
    with suppress(ValueError, KeyError, TypeError, OverflowError, OSError):  # Windows: before 1970
        return datetime.fromisoformat(entry["started"]).astimezone()
    return None


def _lines(file: BinaryIO) -> Iterator[bytes]:
    return filter(bytes.strip, iter(lambda: file.readline(_LONGEST_LINE_BYTES), b""))
