"""The reader's network. It gives a sentence a label and a stance, and each word a role."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.language.utterances import STANCES, Stance

Floats = NDArray[np.float32]
Run = Callable[[dict[str, NDArray[np.int64]]], Sequence[Floats]]
"""Evaluates the network on its named inputs."""

ROLES = ("none", "main", "other")
MOST_PIECES, MOST_PIECES_BEFORE = 64, 12
_LABELS_KEPT = 6
_PIECE = re.compile(r"[^\W_]+|\S")


class Encoded(NamedTuple):
    numbers: list[int]
    segments: list[int]
    """0 for each piece of the sentence, and 1 for those of the sentence before."""
    starts: list[int]
    """Where each item of the sentence starts."""


class WordPieces:
    """BERT's word pieces: always the longest that fits."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self._numbers = {piece: number for number, piece in enumerate(pieces)}

    def encode(self, items: Sequence[str], before: Sequence[str]) -> Encoded:
        numbers, starts = [self._numbers["[CLS]"]], []
        for item in items:
            starts.append(len(numbers))
            numbers += self._of(item)
        numbers.append(self._numbers["[SEP]"])
        earlier = self._of(" ".join(before))[-MOST_PIECES_BEFORE:]
        return Encoded(numbers + earlier, [0] * len(numbers) + [1] * len(earlier), starts)

    def _of(self, text: str) -> list[int]:
        return [number for word in _PIECE.findall(text) for number in self._spelt(word)]

    def _spelt(self, word: str) -> list[int]:
        numbers: list[int] = []
        while word:
            starts = ("##" * bool(numbers) + word[:end] for end in range(len(word), 0, -1))
            if (piece := next((each for each in starts if each in self._numbers), None)) is None:
                return [self._numbers["[UNK]"]]
            word = word[len(piece.removeprefix("##")) :]
            numbers.append(self._numbers[piece])
        return numbers


class Label(NamedTuple):
    name: str
    probability: float
    stances: dict[Stance, float]


class Prediction(NamedTuple):
    labels: list[Label]
    """The likeliest few, first to last."""
    roles: Floats
    """For each item, the probability of each of `ROLES`."""


class ReaderNetwork:
    def __init__(self, run: Run, labels: Sequence[str], pieces: Sequence[str]) -> None:
        self._run, self.labels, self._pieces = run, labels, WordPieces(pieces)

    def predict(self, items: Sequence[str], before: Sequence[str]) -> Prediction | None:
        """None for a sentence longer than any that it was trained on."""
        numbers, segments, starts = self._pieces.encode(items, before)
        if segments.count(0) > MOST_PIECES:
            return None
        inputs = {"numbers": np.array([numbers]), "segments": np.array([segments])}
        labels, stances, roles = (output[0] for output in self._run(inputs))
        best = np.argsort(-labels)[:_LABELS_KEPT]
        shares = labels / labels[best].sum()  # the rest is only the smoothing of training
        likeliest = [
            Label(
                self.labels[at],
                float(shares[at]),
                dict(zip(STANCES, stances[at].tolist(), strict=True)),
            )
            for at in best
        ]
        return Prediction(likeliest, roles[starts])
