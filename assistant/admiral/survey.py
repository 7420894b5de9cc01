"""Where the hidden ships lie, taking every layout that fits the answers as equally likely.

Layouts are built up a ship at a time: first the ships that cover the hits, then the rest. While
they are few enough, all are kept and the result is exact. Otherwise a weighted sample is carried
through the same steps, and each ship is then spread over every berth that the sample's other
ships leave it, which removes most of the sampling error. The sample's seed is fixed, so the same
answers always give the same odds.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from assistant.admiral.answers import WRONG_ANSWER, Answers, read_answers
from assistant.game.berths import Berths, Flags, Rows
from assistant.game.rules import Rules
from assistant.game.shots import Shot

Weights = NDArray[np.float64]
Choices = NDArray[np.intp]

_LISTED_PER_SAMPLE = 20
"""Listing a layout costs about this much less than sampling one."""
_MOST_WAYS_TO_COVER_HITS = 3_000
_MOST_LAYOUTS_HANDED_OVER = 10_000
_DOUBTS_TRIED_ONE_BY_ONE = 3 * WRONG_ANSWER
_FAVOUR_PER_DOUBT = 0.3


@dataclass(frozen=True, eq=False)
class Survey:
    berths: Berths
    shares: Weights
    """For each berth, the chance that its ship lies there."""
    count: float
    """How many layouts fit, with ships of equal length told apart."""
    exact: bool
    doubt: int
    """Zero if the answers fit some fleet just as they were given."""
    layouts: Rows | None = None
    """All of them, where they are few."""

    @cached_property
    def odds(self) -> Weights:
        """For each square of the board, called or not, the chance that it holds a ship."""
        return np.clip(self.berths.covers @ self.shares, 0.0, 1.0)


def survey(rules: Rules, shots: Iterable[Shot], samples: int) -> Survey:
    """Survey the fleet that one side's shots were fired at. More `samples` are slower and truer."""
    answers = read_answers(rules, shots)
    for doubt in _allowances(WRONG_ANSWER * len(rules.board.squares)):
        if found := _Search(answers, doubt, samples).run():
            return found
    # Only a fleet that all but fills its board can escape the sample altogether.
    berths = answers.berths
    return Survey(berths, 1 / np.bincount(berths.ship)[berths.ship], 0.0, False, doubt)


def _allowances(most: int) -> Iterator[int]:
    """Past a few wrong answers the record is noise, and the exact number is not worth finding."""
    doubt = 0
    while doubt < most:
        yield doubt
        doubt += 1 if doubt < _DOUBTS_TRIED_ONE_BY_ONE else doubt
    yield most


