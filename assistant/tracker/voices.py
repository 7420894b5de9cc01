"""Whose voice it was, learnt from the game itself.

Calling and answering are learnt apart, since in a team they may be different people. How far to
trust a match comes from the table too: where both sides sound alike, a voice counts for nothing.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.language.utterances import Utterance

VoiceRole = Literal["call", "answer"]
Vector = NDArray[np.float64]

GUEST = 2
"""A speaker on neither side."""

# Beliefs about voiceprints before any are heard, and how many utterances they are worth.
_SELF_LIKENESS = 0.5
_SEPARATION = 0.3
"""The squared distance between two sides' mean prints. Low, as one person may speak for both."""
_PRIOR_UTTERANCES = 2.0
_GUEST_MARGIN = 0.1
"""A print this much less like a player than their own are is as likely a guest's."""
# Log odds for each unit of dot product, under two thirds of what staged tables bore out.
_SIDE_SLOPE = 30.0
_GUEST_SLOPE = 10.0
_LARGEST_LOG_ODDS = 3.5
# Sometimes the wrong side speaks a move, or a friend does.
_FROM_OTHER_SIDE = 0.03
_FROM_GUEST = 0.02
_TALK_FROM_PLAYERS = 0.5
# A television, or somebody across the room, is fainter than those at the table.
_USUAL_FAINTNESS_DB = 5.0
_FAINTNESS_SLOPE = 0.6
_LEVEL_MEMORY = 0.7


class VoiceSample(NamedTuple):
    """How one utterance sounded."""

    print: Vector
    levels_db: Vector | None = None
    """Against the room, and against full scale."""

    @classmethod
    def of(cls, utterance: Utterance) -> "VoiceSample | None":
        if not utterance.voiceprint:
            return None
        levels_db = (utterance.level_db, utterance.loudness_db)
        return cls(
            np.array(utterance.voiceprint), None if None in levels_db else np.array(levels_db)
        )


@dataclass(frozen=True, eq=False)
class _KnownVoice:
    """The sum of one speaker's voiceprints so far."""

    total: Vector
    count: int

    @property
    def mean(self) -> Vector:
        return self.total / self.count

    def familiarity(self, voiceprint: Vector) -> float:
        """The odds that a print is this voice rather than a guest's."""
        shortfall = self.self_likeness() - float(self.mean @ voiceprint)
        return _odds(_GUEST_SLOPE * (_GUEST_MARGIN - max(shortfall, 0)))

    def self_likeness(self) -> float:
        """The mean dot product among its own prints, drawn toward the typical one."""
        others = self.count - 1
        summed = (float(self.total @ self.total) - self.count) / self.count
        return (summed + _SELF_LIKENESS * _PRIOR_UTTERANCES) / (others + _PRIOR_UTTERANCES)


@dataclass(frozen=True, eq=False)
class Voices:
    known: Mapping[tuple[int, VoiceRole], _KnownVoice] = field(default_factory=dict)
    """By side and role."""
    levels_db: tuple[Vector | None, ...] = (None, None)
    """How loud each side has lately been."""

    def learning(self, side: int, role: VoiceRole, voice: VoiceSample) -> "Voices":
        levels_db = list(self.levels_db)
        if (now_db := voice.levels_db) is not None:
            usual_db = now_db if (known_db := levels_db[side]) is None else known_db
            levels_db[side] = now_db + _LEVEL_MEMORY * (usual_db - now_db)
        was = self.known.get((side, role), _KnownVoice(np.zeros_like(voice.print), 0))
        learnt = _KnownVoice(was.total + voice.print, was.count + 1)
        return Voices({**self.known, (side, role): learnt}, tuple(levels_db))

    def fits(self, role: VoiceRole, voice: VoiceSample | None) -> tuple[float, float, float]:
        """For each side and for GUEST, how much likelier this voice is from them than as talk."""
        if voice is None:
            return 1.0, 1.0, 1.0
        by_print = _against_guests(
            self.known.get((0, role)), self.known.get((1, role)), voice.print
        )
        ratios = [by_print[side] * _nearness(voice, self.levels_db[side]) for side in (0, 1)]
        talk = _TALK_FROM_PLAYERS * sum(ratios) / 2 + 1 - _TALK_FROM_PLAYERS
        own = 1 - _FROM_OTHER_SIDE - _FROM_GUEST
        first, second = (
            (own * ratios[side] + _FROM_OTHER_SIDE * ratios[1 - side] + _FROM_GUEST) / talk
            for side in (0, 1)
        )
        return first, second, 1 / talk


def _nearness(voice: VoiceSample, usual_db: Vector | None) -> float:
    """How much less likely a voice this faint is to be a player's.

    It must be faint by both measures. Music or automatic gain lowers everybody against the room,
    and turning the microphone down lowers everybody against full scale.
    """
    if voice.levels_db is None or usual_db is None:
        return 1.0
    change_db = float((voice.levels_db - usual_db).max())
    return _odds(_FAINTNESS_SLOPE * min(change_db + _USUAL_FAINTNESS_DB, 0))


def _against_guests(
    first: _KnownVoice | None, second: _KnownVoice | None, voiceprint: Vector
) -> tuple[float, float]:
    """For each side, how much likelier this print is to be its voice than a guest's."""
    one, other = (side.familiarity(voiceprint) if side else 1.0 for side in (first, second))
    if first is None or second is None:
        return one, other
    odds = _odds(_SIDE_SLOPE * _lean(first, second, voiceprint))
    either = max(one, other)
    return 2 * either * odds / (1 + odds), 2 * either / (1 + odds)


def _lean(first: _KnownVoice, second: _KnownVoice, voiceprint: Vector) -> float:
    """How far the print lies toward the first side, less as far as the two differ by chance."""
    apart = first.mean - second.mean
    by_chance = sum((1 - side.self_likeness()) / side.count for side in (first, second))
    pairs = min(first.count, second.count)
    summed = pairs * (float(apart @ apart) - by_chance) + _PRIOR_UTTERANCES * _SEPARATION
    separation = max(summed / (pairs + _PRIOR_UTTERANCES), 1e-6)
    trust = separation / (separation + max(by_chance, 0))
    return trust * float(apart @ (voiceprint - (first.mean + second.mean) / 2))


def _odds(log_odds: float) -> float:
    return math.exp(max(-_LARGEST_LOG_ODDS, min(log_odds, _LARGEST_LOG_ODDS)))
