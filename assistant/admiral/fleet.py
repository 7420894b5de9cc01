"""The admiral's own ships: placed at random, sealed before the first shot, and answered truly."""

from collections.abc import Collection
from dataclasses import dataclass
from hashlib import sha256
from random import Random

import numpy as np

from assistant.errors import BattleshotsError
from assistant.game.berths import berths_for
from assistant.game.rules import Rules
from assistant.game.shots import Result

_LAYOUTS_KEPT = 1_000
_SALT_BITS = 128


@dataclass(frozen=True)
class Fleet:
    rules: Rules
    ships: tuple[tuple[str, ...], ...]
    """Each ship's squares, in the order of `rules.fleet`."""
    mines: tuple[str, ...] = ()
    salt: str = ""
    """Without it, a small board's few layouts could all be tried against the seal."""

    def answer(self, square: str, earlier: Collection[str | None]) -> tuple[Result, str | None]:
        """The result of a shot and, where the rules have it named, the ship."""
        for ship, squares in zip(self.rules.fleet, self.ships, strict=True):
            if square in squares:
                if all(other == square or other in earlier for other in squares):
                    return "sunk", ship.name
                return "hit", ship.name if self.rules.name_ship_on_hit else None
        return "mine" if square in self.mines else "miss", None

    @property
    def note(self) -> str:
        """The fleet written down, as in "A1-D1 B2-B4 E4-E5 salt 3f..."."""
        ships = [f"{squares[0]}-{squares[-1]}" for squares in self.ships]
        mines = ["mines", *self.mines] if self.mines else []
        return " ".join([*ships, *mines, "salt", self.salt])

    @property
    def seal(self) -> str:
        """The SHA-256 of the note. It gives nothing away, and no other fleet has it."""
        return sha256(self.note.encode()).hexdigest()


def hide_fleet(rules: Rules, random: Random) -> Fleet:
    """A legal layout with no habits to learn: all are as good as equally likely."""
    berths = berths_for(rules)
    draws = np.random.default_rng(random.getrandbits(64))
    rows = berths.empty_row()
    for span in berths.of_ship:
        # A fair draw from all the ways to add this ship favours the rows that leave most room.
        rows = berths.placing(rows, np.arange(span.start, span.stop))
        rows = rows[draws.choice(len(rows), min(len(rows), _LAYOUTS_KEPT), replace=False)]
    if not len(rows):
        raise BattleshotsError("The admiral cannot find room for this fleet on this board.")
    ships = tuple(berths.squares[berth] for berth in rows[0])
    water = [square for square in rules.board.squares if not any(square in s for s in ships)]
    mines = tuple(sorted(random.sample(water, rules.mines)))
    return Fleet(rules, ships, mines, f"{random.getrandbits(_SALT_BITS):032x}")
