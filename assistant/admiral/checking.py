"""Holds the player's answers against the fleets that could give them: people and ears slip."""

from collections.abc import Sequence

from assistant.game.odds import least_doubtful
from assistant.game.rules import Rules
from assistant.game.shots import Shot
from assistant.game.solver.answers import WRONG_ANSWER

_SAMPLES = 100
_WORTH_ASKING = 0.5


def doubted(rules: Rules, shots: Sequence[Shot]) -> list[Shot]:
    """The answers worth asking for again, likeliest to be wrong first.

    While open squares may still hold a ship, firing at them is the quicker way to find out, and
    only an answer that is probably wrong is named.
    """
    found = least_doubtful(rules, shots, _SAMPLES)
    if found.answers.allowance < WRONG_ANSWER:
        return []
    odds = dict(zip(rules.board.squares, found.odds.round(6).tolist(), strict=True))
    wrong = {
        shot: abs(odds.pop(shot.square) - shot.struck) for shot in shots if shot.square in odds
    }
    least = _WORTH_ASKING if any(odds.values()) else 0.0
    return sorted((shot for shot in wrong if wrong[shot] > least), key=lambda shot: -wrong[shot])
