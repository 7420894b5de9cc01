"""Undo and redo, over shots and corrections alike."""

from dataclasses import replace

from assistant.tracker import pins
from assistant.tracker.tracker import Tracker

_MOST_CORRECTIONS = 50


class History:
    def __init__(self) -> None:
        self._corrections: list[tuple[Tracker, Tracker]] = []
        """The tracker before and after each."""
        self._undone: list[tuple[Tracker, tuple[Tracker, Tracker] | None]] = []

    def corrected(self, before: Tracker, after: Tracker) -> None:
        self._corrections = [*self._corrections[1 - _MOST_CORRECTIONS :], (before, after)]
        self.moved_on()

    def moved_on(self) -> None:
        """Play has gone on, so what was undone can no longer be put back."""
        self._undone.clear()

    def would_undo_correction(self, tracker: Tracker) -> bool:
        return bool(self._corrections) and _moves(self._corrections[-1][1]) == _moves(tracker)

    def undo(self, tracker: Tracker) -> Tracker | None:
        if self.would_undo_correction(tracker):
            correction = self._corrections.pop()
            self._undone.append((tracker, correction))
            return _resumed(correction[0], tracker)
        if not tracker.best.entries and not tracker.best.calls:
            return None
        self._undone.append((tracker, None))
        return pins.strike_last(tracker)

    def redo(self, tracker: Tracker) -> Tracker | None:
        if not self._undone:
            return None
        restored, correction = self._undone.pop()
        if correction:
            self._corrections.append(correction)
        return _resumed(restored, tracker)


def _moves(tracker: Tracker) -> tuple[list[int], list[int]]:
    return [shot.id for shot in tracker.record.shots], [call.id for call in tracker.best.calls]


def _resumed(older: Tracker, current: Tracker) -> Tracker:
    """Ids never go back, or a new shot would be taken for one that was struck."""
    return replace(older, next_id=current.next_id)
