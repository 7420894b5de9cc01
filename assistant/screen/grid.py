"""One side's tracking grid as lines of text. Every mark has its own shape as well as a colour."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from rich.text import Text

from assistant.evening.snapshot import Snapshot
from assistant.game.wrecks import wrecks
from assistant.screen import sprites
from assistant.screen.text import fitted

_WATER = ("on color(17)", "on color(18)")
_WORDS_IN_USE = "bold color(226)"


class Cell(NamedTuple):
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


@dataclass(frozen=True)
class Grid:
    snapshot: Snapshot
    cell: Cell
    with_words: bool = False
    """Whether the letters are also shown as "Alpha", "Bravo" and so on."""
    plain: bool = False
    """Whether it keeps to ASCII."""

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows, with the labels."""
        headings = self._headings()
        return len(headings[0]), len(headings) + len(self._axes[1]) * self.cell.rows

    def lines(self, side: int) -> list[Text]:
        """Where `side` has fired."""
        marks, ships = _marks(self.snapshot, side)
        word_style = _WORDS_IN_USE if self.snapshot.sides[side].in_words else "dim"
        labels, *words = self._headings()
        lines = [Text(labels, "bold"), *(Text(row, word_style) for row in words)]
        across, down = self._axes
        for y, (row, label) in enumerate(zip(down, self._row_labels, strict=True)):
            margin = _centred(label, " ", Cell(len(label), self.cell.rows))
            band = [Text.assemble((part, "bold")) for part in margin]
            for x, column in enumerate(across):
                square = row + column if self._is_turned else column + row
                mark = _MARKS[marks.get(square, "water")]
                style = f"{_WATER[(x + y) % 2]} {mark.style}{' reverse' * mark.solid}"
                for line, part in zip(band, self._picture(mark, ships.get(square)), strict=True):
                    line.append(part, style)
            lines += band
        return [fitted(line, len(labels)) for line in lines]

    @property
    def _is_turned(self) -> bool:
        return self.snapshot.record.rules.letters_down_the_side

    @property
    def _axes(self) -> tuple[list[str], list[str]]:
        """The labels across, and those down."""
        board = self.snapshot.record.rules.board
        letters, numbers = [*board.letters], [str(n + 1) for n in range(board.rows)]
        return (numbers, letters) if self._is_turned else (letters, numbers)

    @property
    def _row_labels(self) -> list[str]:
        """Down the side a word takes its letter's place."""
        labels = (
            self.snapshot.letter_words if self.with_words and self._is_turned else self._axes[1]
        )
        width = max(2, *map(len, labels))
        return [f"{label:>{width}} " for label in labels]

    def _headings(self) -> list[str]:
        """The labels, and the words under them, which over narrow squares take turns in rows."""
        margin, width = len(self._row_labels[0]), self.cell.columns
        labels = " " * margin + "".join(f"{label:^{width}}" for label in self._axes[0])
        words = self.snapshot.letter_words if self.with_words and not self._is_turned else ()
        rows = [""] * max((math.ceil((len(word) + 1) / width) for word in words), default=0)
        for x, word in enumerate(words):
            start = margin + x * width + math.trunc((width - len(word)) / 2)
            rows[x % len(rows)] = rows[x % len(rows)].ljust(start) + word
        longest = max(map(len, (labels, *rows)))
        return [row.ljust(longest) for row in (labels, *rows)]

    def _picture(self, mark: _Mark, ship: str | None) -> list[str]:
        glyph = mark.plain if self.plain else mark.glyph
        if ship:  # its initial tells apart wrecks that touch
            initial = ship[:1].upper()
            return _centred(initial if re.fullmatch("[A-Z]", initial) else glyph, glyph, self.cell)
        if not mark.shape or self.cell.rows == 1:
            return _centred(glyph, " ", self.cell)
        picture = sprites.sprite(mark.shape, *self.cell)
        return [re.sub(r"\S", glyph, line) if self.plain else line for line in picture]


def _marks(snapshot: Snapshot, side: int) -> tuple[dict[str | None, str], dict[str, str]]:
    """For each square, its key in `_MARKS`, and the ship that is known to lie on it."""
    marks: dict[str | None, str]
    marks = {shot.square: shot.result or "unanswered" for shot in snapshot.record.shots_by(side)}
    sunk = wrecks(snapshot.record, side)
    ships = {square: wreck.ship for wreck in sunk for square in wreck.squares}
    marks |= dict.fromkeys(ships, "wreck")
    for revealed in (fleet for fleet in snapshot.reveal if fleet.fired_at_by == side):
        unhit = {s: ship for ship, squares in revealed.ships for s in squares if s not in marks}
        marks = dict.fromkeys(revealed.mines, "mine") | dict.fromkeys(unhit, "afloat") | marks
        marks |= {square: "near" for square in revealed.near_misses if marks[square] == "miss"}
        marks |= dict.fromkeys(revealed.differences, "differs")
        ships = {s: ship for s, ship in (ships | unhit).items() if s not in revealed.differences}
    calls = snapshot.calls if snapshot.firing_side == side else ()
    return dict.fromkeys(calls, "call") | marks, ships


def _centred(glyph: str, fill: str, cell: Cell) -> list[str]:
    middle = (cell.rows - 1) // 2
    return [f"{glyph * (row == middle):{fill}^{cell.columns}}" for row in range(cell.rows)]
