"""How one side says its letters. docs/internals/accents.md explains the model.

The calls that are given one letter form a group, and each group has a score. It is high when its
calls sound like each other, and when the recogniser heard that letter in them. A way to label all
the calls is as likely as the sum of its groups' scores, so the groups are named together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.game.board import LETTERS
from assistant.language.utterances import LetterPrint, Voiceprint

Array = NDArray[np.float64]

UNOFFERED = 0.002
"""The chance of a letter that the recogniser did not offer at all."""
# Dot products of voiceprints. Between the two, a call counts in part as the same person's.
_OTHER_VOICE, _SAME_VOICE = 0.1, 0.35


class AccentModel(NamedTuple):
    recogniser_weight: float
    """A power on its chances. It decides alone on a letter that this voice has not yet said."""
    likeness_weight: float
    neutral_likeness: float
    """Two prints with this dot product speak neither for nor against being one letter."""
    correlation: float
    """Between the calls of a group. An accent repeats its errors, so n calls count for fewer."""


ACCENT_MODEL = AccentModel(
    recogniser_weight=1.05, likeness_weight=11.0, neutral_likeness=0.3, correlation=0.45
)
"""For the letter prints of the shipped weights. docs/internals/accents.md says how to choose it."""


@dataclass(frozen=True, eq=False)
class LetterSound:
    print: LetterPrint
    chances: tuple[float, ...]
    """Of each of LETTERS, as the recogniser had them."""
    voiceprint: Voiceprint | None = None


class LabelledSound(NamedTuple):
    sound: LetterSound
    letter: str
    confirmed: bool = True
    """By a soundcheck, a correction or a sealed fleet, and not merely left to stand."""

    @property
    def was_misheard(self) -> bool:
        return LETTERS[int(np.argmax(self.sound.chances))] != self.letter


def letter_weights(
    sound: LetterSound, earlier: Sequence[LetterSound], labellings: Sequence[str], columns: int
) -> Array:
    """For each labelling of the earlier sounds and each letter, how well the new one fits there.

    A labelling has a letter for each earlier sound, or any other character to leave that one out.
    """
    sounds = [*earlier, sound]
    labels = np.array([[*labelling, " "] for labelling in labellings])
    before = labels[:, None] == np.array([*LETTERS[:columns]])[:, None]
    before = before * np.array([_same_voice(each, sound) for each in sounds])
    after = before + np.eye(len(sounds))[-1]
    with_it, without = group_scores(np.stack([after, before]), sounds, ACCENT_MODEL)
    weights: Array = np.exp(with_it - without)
    return weights


def group_scores(members: Array, sounds: Sequence[LetterSound], model: AccentModel) -> Array:
    """Log weights. `members` says, by letter and then sound, how far each is in that group."""
    columns = members.shape[-2]
    chances = np.array([sound.chances[:columns] for sound in sounds]) + UNOFFERED
    heard = np.log(chances / chances.mean(axis=1, keepdims=True)).T
    prints = np.array([sound.print for sound in sounds])
    likeness = prints @ prints.T - model.neutral_likeness
    np.fill_diagonal(likeness, 0)
    each = model.recogniser_weight * heard + model.likeness_weight * (members @ likeness) / 2
    others = np.maximum(members.sum(axis=-1) - 1, 0)
    scores: Array = (members * each).sum(axis=-1) / (1 + model.correlation * others)
    return scores


def _same_voice(one: LetterSound, other: LetterSound) -> float:
    """Team-mates take turns to call, and each has an accent of their own."""
    if not one.voiceprint or not other.voiceprint:
        return 1.0
    likeness = np.dot(one.voiceprint, other.voiceprint)
    return float(np.interp(likeness, (_OTHER_VOICE, _SAME_VOICE), (0, 1)))
