"""Chooses among an utterance's readings. With one person at the table, what is due is known."""

from dataclasses import dataclass

from assistant.game.shots import RESULTS, Result
from assistant.language.meanings import Meaning, Utterance
from assistant.referee.solo.duel import Duel

_LOOSE_ANSWERS: dict[str, Result] = {"yes": "hit", "agreed": "hit", "no": "miss"}
# What the game expects breaks ties. It is too weak to overrule clear speech.
_ANSWER_DUE = 4.0
_CALL_DUE = 2.0
_OUT_OF_TURN = 0.2
_REPEAT = 0.1
_CLOSE_RUNNER_UP = 0.5


@dataclass(frozen=True)
class Understood:
    meanings: tuple[Meaning, ...] = ()
    """Empty for mere talk."""
    rival: str | None = None
    """Another square that a lone call could nearly as well have been."""


def understand(utterance: Utterance, duel: Duel, answer_due: bool) -> Understood:
    weighed = [
        (reading.probability * _expectation(reading.meanings, duel, answer_due), reading)
        for reading in utterance.readings
    ]
    weighed.sort(key=lambda pair: -pair[0])
    if not weighed:
        return Understood()
    weight, best = weighed[0]
    alike = [(w, other) for w, other in weighed if other.kinds == best.kinds]
    if sum(w for w, _ in alike) <= utterance.talk_probability:
        return Understood()
    close = len(alike) > 1 and alike[1][0] >= _CLOSE_RUNNER_UP * weight
    rival = alike[1][1].meanings[0].square if close and best.kinds == ("square",) else None
    return Understood(best.meanings, rival)


def result_of(meaning: Meaning) -> Result | None:
    """The answer that this gives, whether plainly or inside a correction."""
    word = meaning.result or ("sunk" if meaning.ship and meaning.kind != "hit" else meaning.kind)
    return next((result for result in RESULTS if result == word), _LOOSE_ANSWERS.get(word))


def is_loose(meaning: Meaning) -> bool:
    """A bare yes or no is an answer only where one is due."""
    return meaning.kind in _LOOSE_ANSWERS


def _expectation(meanings: tuple[Meaning, ...], duel: Duel, answer_due: bool) -> float:
    first = meanings[0]
    if first.kind == "square" and first.square in duel.awaiting:
        return 1.0
    weight = 1.0
    if first.kind in RESULTS:
        weight = _ANSWER_DUE if answer_due else _OUT_OF_TURN
    elif first.kind == "square":
        weight = _OUT_OF_TURN if duel.awaiting else _CALL_DUE
    for meaning in meanings:
        if meaning.kind == "square" and duel.record.shot_at(duel.player, str(meaning.square)):
            weight *= _REPEAT
    return weight
