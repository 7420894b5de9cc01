"""Tune Whisper on staged utterances. A run that is stopped carries on from its checkpoint."""

import logging
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from assistant.downloads.folders import fetch
from assistant.hearing.weights import BASE
from training.loading import IGNORED, Tensors, loaded
from training.whisper import Whisper

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# The decoder learns slowly, so that it goes on spelling words that it never meets here.
LEARNING_RATES = {"encoder": 1.5e-4, "decoder": 5e-5}
DROPOUT = 0.1
IMITATED_LAYER = 4
IMITATION_WEIGHT = 2.0
WARM_UP = 0.02
PULL_TO_PRETRAINED = 2e-4
AVERAGING = 0.003
AVERAGED_EVERY = 8
CHECKPOINT_STEPS = 500

log = logging.getLogger(__name__)


class Tuner:
    def __init__(self) -> None:
        self.model, self.pretrained = Whisper(fetch(BASE), DEVICE), Whisper(fetch(BASE), DEVICE)
        self.model.dropout, self.done = DROPOUT, 0
        self.average = {name: value.clone() for name, value in self.model.tuned.items()}
        tuned = self.model.tuned.items()
        groups = [
            {"params": [value.requires_grad_() for name, value in tuned if name.startswith(part)]}
            for part in LEARNING_RATES
        ]
        self.optimiser = torch.optim.Adam(groups, betas=(0.9, 0.98), fused=True)

    def learn(self, batch: Tensors, progress: float) -> Tensor:
        """Takes one step, and gives its loss. `progress` runs from 0 to 1."""
        pace = min(progress / WARM_UP, 1, max(1.5 * (1 - progress), 0.03))
        for group, rate in zip(self.optimiser.param_groups, LEARNING_RATES.values(), strict=True):
            group["lr"] = rate * pace
        loss = self._loss(batch)
        self.optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.model.tuned.values(), 1.0)
        self.optimiser.step()
        self.done += 1
        if self.done % AVERAGED_EVERY == 0:
            self._average(pace)
        return loss.detach()

    def save(self, path: Path) -> None:
        state = self.done, self.model.tuned, self.average, self.optimiser.state_dict()
        torch.save(state, path.with_suffix(".partial"))
        path.with_suffix(".partial").replace(path)

    def restore(self, path: Path) -> None:
        self.done, weights, self.average, optimiser = torch.load(path, DEVICE)
        self.model.load(weights)
        self.optimiser.load_state_dict(optimiser)

    @torch.autocast(DEVICE, torch.bfloat16)
    def _loss(self, batch: Tensors) -> Tensor:
        encoded = self.model.encode(batch.features.float())
        logits = self.model.decode(encoded[-1], batch.given)
        surprises = functional.cross_entropy(
            logits.flatten(0, 1), batch.wanted.flatten(), reduction="none"
        )
        weighted = surprises.view_as(batch.wanted) * batch.weights
        spelling = weighted.sum() / (batch.wanted != IGNORED).sum()
        return spelling + IMITATION_WEIGHT * self._imitation(encoded[IMITATED_LAYER - 1], batch)

    def _imitation(self, heard: Tensor, batch: Tensors) -> Tensor:
        """In noise the encoder should hear what Whisper's own does in silence.

        That teaches it at every frame, and keeps what Whisper knows of voices that we lack.
        """
        with torch.no_grad():
            wanted = self.pretrained.encode(batch.clean.float(), IMITATED_LAYER)[-1]
        heard, wanted = (functional.layer_norm(x, x.shape[-1:]) for x in (heard, wanted))
        spread = wanted.std((0, 1))
        return functional.smooth_l1_loss(heard / spread, wanted / spread)

    @torch.no_grad()
    def _average(self, pace: float) -> None:
        share = min(AVERAGED_EVERY * max(AVERAGING, 5 / (self.done + 20)), 1)
        for name, value in self.model.tuned.items():
            value.lerp_(self.pretrained.tuned[name], AVERAGED_EVERY * PULL_TO_PRETRAINED * pace)
            self.average[name].lerp_(value, share)


def tune(work: Path, steps: int) -> dict[str, Tensor]:
    """The running average of the tuned weights."""
    tuner, checkpoint, losses = Tuner(), work / "checkpoint.pt", []
    if checkpoint.exists():
        tuner.restore(checkpoint)
    torch.manual_seed(tuner.done)
    for step, batch in zip(
        range(tuner.done + 1, steps + 1), loaded(work, tuner.done), strict=False
    ):
        losses.append(tuner.learn(Tensors(*(part.to(DEVICE) for part in batch)), step / steps))
        if step % CHECKPOINT_STEPS == 0 or step == steps:
            tuner.save(checkpoint)
            log.info("step %d: loss %.3f", step, torch.stack(losses[-CHECKPOINT_STEPS:]).mean())
    return tuner.average
