"""Completes a list of partial layouts, for closer odds than an estimate gives.

All are kept while they are few, and the result is exact. Otherwise a weighted sample is carried
through the same steps. Its seed is fixed, so the same answers always give the same odds.
"""

from dataclasses import replace

import numpy as np

from assistant.game.board import LARGEST_SIDE
from assistant.game.solver.answers import Answers
from assistant.game.solver.counting import WEIGHT_PER_ERROR, Estimate, LayoutCount, open_placements
from assistant.game.solver.layouts import Layouts, NextPlacements
from assistant.game.solver.placements import Indexes, Weights, apart

MOST_LAYOUTS_LISTED = 10_000

_ROWS_FOR_COVERING = 3_000
"""Shared among the hits that are still to be covered."""
_SHARE_OF_ESTIMATE = 0.01
"""Mixed into a sample, so that a placement which it happened to miss is not ruled out."""


def completed(rough: LayoutCount, uncovered: list[int], samples: int) -> LayoutCount:
    """`rough` itself if the sample dies out, as it may where ships are very crowded.

    The answers must not be lenient: all the layouts that fit them are to weigh the same.
    """
    answers = rough.answers
    sample = _Sample(rough.layouts, answers)
    most = max(samples, _ROWS_FOR_COVERING // (len(uncovered) or 1))
    freedom = answers.placements.covers @ (answers.errors == 0)
    for hit in sorted(uncovered, key=freedom.__getitem__):
        sample.cover(hit, most)
    sample.place_the_rest(samples)

    layouts = sample.layouts
    if sample.whole:
        return LayoutCount(answers, layouts, layouts.weights)
    if not len(layouts) or not rough.estimate:
        return rough
    listed = (1 - _SHARE_OF_ESTIMATE) * _spread(layouts, answers) / layouts.weights.sum()
    listed += _SHARE_OF_ESTIMATE * rough.listed
    mixed = Estimate(listed, _SHARE_OF_ESTIMATE * rough.estimate.unlisted)
    return LayoutCount(answers, layouts, layouts.weights, mixed)


class _Sample:
    def __init__(self, layouts: Layouts, answers: Answers) -> None:
        self.layouts, self._answers = layouts, answers
        self.whole = True
        """Whether no row has been left out yet."""
        self._random = np.random.default_rng(0)
        self._free = open_placements(layouts, answers, [])
        self._room = np.bincount(answers.placements.ship, self._free).clip(min=1)

    def cover(self, hit: int, most: int) -> None:
        if self.layouts.bare([hit]).any():
            usable = self.layouts.usable(self._answers)
            self._grow(self.layouts.ways_to_cover(self._answers, hit, usable), most)
            self.layouts = self.layouts.disbelieving([hit], self._answers.allowance)

    def place_the_rest(self, samples: int) -> None:
        few = self._prospects().sum() <= 3 * MOST_LAYOUTS_LISTED
        most = max(samples, MOST_LAYOUTS_LISTED) if few else samples
        for ship in self.layouts.unplaced_ships:
            self._grow(self.layouts.ways_to_place(self._answers, ship, self._free), most)

    def _prospects(self) -> Weights:
        """For each row, at most how many ways there are to place its other ships."""
        prospects: Weights = np.where(self.layouts.unplaced, self._room[:-1], 1.0).prod(1)
        return prospects

    def _grow(self, options: NextPlacements, most: int) -> None:
        cells = np.flatnonzero(options.open)
        if len(cells) <= most:
            self.layouts = self.layouts.grown(self._answers, options, cells)
            return
        # Rows with more ways to go on get more of the sample, and less weight to make up for it.
        counts = np.count_nonzero(options.open, 1)
        stays = options.open[:, -1] & (counts == 1)
        room = self._room[self._answers.placements.ship[options.candidates[:-1]]]
        favour = self._prospects() * WEIGHT_PER_ERROR**self.layouts.errors
        favour /= np.where(stays, 1, room.max(initial=1))
        parents, within, spacing = self._draw(self.layouts.weights * favour * counts, most)
        drawn = cells[(counts.cumsum() - counts)[parents] + (within * counts[parents]).astype(int)]
        grown = self.layouts.grown(self._answers, options, drawn)
        self.layouts, self.whole = replace(grown, weights=spacing / favour[parents]), False

    def _draw(self, claims: Weights, size: int) -> tuple[Indexes, Weights, float]:
        """A point in each of `size` equal slices: whose claim it is in, how far in, and a width."""
        ends = claims.cumsum()
        spacing = float(ends[-1]) / size
        points = (np.arange(1, size + 1) - self._random.random(size)) * spacing
        parents = np.searchsorted(ends, np.minimum(points, ends[-1]))
        return parents, np.clip((ends[parents] - points) / claims[parents], 0, 1 - 1e-9), spacing


def _spread(layouts: Layouts, answers: Answers) -> Weights:
    """Shares each sampled ship among the placements that would explain the answers just as well.

    That removes most of the sampling error.
    """
    placements = layouts.placements
    hits = [placements.board.index[hit] for hit in answers.hits]
    # Clear of the other ships, a placement on as many hits lies on the same ones.
    kinds = placements.covers[hits].sum(0).astype(np.int16) + (LARGEST_SIDE + 1) * answers.errors
    shares = np.zeros(len(kinds))
    for ship, held in enumerate(layouts.rows.T):
        wanted = np.bincount(kinds[held], minlength=kinds.max() + 1) > 0
        candidates = np.flatnonzero((placements.ship == ship) & wanted[kinds])
        options = apart(layouts.occupied ^ placements.masks[held], placements.claims[candidates])
        options &= kinds[candidates] == kinds[held, None]
        shares[candidates] = np.einsum(
            "r,rc->c", layouts.weights / np.count_nonzero(options, 1), options
        )
    return shares
