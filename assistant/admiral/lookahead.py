"""Choosing a shot by playing each candidate out against every layout that is still possible.

Firing at the likeliest square is good, but ignores what an answer would teach. Here each of the
likelier squares is tried first and followed by likeliest-square play to the end of the game, and
the one that wastes the fewest shots is chosen. That can only improve on the play that follows it.
"""

import numpy as np
from numpy.typing import NDArray

from assistant.game.berths import Berths, Flags, Rows
from assistant.game.rules import Rules

Positions = NDArray[np.intp]

_WATER = 0
_UNNAMED_HIT = 1


def misses_after(
    rules: Rules, berths: Berths, layouts: Rows, open_squares: Positions, openings: Positions
) -> NDArray[np.float64]:
    """For each opening, the mean number of misses before the fleet is sunk.

    Openings are places in `open_squares`, whose order breaks ties.
    """
    # Ships are numbered from 1, so that 0 is open water.
    ships = np.zeros((len(layouts), len(open_squares)), np.int8)
    unhit = np.zeros((len(layouts), len(rules.fleet) + 1), np.int8)
    covers = berths.covers[open_squares].T
    for number, column in enumerate(layouts.T, start=1):
        ships[covers[column]] = number
        unhit[:, number] = covers[column].sum(1)
    names = [_WATER, *(2 + rules.ship_names.index(ship.name) for ship in rules.fleet)]
    answer_for_sinking = np.array(names)
    answer_for_hit = np.minimum(answer_for_sinking, _UNNAMED_HIT)
    if rules.name_ship_on_hit:
        answer_for_hit = np.where(answer_for_hit, answer_for_sinking + len(rules.fleet), _WATER)

    # One game for each opening and layout. Games that have had the same answers lie together.
    opening = np.repeat(np.arange(len(openings)), len(layouts))
    ships, unhit = np.tile(ships, (len(openings), 1)), np.tile(unhit, (len(openings), 1))
    group, shot = opening, openings[opening]
    misses = np.zeros(len(openings))
    while len(group):
        games = np.arange(len(group))
        struck = ships[games, shot]
        ships[games, shot] = _WATER
        unhit[games, struck] -= 1
        misses += np.bincount(opening[struck == _WATER], minlength=len(openings))
        answer = np.where(unhit[games, struck], answer_for_hit[struck], answer_for_sinking[struck])
        history = group * (2 * len(rules.fleet) + 2) + answer
        going = np.flatnonzero(_undecided(history) & ships.any(1))
        going = going[np.argsort(history[going], kind="stable")]
        ships, unhit, opening = ships[going], unhit[going], opening[going]
        starts = np.diff(history[going], prepend=-1) != 0
        group = np.cumsum(starts) - 1
        counts = np.add.reduceat(ships > _WATER, np.flatnonzero(starts), dtype=np.int16)
        shot = counts.argmax(1)[group]
    return misses / len(layouts)


def _undecided(history: Positions) -> Flags:
    """A game that no other shares its answers with has shown its layout, and misses no more."""
    shared: Flags = np.bincount(history)[history] > 1
    return shared
