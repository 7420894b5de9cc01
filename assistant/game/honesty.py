"""Whether a defender's answers fit any legal fleet, and which to doubt if they do not."""

from collections.abc import Collection, Sequence
from itertools import combinations

from assistant.game.fleets import Fleets, every_fleet
from assistant.game.rules import Rules
from assistant.game.shots import Shot

_MOST_DOUBTED = 2
_MOST_REPLAYS = 150


def doubtful_answers(rules: Rules, shots: Sequence[Shot]) -> tuple[Shot, ...]:
    """The fewest of one side's shots whose answers, if set aside, let some fleet fit.

    Empty if all fit, if a lost call could account for it, or if no small set explains it.
    """
    if any(shot.square is None and shot.result not in ("miss", "mine") for shot in shots):
        return ()
    known = [shot for shot in shots if shot.square and shot.result and not shot.wasted]
    as_given = _fleets(rules, known, ())
    if as_given.total or not as_given.complete:
        return ()
    for count in range(1, _MOST_DOUBTED + 1):
        choices = list(combinations(known, count))[-_MOST_REPLAYS:]
        layouts = {doubted: _fleets(rules, known, doubted).total for doubted in choices}
        if any(layouts.values()):
            return max(layouts, key=layouts.__getitem__)
    return ()


def too_many_mines(rules: Rules, shots: Sequence[Shot]) -> tuple[Shot, ...]:
    """Every mine that one side has called, if they are more than a fleet has. Any may be wrong."""
    mines = tuple(shot for shot in shots if shot.square and shot.result == "mine")
    return mines if len(mines) > rules.mines else ()


def _fleets(rules: Rules, shots: Sequence[Shot], doubted: Collection[Shot]) -> Fleets:
    fleets = every_fleet(rules)
    for shot in shots:
        if shot.square and fleets.total:
            answer = (None, None) if shot in doubted else (shot.result, shot.ship)
            fleets = fleets.after(shot.square, *answer)
    return fleets
