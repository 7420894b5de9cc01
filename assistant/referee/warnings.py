"""The only things said after a call: it is a repeat, off the board, or one too many."""

from collections import Counter
from dataclasses import replace

from assistant import thresholds
from assistant.game.shots import Shot
from assistant.language.lines import Line
from assistant.language.meanings.moves import AnyCall, Call, SecondThought
from assistant.language.utterances import Utterance
from assistant.referee.narrator import Narrator
from assistant.tracker.salvos import may_be_callers
from assistant.tracker.tracker import Tracker


def warnings(
    narrator: Narrator, tracker: Tracker, utterance: Utterance, from_id: int
) -> list[Line]:
    """`from_id` is the first id that this utterance's calls and answers were given."""
    return [
        *repeats(narrator, tracker),
        *_forfeits(narrator, tracker, from_id),
        *_twice_in_salvo(narrator, tracker, utterance, from_id),
        *_off_board(narrator, tracker, utterance),
    ]


def repeats(narrator: Narrator, tracker: Tracker) -> list[Line]:
    """One for a square, even while it is in doubt which side has called it."""
    lines = {}
    for (side, square), chance in sorted(tracker.repeats().items(), key=lambda each: each[1]):
        if chance > thresholds.POSSIBLE_REPEAT and (shot := tracker.record.shot_at(side, square)):
            key = "repeat" if chance > thresholds.SURE_REPEAT else "repeat_maybe"
            lines[square] = _reminder(narrator, key, shot)
    return [lines[square] for square in sorted(lines)]


def too_many_calls(narrator: Narrator, tracker: Tracker, extra: list[str]) -> Line:
    squares, count = narrator.book.listed(extra), tracker.best.shots_left
    return narrator.book.line("repeat", "call_too_many", count=count, squares=squares)


def _reminder(narrator: Narrator, key: str, first: Shot) -> Line:
    as_called = replace(first, result="hit") if first.struck else first
    return replace(narrator.info(key, as_called), kind="repeat")


def _forfeits(narrator: Narrator, tracker: Tracker, from_id: int) -> list[Line]:
    record, lines = tracker.record, []
    for shot, (_, attempt) in zip(record.shots, tracker.best.entries, strict=True):
        first = record.shot_at(shot.side, str(shot.square)) if attempt.forfeit else None
        if first and shot.id >= from_id:
            said = _reminder(narrator, "repeat_costs_turn", first).fragments
            lines.append(Line("repeat", said + narrator.who_is_next(record, in_full=True)))
    return lines


def _twice_in_salvo(
    narrator: Narrator, tracker: Tracker, utterance: Utterance, from_id: int
) -> list[Line]:
    """Once the salvo is whole, or in another voice, a square said again is the defender's echo."""
    best, meanings = tracker.best, utterance.meanings
    said = Counter(meaning.square for meaning in meanings if isinstance(meaning, Call))
    is_short = len(best.calls) < best.record.turn.shots_left
    if not is_short or said.total() < len(meanings) or not may_be_callers(tracker, utterance):
        return []
    said.subtract(str(c.likeliest) for c in best.calls if c.id >= from_id or c in best.just_called)
    twice = (c.likeliest for c in best.calls if said[str(c.likeliest)] > 0 and not c.musing)
    return [narrator.book.line("repeat", "repeat_in_salvo", square=square) for square in twice]


def _off_board(narrator: Narrator, tracker: Tracker, utterance: Utterance) -> list[Line]:
    last = utterance.meanings[-1] if utterance.meanings else None
    is_sure = utterance.probability * utterance.firmness >= thresholds.OFF_BOARD
    if not isinstance(last, Call | SecondThought) or not is_sure:
        return []
    squares = (meaning.square for meaning in utterance.meanings if isinstance(meaning, AnyCall))
    strays = [square for square in squares if square and square not in tracker.record.rules.board]
    return [narrator.book.question("square", "off_board", square=s) for s in strays[:1]]
