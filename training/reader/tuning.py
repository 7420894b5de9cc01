"""Tunes the network on freshly drawn sentences, and then sets how confident it is."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from assistant.language.utterances import STANCES
from assistant.understanding.network import MOST_PIECES
from training.reader import exchanges
from training.reader.drawing import Drawing, in_context
from training.reader.examples import Example, example
from training.reader.model import Model

BATCH = 32
_BATCHES_SORTED_TOGETHER = 12
"""Sentences of a length need no padding, but too many would make a batch of a single label."""
_RATE, _HEAD_RATE, _RATE_A_LAYER_DOWN = 2.5e-4, 2e-3, 0.85
_WARM_UP_STEPS = 100
_ROLE_WEIGHTS = torch.tensor([0.25, 1.0, 1.0])
"""Most words play no part, and would drown out those that do."""
_SMOOTHING = 0.02
_EXAMPLES_A_GROUP = 6
_UNLABELLED = -100


class Batch(NamedTuple):
    numbers: Tensor
    segments: Tensor
    labels: Tensor
    stances: Tensor
    roles: Tensor


class Calibration(NamedTuple):
    temperatures: tuple[float, float, float]
    labels_right: float
    stances_right: float


def start_labels(model: Model, drawing: Drawing, rng: random.Random) -> None:
    """Each label starts at the middle of its examples, which saves the rare ones many steps."""
    templates, examples = drawing.templates, defaultdict(list)
    for group in (group for group in templates.groups if group.stance == "asserts"):
        drawn = (templates.draw(rng, group) for _ in range(_EXAMPLES_A_GROUP))
        examples[group.label] += (example(each, rng) for each in drawn)
    with torch.no_grad():
        batches = (_batch(model, examples[label]) for label in model.labels)
        middles = torch.stack([model.encode(b.numbers, b.segments)[0].mean(0) for b in batches])
        centre = middles.mean(0)
        model.label.weight.copy_(2 * functional.normalize(middles - centre))
        model.label.bias.copy_(-model.label.weight @ centre)


def tune(model: Model, drawing: Drawing, rng: random.Random, steps: int) -> Iterator[float]:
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
    for _, batch in zip(range(steps), _batches(model, drawing, rng), strict=False):
        with torch.autocast("cpu", torch.bfloat16):
            labels, stances, roles = _scores(model, batch)
        loss = functional.cross_entropy(labels, batch.labels, label_smoothing=_SMOOTHING)
        loss += functional.cross_entropy(stances, batch.stances, label_smoothing=_SMOOTHING)
        loss += 2 * functional.cross_entropy(roles.transpose(1, 2), batch.roles, _ROLE_WEIGHTS)
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        yield _share_right(labels, batch.labels)


@torch.no_grad()
def calibrate(model: Model) -> Calibration:
    """On exchanges that it never learnt from. The tracker takes its probabilities at their word."""
    rng = random.Random(0)
    lines = in_context(exchanges.load(held_out=True))
    batch = _batch(model, [example(line, rng) for line in lines])
    labels, stances, _ = _scores(model, batch)
    temperatures = _temperature(labels, batch.labels), _temperature(stances, batch.stances), 1.0
    return Calibration(
        temperatures, _share_right(labels, batch.labels), _share_right(stances, batch.stances)
    )


def _temperature(scores: Tensor, truths: Tensor) -> float:
    tried = (tenths / 10 for tenths in range(8, 25))
    return min(tried, key=lambda each: functional.cross_entropy(scores / each, truths))


def _share_right(scores: Tensor, truths: Tensor) -> float:
    return float((scores.argmax(1) == truths)[truths != _UNLABELLED].float().mean())


def _scores(model: Model, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    """The stances are those of each sentence's true label."""
    labels, stances, roles = model(batch.numbers, batch.segments)
    return labels.float(), stances[torch.arange(len(labels)), batch.labels].float(), roles.float()


def _batches(model: Model, drawing: Drawing, rng: random.Random) -> Iterator[Batch]:
    while True:
        drawn = (example(drawing.draw(rng), rng) for _ in range(BATCH * _BATCHES_SORTED_TOGETHER))
        examples = sorted(drawn, key=lambda e: len(model.speller.encode(e.shown, e.before).numbers))
        batches = [examples[at : at + BATCH] for at in range(0, len(examples), BATCH)]
        yield from (_batch(model, each) for each in rng.sample(batches, len(batches)))


def _batch(model: Model, examples: Sequence[Example]) -> Batch:
    numbers, segments, roles = [], [], []
    for each in examples:
        encoded = model.speller.encode(each.shown, each.before)
        own = torch.full((len(encoded.numbers),), _UNLABELLED)
        own[encoded.starts] = torch.tensor(each.roles)
        numbers.append(torch.tensor(encoded.numbers[:MOST_PIECES]))
        segments.append(torch.tensor(encoded.segments[:MOST_PIECES]))
        roles.append(own[:MOST_PIECES])
    stances = [_UNLABELLED if e.label == "talk" else STANCES.index(e.stance) for e in examples]
    return Batch(
        pad_sequence(numbers, True),
        pad_sequence(segments, True),
        torch.tensor([model.labels.index(each.label) for each in examples]),
        torch.tensor(stances),
        pad_sequence(roles, True, _UNLABELLED),
    )
