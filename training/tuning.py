"""Tune Whisper on staged utterances. A run that is stopped carries on from its checkpoint."""

import itertools
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from training.acoustics import Acoustics
from training.examples import Batch, batches
from training.losses import imitation_loss, spelling_loss
from training.parallel import CORES
from training.speech import Speech
from training.whisper import Whisper, mixed_precision

# The decoder learns slowly, so that it goes on spelling words that it never meets here.
LEARNING_RATES = {"encoder": 1.1e-4, "decoder": 4e-5}
IMITATION_WEIGHT = 5.0
WARM_UP_STEPS = 60
PULL_TO_PRETRAINED = 2e-4
AVERAGING = 0.002
AVERAGED_EVERY = 8
WORKERS = 2
"""Each works on its own batch, which keeps two cores far busier than sharing one batch does."""
CHECKPOINT_STEPS = 250

log = logging.getLogger(__name__)


class Tuner:
    """Several threads may call `learn`. Each works out its gradient on a copy of the weights."""

    def __init__(self, pretrained: Whisper, steps: int) -> None:
        self._pretrained, self._teacher = pretrained.tuned, pretrained.working_copy()
        self._steps, self.done, self._lock = steps, 0, threading.Lock()
        self._weights = {name: value.clone() for name, value in pretrained.tuned.items()}
        self.average = {name: value.clone() for name, value in pretrained.tuned.items()}
        groups = [
            {"params": [value for name, value in self._weights.items() if name.startswith(part)]}
            for part in LEARNING_RATES
        ]
        self._optimiser = torch.optim.Adam(groups, betas=(0.9, 0.98), fused=True)

    def learn(self, batch: Batch) -> tuple[float, float]:
        """Takes one step, and gives its two losses."""
        with self._lock:
            model = self._teacher.working_copy(self._weights)
        with mixed_precision():
            layers = model.encode(torch.from_numpy(batch.features))
            spelling = spelling_loss(model, layers[-1], batch)
            imitation = imitation_loss(self._teacher, layers, batch)
        (spelling + IMITATION_WEIGHT * imitation).backward()
        gradients = {name: value.grad.float() for name, value in model.tuned.items()}
        with self._lock:
            self._step(gradients)
        return spelling.item(), imitation.item()

    def save(self, path: Path) -> None:
        state = self.done, self._weights, self.average, self._optimiser.state_dict()
        torch.save(state, path.with_suffix(".partial"))
        path.with_suffix(".partial").replace(path)

    def restore(self, path: Path) -> None:
        self.done, weights, self.average, optimiser = torch.load(path)
        for name, value in weights.items():
            self._weights[name].copy_(value)
        self._optimiser.load_state_dict(optimiser)

    def _step(self, gradients: dict[str, Tensor]) -> None:
        self.done += 1
        pace = min(self.done / WARM_UP_STEPS, 1, max(1.5 * (1 - self.done / self._steps), 0.03))
        for group, rate in zip(self._optimiser.param_groups, LEARNING_RATES.values(), strict=True):
            group["lr"] = rate * pace
        for name, value in self._weights.items():
            value.grad = gradients[name]
        torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0, foreach=True)
        self._optimiser.step()
        if self.done % AVERAGED_EVERY == 0:
            share = AVERAGED_EVERY * max(AVERAGING, 5 / (self.done + 40))
            for name, value in self._weights.items():
                value.lerp_(self._pretrained[name], AVERAGED_EVERY * PULL_TO_PRETRAINED * pace)
                self.average[name].lerp_(value, share)


def tune(pretrained: Whisper, work: Path, steps: int) -> dict[str, Tensor]:
    """The running average of the tuned weights."""
    tuner, checkpoint = Tuner(pretrained, steps), work / "checkpoint.pt"
    if checkpoint.exists():
        tuner.restore(checkpoint)
    rng = np.random.default_rng(tuner.done)
    speech = Speech(work, "train", rng)
    staged = batches(speech, Acoustics(work / "train", speech.talk, rng), rng)
    with ThreadPoolExecutor(WORKERS, initializer=_share_cores) as pool:
        while left := min(CHECKPOINT_STEPS, max(steps - tuner.done, 0)):
            losses = np.mean([*pool.map(tuner.learn, itertools.islice(staged, left))], axis=0)
            tuner.save(checkpoint)
            log.info("step %d: spelling loss %.3f, imitation loss %.3f", tuner.done, *losses)
    return tuner.average


def _share_cores() -> None:
    torch.set_num_threads(max(CORES // WORKERS, 1))
    torch.set_flush_denormal(True)
