"""Batches as tensors, staged on the cores that the tuning leaves free."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import DataLoader, IterableDataset

from assistant.downloads.folders import fetch
from assistant.hearing.weights import BASE
from assistant.hearing.whisper.tokens import END, PROMPT, Speller, kept_tokens
from training.acoustics import Acoustics
from training.examples import Batch, batches
from training.parallel import CORES
from training.speech import Speech

IGNORED = -100
# Talk in noise is mostly unguessable, and its gradient would drown that of the letters.
LOSS_WEIGHTS = {
    "call": 2.0, "plain": 2.0, "foreign": 1.5, "curt": 1.5, "rhyme": 1.5, "spelt_out": 1.5,
    "read": 0.6, "talk": 0.7, "table": 0.8, "words": 0.5, "grammar": 0.7,
}  # fmt: skip


class Tensors(NamedTuple):
    features: Tensor
    clean: Tensor
    given: Tensor
    wanted: Tensor
    weights: Tensor


def loaded(work: Path, seed: int) -> Iterator[Tensors]:
    """Without end."""
    staging = _Staging(work, seed)
    return iter(DataLoader(staging, None, num_workers=max(CORES - 1, 1), prefetch_factor=12))


def as_tensors(batch: Batch, speller: Speller) -> Tensors:
    spelt = [speller.spell_phrase(clip.text.split()) for clip in batch.clips]
    return Tensors(
        torch.tensor(batch.features, dtype=torch.float16),
        torch.tensor(batch.clean, dtype=torch.float16),
        pad_sequence([torch.tensor([*PROMPT, *row]) for row in spelt], True, END),
        pad_sequence([torch.tensor([*row, END]) for row in spelt], True, IGNORED),
        torch.tensor([[LOSS_WEIGHTS.get(clip.kind, 1.0)] for clip in batch.clips]),
    )


class _Staging(IterableDataset[Tensors]):
    def __init__(self, work: Path, seed: int) -> None:
        self._work, self._rng = work, np.random.default_rng(seed)
        self._speech = Speech(work, "train", self._rng)
        self._speech.readers.read_tracks()
        self._speller = Speller(list(kept_tokens(fetch(BASE) / "tokenizer.json")))

    def __iter__(self) -> Iterator[Tensors]:
        """Each worker has random numbers of its own, and so its own rooms and noise."""
        rng = self._rng
        rng.bit_generator.state = np.random.PCG64([rng.integers(2**32), torch.initial_seed()]).state
        with threadpool_limits(1):
            acoustics = Acoustics(self._work / "train", self._speech.talk, rng, variety=30)
            for batch in batches(self._speech, acoustics, rng):
                yield as_tensors(batch, self._speller)
