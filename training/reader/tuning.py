"""Tunes the network, and then sets how confident it is."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from training.reader.batches import UNLABELLED, Batch
from training.reader.model import Model, Scores

_RATE, _HEAD_RATE, _RATE_A_LAYER_DOWN = 2e-4, 1e-3, 0.85
_WARM_UP_STEPS = 100
_ROLE_WEIGHTS = torch.tensor([0.25, 1.0, 1.0])
"""Most words play no part, and would drown out those that do."""
_SMOOTHING = 0.02


class Calibration(NamedTuple):
    temperatures: tuple[float, float, float]
    labels_right: float
    stances_right: float


def tune(model: Model, batches: Iterable[Batch], steps: int) -> Iterator[float]:
    """Gives each step's share of right labels."""
    body = [*([layer] for layer in reversed(model.layers)), [model.embedded, model.segments]]
    rates = [_HEAD_RATE, *(_RATE * _RATE_A_LAYER_DOWN**depth for depth in range(len(body)))]
    heads = [model.label, model.stance, model.role]
    groups = [
        {"params": [weights for module in modules for weights in module.parameters()], "lr": rate}
        for modules, rate in zip([heads, *body], rates, strict=True)
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / _WARM_UP_STEPS, 1 - step / steps)
    )
    for batch in islice(batches, steps):
        scores = _scores(model, batch)
        _loss(scores, batch).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        yield _share_right(scores[0], batch.labels)


@torch.no_grad()
def calibrate(model: Model, unseen: Batch) -> Calibration:
    """The tracker takes the network's probabilities at their word."""
    labels, stances, _ = _scores(model, unseen)
    temperatures = _temperature(labels, unseen.labels), _temperature(stances, unseen.stances), 1.0
    right = _share_right(labels, unseen.labels), _share_right(stances, unseen.stances)
    return Calibration(temperatures, *right)


def _loss(scores: Scores, batch: Batch) -> Tensor:
    labels, stances, roles = scores
    return (
        functional.cross_entropy(labels, batch.labels, label_smoothing=_SMOOTHING)
        + functional.cross_entropy(stances, batch.stances, label_smoothing=_SMOOTHING)
        + 2 * functional.cross_entropy(roles.mT, batch.roles, _ROLE_WEIGHTS)
    )


def _temperature(scores: Tensor, truths: Tensor) -> float:
    tried = (tenths / 10 for tenths in range(8, 25))
    return min(tried, key=lambda each: functional.cross_entropy(scores / each, truths))


def _share_right(scores: Tensor, truths: Tensor) -> float:
    return float((scores.argmax(1) == truths)[truths != UNLABELLED].float().mean())


def _scores(model: Model, batch: Batch) -> Scores:
    """The stances are those of each sentence's true label."""
    with torch.autocast("cpu", torch.bfloat16):
        labels, stances, roles = model(batch.numbers, batch.segments)
    return labels.float(), stances[torch.arange(len(labels)), batch.labels].float(), roles.float()
