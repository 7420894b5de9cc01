"""Checks a defender's answers against their fleet."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.game.fleet import Fleet
from assistant.game.rules import FAMOUS_SHIP, Rules
from assistant.game.shots import Result, Shot


@dataclass(frozen=True)
class Difference:
    """A shot, and the answer that the fleet gives to it."""

    shot: Shot
    result: Result
    ship: str | None

    @property
    def favours(self) -> int | None:
        """The side that it helped. Only a hit that was denied or made up can decide a game."""
        if self.shot.struck == (self.result in ("hit", "sunk")):
            return None
        return self.shot.side if self.shot.struck else 1 - self.shot.side


def differences(fleet: Fleet, shots: Sequence[Shot]) -> tuple[Difference, ...]:
    """`shots` are those fired at this fleet. What nobody heard is held against nobody."""
    found = []
    for position, shot in enumerate(shots):
        earlier = {each.square for each in shots[:position]}
        if shot.square and shot.result:
            result, _ = fleet.answer(shot.square, earlier)
            true = Difference(shot, result, fleet.ship_at(shot.square))
            if not _agrees(fleet.rules, true, any_lost=None in earlier):
                found.append(true)
    return tuple(found)


def _agrees(rules: Rules, true: Difference, any_lost: bool) -> bool:
    # A square that was lost may have been on this ship, which would then have sunk sooner.
    sank_sooner = any_lost and (true.shot.result, true.result) == ("sunk", "hit")
    # A note need not say which of two ships of one length is which.
    lengths = {ship.name: ship.length for ship in rules.fleet}
    named = true.shot.ship if true.shot.ship != FAMOUS_SHIP else None
    name_fits = lengths.get(named or "") in (None, lengths.get(true.ship or ""))
    return (true.shot.result == true.result or sank_sooner) and name_fits
