"""What a defender's answers say for and against each placement.

An answer that a ship lying there would not have given either lowers the placement's weight or
counts as errors against it. A layout weighs the product of its ships' weights, and is dropped once
the sum of their errors passes an allowance.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.game.rules import FAMOUS_SHIP, Rules
from assistant.game.shots import Result
from assistant.game.solver.placements import Flags, Placements, Weights, placements_for

Errors = NDArray[np.int16]

# How often a defender departs from the rules, against 1 for the proper answer.
UNANNOUNCED_SINKING = 0.04
BATTLESHIP_FOR_ANY_SHIP = 0.1
OTHER_WRONG_NAME = 0.004

SLIP = 1
"""Errors for a hit reported badly: the wrong ship's name, or a sinking early or unannounced."""
WRONG_ANSWER = 2
"""Errors for a miss that was a hit, or a hit that was a miss."""


class Penalties(NamedTuple):
    """What an answer does to each placement: a factor for its weight, and more errors."""

    weights: Weights
    errors: Errors


@dataclass(frozen=True, eq=False)
class Answers:
    rules: Rules
    placements: Placements
    lenient: bool
    """Whether the slips that people often make only lower a weight. If not, all are errors."""
    weights: Weights
    errors: Errors
    unfired: NDArray[np.int8]
    """For each placement, how many of its squares have not been called."""
    allowance: int = 0
    sealed: bool = False
    """The referee has this fleet and names its sinkings, so the defender need not."""
    fired: tuple[str, ...] = ()
    hits: tuple[str, ...] = ()
    lost_calls: int = 0
    """Shots at unknown squares, each of which may have been a hit on any ship."""

    @classmethod
    def none(cls, rules: Rules, *, lenient: bool) -> "Answers":
        placements = placements_for(rules)
        weights = np.ones(len(placements.squares))
        errors = np.zeros(len(weights), np.int16)
        return cls(rules, placements, lenient, weights, errors, placements.lengths)

    def after(self, square: str | None, result: Result | None, ship: str | None) -> "Answers":
        """A shot that lacks its square or its result says what it still can."""
        if square is None or square not in self.rules.board:
            return replace(self, lost_calls=self.lost_calls + (result not in ("miss", "mine")))
        if square in self.fired:
            return self
        return self.given(square, result, self.penalties(square, result, ship))

    def given(self, square: str, result: Result | None, penalties: Penalties) -> "Answers":
        return replace(
            self,
            weights=self.weights * penalties.weights,
            errors=self.errors + penalties.errors,
            unfired=self.unfired - self.through(square),
            fired=(*self.fired, square),
            hits=(*self.hits, square) if result in ("hit", "sunk") else self.hits,
        )

    def through(self, square: str) -> Flags:
        through: Flags = self.placements.covers[self.rules.board.index[square]] > 0
        return through

    def penalties(self, square: str, result: Result | None, ship: str | None) -> Penalties:
        through = self.through(square)
        weights, errors = np.ones(len(through)), np.zeros(len(through), np.int16)
        if result in ("miss", "mine"):
            errors[through] = WRONG_ANSWER
        elif result:
            early = through & (self.unfired > 1 + self.lost_calls) & (result == "sunk")
            unannounced = through & (self.unfired == 1) & (result == "hit")
            misnamed = through & self._not_called(ship)
            if self.lenient:
                errors[early] = WRONG_ANSWER
                weights[unannounced] = 1 if self.sealed else UNANNOUNCED_SINKING
                famous = ship == FAMOUS_SHIP
                weights[misnamed] *= BATTLESHIP_FOR_ANY_SHIP if famous else OTHER_WRONG_NAME
            else:
                errors[early | unannounced | misnamed] = SLIP
        return Penalties(weights, errors)

    def _not_called(self, name: str | None) -> Flags:
        known = name in self.rules.ship_names
        by_ship = np.array([*(known and ship.name != name for ship in self.rules.fleet), False])
        misnamed: Flags = by_ship[self.placements.ship]
        return misnamed
