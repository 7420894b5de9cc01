"""Chooses among an utterance's readings. With one person at the table, what is due is known."""

from dataclasses import dataclass

from assistant import thresholds
from assistant.language.meanings import Meaning
from assistant.language.meanings.moves import Answer, Call
from assistant.language.utterances import Utterance
from assistant.solo.duel import Duel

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
    close_calls: tuple[str, ...] = ()
    """A lone call's square, and another that it could nearly as well have been."""


def understand(utterance: Utterance, duel: Duel, answer_due: bool) -> Understood:
    weighed = [
        (reading.probability * _expectation(reading.meanings, duel, answer_due), reading)
        for reading in utterance.readings
        if isinstance(reading.meanings[0], Call) or reading.firmness >= thresholds.FIRM_STANCE
    ]
    weighed.sort(key=lambda pair: -pair[0])
    alike = [(weight, other) for weight, other in weighed if other.kinds == weighed[0][1].kinds]
    if not alike or sum(weight for weight, _ in alike) <= utterance.talk_probability:
        return Understood()
    close = [other.meanings for w, other in alike[:2] if w >= _CLOSE_RUNNER_UP * alike[0][0]]
    match close:
        case [(Call(one),), (Call(other),)]:
            return Understood(close[0], (one, other))
    return Understood(close[0])


def _expectation(meanings: tuple[Meaning, ...], duel: Duel, answer_due: bool) -> float:
    match meanings[0]:
        case Call(square) if square in duel.awaiting:
            return 1.0
        case Call():
            weight = _OUT_OF_TURN if duel.awaiting else _CALL_DUE
        case Answer():
            weight = _ANSWER_DUE if answer_due else _OUT_OF_TURN
        case _:
            weight = 1.0
    squares = (meaning.square for meaning in meanings if isinstance(meaning, Call))
    return weight * _REPEAT ** sum(bool(duel.record.shot_at(duel.player, s)) for s in squares)
