"""Reads a saved evening. It is a pure fold of conclusions, so no tracker can rewrite an old one."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from assistant.errors import BattleshotsError
from assistant.evening import results
from assistant.evening.changes import Change, GameChange
from assistant.evening.contests import schedule
from assistant.evening.fold import MisfitError
from assistant.evening.history import History
from assistant.evening.state import EveningState
from assistant.journal import codec

LARGEST_FILE_BYTES = 20_000_000

_MOST_SALVAGES = 20
# Neither can stand inside a string, so they part two entries whose line break was lost.
_ENTRY_START = re.compile(rb'\{"(?:at|format)":')


@dataclass(frozen=True)
class Damage:
    lines: tuple[int, ...] = ()
    guessed: bool = False
    """Whether some names or rules were lost, and others stand in for them."""


@dataclass(frozen=True)
class SavedEvening:
    path: Path
    started: datetime
    history: History
    damage: Damage
    last_s: float
    """The evening's clock at its last step."""
    last_unix_s: float
    dialogue: object = None
    """As `dialogue.py` writes it. None after damage, since it may speak of what was lost."""

    @property
    def state(self) -> EveningState:
        return self.history.state

    @property
    def damaged_lines(self) -> int:
        return len(self.damage.lines)

    @property
    def was_played(self) -> bool:
        state = self.state
        return bool(state.reports or state.glasses or results.played(state))

    @property
    def is_unfinished(self) -> bool:
        """Play stopped short of a decided series or bracket, and nobody said goodnight."""
        if not self.was_played or self.state.said_goodnight:
            return False
        in_game = self.state.open_game and self.state.open_game.record.shots
        return bool(in_game or self.state.calls) or bool(schedule.playable_matches(self.state))


class _SavedLine(NamedTuple):
    number: int
    text: bytes
    entry: codec.Header | codec.SavedStep | None
    sound: bool
    """Whether it is just as it was written. One that is not is still used if it can be read."""


def read_bytes(path: Path, most: int = LARGEST_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            if (size := file.seek(0, os.SEEK_END)) > LARGEST_FILE_BYTES:
                limit = f"{LARGEST_FILE_BYTES:,} bytes"
                raise BattleshotsError(f"{path} is larger than an evening's limit of {limit}.")
            file.seek(0)
            return file.read(min(size, most))
    except OSError as error:
        raise BattleshotsError(f"Cannot read {path}: {error.strerror}.") from None


def read_evening(path: Path, data: bytes | None = None) -> SavedEvening:
    """`data` is the file's content, if the caller has it."""
    return _folded(path, read_bytes(path) if data is None else data)


@lru_cache(maxsize=1)  # an evening is found, and then read again under its lock
def _folded(path: Path, data: bytes) -> SavedEvening:
    lines = list(_lines(path, data))
    header = lines[0].entry if lines else None
    damaged = {line.number for line in lines if not line.sound}
    if len(lines) < 2 or not isinstance(header, codec.Header):  # it is saved with the first step
        damaged.add(1)
    started = _started(path, header)
    history, last = History(), codec.SavedStep(0.0, started.timestamp(), ())
    scraps, misfits, guessed = list[Change](), 0, False
    dialogue = None
    for at, (number, text, step, _) in enumerate(lines):
        if step is None:
            scraps += codec.scraps(text)
        if not isinstance(step, codec.SavedStep):
            continue
        dialogue = step.dialogue or dialogue
        try:
            history = history.after_step(step.changes, step.at) if step.changes else history
        except MisfitError:
            misfits += 1
            found = _salvaged(history, scraps, lines[at:]) if misfits <= _MOST_SALVAGES else None
            if not found or min(damaged, default=number) >= number:
                damaged.add(number)
            if not found:
                continue
            history, guessed = found[0], guessed or found[1]
        last = step
        if any(isinstance(change, GameChange) for change in step.changes):
            scraps = []  # play went on without them
    damage = Damage(tuple(sorted(damaged)), guessed)
    dialogue = None if damaged else dialogue
    return SavedEvening(path, started, history, damage, last.at, last.time, dialogue)


def _lines(path: Path, data: bytes) -> Iterator[_SavedLine]:
    checked, check = False, None
    for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).split(b"\n"), 1):
        line = line.strip()
        starts = [0, *(found.start() for found in _ENTRY_START.finditer(line, 1)), len(line)]
        pieces = [line[start:end] for start, end in pairwise(starts) if end > start]
        for piece in pieces:
            entry = codec.decoded(piece[: piece.rfind(b"}") + 1])
            if isinstance(entry, codec.Header):
                _refuse_if_newer(path, entry)
                checked, check = entry.format >= codec.FIRST_CHECKED_FORMAT, 0
            check = codec.verified(piece, check) if checked else None
            whole = entry is not None and len(pieces) == 1 and piece.endswith(b"}")
            yield _SavedLine(number, piece, entry, whole and (check is not None or not checked))


def _salvaged(
    history: History, scraps: list[Change], rest: list[_SavedLine]
) -> tuple[History, bool] | None:
    from assistant.journal.salvage import salvaged  # it brings the rule files with it

    return salvaged(history, scraps, [e for _, _, e, _ in rest if isinstance(e, codec.SavedStep)])


def _refuse_if_newer(path: Path, header: codec.Header) -> None:
    if header.format > codec.FORMAT:
        raise BattleshotsError(
            f"{path} was saved by a newer Battleshots, in format {header.format}. "
            "Update Battleshots to open it. The file has not been touched."
        )


def _started(path: Path, first: codec.Header | codec.SavedStep | None) -> datetime:
    with suppress(ValueError, OverflowError, OSError):  # Windows: before 1970
        if isinstance(first, codec.Header):
            return datetime.fromisoformat(first.started or "").astimezone()
    with suppress(OSError):
        return datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return datetime.now().astimezone()
