"""Train the reader's weights. It downloads MiniLM, and needs no other data."""

import argparse
import random
from pathlib import Path
from statistics import fmean

import torch

from assistant.wording import reader_weights
from training.reader import exchanges
from training.reader.batches import Batches
from training.reader.drawing import Drawing, in_context
from training.reader.examples import example
from training.reader.model import Model, Shipped
from training.reader.tuning import calibrate, tune

_REPORT_EVERY = 250


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.reader", description=__doc__)
    parser.add_argument("--output", type=Path, default=reader_weights())
    parser.add_argument("--start", type=Path, help="weights to go on from, in place of MiniLM's")
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--batch", type=int, default=32, help="sentences in a step")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    drawing, rng = Drawing(), random.Random(options.seed)
    model, right = Model(drawing.labels), []
    if options.start:
        model.start_from(options.start)
    batches = Batches(drawing, model.pieces)
    for step, share in enumerate(tune(model, batches.drawn(options.batch, rng), options.steps), 1):
        right.append(share)
        if step % _REPORT_EVERY == 0:
            print(f"step {step}: {fmean(right[-_REPORT_EVERY:]):.1%} of labels right", flush=True)
    unseen = [example(line, rng) for line in in_context(exchanges.load(held_out=True))]
    temperatures, labels, stances = calibrate(model, batches.of(unseen))
    print(f"held-out exchanges: {labels:.1%} of labels and {stances:.1%} of stances right")
    Shipped(model, temperatures).save(options.output)


if __name__ == "__main__":
    main()
