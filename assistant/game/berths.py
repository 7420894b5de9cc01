"""Tables of every place where each ship of a fleet could lie. Such a place is a berth."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from assistant.game.board import Board
from assistant.game.rules import Rules

Flags = NDArray[np.bool_]
Rows = NDArray[np.int16]


class Berths:
    """Berths are numbered ship by ship. One more number, `nowhere`, is a ship not yet placed."""

    def __init__(self, board: Board, lengths: tuple[int, ...], may_touch: bool) -> None:
        self.board = board
        self.squares: list[tuple[str, ...]] = []
        self.of_ship: list[slice] = []
        for length in lengths:
            start = len(self.squares)
            self.squares += board.berths(length)
            self.of_ship.append(slice(start, len(self.squares)))
        self.nowhere = len(self.squares)
        self.squares.append(())

        self.covers: Flags = np.zeros((len(board.squares), len(self.squares)), bool)
        """Indexed by square, then berth."""
        for berth, squares in enumerate(self.squares):
            self.covers[[board.index[square] for square in squares], berth] = True
        self.lengths = self.covers.sum(0).astype(np.int8)
        counts = [span.stop - span.start for span in self.of_ship]
        self.ship = np.repeat(np.arange(len(lengths) + 1), [*counts, 1])

        blocks = np.eye(len(board.squares), dtype=np.float32)
        if not may_touch:
            for square, position in board.index.items():
                blocks[position, [board.index[near] for near in board.around(square)]] = 1
        covers = self.covers.astype(np.float32)
        self.clear: Flags = covers.T @ blocks @ covers == 0
        """Whether two berths can both be used."""

    def empty_row(self) -> Rows:
        """A row holds one berth for each ship. In this one, none is placed."""
        return np.full((1, len(self.of_ship)), self.nowhere, np.int16)

    def clear_of(self, rows: Rows, candidates: slice | NDArray[np.intp]) -> Flags:
        """For each row, which of the candidate berths its placed ships leave room for."""
        clear = self.clear[:, candidates]
        room: Flags = clear[rows[:, 0]]
        for column in rows.T[1:]:
            room &= clear[column]
        return room

    def placing(self, rows: Rows, candidates: NDArray[np.intp]) -> Rows:
        """Every way to add one candidate berth to a row in which its ship is still unplaced."""
        ships = self.ship[candidates]
        row, choice = np.nonzero(self.clear_of(rows, candidates) & (rows[:, ships] == self.nowhere))
        placed = rows[row]
        placed[np.arange(len(row)), ships[choice]] = candidates[choice]
        return placed


def berths_for(rules: Rules) -> Berths:
    lengths = tuple(ship.length for ship in rules.fleet)
    return _berths(rules.board, lengths, not rules.ships_may_not_touch)


_berths = lru_cache(maxsize=4)(Berths)
