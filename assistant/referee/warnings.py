"""The only things said after a call: it is a repeat, or off the board."""

from collections import Counter

from assistant import thresholds
from assistant.language.lines import Line
from assistant.language.meanings.moves import AnyCall, Call, SecondThought
from assistant.language.utterances import Utterance
from assistant.referee.narrator import Narrator
from assistant.tracker.tracker import Tracker


def warnings(
    narrator: Narrator, tracker: Tracker, utterance: Utterance, from_id: int
) -> list[Line]:
    """`from_id` is the first id that this utterance's calls and answers were given."""
    return [
        *repeats(narrator, tracker),
        *_forfeits(narrator, tracker, from_id),
        *_twice_in_salvo(narrator, tracker, utterance),
        *_off_board(narrator, tracker, utterance),
    ]


def repeats(narrator: Narrator, tracker: Tracker) -> list[Line]:
    lines = []
    for (side, square), chance in tracker.repeats().items():
        if chance > thresholds.POSSIBLE_REPEAT and (shot := tracker.record.shot_at(side, square)):
            key = "repeat" if chance > thresholds.SURE_REPEAT else "repeat_maybe"
            lines.append(narrator.book.line("repeat", key, **narrator.about(shot)))
    return lines


def _forfeits(narrator: Narrator, tracker: Tracker, from_id: int) -> list[Line]:
    record, lines = tracker.record, []
    for shot, (_, attempt) in zip(record.shots, tracker.best.entries, strict=True):
        first = record.shot_at(shot.side, str(shot.square)) if attempt.forfeit else None
        if first and shot.id >= from_id:
            said = narrator.book.fragments("repeat_costs_turn", **narrator.about(first))
            lines.append(Line("repeat", said + narrator.who_is_next(record, in_full=True)))
    return lines


def _twice_in_salvo(narrator: Narrator, tracker: Tracker, utterance: Utterance) -> list[Line]:
    candidate = tracker.best
    if not candidate.record.rules.salvo or len(candidate.calls) >= candidate.record.turn.shots_left:
        return []
    said = Counter(meaning.square for meaning in utterance.meanings if isinstance(meaning, Call))
    if said.total() < len(utterance.meanings):
        return []
    new = {call.likeliest for call in candidate.just_called}
    # Spoken alone, a square that is already waiting is more often the defender's echo.
    twice = [
        s
        for s, times in said.items()
        if times > 1 or (utterance.source != "voice" and s not in new)
    ]
    waiting = {call.likeliest for call in candidate.calls}
    return [
        narrator.book.line("repeat", "repeat_in_salvo", square=s) for s in twice if s in waiting
    ]


def _off_board(narrator: Narrator, tracker: Tracker, utterance: Utterance) -> list[Line]:
    last = utterance.meanings[-1] if utterance.meanings else None
    is_sure = utterance.probability * utterance.firmness >= thresholds.OFF_BOARD
    if not isinstance(last, Call | SecondThought) or not is_sure:
        return []
    squares = (meaning.square for meaning in utterance.meanings if isinstance(meaning, AnyCall))
    strays = [square for square in squares if square and square not in tracker.record.rules.board]
    return [narrator.book.question("square", "off_board", square=s) for s in strays[:1]]
