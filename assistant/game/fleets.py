"""Which hidden fleets fit a defender's answers, and how well.

Each berth carries a weight: the chance that a defender whose ship lay there would have answered
as they did. A layout weighs the product of its berths. Layouts are kept as rows that place the
ships needed to cover the hits; the ships still unplaced are counted, not listed. That count is
exact for up to two ships, so small boards start with all but two placed. On large boards
the unplaced ships are taken as independent, and only the heaviest rows are kept.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from assistant.game.berths import Berths, Rows, berths_for
from assistant.game.rules import FAMOUS_SHIP, Rules
from assistant.game.shots import Result

Weights = NDArray[np.float64]

# How often a defender departs from the rules, against 1 for the proper answer.
UNANNOUNCED_SINKING = 0.04
BATTLESHIP_FOR_ANY_SHIP = 0.1
OTHER_WRONG_NAME = 0.004

_MOST_STARTING_ROWS = 10_000
_MOST_ROWS_ON_LARGE_BOARDS = 400
_COUNTED_EXACTLY = 2


@dataclass(frozen=True, eq=False)
class Fleets:
    """An immutable set of weighted layouts. Start from `every_fleet` and narrow with `after`."""

    rules: Rules
    berths: Berths
    weights: Weights
    """For each berth."""
    unfired: NDArray[np.int8]
    """For each berth, how many of its squares have not been called."""
    rows: Rows
    row_weights: Weights
    exact: bool
    """Whether `total` is a true count rather than an estimate."""
    complete: bool = True
    """False once rows have been left out, when a total of zero proves nothing."""
    fired: tuple[str, ...] = ()
    hits: tuple[str, ...] = ()

    @cached_property
    def total(self) -> float:
        """The weight of all layouts: their number, until an answer bends the rules."""
        return float(self.row_weights.sum())

    def after(self, square: str, result: Result | None, ship: str | None = None) -> "Fleets":
        """The layouts left by one more answer. None is an answer that nobody heard."""
        return self if square in self.fired else _after(self, square, result, ship)

    def odds(self) -> dict[str, float]:
        """For each square not yet called, the chance that it holds a ship."""
        open_squares = (square for square in self.rules.board.squares if square not in self.fired)
        return {square: self.chance_at(square) for square in open_squares} if self.total else {}

    def chance_at(self, square: str) -> float:
        """The chance that a ship lies on this square, called or not."""
        through = self.berths.covers[self.rules.board.index[square]]
        avoiding = replace(self, weights=np.where(through, 0, self.weights))._holding(self.rows)
        return max(0.0, 1 - avoiding.total / self.total) if self.total else 0.0

    @cached_property
    def wounded(self) -> frozenset[str]:
        """The hits on ships that are still afloat, in the likeliest layout."""
        if not self.hits or not self.total:
            return frozenset()
        afloat = (berth for berth in self.rows[self.row_weights.argmax()] if self.unfired[berth])
        squares = (square for berth in afloat for square in self.berths.squares[berth])
        return frozenset(squares).intersection(self.hits)

    @cached_property
    def sinkings(self) -> dict[str, dict[str, float]]:
        """For each square whose shot may have finished a ship, the chance of each ship's name."""
        chances: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        shares = np.repeat(self.row_weights / (self.total or 1), self.rows.shape[1])
        used = np.bincount(self.rows.ravel(), shares, len(self.weights))[:-1]
        for berth in np.flatnonzero((used > 0) & (self.unfired[:-1] == 0)):
            last = max(self.berths.squares[berth], key=self.fired.index)
            chances[last][self.rules.fleet[self.berths.ship[berth]].name] += float(used[berth])
        return {square: dict(names) for square, names in chances.items()}

    def _narrowed(self, square: str, result: Result | None, ship: str | None) -> "Fleets":
        through = self.berths.covers[self.rules.board.index[square]]
        unfired = self.unfired - through
        likelihood = self._likelihood(unfired == 0, result, ship)
        struck = result in ("hit", "sunk")
        told = replace(
            self,
            weights=np.where(through, self.weights * likelihood, self.weights),
            unfired=unfired,
            fired=(*self.fired, square),
            hits=(*self.hits, square) if struck else self.hits,
        )
        narrowed = told._holding(told._covering(square) if struck else self.rows)
        if not narrowed.complete and (result == "sunk" or not narrowed.total):
            return told._rebuilt()
        return narrowed

    def _likelihood(
        self, finished: NDArray[np.bool_], result: Result | None, ship: str | None
    ) -> Weights | float:
        """The chance of this answer from a ship in each berth through the square."""
        if result is None:
            return 1.0
        if result in ("miss", "mine"):
            return 0.0
        likelihood = np.where(finished, UNANNOUNCED_SINKING, 1.0) if result == "hit" else finished
        if ship not in self.rules.ship_names:
            return likelihood.astype(np.float64)
        wrong = BATTLESHIP_FOR_ANY_SHIP if ship == FAMOUS_SHIP else OTHER_WRONG_NAME
        by_ship = np.array([1.0 if own.name == ship else wrong for own in self.rules.fleet] + [0])
        named: Weights = likelihood * by_ship[self.berths.ship]
        return named

    def _covering(self, square: str) -> Rows:
        """The rows that have a ship on this square, or can place one there."""
        through = self.berths.covers[self.rules.board.index[square]]
        covered = through.take(self.rows.T).any(0)
        if not (self.rows == self.berths.nowhere).any():
            return self.rows.compress(covered, 0)
        candidates = np.flatnonzero(through & (self.weights > 0))
        placed = self.berths.placing(self.rows[~covered], candidates)
        return np.concatenate([self.rows[covered], placed])

    def _rebuilt(self) -> "Fleets":
        """Cover the hits afresh, the most constrained first, to win back rows that were dropped."""
        fleets = replace(self, rows=self.berths.empty_row(), complete=True)
        freedom = self.berths.covers @ self.weights
        for square in sorted(self.hits, key=lambda hit: freedom[self.rules.board.index[hit]]):
            fleets = fleets._holding(fleets._covering(square))
        return fleets

    def _holding(self, rows: Rows) -> "Fleets":
        rows, weights = _possible(rows, self.weights.take(rows.T).prod(0))
        unplaced = rows == self.berths.nowhere
        if unplaced.any():
            rows, weights = _possible(rows, weights * self._ways_to_finish(rows, unplaced))
        if self.exact or len(rows) <= _MOST_ROWS_ON_LARGE_BOARDS:
            return replace(self, rows=rows, row_weights=weights)
        kept = np.argsort(-weights, kind="stable")[:_MOST_ROWS_ON_LARGE_BOARDS]
        # Those kept stand in for the rest, or every hit would look less likely than it is.
        scaled = weights[kept] * (weights.sum() / weights[kept].sum())
        return replace(self, rows=rows[kept], row_weights=scaled, complete=False)

    def _ways_to_finish(self, rows: Rows, unplaced: NDArray[np.bool_]) -> Weights:
        ships = np.flatnonzero(unplaced.any(0))
        spans = [self.berths.of_ship[ship] for ship in ships]
        weights = self.weights.astype(np.float32)
        room = [self.berths.clear_of(rows, span) * weights[span] for span in spans]
        ways: Weights = np.ones(len(rows))
        for ship, open_berths in zip(ships, room, strict=True):
            ways *= np.where(unplaced[:, ship], open_berths.sum(1), 1)
        if len(ships) == _COUNTED_EXACTLY:
            both = unplaced[:, ships].all(1)
            apart = self.berths.clear[spans[0], spans[1]].astype(np.float32)
            ways[both] = ((room[0][both] @ apart) * room[1][both]).sum(1)
        return ways


def _possible(rows: Rows, weights: Weights) -> tuple[Rows, Weights]:
    kept = np.flatnonzero(weights)
    return rows.take(kept, 0), weights.take(kept)


_after = lru_cache(maxsize=1024)(Fleets._narrowed)


@lru_cache(maxsize=4)
def every_fleet(rules: Rules) -> Fleets:
    """All layouts, before any shot. Ships of equal length are told apart."""
    berths = berths_for(rules)
    rows, unplaced = berths.empty_row(), len(rules.fleet)
    for span in berths.of_ship:
        if len(rows) * (span.stop - span.start) > 3 * _MOST_STARTING_ROWS:
            break
        placed = berths.placing(rows, np.arange(span.start, span.stop))
        if len(placed) > _MOST_STARTING_ROWS:
            break
        rows, unplaced = placed, unplaced - 1
    exact = unplaced <= _COUNTED_EXACTLY
    weights = np.ones(len(berths.squares))
    blank = Fleets(rules, berths, weights, berths.lengths, rows, weights[:0], exact)
    return blank._holding(rows if exact else berths.empty_row())
