"""What a defender's answers say against each berth.

A layout's doubt adds up the answers that it would make wrong. Truthful answers leave layouts with
no doubt at all; otherwise the least doubtful layouts set aside the fewest answers.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.game.berths import Berths, berths_for
from assistant.game.rules import Rules
from assistant.game.shots import Shot

SLIP = 1
"""The doubt of a hit reported badly: the wrong ship's name, or a sinking early or unannounced."""
WRONG_ANSWER = 2
"""The doubt of a miss that was a hit, or a hit that was a miss."""


@dataclass(frozen=True, eq=False)
class Answers:
    berths: Berths
    doubts: NDArray[np.int16]
    """For each berth, the doubt of a ship lying there."""
    hits: tuple[int, ...]
    """Positions on the board, the ones that fewest berths explain first."""


def read_answers(rules: Rules, shots: Iterable[Shot]) -> Answers:
    """Weigh one side's shots. A shot that lacks its square or result says what it still can."""
    berths = berths_for(rules)
    names = np.array([*(ship.name for ship in rules.fleet), ""])[berths.ship]
    doubts = np.zeros(len(berths.squares), np.int16)
    unfired = berths.lengths.copy()
    fired: set[str] = set()
    hits: list[int] = []
    unplaced_hits = 0
    for shot in shots:
        if shot.square is None or shot.square not in rules.board:
            unplaced_hits += shot.result not in ("miss", "mine")
            continue
        if shot.square in fired:
            continue
        fired.add(shot.square)
        position = rules.board.index[shot.square]
        through = berths.covers[position]
        unfired -= through
        if shot.struck:
            hits.append(position)
            slipped = unfired > unplaced_hits if shot.result == "sunk" else unfired == 0
            if shot.ship in rules.ship_names:
                slipped |= names != shot.ship
            doubts[through & slipped] += SLIP
        elif shot.result is not None:
            doubts[through] += WRONG_ANSWER
    freedom = berths.covers[hits] @ (doubts == 0).astype(np.int16)
    return Answers(berths, doubts, tuple(hits[at] for at in np.argsort(freedom, kind="stable")))
