"""What part one mention of a square or a result may have played, given a candidate so far.

The call is the caller's last square before the answer, and the answer is the defender's last
before the next call. Anything else is a remark, which changes nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from assistant.language.utterances import STANCES
from assistant.tracker import priors
from assistant.tracker.candidates import Candidate, SideAttempt
from assistant.tracker.evidence import HeardAnswer, HeardCall, Outcome, ranked
from assistant.tracker.grids import Attempt
from assistant.tracker.priors import Observation, Prior
from assistant.tracker.voices import GUEST

_EITHER_SIDE = (0, 1)
_EACH_FURTHER_LOSS = 0.3
_EXTRA_SHOT_EARNED, _BONUS_SHOT_EARNED = 0.5, 0.1
_ANY_OTHER_SQUARE = 0.4
"""For a spoken call that a sealed fleet contradicts. A typed one is wrong much less often."""


@dataclass(frozen=True, slots=True)
class Explanation:
    weight: float
    speakers: tuple[int, ...]
    """The sides, or GUEST, whose voice it may be in."""
    candidate: Callable[[], Candidate] | None = None
    """Worked out only if the weight earns it. None for a remark."""


def explain_call(
    candidate: Candidate, call: HeardCall, observed: Observation, asked: int | None
) -> Iterator[Explanation]:
    if candidate.calls:
        yield from _while_waiting(candidate, call, observed)
        return
    record = candidate.record
    side = record.turn.side
    going_on = 1 if record.winner is None else priors.PLAY_AFTER_WIN
    yield from _fresh(candidate, side, call, going_on * priors.NEXT_CALL.weight(observed))
    yield from _fresh(
        candidate, 1 - side, call, going_on * _out_of_turn(candidate).weight(observed)
    )
    yield _remark(priors.REMARK_ON_A_SQUARE, observed, side)
    if candidate.entries and (square := record.shots[-1].square):
        likeness = dict(call.squares).get(square, 0) * len(record.rules.board.squares)
        yield _remark(priors.ECHO_OF_LAST_SHOT, observed, side, likeness)
    if (entry := candidate.entry(asked)) and (first := _call_in_doubt(candidate, entry, observed)):
        likeness, heard_twice = _combined(first, call, candidate)
        restated = replace(entry.attempt, call=replace(heard_twice, id=call.id))
        mended = partial(candidate.amended, restated)
        weight = priors.SQUARE_IN_REPLY.weight(observed) * observed.channel.heed * likeness
        yield Explanation(weight, _EITHER_SIDE, mended)


def explain_answer(
    candidate: Candidate, answer: HeardAnswer, observed: Observation, asked: int | None
) -> Iterator[Explanation]:
    entry, defender = candidate.entry(asked), 1 - candidate.side_to_call
    share = priors.BARE_YES_OR_NO if answer.loose else 1
    if candidate.calls:
        weight = priors.ANSWER[candidate.calls[0].musing].weight(observed) * share
        yield Explanation(weight, (defender,), partial(candidate.answered, answer))
        yield _remark(priors.HOPE, observed, defender)
        if candidate.calls[0].musing:
            yield Explanation(priors.REPLY_TO_MUSING.weight(observed), (*_EITHER_SIDE, GUEST))
    elif entry and not entry.attempt.answer.outcomes:
        mended = partial(candidate.amended, replace(entry.attempt, answer=answer))
        weight = priors.ANSWER_IN_REPLY.weight(observed) * observed.channel.heed
        yield Explanation(weight, _EITHER_SIDE, mended)
    if not candidate.calls:
        yield _remark_on_result(candidate, answer, observed)
    if answer.loose:
        return
    if len(candidate.calls) > 1:
        weight = priors.ANSWER_AFTER_LOST_ANSWER.weight(observed)
        yield Explanation(weight, (defender,), lambda: candidate.answered(None).answered(answer))
    if len(candidate.calls) < _turn_length(candidate) and candidate.record.winner is None:
        unheard = partial(
            candidate.with_shot, 1 - defender, Attempt(answer.id, HeardCall(answer.id), answer)
        )
        yield Explanation(priors.ANSWER_TO_LOST_CALL.weight(observed), (defender,), unheard)
    if candidate.entries:
        yield from _going_on(candidate, answer, observed, asked)


def _call_in_doubt(
    candidate: Candidate, entry: SideAttempt, observed: Observation
) -> HeardCall | None:
    """One that a sealed fleet has contradicted counts for little, even if it was typed."""
    call = entry.attempt.call
    if entry.attempt.id not in candidate.grids[entry.side].caught or entry.attempt.is_restated:
        return None if call.is_certain and call.likeliest else call
    squares = {square: chance**0.5 for square, chance in call.squares}
    return replace(
        call, squares=ranked(squares | {None: _ANY_OTHER_SQUARE / observed.channel.heed})
    )


def _remark(prior: Prior, observed: Observation, mover: int, share: float = 1.0) -> Explanation:
    """Only a voice that is not the mover's makes a remark of a flat statement.

    Otherwise any repeat, or any answer that the fleets contradict, would be passed over as one.
    """
    fits = observed.voice_fits
    if fits[mover] >= max(fits):
        observed = observed.only(*(each for each in STANCES if each not in ("asserts", "retracts")))
        return Explanation(prior.weight(observed) * share, (*_EITHER_SIDE, GUEST))
    return Explanation(prior.weight(observed) * share, (fits.index(max(fits)),))


def _remark_on_result(
    candidate: Candidate, answer: HeardAnswer, observed: Observation
) -> Explanation:
    last = candidate.record.shots[-1] if candidate.entries else None
    agrees = last is not None and last.struck == (answer.outcomes[0][0][0] in ("hit", "sunk"))
    prior = priors.CHEER if agrees else priors.CONTRARY_REMARK
    return _remark(prior, observed, 1 - (last.side if last else candidate.side_to_call))


def _fresh(
    candidate: Candidate, side: int, call: HeardCall, weight: float
) -> Iterator[Explanation]:
    """A new call by this side, after those of its own that are waiting."""
    called = candidate.just_called if call.musing else (*candidate.just_called, call)
    waiting = partial(
        candidate.but, calls=(*candidate.calls, call), caller=side, just_called=called
    )
    fit = candidate.grids[side].fit(call)
    if candidate.opening.rules.repeat_costs_turn and fit.repeat and not call.musing:
        forfeit = Attempt(call.id, call, HeardAnswer(call.id), forfeit=True)
        yield Explanation(weight, (side,), partial(candidate.with_shot, side, forfeit))
        weight *= fit.fresh / fit.total
    yield Explanation(weight, (side,), waiting)


def _while_waiting(
    candidate: Candidate, call: HeardCall, observed: Observation
) -> Iterator[Explanation]:
    side, grid = candidate.caller, candidate.grids[candidate.caller]
    if len(candidate.calls) < _turn_length(candidate) and not _is_waiting(candidate, call):
        yield from _fresh(candidate, side, call, priors.NEXT_IN_SALVO.weight(observed))
    for at, earlier in enumerate(candidate.calls):
        others = candidate.calls[:at] + candidate.calls[at + 1 :]
        fit = grid.fit(earlier)
        # Dropped from the waiting calls, it leaves its fit behind in the weight.
        void = fit.total if earlier.likeliest is None else fit.repeat
        weight = void * priors.CALL_AFTER_REPEAT.weight(observed)
        if at == len(candidate.calls) - 1 and not _is_waiting(candidate, call, but=earlier):
            weight += fit.fresh * priors.SECOND_THOUGHT[earlier.musing].weight(observed)
        yield from _fresh(candidate.but(calls=others), side, call, weight)
        if earlier.likeliest:
            # In a salvo, naming a square again says which one is about to be answered.
            likeness, heard_twice = _combined(earlier, call, candidate)
            firmed = (heard_twice,) if earlier.musing and not heard_twice.musing else ()
            echoed = partial(candidate.but, calls=(heard_twice, *others), just_called=firmed)
            yield Explanation(priors.ECHO.weight(observed) * likeness, _EITHER_SIDE, echoed)
    yield _remark(priors.ADVICE, observed, side)
    yield from _after_lost_answers(candidate, call, observed)


def _after_lost_answers(
    candidate: Candidate, call: HeardCall, observed: Observation
) -> Iterator[Explanation]:
    def next_call(side: int) -> Candidate:
        unanswered = candidate
        while unanswered.calls:
            unanswered = unanswered.answered(None)
        return unanswered.but(
            calls=(call,), caller=side, just_called=() if call.musing else (call,)
        )

    caller, waiting, rules = candidate.caller, len(candidate.calls), candidate.opening.rules
    weight = priors.CALL_AFTER_LOST_ANSWER.weight(observed) * _EACH_FURTHER_LOSS ** (waiting - 1)
    weight *= priors.ANSWER[candidate.calls[0].musing].chance
    weight *= priors.CALL_AFTER_SHORT_SALVO.chance ** (waiting < _turn_length(candidate))
    yield Explanation(weight, (1 - caller,), partial(next_call, 1 - caller))
    if rules.extra_shot_on_hit or rules.bonus_shot_on_sinking:
        earned = _EXTRA_SHOT_EARNED if rules.extra_shot_on_hit else _BONUS_SHOT_EARNED
        yield Explanation(weight * earned, (caller,), partial(next_call, caller))


def _going_on(
    candidate: Candidate, answer: HeardAnswer, observed: Observation, asked: int | None
) -> Iterator[Explanation]:
    """The defender adds to the last answer, says it again, or puts another in its place."""
    side, attempt = candidate.entries[-1]
    if attempt.forfeit and not candidate.calls:
        yield Explanation(priors.ANSWER[0].weight(observed), (1 - side,), lambda: candidate)
        return
    next_call_began = bool(candidate.calls) and candidate.calls[-1].id > attempt.id
    adding = priors.LATE_SINKING if next_call_began else priors.SINKING_LINE
    if asked == attempt.id and not candidate.calls:
        adding = priors.ANSWER_IN_REPLY
    again = replacing = retracting = 0.0
    if not next_call_began:
        again, retracting = (
            priors.SAID_AGAIN.weight(observed),
            priors.REPLACED.weight(observed.only("retracts")),
        )
        replacing = retracting if attempt.answer.pinned else priors.REPLACED.weight(observed)
    outcomes: dict[Outcome, float] = defaultdict(float)
    for first, first_chance in attempt.answer.outcomes:
        for second, second_chance in answer.outcomes:
            chance = first_chance * second_chance
            if fuller := _added_to(first, second):
                outcomes[fuller] += chance * adding.weight(observed)
            elif (first[0], second[0]) == ("sunk", "hit"):  # a sinking is a hit too
                outcomes[first] += chance * again
                outcomes[second] += chance * retracting
            elif second in (first, (first[0], None)):
                outcomes[first] += chance * again
            else:
                outcomes[second] += chance * replacing
    if weight := sum(outcomes.values()):
        changed = replace(attempt, answer=replace(attempt.answer, outcomes=ranked(outcomes)))
        yield Explanation(weight, (1 - side,), partial(candidate.amended, changed))


def _added_to(first: Outcome, second: Outcome) -> Outcome | None:
    """What they come to, if the second is a sinking after a hit or supplies the ship."""
    if (first[0], second[0]) == ("hit", "sunk"):
        return second[0], second[1] or first[1]
    return second if first[0] == second[0] and first[1] is None and second[1] else None


def _combined(first: HeardCall, second: HeardCall, candidate: Candidate) -> tuple[float, HeardCall]:
    """How alike two hearings of one square are, against 1 by chance, and the call they make."""
    board_squares = len(candidate.opening.rules.board.squares)
    one, other = dict(first.squares), dict(second.squares)
    unknown, other_unknown = one.pop(None, 0.0), other.pop(None, 0.0)
    both: dict[str | None, float] = {None: unknown * other_unknown}
    for square in sorted(one.keys() | other.keys(), key=str):
        in_one, in_other = one.get(square, 0.0), other.get(square, 0.0)
        both[square] = board_squares * in_one * in_other + in_one * other_unknown
        both[square] += unknown * in_other
    if not (likeness := sum(both.values())):
        return 0.0, first
    return likeness, replace(first, squares=ranked(both), musing=first.musing and second.musing)


def _is_waiting(candidate: Candidate, call: HeardCall, but: HeardCall | None = None) -> bool:
    """Whether this square is certainly in the salvo already."""
    return any(
        earlier is not but and earlier.squares == call.squares == ((call.likeliest, 1.0),)
        for earlier in candidate.calls
    )


def _turn_length(candidate: Candidate) -> int:
    """How many shots the calling side still has in this turn, those waiting included."""
    record = candidate.record
    if record.turn.side != candidate.side_to_call:
        record = replace(record, handed_to=candidate.side_to_call)
    return record.turn.shots_left


def _out_of_turn(candidate: Candidate) -> Prior:
    record = candidate.record
    if not record.shots or record.handed_to is not None:
        return priors.CALL_OUT_OF_TURN
    last = record.shots[-1]
    if last.wasted and not record.rules.repeat_costs_turn:
        return priors.CALL_AGAIN_AFTER_WASTED_SHOT
    if record.rules.salvo and last.side == record.turn.side:
        return priors.CALL_AFTER_SHORT_SALVO
    return priors.CALL_OUT_OF_TURN
