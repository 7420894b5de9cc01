"""Shots that a sealed fleet puts in doubt. The referee suspects its own hearing first."""

from itertools import takewhile

from assistant import thresholds
from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.tracker.tracker import Tracker


def latest_turn(record: Record) -> list[Shot]:
    """The last shot or, in a salvo, all that have been answered of it."""
    if not record.rules.salvo or not record.shots:
        return [*record.shots[-1:]]
    side = record.shots[-1].side
    return [*takewhile(lambda shot: shot.side == side, reversed(record.shots))][::-1]


def disputed(tracker: Tracker) -> list[Shot]:
    """Those of the latest turn that must be asked about before they are read back."""
    return [shot for shot in latest_turn(tracker.record) if _is_disputed(tracker, shot)]


def _is_disputed(tracker: Tracker, shot: Shot) -> bool:
    grid, entry = tracker.best.grids[shot.side], tracker.best.entry(shot.id)
    if not entry or not grid.trusted:
        return False
    if shot.id in grid.misfits:
        return True
    if shot.id not in grid.caught or entry.attempt.is_restated:
        return False
    heard = dict(entry.attempt.call.squares)
    sounded_like_it = heard.get(shot.square, 0) >= thresholds.NEARLY_AS_LIKELY * max(heard.values())
    _, chance = grid.squares_of(shot.id)[0]
    return not sounded_like_it or chance < thresholds.INFERRED_SQUARE
