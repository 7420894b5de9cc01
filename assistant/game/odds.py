"""The chance of a hit on each square, for hints, the heat map, the recap and the admiral."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from assistant.game.possible_fleets import PossibleFleets, answers_to, solve
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.shots import Shot
from assistant.game.solver.answers import WRONG_ANSWER

_SAMPLES = 6_000
_CLASSIC_PLACEMENTS = 760
# Past three wrong answers the record is noise, and the exact number is not worth finding.
_ALLOWANCES = (*range(3 * WRONG_ANSWER + 1), 12, 24, 48, 96, 200)


def hit_odds(record: Record, side: int) -> dict[str, float]:
    """For each square that `side` has not called, the chance that it holds a ship.

    Exact on 5x5 and 6x6, and a close estimate on 10x10 until few layouts remain.
    """
    return dict(_odds(record.rules, record.shots_by(side)))


def hit_chance(rules: Rules, earlier: Iterable[Shot], square: str) -> float:
    """As `hit_odds` gives it after one side's `earlier` shots. Zero for a square among them."""
    fleets = best_fitting(rules, earlier, _SAMPLES)
    return 0.0 if square in fleets.fired else fleets.chance_at(square)


def best_fitting(rules: Rules, shots: Iterable[Shot], samples: int) -> PossibleFleets:
    """The layouts that make the fewest of one side's answers wrong, all equally likely.

    It is proven that none has fewer errors than `answers.allowance`. More `samples` are slower and
    truer; a fleet larger than the classic one gets fewer, so that it takes no longer.
    """
    answers = answers_to(rules, tuple(shots), lenient=False)
    samples = round(samples * min(_CLASSIC_PLACEMENTS / answers.placements.nowhere, 1))
    for allowance in _ALLOWANCES:
        fleets = solve(replace(answers, allowance=allowance)).refined(samples)
        if fleets.total:
            break
    return fleets


@lru_cache(maxsize=8)
def _odds(rules: Rules, shots: tuple[Shot, ...]) -> tuple[tuple[str, float], ...]:
    fleets = best_fitting(rules, shots, _SAMPLES)
    return tuple((s, fleets.chance_at(s)) for s in rules.board.squares if s not in fleets.fired)
