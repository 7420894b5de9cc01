"""Examples as the tensors that the network takes, and those that it should give."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from assistant.language.utterances import STANCES
from assistant.understanding.network import MOST_PIECES, WordPieces
from training.reader.drawing import Drawing
from training.reader.examples import Example, example

UNLABELLED = -100
_SORTED_TOGETHER = 12
"""Sentences of a length need no padding, but too many batches would leave each a single label."""


class Batch(NamedTuple):
    numbers: Tensor
    segments: Tensor
    roles: Tensor
    labels: Tensor
    stances: Tensor


class Batches:
    def __init__(self, drawing: Drawing, pieces: Sequence[str]) -> None:
        self._drawing, self._pieces = drawing, WordPieces(pieces)

    def drawn(self, size: int, rng: random.Random) -> Iterator[Batch]:
        """Without end."""
        count = size * _SORTED_TOGETHER
        while True:
            examples = [example(self._drawing.draw(rng), rng) for _ in range(count)]
            examples.sort(key=lambda each: len(each.shown))
            for start in rng.sample(range(0, count, size), _SORTED_TOGETHER):
                yield self.of(examples[start : start + size])

    def of(self, examples: Sequence[Example]) -> Batch:
        numbers, segments, roles = [], [], []
        for each in examples:
            encoded = self._pieces.encode(each.shown, each.before)
            numbers.append(torch.tensor(encoded.numbers))
            segments.append(torch.tensor(encoded.segments))
            roles.append(torch.full_like(numbers[-1], UNLABELLED))
            roles[-1][encoded.starts] = torch.tensor(each.roles)
        stances = [UNLABELLED if e.label == "talk" else STANCES.index(e.stance) for e in examples]
        return Batch(
            pad_sequence(numbers, True)[:, :MOST_PIECES],
            pad_sequence(segments, True)[:, :MOST_PIECES],
            pad_sequence(roles, True, UNLABELLED)[:, :MOST_PIECES],
            torch.tensor([self._drawing.labels.index(each.label) for each in examples]),
            torch.tensor(stances),
        )
