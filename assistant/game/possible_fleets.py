"""The one solver: which hidden fleets fit a defender's answers, and how well.

It lists the ways for ships to cover the hits, and counts the ways to place the rest. Each stage
has a fixed budget, past which it estimates. Whatever it estimates, a total of zero is a proof.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from assistant.game.rules import Rules
from assistant.game.shots import Result, Shot
from assistant.game.solver.answers import Answers, Penalties
from assistant.game.solver.counting import LayoutCount, count_layouts
from assistant.game.solver.layouts import Layouts, Rows
from assistant.game.solver.listing import covering, starting_layouts
from assistant.game.solver.placements import Placements, Weights
from assistant.game.solver.sampling import MOST_LAYOUTS_LISTED, completed

_LEAST_CHANCE = 1e-12
"""Of an answer that some fleet may fit, however the rounding goes."""
_WORK_OF_AN_ESTIMATE = 4_000


@dataclass(frozen=True, eq=False)
class PossibleFleets:
    """An immutable set of weighted layouts. Start from `every_fleet` and narrow with `after`."""

    answers: Answers
    counted: LayoutCount
    uncovered: list[int]
    """The hits that the listed rows do not account for."""
    total: float
    """The weight of all layouts: their number, until an answer bends the rules. Where that is
    estimated, only its ratio to the total before an answer means much."""

    @property
    def rules(self) -> Rules:
        return self.answers.rules

    @property
    def placements(self) -> Placements:
        return self.answers.placements

    @property
    def fired(self) -> tuple[str, ...]:
        return self.answers.fired

    @property
    def hits(self) -> tuple[str, ...]:
        return self.answers.hits

    @property
    def exact(self) -> bool:
        """Whether its chances are counted rather than estimated."""
        return self.counted.estimate is None

    @property
    def work(self) -> int:
        """About what one more answer costs, in rows of a counted list, for callers' budgets."""
        return len(self.counted.layouts) if self.exact else _WORK_OF_AN_ESTIMATE

    def after(
        self, square: str, result: Result | None, ship: str | None = None
    ) -> "PossibleFleets":
        """The layouts left by one more answer. None is an answer that nobody heard."""
        return self if square in self.fired else _after(self, square, result, ship)

    def chance_at(self, square: str) -> float:
        """The chance that a ship lies on this square, called or not."""
        return self.counted.chance(self.rules.board.index[square])

    @cached_property
    def odds(self) -> Weights:
        """`chance_at` for each square of the board."""
        return np.array([self.chance_at(square) for square in self.rules.board.squares])

    @cached_property
    def wounded(self) -> frozenset[str]:
        """The hits on ships that are still afloat, in the likeliest layout."""
        if not self.hits or not self.total:
            return frozenset()
        afloat = self.answers.unfired > 0
        likeliest = self.counted.layouts.rows[self.counted.row_weights.argmax()]
        squares = {s for at in likeliest[afloat[likeliest]] for s in self.placements.squares[at]}
        for hit in self.uncovered:
            if self.counted.chance(hit, afloat) > self.counted.chance(hit) / 2:
                squares.add(self.rules.board.squares[hit])
        return frozenset(squares).intersection(self.hits)

    @cached_property
    def sunken(self) -> dict[tuple[str, tuple[str, ...]], float]:
        """The chance that a ship of each name lies on squares that have all been called."""
        chances: dict[tuple[str, tuple[str, ...]], float] = defaultdict(float)
        shares = self.counted.shares if self.uncovered else self.counted.listed
        for at in np.flatnonzero((shares > 0) & (self.answers.unfired == 0)):
            ship = self.rules.fleet[self.placements.ship[at]]
            chances[ship.name, self.placements.squares[at]] += float(shares[at])
        return dict(chances)

    @cached_property
    def sinkings(self) -> dict[str, dict[str, float]]:
        """For each square whose shot may have finished a ship, the chance of each ship's name."""
        chances: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for (name, squares), chance in self.sunken.items():
            chances[max(squares, key=self.fired.index)][name] += chance
        return {square: dict(names) for square, names in chances.items()}

    def last_gaps(self, square: str) -> list[str]:
        """The other open squares that a ship could be lacking, if this shot is to sink it."""
        answers = self.answers
        lacking = answers.through(square) & (answers.unfired == 2) & (answers.errors == 0)
        gaps = {other for at in np.flatnonzero(lacking) for other in self.placements.squares[at]}
        return sorted(gaps.difference(self.fired, [square]), key=self.rules.board.index.__getitem__)

    def refined(self, samples: int) -> "PossibleFleets":
        """With closer odds than an estimate gives, from this many layouts. Not for `after`."""
        if self.exact:
            return self
        closer = completed(self.counted, self.uncovered, samples)
        return replace(self, counted=closer, total=closer.total)

    def every_layout(self) -> Rows | None:
        """None unless they are known and few."""
        if not self.exact or not 0 < self.counted.total <= MOST_LAYOUTS_LISTED:
            return None
        listed = completed(self.counted, [], MOST_LAYOUTS_LISTED)
        layouts = listed.layouts
        is_whole = len(layouts) and not listed.estimate and not layouts.unplaced_ships
        return layouts.rows if is_whole else None

    def _narrowed(self, square: str, result: Result | None, ship: str | None) -> "PossibleFleets":
        penalties = self.answers.penalties(square, result, ship)
        answers = self.answers.given(square, result, penalties)
        if result is None or not self.total:
            return replace(self, answers=answers)
        at, struck = self.rules.board.index[square], result in ("hit", "sunk")
        layouts = self.counted.layouts.penalised(penalties, answers.allowance)
        log_scales = self.counted.estimate.log_scales if self.counted.estimate else None
        fleets = _solved(answers, layouts, self.uncovered + [at] * struck, log_scales)
        if result == "sunk" and at in fleets.uncovered:
            fleets = solve(answers)  # a sinking says more than the hits that filled the list
        if not fleets.total:
            return fleets
        if self.exact and fleets.exact:
            chance = fleets.counted.total / self.counted.total
        elif struck:
            chance = self.counted.chance(at, penalties.weights * (penalties.errors == 0))
        else:
            chance = 1 - self.counted.chance(at)
        return replace(fleets, total=self.total * max(chance, _LEAST_CHANCE))


