"""Choosing a shot by playing each candidate out against every layout that is still possible.

Firing at the likeliest square is good, but ignores what an answer would teach. Here each of the
likelier squares is tried first and followed by likeliest-square play to the end of the game, and
the one that wastes the fewest shots is chosen. That can only improve on the play that follows it.
"""

import numpy as np

from assistant.game.rules import Rules
from assistant.game.solver.layouts import Rows
from assistant.game.solver.placements import Flags, Indexes, Weights, placements_for

_WATER = 0
_UNNAMED_HIT = 1


def misses_after(rules: Rules, layouts: Rows, open_squares: Indexes, openings: Indexes) -> Weights:
    """For each opening, the mean number of misses before the fleet is sunk.

    Openings are places in `open_squares`, whose order breaks ties.
    """
    # Ships are numbered from 1, so that 0 is open water. A set of open squares is an int's bits.
    covers = placements_for(rules).covers[open_squares].T > 0
    bits = 1 << np.arange(len(open_squares), dtype=np.int64)
    ships = np.einsum(
        "lsq,s->lq", covers[layouts], np.arange(1, layouts.shape[1] + 1, dtype=np.int8)
    )
    hulls = np.pad((covers @ bits)[layouts], [(0, 0), (1, 0)])
    # Four 16-bit counts in each word are added as one, which is most of this function's speed.
    lanes = np.pad(ships > _WATER, [(0, 0), (0, -len(bits) % 4)]).astype(np.uint16, order="C")
    names = [_WATER, *(2 + rules.ship_names.index(ship.name) for ship in rules.fleet)]
    answer_for_sinking = np.array(names)
    answer_for_hit = np.minimum(answer_for_sinking, _UNNAMED_HIT)
    if rules.name_ship_on_hit:
        answer_for_hit = np.where(answer_for_hit, answer_for_sinking + len(rules.fleet), _WATER)

    # One game for each opening and layout. Games that have had the same answers lie together.
    opening, layout = np.divmod(np.arange(len(openings) * len(layouts)), len(layouts))
    group, shot, unhit = opening, openings[opening], hulls.sum(1)[layout]
    misses = np.zeros(len(openings))
    while len(group):
        struck, unhit = ships[layout, shot], unhit & ~bits[shot]
        misses += np.bincount(opening[struck == _WATER], minlength=len(openings))
        afloat = unhit & hulls[layout, struck]
        answer = np.where(afloat, answer_for_hit[struck], answer_for_sinking[struck])
        history = group * (2 * len(rules.fleet) + 2) + answer
        going = np.flatnonzero(_undecided(history) & (unhit != 0))
        going = going[np.argsort(history[going], kind="stable")]
        layout, unhit, opening = layout[going], unhit[going], opening[going]
        starts = np.diff(history[going], prepend=-1) != 0
        group, firsts = np.cumsum(starts) - 1, np.flatnonzero(starts)
        counts = np.add.reduceat(lanes.view(np.uint64).take(layout, 0), firsts).view(np.uint16)
        worth_firing = np.bitwise_or.reduceat(unhit, firsts)[:, None] & bits != 0
        shot = (counts[:, : len(bits)] * worth_firing).argmax(1)[group]
    return misses / len(layouts)


def _undecided(history: Indexes) -> Flags:
    """A game that no other shares its answers with has shown its layout, and misses no more."""
    shared: Flags = np.bincount(history)[history] > 1
    return shared
