"""One side's ships and mines: whether they lie legally, and the true answer to a shot at them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import combinations
from random import Random
from typing import Literal, NamedTuple

import numpy as np

from assistant.errors import BattleshotsError
from assistant.game.rules import Rules
from assistant.game.shots import Result, Shot
from assistant.game.solver.answers import Answers
from assistant.game.solver.layouts import Layouts
from assistant.game.solver.packing import packed

Ships = tuple[tuple[str, ...], ...]
"""Each ship's squares, in the order of `rules.fleet`."""

_LAYOUTS_KEPT = 1_000
_SALT_BITS = 128


class Flaw(NamedTuple):
    """Why a fleet cannot lie so. It names no square, so anybody may be told."""

    cause: Literal[
        "ship_count", "off_board", "length", "crooked", "overlap", "touching",
        "mine_count", "mine_off_board", "mine_on_ship", "no_such_ship", "no_such_length",
        "which_ship",
    ]  # fmt: skip
    ship: str | None = None
    other: str | None = None


@dataclass(frozen=True)
class Fleet:
    rules: Rules
    ships: Ships = field(repr=False)
    mines: tuple[str, ...] = field(default=(), repr=False)
    salt: str = field(default="", repr=False)
    """The admiral's. Without it, a small board's few layouts could be tried against the hash."""

    @property
    def named_ships(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        return tuple(zip((ship.name for ship in self.rules.fleet), self.ships, strict=True))

    @property
    def flaw(self) -> Flaw | None:
        """The first rule of placing that it breaks. Only a fleet with none can answer."""
        if len(self.ships) != len(self.rules.fleet):
            return Flaw("ship_count")
        return next(self._ship_flaws(), None) or self._mine_flaw()

    def ship_at(self, square: str | None) -> str | None:
        return next((name for name, squares in self.named_ships if square in squares), None)

    def answer(self, square: str, earlier: Collection[str | None]) -> tuple[Result, str | None]:
        """The result of a shot and, where the rules have it named, the ship."""
        for name, squares in self.named_ships:
            if square in squares:
                if all(other == square or other in earlier for other in squares):
                    return "sunk", name
                return "hit", name if self.rules.name_ship_on_hit else None
        return "mine" if square in self.mines else "miss", None

    def near_misses(self, shots: Sequence[Shot]) -> tuple[str, ...]:
        """The squares of those shots that fell right beside a ship which had yet to be found."""
        unfound, near = list(self.ships), []
        for square in (shot.square for shot in shots if shot.square):
            unfound = [ship for ship in unfound if square not in ship]
            beside = self.rules.board.beside(square)
            if not self.ship_at(square) and any(beside.intersection(ship) for ship in unfound):
                near.append(square)
        return tuple(near)

    @property
    def proof(self) -> str:
        """The fleet written down, as in "A1-D1 B2-B4 E4-E5 salt 3f..."."""
        ships = [f"{squares[0]}-{squares[-1]}" for squares in self.ships]
        mines = ["mines", *self.mines] if self.mines else []
        return " ".join([*ships, *mines, "salt", self.salt])

    @property
    def hash(self) -> str:
        """The SHA-256 of the proof. It gives nothing away, and no other fleet has it."""
        return sha256(self.proof.encode()).hexdigest()

    def _ship_flaws(self) -> Iterator[Flaw]:
        board = self.rules.board
        for ship, squares in zip(self.rules.fleet, self.ships, strict=True):
            if not all(square in board for square in squares):
                yield Flaw("off_board", ship.name)
            elif len(squares) != ship.length:
                yield Flaw("length", ship.name)
            elif in_order(squares) not in board.placements(ship.length):
                yield Flaw("crooked", ship.name)
        for (name, squares), (other, others) in combinations(self.named_ships, 2):
            if {*squares} & {*others}:
                yield Flaw("overlap", name, other)
            elif self.rules.ships_may_not_touch and any(
                board.around(square).intersection(others) for square in squares
            ):
                yield Flaw("touching", name, other)

    def _mine_flaw(self) -> Flaw | None:
        if not len({*self.mines}) == len(self.mines) == self.rules.mines:
            return Flaw("mine_count")
        if not all(mine in self.rules.board for mine in self.mines):
            return Flaw("mine_off_board")
        return Flaw("mine_on_ship") if any(map(self.ship_at, self.mines)) else None


def in_order(squares: Collection[str]) -> tuple[str, ...]:
    """From the end nearest to A1."""
    return tuple(sorted(squares, key=lambda square: (square[0], int(square[1:]))))


def hide_fleet(rules: Rules, random: Random) -> Fleet:
    """A legal layout with no habits to learn: all are as good as equally likely.

    A saved solo game keeps only the seed, so the same seed must always give the same fleet.
    """
    ships = _drawn(rules, np.random.default_rng(random.getrandbits(64))) or packed(rules).ships
    if not ships:
        raise BattleshotsError("I cannot find room for this fleet on this board.")
    water = [square for square in rules.board.squares if not any(square in s for s in ships)]
    mines = tuple(sorted(random.sample(water, rules.mines)))
    return Fleet(rules, ships, mines, f"{random.getrandbits(_SALT_BITS):032x}")


def _drawn(rules: Rules, draws: np.random.Generator) -> Ships:
    """Empty if the draw ran out of room, as it may where the ships all but fill the board."""
    answers = Answers.none(rules, lenient=False)
    layouts = Layouts.blank(answers.placements)
    for ship in range(len(rules.fleet)):
        # A fair draw from all the ways to add this ship favours the rows that leave most room.
        options = layouts.ways_to_place(answers, ship, layouts.usable(answers))
        cells = np.flatnonzero(options.open)
        kept = draws.choice(len(cells), min(len(cells), _LAYOUTS_KEPT), replace=False)
        layouts = layouts.grown(answers, options, cells[kept])
    return tuple(answers.placements.squares[at] for at in layouts.rows[:1].ravel())
