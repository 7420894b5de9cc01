"""Tune Whisper on staged utterances. A run that is stopped carries on from its checkpoint."""

import itertools
import logging
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from assistant.hearing.whisper.tokens import END
from training.acoustics import Acoustics
from training.examples import Batch, batches
from training.speech import Speech
from training.whisper import Whisper

# The decoder learns slowly, so that it goes on spelling words that it never meets here.
LEARNING_RATES = {"encoder": 1.1e-4, "decoder": 4e-5}
# Talk in noise is mostly unguessable, and its gradient would drown that of the letters.
LOSS_WEIGHTS = {
    "call": 2.0,
    "plain": 2.0,
    "foreign": 1.5,
    "curt": 1.5,
    "rhyme": 1.5,
    "spelt_out": 1.5,
    "read": 0.6,
    "talk": 0.6,
    "table": 0.7,
    "words": 0.5,
    "grammar": 0.7,
}
WARM_UP_STEPS = 40
PULL_TO_PRETRAINED = 2e-4
AVERAGING = 0.01
CHECKPOINT_STEPS = 100

log = logging.getLogger(__name__)


def tune(model: Whisper, pretrained: dict[str, Tensor], work: Path, steps: int) -> None:
    """Leaves the running average of the weights in the model."""
    average = {name: value.clone() for name, value in model.tuned.items()}
    groups = [
        {"params": [v.requires_grad_() for n, v in model.tuned.items() if n.startswith(part)]}
        for part in LEARNING_RATES
    ]
    optimiser = torch.optim.Adam(groups, betas=(0.9, 0.98), fused=True)
    checkpoint, done = work / "checkpoint.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done, average = saved["step"], saved["average"]
        model.load(saved["weights"])
        optimiser.load_state_dict(saved["optimiser"])

    rng = np.random.default_rng(done)
    speech = Speech(work, "train", rng)
    staged = batches(speech, Acoustics(work / "train", speech.talk, rng), rng)
    dev = _dev_batches(work)
    log.info("tuning from step %d", done)
    while done < steps:
        losses = []
        for batch in itertools.islice(staged, min(CHECKPOINT_STEPS, steps - done)):
            done += 1
            pace = min(done / WARM_UP_STEPS, 1, max(1.5 * (1 - done / steps), 0.03))
            for group, rate in zip(optimiser.param_groups, LEARNING_RATES.values(), strict=True):
                group["lr"] = rate * pace
            losses.append(_learn(model, optimiser, batch))
            with torch.no_grad():
                for name, value in model.tuned.items() if done % 4 == 0 else ():
                    value.lerp_(pretrained[name], 4 * PULL_TO_PRETRAINED * pace)
                    average[name].lerp_(value, 4 * max(AVERAGING, 5 / (done + 20)))
        state = {"weights": model.tuned, "average": average, "optimiser": optimiser.state_dict()}
        torch.save({"step": done, **state}, work / "checkpoint.partial")
        (work / "checkpoint.partial").replace(checkpoint)
        log.info("step %d: loss %.3f, dev %s", done, np.mean(losses), _accuracy(model, dev))
    model.load(average)


def _learn(model: Whisper, optimiser: torch.optim.Optimizer, batch: Batch) -> float:
    logits, wanted = model.score(torch.from_numpy(batch.features), [c.text for c in batch.clips])
    weights = [
        LOSS_WEIGHTS.get(c.kind, 1.0) for c in batch.clips for _ in (*model.spell(c.text), END)
    ]
    losses = functional.cross_entropy(logits, wanted, reduction="none")
    loss = (losses * torch.tensor(weights)).mean()
    optimiser.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(model.tuned.values(), 1.0, foreach=True)
    optimiser.step()
    return loss.item()


def _dev_batches(work: Path) -> list[Batch]:
    rng = np.random.default_rng(0)
    speech = Speech(work, "dev", rng)
    acoustics = Acoustics(work / "dev", speech.talk, rng, variety=8)
    return list(itertools.islice(batches(speech, acoustics, rng), 16))


@torch.no_grad()
def _accuracy(model: Whisper, dev: list[Batch]) -> dict[str, float]:
    """The share of transcripts with every token right, with no grammar to help."""
    marks = defaultdict(list)
    for batch in dev:
        texts = [clip.text for clip in batch.clips]
        logits, wanted = model.score(torch.from_numpy(batch.features), texts)
        lengths = [len(model.spell(text)) + 1 for text in texts]
        for clip, right in zip(
            batch.clips, (logits.argmax(1) == wanted).split(lengths), strict=True
        ):
            marks[clip.kind if clip.kind in ("call", "curt", "read") else "other"].append(
                bool(right.all())
            )
    return {kind: round(float(np.mean(rights)), 3) for kind, rights in sorted(marks.items())}
