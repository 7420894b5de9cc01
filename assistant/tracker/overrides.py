"""What people correct or tap overrides what was heard. Each function gives the tracker after it."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.tracker.accents import LabelledSound
from assistant.tracker.candidates import Candidate
from assistant.tracker.evidence import HeardAnswer, HeardCall, Outcome, Squares
from assistant.tracker.grids import Attempt
from assistant.tracker.tracker import Tracker

# A candidate that agrees with the table about the turn is adopted if it was at least this likely.
_WORTH_ADOPTING = 0.002


def correct(
    tracker: Tracker,
    shot_id: int,
    square: str | None,
    outcome: Outcome | None,
    may_be_misheard: bool = False,
    heard: Squares = (),
) -> Tracker:
    """Fixes a shot's square, its answer, or both. A spoken square may yet be asked for."""
    entry = tracker.best.entry(shot_id)
    if entry is None:
        return tracker
    call, grid = entry.attempt.call, tracker.best.grids[entry.side]
    shot = grid.shots[shot_id]
    if square:
        call = call.corrected(square, shot.square, heard)
        call = call if may_be_misheard else replace(call, id=shot_id)
    answer = certain(shot_id, square, outcome)[1] if outcome else entry.attempt.answer
    if outcome and grid.trusted:
        # A hit leaves the fleet to say what it sank, unless it takes a sinking back.
        is_hit = outcome[0] == "hit" and grid.trusted.ship_at(square or shot.square)
        answer = replace(answer, pinned=not is_hit or shot.result == "sunk")
    corrected = tracker.best.amended(Attempt(shot_id, call, answer))
    return tracker.settled(_learning_from(call, corrected, entry.side) if square else corrected)


def add(tracker: Tracker, side: int, square: str, outcome: Outcome | None) -> Tracker:
    """A shot that was missed, and goes last."""
    attempt = Attempt(tracker.next_id, *certain(tracker.next_id, square, outcome))
    candidate = tracker.best.with_shot(side, attempt)
    # A call still waiting is this very shot's, or came after it and so is the next side's.
    calls = tuple(call for call in candidate.calls if call.likeliest != square)
    return tracker.settled(candidate.but(calls=calls, caller=candidate.record.turn.side))


def change_call(tracker: Tracker, square: str, old: str | None, heard: Squares) -> Tracker:
    """Replaces a call that is waiting for its answer: the one at `old`, or else the latest."""
    waiting = tracker.best.calls
    wrong = next((call for call in waiting if old and call.likeliest == old), waiting[-1])
    right = wrong.corrected(square, wrong.likeliest, heard)
    calls = tuple(right if call is wrong else call for call in waiting)
    changed = tracker.best.but(calls=calls, just_called=(right,))
    return tracker.settled(_learning_from(right, changed, changed.caller))


def teach(tracker: Tracker, side: int, sounds: Sequence[LabelledSound]) -> Tracker:
    """How a side's caller says their letters, from a soundcheck or from earlier games."""
    return replace(tracker, candidates=(_knowing(tracker.best, side, sounds).checked,))


def strike(tracker: Tracker, shot: Shot) -> Tracker:
    """Removes one shot or, if it is a call that waits, every waiting call of its square."""
    best = tracker.best
    if shot.result is None and any(call.id == shot.id for call in best.calls):
        calls = tuple(call for call in best.calls if call.likeliest != shot.square)
        return tracker.settled(best.but(calls=calls, just_called=()))
    return tracker.settled(best.with_entries([e for e in best.entries if e.attempt.id != shot.id]))


def ending_at_win(tracker: Tracker, before: Record) -> Tracker:
    """A correction that completes a fleet wins the game at that shot. Later shots are void."""
    best, record = tracker.best, tracker.record
    if not any(record.has_sunk_fleet(side) and not before.has_sunk_fleet(side) for side in (0, 1)):
        return tracker
    so_far = (replace(record, shots=record.shots[: at + 1]) for at in range(len(record.shots)))
    won = next(each for each in so_far if each.winner is not None)
    return tracker.settled(best.with_entries(best.entries[: len(won.shots)]).but(calls=()))


def keeping_turn(tracker: Tracker, before: Record, shot_id: int) -> Tracker:
    """A correction to an earlier turn does not reopen the turns since."""
    at = next(at for at, shot in enumerate(before.shots) if shot.id == shot_id)
    is_earlier = any(shot.side != before.shots[at].side for shot in before.shots[at:])
    if not is_earlier or tracker.record.turn.side == before.turn.side:
        return tracker
    opening = replace(tracker.best.opening, handed_to=before.turn.side)
    return tracker.settled(replace(tracker.best, opening=opening))


def hand_turn(tracker: Tracker, side: int) -> Tracker:
    """It is this side's turn. A candidate that already says so also explains how it came about."""
    odds = zip(tracker.candidates, tracker.probabilities, strict=True)
    if agreeing := [s for s, p in odds if s.side_to_call == side and p >= _WORTH_ADOPTING]:
        return tracker.keeping(agreeing)
    candidate = tracker.best
    if candidate.entries:
        opening = replace(candidate.opening, handed_to=side)
    else:
        opening = replace(candidate.opening, first=side, handed_to=None)
    return tracker.settled(replace(candidate, opening=opening, caller=side))


def certain(
    shot_id: int, square: str | None, outcome: Outcome | None
) -> tuple[HeardCall, HeardAnswer]:
    if outcome is None:
        return HeardCall(shot_id, ((square, 1.0),)), HeardAnswer(shot_id)
    pinned = outcome != ("sunk", None)  # the fleets may still name that ship
    return HeardCall(shot_id, ((square, 1.0),)), HeardAnswer(
        shot_id, ((outcome, 1.0),), pinned=pinned
    )


def _learning_from(corrected: HeardCall, candidate: Candidate, side: int) -> Candidate:
    """Whatever an earlier correction of the same call taught is forgotten."""
    sound, letter = corrected.sound, str(corrected.likeliest)[0]
    others = [each for each in candidate.grids[side].known if each.sound is not sound]
    is_news = corrected.is_certain and any(old and old[0] != letter for old in corrected.refused)
    taught = [LabelledSound(sound, letter)] if sound and is_news else []
    return _knowing(candidate, side, others + taught)


def _knowing(candidate: Candidate, side: int, sounds: Sequence[LabelledSound]) -> Candidate:
    first, second = (g.knowing(tuple(sounds)) if g.side == side else g for g in candidate.grids)
    return replace(candidate, grids=(first, second))
