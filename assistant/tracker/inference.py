"""What the fleets add to an answer: a result that was lost, a sinking, or the name of a ship."""

from collections.abc import Sequence
from dataclasses import replace

from assistant import thresholds
from assistant.game.fleet import Fleet
from assistant.game.shots import Shot
from assistant.tracker.sequences import ShotSequence, StatedShot


def from_sealed_fleet(shot: Shot, fleet: Fleet, earlier: Sequence[StatedShot]) -> Shot:
    """A hit, with the ship that it struck, and as a sinking if it struck the last of it."""
    hits = [mark.square for mark in earlier if mark.result in ("hit", "sunk")]
    result = "sunk" if shot.result == "sunk" else fleet.answer(str(shot.square), hits)[0]
    return replace(shot, result=result, ship=fleet.ship_at(shot.square))


def from_possible_fleets(shot: Shot, sequence: ShotSequence) -> Shot:
    """Only what nearly all the fleets that fit the sequence agree on."""
    fleets, square = sequence.fleets, str(shot.square)
    ships = fleets.sinkings.get(square, {})
    sank = sum(ships.values())
    # Once the answers fit no fleet, a sinking that nobody announced may be what is wrong.
    if shot.result == "sunk" or (sank >= thresholds.INFERRED_RESULT and not sequence.slipped):
        sure = (ship for ship, chance in ships.items() if chance >= thresholds.INFERRED_SHIP * sank)
        named = shot.ship if not ships or shot.ship in ships else None
        return replace(shot, result="sunk", ship=next(sure, named))
    if shot.result is None:
        chance = fleets.chance_at(square)
        if chance >= thresholds.INFERRED_RESULT:
            return replace(shot, result="hit")
        if chance <= 1 - thresholds.INFERRED_RESULT and not fleets.rules.mines:
            return replace(shot, result="miss")
    return shot
