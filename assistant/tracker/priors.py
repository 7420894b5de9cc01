"""How tables behave: how often each part is played, after how long a silence, and in what stance.

What friends do around a shot is fitted, in `fitted_priors.py`. The rest is rare, or depends on the
room, and is a broad guess with heavy tails.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from assistant.language.utterances import STANCES, Source, Stance
from assistant.tracker.fitted_priors import FITTED

# Of all calls, those that name a square already called; and of those, the ones answered anyway.
REPEAT = 0.05
REPEAT_ANSWERED = 0.15
WRONG_ANSWER = 0.002
"""A defender's slip: an answer that the fleet contradicts."""
TALK_PER_S = 0.06
"""How often something is said that names no square and no result."""
LONE_WORD_S = 0.7
LONE_WORD_BEFORE_ANSWER = 0.25
"""Between a call and its answer, a word by itself is this much less often talk."""
ALSO_WORDS = frozenset({"B4", "B9", "I1"})
"""Squares that are also "before", "benign" and "I won": the likelier while no call is due."""
PLAY_AFTER_WIN = 0.05
BARE_YES_OR_NO = 0.3
"""Against other answers. A room is full of both."""
EACH_FURTHER_LOSS = 0.3
"""Of one more answer of a salvo, once one is lost."""
HIT, SINKING = 0.5, 0.1
"""Of a shot whose answer was lost."""
SHORTEST_GAP_S = 0.3
"""Added to every gap, so that one of zero has a logarithm."""

_IN_PLAY_S, _LEAST_IN_PLAY = 40.0, 0.05
_BREATH_DENSITY, _UNTIMED_DENSITY = 0.3, 0.2
"""They stand in for the gap's, within one utterance and for a line that has no time."""
_NEVER_HEARD = 0.05


class Channel(NamedTuple):
    """What can go wrong between the table and the referee."""

    loss: float
    """How often a move never arrives, against speech."""
    loss_in_talk: float
    """The same, when it may have been in a line that the reader took for talk."""
    stray: float
    """How much of the talk sounds just like a move, and is none: a song, or the next room."""
    other_square: float
    """The weight of a square that was never offered, against those that were."""
    wrong_square: float
    """The same, once a sealed fleet has contradicted the call."""
    longest_gap_s: float
    """A longer silence says no more: the table has taken a break, or is slow to type."""
    replies: float
    """How often the referee's question is answered, against speech."""


CHANNELS: Mapping[Source, Channel] = {
    "voice": Channel(
        loss=1,
        loss_in_talk=1,
        stray=0.02,
        other_square=5e-4,
        wrong_square=0.4,
        longest_gap_s=40,
        replies=1,
    ),
    "keyboard": Channel(
        loss=0.02,
        loss_in_talk=0.1,
        stray=1e-9,
        other_square=0,
        wrong_square=0.025,
        longest_gap_s=9,
        replies=16,
    ),
}


@dataclass(frozen=True, slots=True)
class Observation:
    """How one call or answer came."""

    channel: Channel
    gap_s: float | None
    """Since the last move. None for typed lines that carry no times."""
    stances: Mapping[Stance, float]
    voice_fits: tuple[float, float, float]
    """For each side, and for a guest."""
    same_breath: bool
    """Whether the last move was in this very utterance."""
    loss: float
    """How readily a move has been lost since the last one."""

    def only(self, *stances: Stance) -> "Observation":
        return replace(self, stances={each: self.stances.get(each, 0.0) for each in stances})


