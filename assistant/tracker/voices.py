"""Whose voice it was, learnt from the game itself.

Calling and answering are learnt apart, since in a team they may be different people. How far to
trust a match comes from the table too: where both sides sound alike, a voice counts for nothing.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Role = Literal["call", "answer"]
Vector = NDArray[np.float64]

GUEST = 2
"""A speaker on neither side."""

# Typical dot products of two voiceprints, and how many utterances those beliefs are worth.
_SAME_VOICE = 0.55
_OTHER_VOICE = 0.2
_PRIOR_UTTERANCES = 2.0
_SPREAD = 0.16
_LARGEST_LOG_RATIO = 3.5
# Sometimes the wrong side speaks a move, or a friend does.
_FROM_OTHER_SIDE = 0.03
_FROM_GUEST = 0.05
_TALK_FROM_PLAYERS = 0.5


@dataclass(frozen=True, eq=False)
class _Learnt:
    total: Vector
    count: int

    @property
    def mean(self) -> Vector:
        return self.total / self.count

    def self_likeness(self) -> float:
        """The mean dot product among its own prints, drawn toward the typical one."""
        others = self.count - 1
        summed = (float(self.total @ self.total) - self.count) / self.count
        return (summed + _SAME_VOICE * _PRIOR_UTTERANCES) / (others + _PRIOR_UTTERANCES)


@dataclass(frozen=True, eq=False)
class Voices:
    learnt: tuple[tuple[tuple[int, Role], _Learnt], ...] = ()

    def learning(self, side: int, role: Role, voiceprint: Vector | None) -> "Voices":
        if voiceprint is None or side == GUEST:
            return self
        learnt = dict(self.learnt)
        known = learnt.get((side, role))
        total, count = (known.total + voiceprint, known.count + 1) if known else (voiceprint, 1)
        return replace(self, learnt=tuple({**learnt, (side, role): _Learnt(total, count)}.items()))

    def fits(self, role: Role, voiceprint: Vector | None) -> tuple[float, float, float]:
        """For each side and for GUEST, how much likelier this voice is from them than as talk."""
        if voiceprint is None:
            return 1.0, 1.0, 1.0
        ratios = [self._likelihood_ratio(side, role, voiceprint) for side in (0, 1)]
        talk = _TALK_FROM_PLAYERS * sum(ratios) / 2 + 1 - _TALK_FROM_PLAYERS
        own = 1 - _FROM_OTHER_SIDE - _FROM_GUEST
        first, second = (
            (own * ratios[side] + _FROM_OTHER_SIDE * ratios[1 - side] + _FROM_GUEST) / talk
            for side in (0, 1)
        )
        return first, second, 1 / talk

    def _likelihood_ratio(self, side: int, role: Role, voiceprint: Vector) -> float:
        """This side's voice against anybody else's."""
        learnt = dict(self.learnt)
        own, other = learnt.get((side, role)), learnt.get((1 - side, role))
        if own is None:
            return 1.0
        same, different = own.self_likeness(), _OTHER_VOICE
        if other is not None:
            pairs = min(own.count, other.count)
            summed = pairs * float(own.mean @ other.mean) + _PRIOR_UTTERANCES * _OTHER_VOICE
            different = summed / (pairs + _PRIOR_UTTERANCES)
        slope = max(same - different, 0) / (_SPREAD**2 * (1 + 1 / own.count))
        log_ratio = slope * (float(own.mean @ voiceprint) - (same + different) / 2)
        return math.exp(max(-_LARGEST_LOG_RATIO, min(log_ratio, _LARGEST_LOG_RATIO)))
