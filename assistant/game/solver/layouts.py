"""Lists of partial layouts, which grow a ship at a time."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.game.solver.answers import WRONG_ANSWER, Answers, Errors, Penalties
from assistant.game.solver.placements import Flags, Indexes, Masks, Placements, Weights, apart

Rows = NDArray[np.int16]
"""A placement for each ship in each row, or `nowhere`."""


class NextPlacements(NamedTuple):
    """The ways on from each row. The last candidate is `nowhere`, which leaves a row as it is."""

    open: Flags
    """By row and then candidate."""
    candidates: Indexes


@dataclass(frozen=True, eq=False)
class Layouts:
    """Each row stands for all the layouts that complete it, and no two rows for the same one."""

    placements: Placements
    rows: Rows
    occupied: Masks
    weights: Weights
    errors: Errors

    @classmethod
    def blank(cls, placements: Placements) -> "Layouts":
        rows = np.full((1, placements.ship[-1]), placements.nowhere, np.int16)
        return cls(placements, rows, placements.masks[-1:], np.ones(1), np.zeros(1, np.int16))

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def unplaced(self) -> Flags:
        """By row and then ship."""
        unplaced: Flags = self.rows == self.placements.nowhere
        return unplaced

    @cached_property
    def unplaced_ships(self) -> list[int]:
        """In any row."""
        return [ship for ship, column in enumerate(self.unplaced.T) if column.any()]

    def only(self, kept: Indexes) -> "Layouts":
        rows, occupied = self.rows.take(kept, 0), self.occupied.take(kept, 0)
        return Layouts(self.placements, rows, occupied, self.weights[kept], self.errors[kept])

    def penalised(self, penalties: Penalties, allowance: int) -> "Layouts":
        errors = self.errors + penalties.errors.take(self.rows.T).sum(0, np.int16)
        kept = replace(self, errors=errors).only(np.flatnonzero(errors <= allowance))
        if (penalties.weights == 1).all():
            return kept
        return replace(kept, weights=kept.weights * penalties.weights.take(kept.rows.T).prod(0))

    def bare(self, squares: list[int]) -> Flags:
        """For each row and each of these squares, whether no ship lies there yet."""
        return apart(self.occupied, self.placements.square_masks[squares])

    def usable(self, answers: Answers) -> Flags:
        """For each placement, false if no row could take it. True proves nothing."""
        in_every_row = np.bitwise_and.reduce(self.occupied, keepdims=True)
        usable: Flags = apart(in_every_row, self.placements.claims)[0]
        usable &= answers.errors <= answers.allowance - self.errors.min(initial=answers.allowance)
        wanted = np.zeros(self.rows.shape[1] + 1, bool)
        wanted[self.unplaced_ships] = True
        usable &= wanted[self.placements.ship]
        return usable

    def ways_to_cover(self, answers: Answers, hit: int, usable: Flags) -> NextPlacements:
        """A row with no ship on this square gets one, or else disbelieves the hit."""
        bare = self.bare([hit])[:, 0]
        candidates = np.flatnonzero(usable & (self.placements.covers[hit] > 0))
        wanted = self.unplaced[:, self.placements.ship[candidates]] & bare[:, None]
        as_it_is = ~bare | (self.errors + WRONG_ANSWER <= answers.allowance)
        return self._options(answers, candidates, wanted, as_it_is)

    def ways_to_place(self, answers: Answers, ship: int, usable: Flags) -> NextPlacements:
        candidates = np.flatnonzero(usable & (self.placements.ship == ship))
        wanted = self.unplaced[:, ship]
        return self._options(answers, candidates, wanted[:, None], ~wanted)

    def grown(
        self, answers: Answers, options: NextPlacements, cells: Indexes | None = None
    ) -> "Layouts":
        """A row for each open option, or for those at these flat positions."""
        cells = np.flatnonzero(options.open) if cells is None else cells
        parents, choices = np.divmod(cells, len(options.candidates))
        chosen, rows = options.candidates[choices], self.rows.take(parents, 0)
        placing = np.flatnonzero(chosen != self.placements.nowhere)
        rows[placing, self.placements.ship[chosen[placing]]] = chosen[placing]
        return Layouts(
            self.placements,
            rows,
            self.occupied.take(parents, 0) | self.placements.masks.take(chosen, 0),
            self.weights[parents] * answers.weights[chosen],
            self.errors[parents] + answers.errors[chosen],
        )

    def disbelieving(self, hits: list[int], allowance: int) -> "Layouts":
        """The rows that leave any of these hits uncovered count each as a wrong answer."""
        errors = self.errors + WRONG_ANSWER * self.bare(hits).sum(1, np.int16)
        return replace(self, errors=errors).only(np.flatnonzero(errors <= allowance))

    def held(self, weights: Weights) -> Weights:
        """For each placement, the sum of these weights over the rows that use it."""
        each = np.repeat(weights, self.rows.shape[1])
        held = np.bincount(self.rows.ravel(), each, self.placements.nowhere)
        return np.append(held[: self.placements.nowhere], 0.0)

    def _options(
        self, answers: Answers, candidates: Indexes, wanted: Flags, as_it_is: Flags
    ) -> NextPlacements:
        room = apart(self.occupied, self.placements.claims[candidates]) & wanted
        if answers.allowance:
            room &= answers.errors[candidates] <= answers.allowance - self.errors[:, None]
        return NextPlacements(
            np.column_stack([room, as_it_is]), np.append(candidates, self.placements.nowhere)
        )
