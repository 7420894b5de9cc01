"""The chance of a hit on each square, for hints, the heat map and the recap."""

from functools import lru_cache

from assistant.admiral.survey import survey
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.shots import Shot

_SAMPLES = 6_000
"""Enough to list every layout of Beer Sea, the largest of the small games."""


def hit_odds(record: Record, side: int) -> dict[str, float]:
    """For each square that `side` has not called, the chance that it holds a ship.

    Exact on 5x5 and 6x6, and a close estimate on 10x10 until few layouts remain. If the answers
    fit no fleet, the fewest are set aside (past three wrong answers, perhaps more than need be).
    """
    return dict(_odds(record.rules, record.shots_by(side)))


@lru_cache(maxsize=8)
def _odds(rules: Rules, shots: tuple[Shot, ...]) -> tuple[tuple[str, float], ...]:
    called = {shot.square for shot in shots}
    odds = zip(rules.board.squares, survey(rules, shots, _SAMPLES).odds.tolist(), strict=True)
    return tuple((square, chance) for square, chance in odds if square not in called)
