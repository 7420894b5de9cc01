"""What part one mention of a square or a result may have played, given a candidate so far.

The call is the caller's last square before the answer, and the answer is the defender's last
before the next call. Anything else is a remark, which changes nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from assistant.language.utterances import ASSERTED, STANCES
from assistant.tracker import priors
from assistant.tracker.candidates import Candidate, SideAttempt
from assistant.tracker.evidence import HeardAnswer, HeardCall, HeardMove, Outcome, ranked
from assistant.tracker.grids import Attempt
from assistant.tracker.priors import Observation, Prior
from assistant.tracker.voices import GUEST

_EITHER_SIDE, _ANYBODY = (0, 1), (0, 1, GUEST)
_NOT_FLAT = tuple(each for each in STANCES if each not in ("asserts", "retracts"))


class Explanation(NamedTuple):
    weight: float
    speakers: tuple[int, ...]
    """The sides, or GUEST, whose voice it may be in."""
    candidate: Callable[[], Candidate] | None = None
    """Worked out only if the weight earns it. None for a remark."""


Explanations = Iterator[Explanation]


@dataclass(frozen=True, slots=True)
class Explainer:
    before: Candidate
    observed: Observation
    asked: SideAttempt | None
    """The shot that the referee has a question open about."""

    def explain(self, move: HeardMove) -> Explanations:
        if isinstance(move, HeardAnswer):
            return self._result(move)
        return self._square_after_call(move) if self.before.calls else self._square(move)

    def _square(self, call: HeardCall) -> Explanations:
        before, record = self.before, self.before.record
        side, playing = record.turn.side, 1 if record.winner is None else priors.PLAY_AFTER_WIN
        yield from _new_call(before, side, call, playing * self._weight(priors.NEXT_CALL))
        yield from _new_call(before, 1 - side, call, playing * self._weight(_out_of_turn(before)))
        yield self._remark(priors.REMARK_ON_A_SQUARE, side)
        if record.shots and (square := record.shots[-1].square):
            likeness = dict(call.squares).get(square, 0) * len(record.rules.board.squares)
            yield self._remark(priors.ECHO_OF_LAST_SHOT, side, likeness)
        if self.asked and (first := self._call_in_doubt(self.asked)):
            likeness, heard_twice = _combined(first, call, before)
            restated = replace(self.asked.attempt, call=replace(heard_twice, id=call.id))
            yield self._reply(priors.SQUARE_IN_REPLY, restated, likeness)

    def _square_after_call(self, call: HeardCall) -> Explanations:
        before, side, calls = self.before, self.before.caller, self.before.calls
        if len(calls) < before.shots_left and not _is_among(call, calls):
            yield from _new_call(before, side, call, self._weight(priors.NEXT_IN_SALVO))
        for at, earlier in enumerate(calls):
            others, fit = calls[:at] + calls[at + 1 :], before.grids[side].fit(earlier)
            # Dropped from the waiting calls, it leaves its fit behind in the weight.
            void = fit.total if earlier.likeliest is None else fit.repeat
            weight = void * self._weight(priors.CALL_AFTER_REPEAT)
            if earlier is calls[-1] and not _is_among(call, others):
                weight += fit.fresh * self._weight(priors.SECOND_THOUGHT[earlier.musing])
            yield from _new_call(before.but(calls=others), side, call, weight)
            if earlier.likeliest:
                # In a salvo, naming a square again says which one is about to be answered.
                likeness, heard_twice = _combined(earlier, call, before)
                firmed = (heard_twice,) if earlier.musing and not heard_twice.musing else ()
                echoed = partial(before.but, calls=(heard_twice, *others), just_called=firmed)
                yield Explanation(self._weight(priors.ECHO) * likeness, _EITHER_SIDE, echoed)
        yield self._remark(priors.ADVICE, side)
        yield from self._after_lost_answers(call)

    def _after_lost_answers(self, call: HeardCall) -> Explanations:
        def next_call(side: int) -> Candidate:
            unanswered = before
            while unanswered.calls:
                unanswered = unanswered.answered(None)
            return unanswered.but(just_called=()).called(side, call)

        before, caller, rules = self.before, self.before.caller, self.before.opening.rules
        weight = self._weight(priors.CALL_AFTER_LOST_ANSWER)
        weight *= priors.ANSWER[before.calls[0].musing].chance
        weight *= priors.EACH_FURTHER_LOSS ** (len(before.calls) - 1)
        weight *= priors.CALL_AFTER_SHORT_SALVO.chance ** (len(before.calls) < before.shots_left)
        yield Explanation(weight, (1 - caller,), partial(next_call, 1 - caller))
        if rules.extra_shot_on_hit or rules.bonus_shot_on_sinking:
            earned = priors.HIT if rules.extra_shot_on_hit else priors.SINKING
            yield Explanation(weight * earned, (caller,), partial(next_call, caller))

    def _result(self, answer: HeardAnswer) -> Explanations:
        before, caller, calls = self.before, self.before.side_to_call, self.before.calls
        defender = (1 - caller,)
        if calls:
            yield from self._while_answer_is_due(answer)
        else:
            last = before.record.shots[-1] if before.entries else None
            agrees = last and last.struck == (answer.outcomes[0][0][0] in ("hit", "sunk"))
            prior = priors.CHEER if agrees else priors.CONTRARY_REMARK
            yield self._remark(prior, 1 - (last.side if last else caller))
            if self.asked and not self.asked.attempt.answer.outcomes:
                answered = replace(self.asked.attempt, answer=answer)
                yield self._reply(priors.ANSWER_IN_REPLY, answered)
        if answer.loose:
            return
        if len(calls) > 1:
            weight = self._weight(priors.ANSWER_AFTER_LOST_ANSWER)
            yield Explanation(weight, defender, lambda: before.answered(None).answered(answer))
        if len(calls) < before.shots_left and before.record.winner is None:
            shot = partial(
                before.with_shot, caller, Attempt(answer.id, HeardCall(answer.id), answer)
            )
            yield Explanation(self._weight(priors.ANSWER_TO_LOST_CALL), defender, shot)
        if before.entries:
            yield self._second_answer(answer)

    def _while_answer_is_due(self, answer: HeardAnswer) -> Explanations:
        call, defender = self.before.calls[0], 1 - self.before.caller
        weight = self._weight(priors.ANSWER[call.musing])
        weight *= priors.BARE_YES_OR_NO if answer.loose else 1
        if call.off_board and not call.likeliest:
            # "There's no F" reads like a miss. Only a bare result is surely an answer.
            yield Explanation(weight * (self.observed.stances != ASSERTED), _ANYBODY)
            weight *= priors.REPEAT_ANSWERED
        yield Explanation(weight, (defender,), partial(self.before.answered, answer))
        yield self._remark(priors.HOPE, defender)
        yield Explanation(call.musing * self._weight(priors.REPLY_TO_MUSING), _ANYBODY)

    def _second_answer(self, answer: HeardAnswer) -> Explanation:
        """The defender adds to the last answer, says it again, or puts another in its place."""
        before, (side, attempt) = self.before, self.before.entries[-1]
        if attempt.forfeit and not before.calls:
            return Explanation(self._weight(priors.ANSWER[0]), (1 - side,), lambda: before)
        if before.calls and before.calls[-1].id > attempt.id:  # the next call has been made
            adding, again, retracting, replacing = self._weight(priors.LATE_SINKING), 0.0, 0.0, 0.0
        else:
            is_asked = self.asked == before.entries[-1] and not before.calls
            adding = self._weight(priors.ANSWER_IN_REPLY if is_asked else priors.SINKING_LINE)
            again = self._weight(priors.SAID_AGAIN)
            retracting = priors.REPLACED.weight(self.observed.only("retracts"))
            replacing = retracting if attempt.answer.pinned else self._weight(priors.REPLACED)
        outcomes = defaultdict[Outcome, float](float)
        for first, first_chance in attempt.answer.outcomes:
            for second, second_chance in answer.outcomes:
                chance = first_chance * second_chance
                if fuller := _added_to(first, second):
                    outcomes[fuller] += chance * adding
                elif (first[0], second[0]) == ("sunk", "hit"):  # a sinking is a hit too
                    outcomes[first] += chance * again
                    outcomes[second] += chance * retracting
                elif second in (first, (first[0], None)):
                    outcomes[first] += chance * again
                else:
                    outcomes[second] += chance * replacing
        changed = replace(attempt, answer=replace(attempt.answer, outcomes=ranked(outcomes)))
        return Explanation(sum(outcomes.values()), (1 - side,), partial(before.amended, changed))

    def _remark(self, prior: Prior, mover: int, share: float = 1.0) -> Explanation:
        """Only a voice that is not the mover's makes a remark of a flat statement.

        Otherwise any repeat, or any answer that the fleets contradict, would be passed over as one.
        """
        fits = self.observed.voice_fits
        if fits[mover] >= max(fits):
            return Explanation(prior.weight(self.observed.only(*_NOT_FLAT)) * share, _ANYBODY)
        return Explanation(self._weight(prior) * share, (fits.index(max(fits)),))

    def _reply(self, prior: Prior, completed: Attempt, share: float = 1.0) -> Explanation:
        weight = self._weight(prior) * self.observed.channel.replies * share
        return Explanation(weight, _EITHER_SIDE, partial(self.before.amended, completed))

    def _call_in_doubt(self, asked: SideAttempt) -> HeardCall | None:
        """One that a sealed fleet has contradicted counts for little, even if it was typed."""
        side, attempt, call = *asked, asked.attempt.call
        if attempt.id not in self.before.grids[side].caught or attempt.is_restated:
            return None if call.is_certain and call.likeliest else call
        squares = {square: chance**0.5 for square, chance in call.squares}
        return replace(call, squares=ranked(squares | {None: self.observed.channel.wrong_square}))

    def _weight(self, prior: Prior) -> float:
        return prior.weight(self.observed)


def _new_call(before: Candidate, side: int, call: HeardCall, weight: float) -> Explanations:
    fit = before.grids[side].fit(call)
    if before.opening.rules.repeat_costs_turn and fit.repeat and not call.musing:
        forfeit = Attempt(call.id, call, HeardAnswer(call.id), forfeit=True)
        yield Explanation(weight, (side,), partial(before.with_shot, side, forfeit))
        weight *= fit.fresh / fit.total
    yield Explanation(weight, (side,), partial(before.called, side, call))


def _out_of_turn(candidate: Candidate) -> Prior:
    record = candidate.record
    if record.shots and record.handed_to is None:
        if record.shots[-1].wasted and not record.rules.repeat_costs_turn:
            return priors.CALL_AGAIN_AFTER_WASTED_SHOT
        if record.rules.salvo and record.shots[-1].side == record.turn.side:
            return priors.CALL_AFTER_SHORT_SALVO
    return priors.CALL_OUT_OF_TURN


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
        both[square] = in_one * (board_squares * in_other + other_unknown) + unknown * in_other
    if not (likeness := sum(both.values())):
        return 0.0, first
    return likeness, replace(first, squares=ranked(both), musing=first.musing and second.musing)


def _is_among(call: HeardCall, salvo: tuple[HeardCall, ...]) -> bool:
    """Whether its square certainly is."""
    return call.is_certain and any(each.squares == call.squares for each in salvo)
