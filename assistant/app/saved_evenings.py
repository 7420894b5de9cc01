"""The saved evenings as commands find, describe and report on them."""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from assistant.errors import BattleshotsError
from assistant.evening.rivals import Beaten, Rivalries
from assistant.journal.folder import evenings_folder, list_evenings
from assistant.journal.reading import Damage, SavedEvening, read_evening
from assistant.journal.summaries import Summary, SummaryIndex, opened_index
from assistant.screen.text import printable

_LINES_NAMED = 5
_PATIENCE_S = 1.5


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


def begun_evening(name: str | None) -> SavedEvening:
    """The one that `find_evening` names, unless it never got as far as a first game."""
    evening = read_evening(find_evening(name))
    report_damage(evening.path, evening.damage)
    if not evening.state.begun:
        raise BattleshotsError(f"Nothing was played in {evening.path.name}.")
    return evening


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


def past_rivalries(but_for: Path) -> Rivalries:
    """A long history is indexed a little at each start. Until it all is, no score is given."""
    deadline, wins = time.monotonic() + _PATIENCE_S, list[Beaten]()
    if not (paths := [path for path in list_evenings() if path != but_for]):
        return Rivalries()
    with opened_index(evenings_folder()) as index:
        for path in paths:
            if time.monotonic() > deadline:
                return Rivalries()
            with suppress(BattleshotsError):  # `history` says what is wrong with it
                wins += index.summary(path).beaten
    return Rivalries(wins)


def report_damage(path: Path, damage: Damage) -> None:
    if not damage.lines:
        return
    where = "line " if len(damage.lines) == 1 else "lines "
    where += ", ".join(map(str, damage.lines[:_LINES_NAMED]))
    if more := len(damage.lines[_LINES_NAMED:]):
        where += f" and {more} more"
    guess = " Some names and rules had to be guessed." if damage.guessed else ""
    kept = f"All that could be read is kept.{guess}"
    print(printable(f"{path} is damaged at {where}. {kept}"), file=sys.stderr)