@dataclass(frozen=True, slots=True)
class Prior:
    chance: float
    median_gap_s: float
    steadiness: float
    """The shape of the log-logistic spread of gaps. Higher is narrower."""
    stances: Mapping[Stance, float]
    """How often each is this part's, for the reader's probability of it."""
    needs_loss: bool = False
    """Whether the move before it must have been lost."""

    def weight(self, observed: Observation) -> float:
        stance = sum(share * self.stances[each] for each, share in observed.stances.items())
        loss = observed.loss if self.needs_loss else 1
        return self.chance * stance * loss * self._density(observed)

    def still_awaited(self, gap_s: float | None, channel: Channel) -> float:
        """The chance that it has not been heard after this long."""
        odds = 0 if gap_s is None else self._odds_within(_bounded(gap_s, channel))
        return _NEVER_HEARD + (1 - _NEVER_HEARD) / (1 + odds)

    def like(
        self, chance: float, gap_s: float, steadiness: float = 2.0, lost: bool = False
    ) -> "Prior":
        """Another that is said in the same stances."""
        return Prior(chance, gap_s, steadiness, self.stances, lost)

    def _density(self, observed: Observation) -> float:
        if observed.gap_s is None:
            return 1.0 if observed.same_breath else _UNTIMED_DENSITY
        gap_s = _bounded(observed.gap_s, observed.channel)
        odds = self._odds_within(gap_s)
        density = self.steadiness / gap_s * odds / (1 + odds) ** 2
        return max(density / _BREATH_DENSITY, _BREATH_DENSITY) if observed.same_breath else density

    def _odds_within(self, gap_s: float) -> float:
        return float((gap_s / (self.median_gap_s + SHORTEST_GAP_S)) ** self.steadiness)


def in_play(still_s: float) -> float:
    """The weight of a new shot, this long after the last. A room may have stopped playing."""
    return max(_IN_PLAY_S / max(still_s, _IN_PLAY_S), _LEAST_IN_PLAY)


def _bounded(gap_s: float, channel: Channel) -> float:
    return min(max(gap_s, 0), channel.longest_gap_s) + SHORTEST_GAP_S


def _fitted(part: str) -> Prior:
    chance, median_gap_s, steadiness, weights = FITTED[part]
    return Prior(chance, median_gap_s, steadiness, dict(zip(STANCES, weights, strict=True)))


# What a square can be while no call waits.
NEXT_CALL = _fitted("next_call")
ECHO_OF_LAST_SHOT = _fitted("echo_of_last_shot")
REMARK_ON_A_SQUARE = _fitted("remark_on_a_square")
CALL_OUT_OF_TURN = NEXT_CALL.like(0.002, 10.0, 1.5, lost=True)
CALL_AFTER_SHORT_SALVO = NEXT_CALL.like(0.1, 4.0, 1.3, lost=True)
CALL_AGAIN_AFTER_WASTED_SHOT = NEXT_CALL.like(0.3, 4.0, 1.3)
SQUARE_IN_REPLY = NEXT_CALL.like(0.25, 3.5)

# What a square can be while a call waits. Each pair is for a firm call, and for thinking aloud.
SECOND_THOUGHT = _fitted("second_thought"), _fitted("second_thought_if_musing")
ECHO = _fitted("echo")
ADVICE = _fitted("advice")
NEXT_IN_SALVO = NEXT_CALL.like(0.95, 0.8, 1.3)
CALL_AFTER_REPEAT = SECOND_THOUGHT[1].like(1 - REPEAT_ANSWERED, 3.5)
CALL_AFTER_LOST_ANSWER = NEXT_CALL.like(0.025, 7.0, 2.2, lost=True)

# What a result can be while a call waits.
ANSWER = _fitted("answer"), _fitted("answer_if_musing")
HOPE = _fitted("hope")
REPLY_TO_MUSING = ANSWER[1].like(0.07, 1.3)
"""Such as "nah, too wide" after "we could try D4", which the reader takes for an answer."""
ANSWER_AFTER_LOST_ANSWER = ANSWER[0].like(0.015, 2.0, lost=True)

# What a result can be once the call has been answered.
SINKING_LINE = _fitted("sinking_line")
SAID_AGAIN = _fitted("said_again")
REPLACED = _fitted("replaced")
CHEER = _fitted("cheer")
CONTRARY_REMARK = _fitted("contrary_remark")
LATE_SINKING = SINKING_LINE.like(0.015, 1.0)
# With no call heard, the reader takes many an answer for a report of the last one.
ANSWER_TO_LOST_CALL = Prior(0.025, 6.5, 2.0, {**ANSWER[0].stances, "reports": 0.3}, needs_loss=True)
ANSWER_IN_REPLY = ANSWER[0].like(0.25, 3.5)
