"""A square that is said again to put the referee right cannot be the one that it just named."""

from collections import defaultdict
from dataclasses import replace

from assistant import thresholds
from assistant.game.board import are_near
from assistant.language.meanings import Meaning
from assistant.language.meanings.game import Correct
from assistant.language.meanings.moves import Call, SecondThought
from assistant.language.utterances import Utterance, pooled
from assistant.tracker.accents import UNOFFERED
from assistant.tracker.evidence import HeardAnswer, HeardCall, Squares, ranked, with_sound
from assistant.tracker.grids import Attempt, TrackingGrid
from assistant.tracker.tracker import Tracker

_SOON_S = 15.0
_FIRST_HEARING_WEIGHT = 0.5
"""As a power: the two hearings share one voice, and so its faults."""
_INSISTING = 1e-4
"""People do sometimes "correct" to the same square, when they misheard the read-back."""
_REFUSED = 0.001
"""Or go back to one that they refused earlier. Far more often it is misheard the same way."""
_REPEATING_AFTER_WARNING = 0.01
_SAID_AGAIN_AFTER_WARNING = 0.1


def corrected_squares(
    tracker: Tracker, utterance: Utterance, speaker: int | None, warned: bool
) -> Squares:
    """What "no, B4" may come to, just after a read-back or a warning. Empty for anything else."""
    best = tracker.best
    if utterance.start_s - best.last_move_s > _SOON_S:
        return ()
    chances, corrections = (_squares(utterance, plain_too=each) for each in (True, False))
    whole = sum(chances.values())
    if whole < thresholds.COSTLY_REQUEST or 2 * sum(corrections.values()) <= whole:
        return ()
    if best.calls and warned:
        side, grid, call = best.caller, best.grids[best.caller], best.calls[-1]
        attempt, named = Attempt(call.id, call, HeardAnswer(call.id)), None
    elif best.entries and not best.calls:
        (side, attempt), named = best.entries[-1], best.record.shots[-1].square
        grid = best.grids[side].with_attempts(best.grids[side].attempts[:-1]).checked
    else:
        return ()
    squares, board = ranked(chances), grid.rules.board
    if squares[0][0] in board:
        again = HeardCall(attempt.id, tuple(each for each in squares if each[0] in board))
        squares = _weighed(grid, attempt, grid.adapted(with_sound(again, utterance, board)), named)
    # "Actually, C2" may as well be the next side's call.
    said = utterance.readings[0].meanings[0]
    is_bare = isinstance(said, Call | SecondThought) and not best.calls
    is_near = named is None or are_near(named, squares[0][0])
    is_about_it = is_near or speaker == side or "insisting" in said.slots
    return () if is_bare and (speaker == 1 - side or not is_about_it) else squares


def after_warning(tracker: Tracker, utterance: Utterance) -> Utterance:
    """Told that D4 is a repeat, a caller who says a square like it again did not say D4."""
    best = tracker.best
    warned_of = best.calls and best.grids[best.caller].fit(best.calls[-1]).repeated_square
    if not warned_of or utterance.meanings != (Call(warned_of),):
        return utterance
    readings = [
        each.scaled(_SAID_AGAIN_AFTER_WARNING) if each.meanings == utterance.meanings else each
        for each in utterance.readings
    ]
    scale = (1 - utterance.talk_probability) / sum(each.probability for each in readings)
    return replace(utterance, readings=pooled(each.scaled(scale) for each in readings))


def _weighed(grid: TrackingGrid, attempt: Attempt, again: HeardCall, named: str | None) -> Squares:
    """The sounds offer a few squares, and the game chooses among them as it does for any call."""
    first = dict(attempt.call.first_heard or attempt.call.squares)
    refused = dict.fromkeys(attempt.call.refused, _REFUSED) | {named: _INSISTING}
    heard = {
        s: chance * refused.get(s, 1) * (first.get(s, 0) + UNOFFERED) ** _FIRST_HEARING_WEIGHT
        for s, chance in again.squares
    }
    best_fresh = max(
        (chance for square, chance in heard.items() if square not in grid.likeliest.tried),
        default=0,
    )
    close = {s: p for s, p in heard.items() if p >= thresholds.NEARLY_AS_LIKELY * best_fresh}
    after = grid.after(replace(attempt, call=HeardCall(attempt.id, ranked(close)))).checked
    weights: dict[str | None, float] = defaultdict(float)
    for sequence, probability in after.sequences:
        mark = sequence.marks[-1]
        is_warned_of = mark.wasted and not named
        weights[mark.square] += probability * (_REPEATING_AFTER_WARNING if is_warned_of else 1)
    return ranked(weights)


def _squares(utterance: Utterance, *, plain_too: bool) -> dict[str | None, float]:
    chances: dict[str | None, float] = defaultdict(float)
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
