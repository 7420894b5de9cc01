"""Whether a defender's answers fit any legal fleet, and which to doubt if they do not."""

from collections.abc import Sequence
from dataclasses import replace

from assistant import thresholds
from assistant.game.odds import best_fitting
from assistant.game.possible_fleets import PossibleFleets, answers_to, solve
from assistant.game.rules import Rules
from assistant.game.shots import Shot
from assistant.game.solver.answers import WRONG_ANSWER, Answers

_MOST_DOUBTED = 2
_SAMPLES = 100
_WRONG_SINKING = 0.05
"""Against a wrong hit or miss: a whole sinking line is seldom misheard, or said by mistake."""


def doubtful_answers(rules: Rules, shots: Sequence[Shot]) -> tuple[Shot, ...]:
    """The fewest of one side's shots whose answers, if set aside, let some fleet fit.

    Empty unless it is proven that no fleet fits them all. Empty too if a lost call could account
    for that, or if no small set explains it.
    """
    if any(shot.square is None and shot.result not in ("miss", "mine") for shot in shots):
        return ()
    known = [shot for shot in shots if shot.square and shot.result and not shot.wasted]
    believed = list(known)
    for spare in range(_MOST_DOUBTED, -1, -1):
        answers = answers_to(rules, tuple(believed), lenient=True)
        tries = (solve(replace(answers, allowance=n * WRONG_ANSWER)) for n in range(spare + 1))
        fleets = next((fleets for fleets in tries if fleets.total), None)
        if fleets is None:
            return ()
        if not fleets.answers.allowance:
            break
        chances = _chances_of_being_wrong(believed, fleets)
        worst = chances.index(max(chances))
        believed[worst] = replace(believed[worst], result=None)
    return tuple(shot for shot in known if shot not in believed)


def worth_asking_again(rules: Rules, shots: Sequence[Shot]) -> list[Shot]:
    """Of the answers that the admiral was given, likeliest to be wrong first.

    While open squares may still hold a ship, firing at them is the quicker way to find out, and
    only an answer that is probably wrong is named.
    """
    found = best_fitting(rules, shots, _SAMPLES)
    if found.answers.allowance < WRONG_ANSWER:
        return []
    odds = dict(zip(rules.board.squares, found.odds.round(6).tolist(), strict=True))
    wrong = {
        shot: abs(odds.pop(shot.square) - shot.struck) for shot in shots if shot.square in odds
    }
    least = thresholds.ANSWER_WORTH_ASKING_AGAIN if any(odds.values()) else 0.0
    return sorted((shot for shot in wrong if wrong[shot] > least), key=lambda shot: -wrong[shot])


def too_many_mines(rules: Rules, shots: Sequence[Shot]) -> tuple[Shot, ...]:
    """Every mine that one side has called, if they are more than a fleet has. Any may be wrong."""
    mines = tuple(shot for shot in shots if shot.square and shot.result == "mine")
    return mines if len(mines) > rules.mines else ()


def _chances_of_being_wrong(shots: Sequence[Shot], fleets: PossibleFleets) -> list[float]:
    answers, chances = Answers.none(fleets.rules, lenient=True), []
    for shot in shots:
        square = str(shot.square)
        _, errors = answers.penalties(square, shot.result, shot.ship)
        chance = fleets.counted.chance(fleets.rules.board.index[square], errors > 0)
        chance += shot.struck * (1 - fleets.chance_at(square))
        chances.append(round(chance * (_WRONG_SINKING if shot.result == "sunk" else 1), 9))
        answers = answers.after(square, shot.result, shot.ship)
    return chances