_after = lru_cache(maxsize=1024)(PossibleFleets._narrowed)


@lru_cache(maxsize=4)
def every_fleet(rules: Rules, *, sealed: bool = False) -> PossibleFleets:
    """All layouts, before any shot. Ships of equal length are told apart."""
    return solve(replace(Answers.none(rules, lenient=True), sealed=sealed))


@lru_cache(maxsize=256)
def answers_to(rules: Rules, shots: tuple[Shot, ...], *, lenient: bool) -> Answers:
    """`shots` are one side's. A game is asked about after each shot, so earlier ones are cached."""
    if not shots:
        return Answers.none(rules, lenient=lenient)
    last = shots[-1]
    return answers_to(rules, shots[:-1], lenient=lenient).after(last.square, last.result, last.ship)


def solve(answers: Answers) -> PossibleFleets:
    """The layouts that fit all these answers, within their allowance of errors."""
    layouts, _ = starting_layouts(answers.rules)
    layouts = layouts.penalised(Penalties(answers.weights, answers.errors), answers.allowance)
    return _solved(answers, layouts, [answers.rules.board.index[hit] for hit in answers.hits])


def _solved(
    answers: Answers, layouts: Layouts, hits: list[int], log_scales: Weights | None = None
) -> PossibleFleets:
    _, most_rows = starting_layouts(answers.rules)
    layouts, uncovered = covering(layouts, answers, hits, most_rows)
    found = count_layouts(layouts, answers, uncovered, most_rows, log_scales)
    return PossibleFleets(answers, found, uncovered, found.total)
