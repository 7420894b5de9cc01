"""From a list of partial layouts to the chance of each placement: counted, or else estimated."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from assistant.game.solver.answers import Answers
from assistant.game.solver.layouts import Layouts
from assistant.game.solver.listing import COUNTED_SHIPS
from assistant.game.solver.placements import Flags, Indexes, Weights, apart

WEIGHT_PER_ERROR = 0.3

_OPTIONS_COUNTED_PER_ROW = 100
"""Of the rows that the budget allows, so that a shorter list may have more options."""
_ROUNDS = 6
_ROUNDS_FROM_EARLIER_SCALES = 2
_LARGEST_LOG_SCALE = 5.0
_SUREST_ESTIMATE = 0.95


@dataclass(frozen=True, eq=False)
class Estimate:
    listed: Weights
    """For each placement, the chance that its ship lies there as some row has it."""
    unlisted: Weights
    """The same, for the ships that the rows leave unplaced."""
    log_scales: Weights | None = None
    """By square, where there were uncovered hits. The next estimate starts from them."""


@dataclass(frozen=True, eq=False)
class LayoutCount:
    answers: Answers
    layouts: Layouts
    row_weights: Weights
    """For each row, the weight of all the layouts that complete it."""
    estimate: Estimate | None = None

    @cached_property
    def total(self) -> float:
        """The weight of all layouts. If estimated it is rough, but zero only if there are none."""
        return float(self.row_weights.sum())

    @cached_property
    def listed(self) -> Weights:
        if self.estimate:
            return self.estimate.listed
        return self.layouts.held(self.row_weights) / (self.total or 1)

    @cached_property
    def shares(self) -> Weights:
        """For each placement, the chance that its ship lies there."""
        if self.estimate:
            return self.listed + self.estimate.unlisted
        shares = self.listed.copy()
        for ship in self.layouts.unplaced_ships:
            usable = open_placements(self.layouts, self.answers, [])
            candidates, ways = _ways_to_finish(self.layouts, self.answers, usable, ship)
            shares[candidates[:-1]] += (self.layouts.weights @ ways)[:-1] / self.total
        return shares

    def chance(self, square: int, given: Weights | Flags | float = 1.0) -> float:
        """That a ship lies on this square, with each placement weighed by `given`."""
        through, shares = self.layouts.placements.covers[square], self.shares
        if self.estimate:  # the unlisted ships were spread with no regard for the others
            crowding = max(1.0, through @ self.estimate.unlisted / _SUREST_ESTIMATE)
            shares = self.listed + self.estimate.unlisted * ((1 - through @ self.listed) / crowding)
        return min(max(float(shares @ (through * given)), 0.0), 1.0)


def count_layouts(
    layouts: Layouts,
    answers: Answers,
    uncovered: list[int],
    most_rows: int,
    log_scales: Weights | None,
) -> LayoutCount:
    ships = layouts.unplaced_ships
    if not len(layouts) or not (ships or uncovered):
        return LayoutCount(answers, layouts, layouts.weights)
    usable = open_placements(layouts, answers, uncovered)
    affordable = len(layouts) * np.count_nonzero(usable) <= most_rows * _OPTIONS_COUNTED_PER_ROW
    if not uncovered and len(ships) <= COUNTED_SHIPS and affordable:
        _, ways = _ways_to_finish(layouts, answers, usable, ships[0])
        weights, estimate = layouts.weights * ways.sum(1), None
    else:
        weights, estimate = _estimated(layouts, answers, uncovered, usable, log_scales)
    kept = np.flatnonzero(weights)
    if len(kept) < len(layouts):
        layouts, weights = layouts.only(kept), weights[kept]
    return LayoutCount(answers, layouts, weights, estimate)


def open_placements(layouts: Layouts, answers: Answers, uncovered: list[int]) -> Flags:
    """Where an unplaced ship may lie. If it lay on a hit that is dealt with, a row would say so."""
    index = answers.rules.board.index
    settled = list({index[hit] for hit in answers.hits}.difference(uncovered))
    mask = np.bitwise_or.reduce(answers.placements.square_masks[settled], keepdims=True)
    clear: Flags = apart(mask, answers.placements.masks)[0]
    return layouts.usable(answers) & clear


def _ways_to_finish(
    layouts: Layouts, answers: Answers, usable: Flags, ship: int
) -> tuple[Indexes, NDArray[np.float32]]:
    """This ship's candidates, and for each row and candidate the ways to place the other ship."""
    placements = layouts.placements
    open_, candidates = layouts.ways_to_place(answers, ship, usable)
    ways = open_.astype(np.float32)
    for other in set(layouts.unplaced_ships) - {ship}:
        open_, others = layouts.ways_to_place(answers, other, usable)
        both = apart(placements.masks[others], placements.claims[candidates])
        ways *= open_.astype(np.float32) @ both.astype(np.float32)
    return candidates, ways


def _estimated(
    layouts: Layouts, answers: Answers, uncovered: list[int], usable: Flags, earlier: Weights | None
) -> tuple[Weights, Estimate | None]:
    """Takes the unplaced ships as independent of each other.

    Each uncovered hit scales the weights of the placements through it, and the scales are tuned
    until each hit is expected to hold one ship: iterative scaling, for a fixed number of rounds.
    """
    placements, ships = layouts.placements, layouts.rows.shape[1]
    through, size = placements.covers[uncovered], len(placements.squares)
    hits_covered = through.sum(0)
    free = usable * answers.weights
    if answers.allowance:
        free *= WEIGHT_PER_ERROR**answers.errors
    # A row's factors are looked up together: a placement's, or after those an unplaced ship's.
    slots = np.where(layouts.unplaced, size + np.arange(ships), layouts.rows).T.copy()
    log_scales = np.zeros(len(placements.covers)) if earlier is None else earlier.copy()
    rounds = _ROUNDS if earlier is None else _ROUNDS_FROM_EARLIER_SCALES
    for _ in range(rounds if uncovered else 1):
        scaled = np.exp(log_scales[uncovered] @ through)
        room = np.bincount(placements.ship, free * scaled)
        weights = layouts.weights * np.concatenate([scaled, room]).take(slots).prod(0)
        if not (count := weights.sum()):
            return weights, None
        used = np.bincount(slots.ravel(), np.tile(weights / count, ships), size + ships + 1)
        listed, unplaced = used[:size].astype(float), used[size:]
        unlisted = free * scaled * (unplaced / np.where(room, room, 1))[placements.ship]
        if not uncovered:
            return weights, Estimate(listed, unlisted)
        expected = np.maximum(through @ (listed + unlisted), 1e-9)
        # A ship over several hits is scaled by all of them at once, so each takes a smaller step.
        sharing = np.maximum(through @ ((listed + unlisted) * hits_covered) / expected, 1)
        tuned = log_scales[uncovered] - np.log(expected) / sharing
        log_scales[uncovered] = tuned.clip(-_LARGEST_LOG_SCALE, _LARGEST_LOG_SCALE)
    return weights, Estimate(listed, unlisted, log_scales)
