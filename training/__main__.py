"""Rebuild the recogniser's weights from the corpus. A run that was stopped carries on."""

import argparse
import logging
from functools import partial
from pathlib import Path

from assistant import places
from assistant.downloads.folders import fetch
from assistant.hearing.weights import BASE, TUNING
from training.alignment import align, read_transcripts
from training.export import export_tuning
from training.heads import fit_heads
from training.parallel import CORES, in_parallel
from training.split import TEST_ONLY, split
from training.synthesis import synthesis_jobs
from training.tuning import tune
from training.whisper import Whisper

TUNING_STEPS = 7000


def train(corpus: Path, speech: Path, voices: Path, work: Path, output: Path, steps: int) -> None:
    """Each stage keeps what it makes in `work`."""
    output.mkdir(parents=True, exist_ok=True)
    split(corpus, speech, work)
    speakers = sorted(read_transcripts(speech).keys() - TEST_ONLY)
    aligning = (
        partial(align, speech, work / "aligned", speakers[at::CORES]) for at in range(CORES)
    )
    in_parallel([*synthesis_jobs(work / "synthetic", voices), *aligning])
    pretrained = Whisper(fetch(BASE))
    export_tuning(tune(pretrained, work, steps), pretrained.tuned, output / TUNING)
    fit_heads(work, output)


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with voices/, rooms/ and noise/")
    parser.add_argument("speech", type=Path, help="a folder of real speech, with index.tsv")
    parser.add_argument("voices", type=Path, help="Kokoro's voice files: voices/ of kokoro-js")
    parser.add_argument("--work", type=Path, default=places.cache() / "training")
    parser.add_argument("--output", type=Path, default=places.shipped("models"))
    parser.add_argument("--steps", type=int, default=TUNING_STEPS, help="of tuning Whisper")
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    train(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
