"""Overrides of whose shots were whose: a shot put in late, and sides the wrong way round."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.tracker import overrides
from assistant.tracker.candidates import SideAttempt
from assistant.tracker.evidence import Outcome
from assistant.tracker.grids import Attempt
from assistant.tracker.tracker import Tracker
from assistant.tracker.voices import Voices


def insert(
    tracker: Tracker, side: int, at: int, square: str, outcome: Outcome | None, swap_later: bool
) -> Tracker:
    """A shot that was missed, before the one at position `at`."""
    attempt = Attempt(tracker.next_id, *overrides.certain(tracker.next_id, square, outcome))
    entries = tracker.best.entries
    later = _swapped(entries[at:]) if swap_later else entries[at:]
    return _rewritten(tracker, [*entries[:at], SideAttempt(side, attempt), *later], swap_later)


def swap_sides(tracker: Tracker) -> Tracker:
    return _rewritten(tracker, _swapped(tracker.best.entries), swapped=True)


def give(tracker: Tracker, shot_id: int, side: int) -> Tracker:
    """One shot changes sides, and the others stay."""
    entries = (
        SideAttempt(side if attempt.id == shot_id else was, attempt)
        for was, attempt in tracker.best.entries
    )
    return _rewritten(tracker, list(entries), swapped=False)


def _swapped(entries: Sequence[SideAttempt]) -> list[SideAttempt]:
    return [SideAttempt(1 - side, attempt) for side, attempt in entries]


def _rewritten(tracker: Tracker, entries: Sequence[SideAttempt], swapped: bool) -> Tracker:
    best = tracker.best
    opening = replace(best.opening, first=entries[0].side if entries else 1 - best.opening.first)
    if swapped:  # and so each voice was learnt, in part, as the other side's
        opening = replace(opening, handed_to=None)
        best = replace(best, caller=1 - best.caller, voices=Voices())
    return tracker.settled(replace(best, opening=opening).with_entries(entries))
