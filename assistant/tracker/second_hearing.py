"""A square that is said again to put the referee right cannot be the one that it just named."""

from collections import defaultdict
from dataclasses import replace

from assistant import thresholds
from assistant.game.board import are_near
from assistant.language.meanings import Meaning
from assistant.language.meanings.game import Correct
from assistant.language.meanings.moves import Call, SecondThought
from assistant.language.utterances import Reading, Utterance
from assistant.tracker.evidence import HeardCall
from assistant.tracker.tracker import Tracker

_SOON_S = 15.0
_NEVER_OFFERED = 0.002
"""What the first hearing counts for a square that it did not offer."""
_FIRST_HEARING_WEIGHT = 0.5
"""As a power: the two hearings share one voice, and so its faults."""
_INSISTING = 1e-4
"""People do sometimes "correct" to the same square, when they misheard the read-back."""
_AFTER_ALL = 0.01
"""Or go back to one that they have refused."""
_A_REPEAT = 0.1
_SAID_AGAIN_AFTER_WARNING = 0.1


def corrected_square(
    tracker: Tracker, utterance: Utterance, speaker: int | None, warned: bool
) -> str | None:
    """What "no, B4" or "I said B4" comes to, just after a read-back or a warning."""
    best = tracker.best
    if utterance.start_s - best.last_move_s > _SOON_S:
        return None
    if best.calls and warned:
        side, first, named = best.caller, best.calls[-1], _warned_of(tracker)
    elif best.entries and not best.calls:
        side, attempt = best.entries[-1]
        first, named = attempt.call, best.record.shots[-1].square
    else:
        return None
    chances, corrections = (_squares(utterance, plain_too=each) for each in (True, False))
    whole = sum(chances.values())
    if whole < thresholds.COSTLY_REQUEST or 2 * sum(corrections.values()) <= whole:
        return None
    unlikely = {shot.square: _A_REPEAT for shot in best.record.shots_by(side)}
    unlikely |= dict.fromkeys(first.refused, _AFTER_ALL) | {named: _INSISTING}
    weights = {s: p * _fit(s, first) * unlikely.get(s, 1) for s, p in chances.items()}
    square = max(weights, key=weights.__getitem__)
    # "Actually, C2" may as well be the next side's call.
    said = utterance.readings[0].meanings[0]
    is_bare = isinstance(said, Call | SecondThought)
    is_about_it = (
        named is None or are_near(square, named) or speaker == side or "insisting" in said.slots
    )
    return (
        None if is_bare and not best.calls and (speaker == 1 - side or not is_about_it) else square
    )


def after_warning(tracker: Tracker, utterance: Utterance) -> Utterance:
    """Told that D4 is a repeat, a caller who says a square like it again did not say D4."""
    again, squares = (Call(_warned_of(tracker) or ""),), _squares(utterance, plain_too=True)
    others = sum(squares.values()) - squares.get(again[0].square, 0)
    if utterance.meanings != again or others <= 0:
        return utterance
    total = sum(squares.values())
    scale = total / (others + _SAID_AGAIN_AFTER_WARNING * (total - others))
    readings = (
        replace(r, probability=r.probability * scale * _discount(r, again))
        if _square_of(r.meanings, plain_too=True)
        else r
        for r in utterance.readings
    )
    return replace(utterance, readings=tuple(sorted(readings, key=lambda r: -r.probability)))


def _discount(reading: Reading, again: tuple[Call]) -> float:
    is_same = _square_of(reading.meanings, plain_too=True) == again[0].square
    return _SAID_AGAIN_AFTER_WARNING if is_same else 1.0


def _warned_of(tracker: Tracker) -> str | None:
    best = tracker.best
    return best.grids[best.caller].fit(best.calls[-1]).repeated_square if best.calls else None


def _squares(utterance: Utterance, *, plain_too: bool) -> dict[str, float]:
    chances: dict[str, float] = defaultdict(float)
    for reading in utterance.readings:
        if square := _square_of(reading.meanings, plain_too=plain_too):
            chances[square] += reading.probability * reading.firmness
    return chances


def _square_of(meanings: tuple[Meaning, ...], *, plain_too: bool) -> str | None:
    match meanings:
        case (SecondThought(square),) | (Correct(None, square, None, None),):
            return square
        case (Call(square),) if plain_too:
            return square
    return None


def _fit(square: str, first: HeardCall) -> float:
    chance = dict(first.first_heard or first.squares).get(square, 0)
    return float((chance + _NEVER_OFFERED) ** _FIRST_HEARING_WEIGHT)
