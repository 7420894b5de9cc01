"""The grid. A square is its name, such as "B4": a column letter and a row number."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

LETTERS = "ABCDEFGHIJ"
LARGEST_SIDE = len(LETTERS)


@dataclass(frozen=True)
class Board:
    columns: int
    rows: int

    @property
    def letters(self) -> str:
        return LETTERS[: self.columns]

    @cached_property
    def squares(self) -> tuple[str, ...]:
        """A1, A2, ... B1, B2, ..."""
        rows = range(1, self.rows + 1)
        return tuple(f"{letter}{row}" for letter in self.letters for row in rows)

    @cached_property
    def index(self) -> dict[str, int]:
        """Each square's position in `squares`."""
        return {square: position for position, square in enumerate(self.squares)}

    def __contains__(self, square: object) -> bool:
        return square in self.index

    def beside(self, square: str) -> frozenset[str]:
        """The squares that share an edge with this one."""
        return _neighbours(self, square, corners=False)

    def around(self, square: str) -> frozenset[str]:
        """The squares that share an edge or a corner with this one."""
        return _neighbours(self, square, corners=True)

    def placements(self, length: int) -> list[tuple[str, ...]]:
        """Every straight run of `length` squares, across or down."""
        columns = [
            self.squares[at : at + self.rows] for at in range(0, len(self.squares), self.rows)
        ]
        runs = []
        for x, y in product(range(self.columns), range(self.rows)):
            runs.append(tuple(column[y] for column in columns[x : x + length]))
            if length > 1:
                runs.append(columns[x][y : y + length])
        return [run for run in runs if len(run) == length]


def are_near(square: str, other: str | None) -> bool:
    """Whether they share a letter or a row. A mishearing seldom spoils both."""
    return other is not None and (square[0] == other[0] or square[1:] == other[1:])


@cache
def _neighbours(board: Board, square: str, *, corners: bool) -> frozenset[str]:
    steps = (step for step in product((-1, 0, 1), repeat=2) if corners or not all(step))
    reached = {f"{chr(ord(square[0]) + x)}{int(square[1:]) + y}" for x, y in steps}
    return frozenset(reached.intersection(board.squares) - {square})
