"""The referee's own answers, from a sealed fleet. An answer cannot be unheard.

Whether a call is clear enough to answer is decided by how it sounded, and never by the fleet.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from assistant import thresholds
from assistant.game.fleet import Fleet
from assistant.tracker import overrides
from assistant.tracker.candidates import SideAttempt
from assistant.tracker.evidence import HeardCall, ranked
from assistant.tracker.grids import Attempt
from assistant.tracker.tracker import Tracker

_REPEAT_WEIGHT = 0.1


def certain_or_held(tracker: Tracker) -> Tracker:
    """Each waiting call is made certain or, if it is unclear, held like thinking aloud."""
    best = tracker.best
    calls = tuple(_as_taken(tracker, call) for call in best.calls)
    if calls == best.calls:
        return tracker
    latest = {call.id for call in best.just_called}
    just_called = tuple(call for call in calls if call.id in latest and not call.musing)
    return tracker.settled(best.but(calls=calls, just_called=just_called))


def likely_squares(tracker: Tracker, call: HeardCall) -> tuple[tuple[str | None, float], ...]:
    """Likeliest first. A square that was called before loses a tie, but not to clear speech."""
    fired = _fired(tracker, tracker.best.caller)
    return ranked({s: chance * (_REPEAT_WEIGHT if s in fired else 1) for s, chance in call.squares})


def answered(tracker: Tracker, fleet: Fleet) -> Tracker:
    """The waiting calls become shots, once there is a clear one for each shot of the turn."""
    best, side = tracker.best, tracker.best.caller
    void = {None, *_fired(tracker, side)}
    calls = {call.likeliest: call for call in best.calls if call.likeliest not in void}
    if len(calls) < best.record.turn.shots_left or any(call.musing for call in calls.values()):
        return tracker
    for shot_id, call in enumerate(calls.values(), tracker.next_id):
        if best.record.winner is None:
            earlier = [shot.square for shot in best.record.shots_by(side)]
            best = best.with_shot(side, _truthful(shot_id, call, fleet, earlier))
    after = tracker.settled(best.but(calls=(), just_called=()))
    return replace(after, next_id=tracker.next_id + len(calls))


def answered_afresh(tracker: Tracker, targets: Mapping[int, Fleet]) -> Tracker:
    """After a correction: another square can move a sinking to another shot."""
    entries: list[SideAttempt] = []
    fired: tuple[list[str | None], ...] = ([], [])
    for shot, (side, attempt) in zip(tracker.record.shots, tracker.best.entries, strict=True):
        if side in targets and shot.square and not shot.wasted:
            attempt = _truthful(shot.id, attempt.call, targets[side], fired[side])
        fired[side].append(shot.square)
        entries.append(SideAttempt(side, attempt))
    return tracker.settled(tracker.best.with_entries(entries))


def _as_taken(tracker: Tracker, call: HeardCall) -> HeardCall:
    """A repeat, or a square off the board, is left as it is: it draws a warning."""
    square, chance = likely_squares(tracker, call)[0]
    if call.musing or square is None or square in _fired(tracker, tracker.best.caller):
        return call
    is_call = tracker.chance(lambda each: any(square in dict(c.squares) for c in each.calls))
    if is_call < thresholds.CALL_TO_ANSWER or chance < thresholds.SQUARE_TO_ANSWER:
        return replace(call, musing=True)
    return call if call.is_certain else call.corrected(square, None)


def _truthful(
    shot_id: int, call: HeardCall, fleet: Fleet, earlier: Collection[str | None]
) -> Attempt:
    outcome = fleet.answer(str(call.likeliest), earlier)
    return Attempt(shot_id, call, overrides.certain(shot_id, call.likeliest, outcome)[1])


def _fired(tracker: Tracker, side: int) -> set[str]:
    return {shot.square for shot in tracker.record.shots_by(side) if shot.square}
