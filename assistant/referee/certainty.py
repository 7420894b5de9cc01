"""When the tracker is sure enough for a game to open or close."""

from assistant import thresholds
from assistant.language.questions import Question
from assistant.language.utterances import Utterance
from assistant.tracker.tracker import Tracker

_LAST_WORD_S = 12.0
"""How long after the winning hit the defender may name the sinking, or own up to a bluff."""
_PLAY_MAY_GO_ON_S = 60.0


def has_clear_shot(tracker: Tracker) -> bool:
    """Whether some call and its answer were both plainly heard."""
    attempts = (attempt for _, attempt in tracker.best.entries)
    return any(
        attempt.call.likeliest
        and attempt.answer.outcomes
        and not attempt.answer.loose
        and tracker.chance_of(attempt.id) >= thresholds.CLEAR_MOVE
        for attempt in attempts
    )


def is_sure_of_win(tracker: Tracker) -> bool:
    """Hits that fit no fleet may hold one too many, unless every sinking was announced."""
    record, winner = tracker.record, tracker.record.winner
    if winner is None:
        return False
    is_settled = tracker.best.entries[-1].attempt.answer.pinned
    is_settled |= is_announced(tracker) and record.sank_all(winner)
    is_likely = tracker.chance(lambda each: each.record.winner == winner) >= thresholds.WINNER
    return is_likely and (is_settled or not tracker.best.grids[winner].slipped)


def plays_on(
    tracker: Tracker, utterance: Utterance, question: Question | None, now_s: float
) -> bool:
    """After a win: whether this may still be a move of that game."""
    quiet_s = now_s - tracker.best.last_move_s
    last_words = {"hit", "sunk", *(question.expecting if question else ())}
    retracts = any(each.stance == "retracts" for each in utterance.readings[:1])
    if retracts or not is_announced(tracker):
        last_words.add("miss")
    kinds = {meaning.kind for meaning in utterance.meanings}
    if kinds and kinds <= last_words and quiet_s <= _LAST_WORD_S:
        return True
    return quiet_s <= _PLAY_MAY_GO_ON_S and not is_sure_of_win(tracker)


def is_announced(tracker: Tracker) -> bool:
    """Whether the last shot is a sinking that the defender was heard to name."""
    last = tracker.record.shots[-1]
    return last.result == "sunk" and last.id not in tracker.best.grids[last.side].unannounced
