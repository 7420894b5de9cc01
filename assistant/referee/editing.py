"""Makes an edit in the tracker, and words what it has done."""

from dataclasses import replace

from assistant.language.lines import Line
from assistant.referee import edits
from assistant.referee.narrator import Narrator
from assistant.tracker import overrides, reordering
from assistant.tracker.tracker import Tracker


def edited(tracker: Tracker, edit: edits.Change) -> Tracker:
    match edit:
        case edits.ChangeCall(square, old):
            return overrides.change_call(tracker, square, old)
        case edits.CorrectShot(shot, square, outcome, by_ear):
            after = overrides.correct(tracker, shot.id, square, outcome, by_ear)
            return overrides.keeping_turn(after, tracker.record, shot.id)
        case edits.AddShot(side, square, outcome):
            return overrides.add(tracker, side, square, outcome)
        case edits.StrikeShot(shot):
            return overrides.strike(tracker, shot)
        case edits.InsertShot(side, at, square, outcome, swap_later):
            return reordering.insert(tracker, side, at, square, outcome, swap_later)
        case edits.GiveShot(shot, side, square, outcome):
            return overrides.correct(
                reordering.give(tracker, shot.id, side), shot.id, square, outcome
            )
        case edits.SwapSides():
            return reordering.swap_sides(tracker)
        case edits.HandTurn(side):
            return overrides.hand_turn(tracker, side)


def news(narrator: Narrator, edit: edits.Change, after: Tracker, new_id: int) -> list[Line]:
    """`new_id` is that of a shot that the edit has added."""
    match edit:
        case edits.ChangeCall(square):
            return [replace(narrator.info("call_changed", square=square), fleeting=True)]
        case edits.CorrectShot(shot) | edits.GiveShot(shot):
            return _restated(narrator, "corrected", after, shot.id)
        case edits.AddShot() | edits.InsertShot():
            swaps = isinstance(edit, edits.InsertShot) and edit.swap_later
            swapped = [narrator.info("later_swapped")] if swaps else []
            return swapped + _restated(narrator, "added", after, new_id)
        case edits.StrikeShot(shot):
            return [with_turn(narrator, narrator.struck(shot), after)]
        case edits.SwapSides(opener):
            line = narrator.info("sides_swapped", side=narrator.players.name(opener))
            return [with_turn(narrator, line, after)]
        case edits.HandTurn(side):
            return [narrator.turn(replace(after.record, handed_to=side))]


def with_turn(narrator: Narrator, line: Line, tracker: Tracker) -> Line:
    """For news of a change that leaves no shot to read back."""
    if tracker.record.winner is not None or tracker.best.calls:
        return line
    return Line("info", line.fragments + narrator.turn(tracker.record).fragments)


def _restated(narrator: Narrator, key: str, tracker: Tracker, shot_id: int) -> list[Line]:
    """Nothing for a shot that a win has made void."""
    waiting, stands = bool(tracker.best.calls), tracker.best.entry(shot_id)
    return [narrator.restated(key, tracker.record, shot_id, waiting)] if stands else []
