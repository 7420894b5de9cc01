"""Whether the recogniser's probabilities mean what they say, on voices it never met.

    python -m benchmarks.calibration WORK

WORK is the folder of a training run, and the libraries are training's. Scenes are staged
as in training, so most are louder than a party. Calls are spliced, and answers are synthetic.
"""

import argparse
from itertools import pairwise
from pathlib import Path

import numpy as np

from assistant import places
from assistant.audio.format import RATE_HZ
from assistant.game.board import Board
from assistant.hearing.listener import Listener, final
from assistant.hearing.whisper.engine import WhisperEngine
from assistant.language.grammar import Vocabulary
from assistant.wording import load_grammar
from training.acoustics import Acoustics
from training.speech import Speech

BANDS = (0.01, 0.1, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 1.0)
GRAMMAR = load_grammar(Vocabulary(Board(10, 10)))


def reliability(engine: WhisperEngine, speech: Speech, room: Acoustics, count: int) -> None:
    """Every reading counts, the runners-up too, because the tracker uses them all."""
    rated = []
    for clip in (speech.draw() for _ in range(count)):
        if clip.kind in ("run-on", "spelling"):
            continue
        audio = room.background(len(clip.sound) + 2 * RATE_HZ)
        wet = room.spoken(clip.sound)[: len(audio) - RATE_HZ]
        audio[RATE_HZ : RATE_HZ + len(wet)] += wet
        listener, truth = Listener(engine, GRAMMAR), GRAMMAR.meanings(clip.text.lower().split())
        for utterance in final(listener.feed(room.microphone(audio)) + listener.flush()):
            rated += [(r.probability, _is_part(r.meanings, truth)) for r in utterance.readings]
    probabilities, rights = np.array(rated).T
    print("| Rated | Readings | Mean rating | Right |\n|---|---|---|---|")
    for low, high in pairwise(BANDS):
        if (band := (low < probabilities) & (probabilities <= high)).any():
            shares = f"{probabilities[band].mean():.1%} | {rights[band].mean():.1%}"
            print(f"| {low:.0%}-{high:.0%} | {band.sum()} | {shares} |")


def _is_part(meanings: tuple[object, ...], truth: tuple[object, ...]) -> bool:
    """A breath with several moves may rightly be heard as several utterances."""
    return any(truth[at : at + len(meanings)] == meanings for at in range(len(truth)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--count", type=int, default=1000, help="utterances")
    parser.add_argument("--weights", type=Path, default=places.shipped("models"))
    options = parser.parse_args()
    rng, engine = np.random.default_rng(0), WhisperEngine(options.weights)
    speech = Speech(options.work, "heldout", rng)
    room = Acoustics(options.work / "heldout", speech.talk, rng, variety=12)
    reliability(engine, speech, room, options.count)


if __name__ == "__main__":
    main()
