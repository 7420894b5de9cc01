"""Rebuild the reader's weights. It downloads MiniLM, and needs no other data."""

import argparse
import random
from pathlib import Path
from statistics import fmean

import torch

from assistant.wording import reader_weights
from training.reader.drawing import Drawing
from training.reader.model import Model, Shipped
from training.reader.tuning import BATCH, calibrate, start_labels, tune

STEPS = 7000
_REPORT_EVERY = 250


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.reader", description=__doc__)
    parser.add_argument("--output", type=Path, default=reader_weights())
    parser.add_argument("--steps", type=int, default=STEPS, help=f"of {BATCH} sentences each")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    drawing, rng = Drawing(), random.Random(options.seed)
    model, right = Model(drawing.labels), []
    start_labels(model, drawing, rng)
    for step, share in enumerate(tune(model, drawing, rng, options.steps), 1):
        right.append(share)
        if step % _REPORT_EVERY == 0:
            print(f"step {step}: {fmean(right[-_REPORT_EVERY:]):.1%} of labels right", flush=True)
    temperatures, labels, stances = calibrate(model)
    print(f"held-out exchanges: {labels:.1%} of labels and {stances:.1%} of stances right")
    Shipped(model, temperatures).save(options.output)


if __name__ == "__main__":
    main()
