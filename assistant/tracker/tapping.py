"""A tapped call or answer is no evidence. It goes on the record as it stands, like a correction."""

from dataclasses import replace

from assistant.language.meanings.moves import Answer, Call
from assistant.language.utterances import Utterance
from assistant.tracker import overrides
from assistant.tracker.candidates import Candidate
from assistant.tracker.evidence import HeardCall
from assistant.tracker.grids import Attempt
from assistant.tracker.tracker import Tracker


def tapped(tracker: Tracker, tap: Utterance) -> Tracker:
    """`tap` is a call, or a waiting call and its answer."""
    best, new_id = tracker.best, tracker.next_id
    match tap.meanings:
        case (Call(square),):
            best = _called(best, new_id, square)
        case (Call(square), Answer() as answer):
            best = _answered(best, new_id, square, answer)
        case _:
            return tracker
    return tracker.settled(best.but(last_move_s=tap.end_s, last_shot_s=tap.end_s, log_wait=0.0))


def _called(best: Candidate, new_id: int, square: str) -> Candidate:
    """Where the turn has no room for another call, it takes the place of the latest."""
    side, record = best.side_to_call, best.record
    call, no_answer = overrides.certain(new_id, square, None)
    earlier = _standing(best, but=square)[: best.shots_left - 1]
    if record.rules.repeat_costs_turn and record.shot_at(side, square):
        forfeit = Attempt(new_id, call, no_answer, forfeit=True)
        return best.with_shot(side, forfeit).but(calls=earlier, just_called=())
    return best.but(calls=earlier, just_called=()).called(side, call)


def _answered(best: Candidate, new_id: int, square: str, answer: Answer) -> Candidate:
    call, outcome = overrides.certain(new_id, square, (answer.result, answer.ship))
    # How it was said still teaches the tracker this side's letters.
    call = next((replace(call, sound=c.sound) for c in best.calls if c.likeliest == square), call)
    if best.grids[best.side_to_call].trusted:  # it names a sinking, and catches a slip of the thumb
        outcome = replace(outcome, pinned=False)
    shot = best.with_shot(best.side_to_call, Attempt(new_id, call, outcome))
    return shot.but(calls=_standing(best, but=square), just_called=())


def _standing(best: Candidate, but: str) -> tuple[HeardCall, ...]:
    """The waiting calls, without repeats and any whose square is unknown."""
    fired = (shot.square for shot in best.record.shots_by(best.side_to_call))
    void = {None, but, *fired}
    return tuple(call for call in best.calls if call.likeliest not in void)
