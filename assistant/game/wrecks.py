"""What one side's shots have revealed of the enemy fleet, for screens to draw."""

from dataclasses import dataclass
from functools import lru_cache

from assistant.game.possible_fleets import every_fleet
from assistant.game.record import Record
from assistant.game.rules import Rules, Ship
from assistant.game.shots import Shot

# A wreck drawn on the wrong squares misleads the next shot, so a doubtful one is left as hits.
_SURE_ENOUGH = 0.85


@dataclass(frozen=True)
class Wreck:
    ship: str
    squares: tuple[str, ...]
    """From the top or the left."""
    sunk_by: int
    """The id of the shot that finished it."""


def wrecks(record: Record, side: int) -> tuple[Wreck, ...]:
    """The ships that `side` has sunk, where the answers leave little doubt of their squares."""
    shots = record.shots_by(side)
    if not any(shot.result == "sunk" for shot in shots) and record.winner != side:
        return ()
    return _wrecks(record.rules, shots, record.winner == side)


def losses(record: Record, side: int) -> list[tuple[Ship, Shot | None]]:
    """Each of this side's own ships, with the shot that is known to have sunk it."""
    shots = record.shots_by(1 - side)
    sinkings = [shot for shot in shots if shot.result == "sunk"]
    winning = shots[-1] if record.winner == 1 - side else None
    names = {shot.id: shot.ship for shot in sinkings}
    names |= {wreck.sunk_by: wreck.ship for wreck in wrecks(record, 1 - side)}
    fates = []
    for ship in record.rules.fleet:
        sinking = next((shot for shot in sinkings if names[shot.id] == ship.name), None)
        if sinking:
            sinkings.remove(sinking)
        fates.append((ship, sinking or winning))
    return fates


@lru_cache(maxsize=8)
def _wrecks(rules: Rules, shots: tuple[Shot, ...], won: bool) -> tuple[Wreck, ...]:
    fleets = every_fleet(rules, sealed=False)  # as the tracker asks, so that it is cached once
    for shot in shots:
        if shot.square and shot.square in rules.board:
            # An answer that no fleet fits is taken as unheard, to keep the rest.
            narrowed = fleets.after(shot.square, shot.result, shot.ship)
            fleets = narrowed if narrowed.total else fleets.after(shot.square, None)
    found = []
    for (ship, squares), chance in fleets.sunken.items():
        hits = [shot for shot in shots if shot.struck and shot.square in squares]
        whole = len(hits) == len(squares) and chance >= _SURE_ENOUGH
        if whole and (won or any(shot.result == "sunk" for shot in hits)):
            found.append(Wreck(ship, squares, hits[-1].id))
    return tuple(found)
