"""The saved evenings as commands number, name and describe them."""

import sys
from collections.abc import Iterator
from pathlib import Path

from assistant.app.damage import report_damage
from assistant.errors import BattleshotsError
from assistant.journal.folder import evenings_folder, list_evenings
from assistant.journal.summaries import Summary, SummaryIndex, opened_index
from assistant.screen.text import printable


def find_evening(name: str | None) -> Path:
    """By its number in `history` or by its file. With no name, the last that had a shot in it."""
    numbered = list(enumerate(list_evenings(), 1))
    if name is None:
        with opened_index(evenings_folder()) as index:
            for _, path, summary in readable(index, numbered[::-1]):
                if summary.has_result:
                    return path
                report_damage(path, summary.damage)
        raise BattleshotsError("No game has been saved yet. Play one with: battleshots")
    for number, path in numbered:
        if name in (str(number), path.name, path.stem, str(path)):
            return path
    raise BattleshotsError(
        f"There is no evening {name[:80]!r}. List them with: battleshots history"
    )


def describe(summary: Summary) -> str:
    wins = ", ".join(f"{name} won {count}" for name, count in summary.wins.items())
    won = "bracket won" if summary.by_bracket else "won"
    standing = f"{won} by {summary.champion}" if summary.champion else wins or "unfinished"
    started, sides = summary.started.astimezone(), ", ".join(summary.sides)
    return printable(
        f"{started:%Y-%m-%d %H:%M} {summary.title}: {sides}. "
        f"{summary.games} game{'s' * (summary.games != 1)}, {standing}."
    )


def readable(
    index: SummaryIndex, numbered: list[tuple[int, Path]]
) -> Iterator[tuple[int, Path, Summary]]:
    """One file that cannot be read is reported, and hides none of the others."""
    for number, path in numbered:
        try:
            yield number, path, index.summary(path)
        except BattleshotsError as error:
            print(f"Evening {number}: {error}", file=sys.stderr)
