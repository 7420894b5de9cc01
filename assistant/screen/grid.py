"""One side's tracking grid as lines of text. Every mark has its own shape as well as a colour."""

import re
from dataclasses import dataclass

from rich.text import Text

from assistant.evening.snapshot import RevealedFleet
from assistant.game.board import LETTERS
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.wrecks import wrecks
from assistant.screen import sprites

_LABEL_COLUMNS = 3
_WATER = ("on color(17)", "on color(18)")


@dataclass(frozen=True)
class Cell:
    """The size of one square, in characters."""

    columns: int
    rows: int


CELLS = (Cell(12, 5), Cell(10, 4), Cell(8, 3), Cell(6, 2), Cell(3, 1), Cell(2, 1))
"""Largest first."""


@dataclass(frozen=True)
class _Mark:
    glyph: str
    plain: str
    """The glyph for a console that has only ASCII."""
    style: str
    shape: sprites.Shape | None = None
    solid: bool = False
    """Drawn in reverse, which shows without colour too."""


_MARKS = {
    "water": _Mark("·", ".", "color(69)"),
    "miss": _Mark("o", "o", "bold bright_white", sprites.ring),
    "near": _Mark("O", "O", "bold color(226)", sprites.ring),
    "differs": _Mark("!", "!", "bold color(226) on color(16)", solid=True),
    "hit": _Mark("X", "X", "bold color(208) on color(16)", sprites.cross, solid=True),
    "sunk": _Mark("#", "#", "bold color(203) on color(16)", sprites.cross, solid=True),
    "wreck": _Mark("░", "#", "bold color(252) on color(88)"),
    "afloat": _Mark("▒", "=", "bold color(252) on color(240)"),
    "mine": _Mark("*", "*", "bold color(213)", sprites.spikes),
    "unanswered": _Mark("?", "?", "bold color(250)"),
    "call": _Mark("?", "?", "bold color(226) on color(16)", sprites.frame, solid=True),
}


def grid_size(rules: Rules, cell: Cell) -> tuple[int, int]:
    """Columns and rows, with the labels."""
    across, down = _axes(rules)
    return _LABEL_COLUMNS + len(across) * cell.columns, 1 + len(down) * cell.rows


def grid(
    record: Record,
    side: int,
    calls: tuple[str, ...],
    cell: Cell,
    plain: bool,
    reveal: tuple[RevealedFleet, ...] = (),
) -> list[Text]:
    """Where `side` has fired. `plain` keeps to ASCII."""
    marks: dict[str | None, str]
    marks = {shot.square: shot.result or "unanswered" for shot in record.shots_by(side)}
    ships = {square: wreck.ship for wreck in wrecks(record, side) for square in wreck.squares}
    marks |= dict.fromkeys(ships, "wreck")
    for revealed in (fleet for fleet in reveal if fleet.fired_at_by == side):
        unhit = {s: ship for ship, squares in revealed.ships for s in squares if s not in marks}
        marks = dict.fromkeys(revealed.mines, "mine") | dict.fromkeys(unhit, "afloat") | marks
        marks |= {square: "near" for square in revealed.near_misses if marks[square] == "miss"}
        marks |= dict.fromkeys(revealed.differences, "differs")
        ships = {s: ship for s, ship in (ships | unhit).items() if s not in revealed.differences}
    marks |= {square: "call" for square in calls if square not in marks}
    across, down = _axes(record.rules)
    heading = "".join(f"{label:^{cell.columns}}" for label in across)
    lines = [Text(" " * _LABEL_COLUMNS + heading, "bold")]
    for y, row in enumerate(down):
        labels = [row if part == (cell.rows - 1) // 2 else "" for part in range(cell.rows)]
        band = [Text.assemble((f"{label:>{_LABEL_COLUMNS - 1}} ", "bold")) for label in labels]
        for x, column in enumerate(across):
            square = row + column if record.rules.letters_down_the_side else column + row
            mark = _MARKS[marks.get(square, "water")]
            style = f"{_WATER[(x + y) % 2]} {mark.style}{' reverse' * mark.solid}"
            glyph = mark.plain if plain else mark.glyph
            if square in ships:
                picture = _hull(glyph, ships[square], cell)
            else:
                picture = _picture(mark.shape, glyph, cell, plain)
            for line, part in zip(band, picture, strict=True):
                line.append(part, style)
        lines += band
    return lines


def _axes(rules: Rules) -> tuple[list[str], list[str]]:
    letters = list(LETTERS[: rules.board.columns])
    numbers = [str(row + 1) for row in range(rules.board.rows)]
    return (numbers, letters) if rules.letters_down_the_side else (letters, numbers)


def _picture(shape: sprites.Shape | None, glyph: str, cell: Cell, plain: bool) -> list[str]:
    if not shape or cell.rows == 1:
        return _centred(glyph, " ", cell)
    picture = sprites.sprite(shape, cell.columns, cell.rows)
    return [re.sub(r"\S", glyph, line) if plain else line for line in picture]


def _hull(plating: str, ship: str, cell: Cell) -> list[str]:
    """The ship's initial tells apart wrecks that touch."""
    initial = ship[:1].upper()
    return _centred(initial if re.fullmatch("[A-Z]", initial) else plating, plating, cell)


def _centred(glyph: str, fill: str, cell: Cell) -> list[str]:
    middle = (cell.rows - 1) // 2
    return [f"{glyph * (row == middle):{fill}^{cell.columns}}" for row in range(cell.rows)]
