"""Whether a fleet can be placed on its board at all, however tightly.

Ships that may not touch are ships with a margin on two sides, on a board with the same. Squares
are the bits of an integer, row by row, with a spare bit after each row that is never free.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from assistant.game.board import LETTERS
from assistant.game.rules import Rules

_MOST_STEPS = 8_000

_Lengths = tuple[int, ...]
"""Shortest first, and with any margin."""


@dataclass(frozen=True)
class Packing:
    ships: tuple[tuple[str, ...], ...] = ()
    """A legal layout in the fleet's order, if one was found."""
    impossible: bool = False
    """Whether it is proven that there is none. The search may also run out of steps."""


@lru_cache(maxsize=4)
def packed(rules: Rules) -> Packing:
    grid = _BitBoard(rules)
    lengths = tuple(sorted(ship.length + grid.margin for ship in rules.fleet))
    unexplored: list[tuple[int, _Lengths, tuple[int, ...]]] = [(grid.whole, lengths, ())]
    hulls = {n: {grid.block(n, grid.beam), grid.block(grid.beam, n)} for n in lengths}
    seen: set[tuple[int, _Lengths]] = set()
    for _ in range(_MOST_STEPS):
        if not unexplored:
            break
        free, left, placed = unexplored.pop()
        if not left:
            runs = list(map(grid.ship_in, placed))
            by_length = {len(run): [same for same in runs if len(same) == len(run)] for run in runs}
            return Packing(tuple(by_length[ship.length].pop() for ship in rules.fleet))
        free = grid.reachable(free, left[0])
        if (free, left) in seen or not grid.has_room(free, left):
            continue
        seen.add((free, left))
        # The first free square either gets a ship's corner or stays water.
        first = free & -free
        unexplored.append((free ^ first, left, placed))
        for length in dict.fromkeys(left):
            at = left.index(length)
            for hull in (shape * first for shape in hulls[length]):
                if hull & free == hull:
                    unexplored.append((free ^ hull, left[:at] + left[at + 1 :], (*placed, hull)))
    return Packing(impossible=not unexplored)


class _BitBoard:
    def __init__(self, rules: Rules) -> None:
        self.margin = int(rules.ships_may_not_touch)
        self.beam = 1 + self.margin
        columns, rows = rules.board.columns + self.margin, rules.board.rows + self.margin
        self._stride = columns + 1
        self.whole = self.block(columns, rows)
        self._bits = {
            (x, y): 1 << x + y * self._stride for x, y in product(range(columns), range(rows))
        }
        self._lattices = [
            sum(bit for (x, y), bit in self._bits.items() if (x % 2, y % 2) == parity)
            for parity in (product((0, 1), repeat=2) if self.margin else ())
        ]

    def block(self, width: int, height: int) -> int:
        """In the first corner. One too wide for the board takes a spare bit, so fits nowhere."""
        row = (1 << min(width, self._stride)) - 1
        return sum(row << y * self._stride for y in range(height))

    def reachable(self, free: int, length: int) -> int:
        """The free squares that a ship this long could cover."""
        reachable = 0
        for along, across in ((1, self._stride), (self._stride, 1)):
            corners = free & free >> across * self.margin
            for _ in range(length - 1):
                corners &= corners >> along
            covered = corners | corners << across * self.margin
            for _ in range(length - 1):
                covered |= covered << along
            reachable |= covered
        return reachable

    def has_room(self, free: int, left: _Lengths) -> bool:
        """False if the ships of some length and over need more squares than they can reach."""
        for at in map(left.index, dict.fromkeys(left)):
            free = self.reachable(free, left[at]) if at else free
            # With its margin, a ship covers every second square of some line in each lattice.
            needed = sum(length // 2 for length in left[at:])
            if free.bit_count() < self.beam * sum(left[at:]) or any(
                (free & lattice).bit_count() < needed for lattice in self._lattices
            ):
                return False
        return True

    def ship_in(self, hull: int) -> tuple[str, ...]:
        ship = hull & hull >> self.margin * (self._stride + 1)
        return tuple(f"{LETTERS[x]}{y + 1}" for (x, y), bit in self._bits.items() if ship & bit)
