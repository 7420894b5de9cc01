"""Tunes the network on freshly drawn sentences, so that it seldom sees one twice."""

import random
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from assistant.understanding.network import MOST_PIECES, Pieces
from training.reader.examples import Example, example
from training.reader.model import Model
from training.reader.templates import Templates

BATCH = 32
_BATCHES_SORTED_TOGETHER = 12
"""Sentences of a length need no padding, but too many would make a batch of a single label."""
_RATE, _HEAD_RATE, _RATE_A_LAYER_DOWN = 3e-4, 2e-3, 0.9
_TUNED_LAYERS = 3
"""The top ones. Tuning all six takes half as long again."""
_ROLE_WEIGHTS = torch.tensor([0.25, 1.0, 1.0])
"""Most words play no part, and would drown out those that do."""
_SMOOTHING = 0.03
_EXAMPLES_A_GROUP = 10
_UNLABELLED = -100


def start_labels(model: Model, templates: Templates, rng: random.Random) -> None:
    """Each label starts at the middle of its examples, which saves the rare ones many steps."""
    middles = torch.zeros_like(model.label.weight)
    with torch.no_grad():
        for group in templates.groups:
            examples = [example(templates.draw(rng, group), rng) for _ in range(_EXAMPLES_A_GROUP)]
            summaries, _ = model(_tensors(model, examples)[0])
            middles[model.labels.index(group.label)] = summaries.mean(0)
        centre = middles.mean(0)
        model.label.weight.copy_(2 * functional.normalize(middles - centre))
        model.label.bias.copy_(-model.label.weight @ centre)


def tune(model: Model, templates: Templates, rng: random.Random, steps: int) -> Iterator[float]:
    """Gives each step's share of right labels, on sentences that it has not yet learnt from."""
    model.requires_grad_(False)
    body = [[layer] for layer in reversed(model.layers[-_TUNED_LAYERS:])]
    rates = [_HEAD_RATE, *(_RATE * _RATE_A_LAYER_DOWN**depth for depth in range(len(body)))]
    groups = [
        {"params": [weights for module in modules for weights in module.parameters()], "lr": rate}
        for modules, rate in zip([[model.label, model.role], *body], rates, strict=True)
    ]
    for module in (model.label, model.role, model.layers[-_TUNED_LAYERS:]):
        module.requires_grad_(True)
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 25, 1 - step / steps)
    )
    for _, batch in zip(range(steps), _batches(templates, model.speller, rng), strict=False):
        numbers, labels, roles = _tensors(model, batch)
        summaries, states = model(numbers)
        scores = model.label(summaries)
        loss = functional.cross_entropy(scores, labels, label_smoothing=_SMOOTHING)
        loss += 2 * functional.cross_entropy(
            model.role(states).transpose(1, 2), roles, _ROLE_WEIGHTS
        )
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        yield float((scores.argmax(1) == labels).float().mean())


def _batches(templates: Templates, speller: Pieces, rng: random.Random) -> Iterator[list[Example]]:
    while True:
        drawn = (example(templates.draw(rng), rng) for _ in range(BATCH * _BATCHES_SORTED_TOGETHER))
        examples = sorted(drawn, key=lambda each: len(speller.encode(each.shown)[0]))
        batches = [examples[at : at + BATCH] for at in range(0, len(examples), BATCH)]
        yield from rng.sample(batches, len(batches))


def _tensors(model: Model, examples: Sequence[Example]) -> tuple[Tensor, Tensor, Tensor]:
    numbers, roles = [], []
    for each in examples:
        pieces, starts = model.speller.encode(each.shown)
        own = torch.full((len(pieces),), _UNLABELLED)
        own[starts] = torch.tensor(each.roles)
        numbers.append(torch.tensor(pieces[:MOST_PIECES]))
        roles.append(own[:MOST_PIECES])
    labels = torch.tensor([model.labels.index(each.label) for each in examples])
    return pad_sequence(numbers, True), labels, pad_sequence(roles, True, _UNLABELLED)