class _Search:
    """One pass over the layouts whose doubt is within an allowance."""

    def __init__(self, answers: Answers, allowance: int, samples: int) -> None:
        self._answers, self._berths = answers, answers.berths
        self._allowance, self._samples = allowance, samples
        self._random = np.random.default_rng(0)
        self._possible = answers.doubts <= allowance
        self._rows = self._berths.empty_row()
        self._weights: Weights = np.ones(1)
        self._doubts = np.zeros(1, np.int16)
        self._exact = True
        self._listable = samples * _LISTED_PER_SAMPLE
        counts = [span.stop - span.start for span in self._berths.of_ship]
        # If the empty board can be listed, so can whatever the answers leave of it.
        self._list_all = math.prod(counts[:-1]) <= self._listable

    def run(self) -> Survey | None:
        for hit in self._answers.hits:
            self._cover(hit)
        unhit = self._possible & ~self._berths.covers[list(self._answers.hits)].any(0)
        free = [np.flatnonzero(unhit[span]) + span.start for span in self._berths.of_ship]
        room = np.array([len(berths) for berths in free], float)
        last = len(free) - 1

        few = self._prospects(room, slice(last)).sum() <= self._listable
        most = self._listable if few else self._samples
        for ship in range(last):
            prospects = self._prospects(room, slice(ship + 1, None))
            self._grow(*self._options_for(ship, free[ship]), most, prospects)

        options, candidates = self._options_for(last, free[last])
        count = float(self._weights @ options.sum(1))
        if not count:
            return None
        if self._exact and count > _MOST_LAYOUTS_HANDED_OVER:
            shares = self._tally(options, candidates)
            return Survey(self._berths, shares / count, count, True, self._allowance)
        most = _MOST_LAYOUTS_HANDED_OVER if self._exact else self._samples
        self._grow(options, candidates, most, np.ones(len(self._rows)))
        shares = self._held(self._weights) if self._exact else self._spread()
        layouts = self._rows if self._exact else None
        return Survey(self._berths, shares / count, count, self._exact, self._allowance, layouts)

    def _cover(self, hit: int) -> None:
        """Put a ship on this square in every row that has none, or else disbelieve the hit."""
        through = self._berths.covers[hit]
        bare = ~through[self._rows].any(1)
        if not bare.any():
            return
        candidates = np.flatnonzero(through & self._possible)
        options = self._affordable(candidates) & bare[:, None]
        options &= self._rows[:, self._berths.ship[candidates]] == self._berths.nowhere
        as_it_is = ~bare | (self._doubts + WRONG_ANSWER <= self._allowance)
        offered = self._or_unchanged(options, candidates, as_it_is)
        self._grow(*offered, _MOST_WAYS_TO_COVER_HITS, np.ones(len(bare)))
        self._doubts[~through[self._rows].any(1)] += WRONG_ANSWER

    def _options_for(self, ship: int, candidates: Choices) -> tuple[Flags, Choices]:
        placed = self._rows[:, ship] != self._berths.nowhere
        options = self._affordable(candidates) & ~placed[:, None]
        return self._or_unchanged(options, candidates, placed)

    def _affordable(self, candidates: Choices) -> Flags:
        options = self._berths.clear_of(self._rows, candidates)
        if self._allowance:
            options &= self._answers.doubts[candidates] <= self._allowance - self._doubts[:, None]
        return options

    def _or_unchanged(
        self, options: Flags, candidates: Choices, allowed: Flags
    ) -> tuple[Flags, Choices]:
        """Choosing `nowhere` leaves a row as it is."""
        return np.column_stack([options, allowed]), np.append(candidates, self._berths.nowhere)

    def _prospects(self, room: Weights, ships: slice) -> Weights:
        """For each row, at most how many ways there are to place the rest of these ships."""
        unplaced = self._rows[:, ships] == self._berths.nowhere
        prospects: Weights = np.where(unplaced, room[ships], 1.0).prod(1)
        return prospects

    def _grow(self, options: Flags, candidates: Choices, most: int, prospects: Weights) -> None:
        """Replace each row by one for each of its options, or by a fair sample if too many."""
        cells = np.flatnonzero(options)
        weights = self._weights
        if len(cells) > most and not self._list_all:
            # Rows with more ways to go on get more of the sample, and less weight to make up.
            favour = prospects * _FAVOUR_PER_DOUBT**self._doubts
            counts = options.sum(1)
            cells, spacing = self._draw(cells, counts, weights * counts * favour, most)
            weights = np.divide(spacing, favour, out=np.zeros(len(favour)), where=favour > 0)
            self._exact = False
        parents, choices = np.divmod(cells, options.shape[1])
        chosen = candidates[choices]
        self._rows, self._weights = self._rows[parents], weights[parents]
        self._doubts = self._doubts[parents] + self._answers.doubts[chosen]
        placing = np.flatnonzero(chosen != self._berths.nowhere)
        self._rows[placing, self._berths.ship[chosen[placing]]] = chosen[placing]

    def _draw(
        self, cells: Choices, counts: Choices, claims: Weights, size: int
    ) -> tuple[Choices, float]:
        """One cell from each of `size` equal slices of the rows' claims, and a slice's width."""
        ends = np.cumsum(claims)
        spacing = float(ends[-1]) / size
        if not spacing:
            return cells[:0], spacing
        points = (np.arange(1, size + 1) - self._random.random(size)) * spacing
        parents = np.searchsorted(ends, np.minimum(points, ends[-1]))
        within = ((ends[parents] - points) / claims[parents] * counts[parents]).astype(np.intp)
        last_cells = np.cumsum(counts)[parents] - 1
        return cells[last_cells - np.minimum(within, counts[parents] - 1)], spacing

    def _held(self, weights: Weights) -> Weights:
        """For each berth, the weight of the rows that use it."""
        each = np.repeat(weights, self._rows.shape[1])
        return np.bincount(self._rows.ravel(), each, len(self._berths.squares)).astype(float)

    def _tally(self, options: Flags, candidates: Choices) -> Weights:
        """Count the last ship's options without listing them."""
        shares = self._held(options.sum(1).astype(float))
        shares[candidates] += options.sum(0)
        return shares

    def _spread(self) -> Weights:
        """Share each sampled ship among the berths that would explain the answers just as well."""
        berths, answers = self._berths, self._answers
        covered = berths.covers[list(answers.hits)]
        # Berths of one kind cover the same hits at the same doubt.
        tags = self._random.integers(1 << 32, 1 << 56, len(covered))
        kinds = tags @ covered + answers.doubts
        sunk = covered.sum(0) == berths.lengths
        shares = np.zeros(len(berths.squares))
        for ship, span in enumerate(berths.of_ship):
            held = self._rows[:, ship]
            if (held == held[0]).all() and sunk[held[0]]:
                shares[held[0]] = self._weights.sum()
                continue
            candidates = np.flatnonzero(self._possible[span]) + span.start
            others = self._rows.copy()
            others[:, ship] = berths.nowhere
            options = berths.clear_of(others, candidates) & (kinds[candidates] == kinds[held, None])
            shares[candidates] = (self._weights / options.sum(1)) @ options
        return shares
