"""Fit the map from the last release's voiceprints to those of the encoder in models/.

A learnt voice holds no audio, so it cannot be learnt again. Run this after training the voice
encoder: it rewrites models/earlier-voices.npz. The last release's own bridges are carried on.
"""

import argparse
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np

from assistant import places
from assistant.hearing.spectrum import whisper_features
from assistant.hearing.voice_encoder import VoiceEncoder
from assistant.hearing.voiceprints import BRIDGES, bridge_name
from assistant.hearing.weights import VOICE_ENCODER, read_arrays
from assistant.language.utterances import Voiceprint
from training.corpus import Samples
from training.voice_takes import LENGTHS_S, seats

SEATS = 1000
_RIDGE = 0.5
# Runs inside the checkout of the last release, and so uses its names.
_PRINT_ALL = """
import pickle, sys
from assistant.hearing.engines import open_engine
from assistant.hearing.voiceprints import bridges, this_ear
from assistant.language.grammar import Vocabulary
from assistant.wording import load_grammar
engine, grammar = open_engine("whisper"), load_grammar(Vocabulary())
prints = [engine.recognise(sound, grammar).voiceprint for sound in pickle.load(sys.stdin.buffer)]
pickle.dump((prints, this_ear(), bridges()), sys.stdout.buffer)
"""


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.voice_bridge", description=__doc__)
    parser.add_argument("work", type=Path, help="the work folder of a training run")
    parser.add_argument("checkout", type=Path, help="of the last release")
    options = parser.parse_args()
    staged = seats(options.work, SEATS, np.random.default_rng(0))
    sounds = [take for seat in staged for take in seat.takes]
    earlier, encoder, older_bridges = _heard_in(options.checkout, sounds)
    ours = VoiceEncoder(read_arrays(places.shipped("models") / VOICE_ENCODER))
    present = _seat_means([ours.voiceprint(whisper_features(sound)) for sound in sounds])
    spread = earlier.T @ earlier + _RIDGE * np.eye(earlier.shape[1])
    bridge = np.linalg.solve(spread, earlier.T @ present).astype(np.float32)
    bridges = {encoder: bridge} | {older: first @ bridge for older, first in older_bridges.items()}
    named = {bridge_name(each): matrix for each, matrix in bridges.items()}
    np.savez(places.shipped("models") / BRIDGES, **named)


def _heard_in(checkout: Path, sounds: list[Samples]) -> tuple[Samples, str, dict[str, Samples]]:
    """The mean print of each seat, then that checkout's encoder and its bridges."""
    command = [sys.executable, "-c", _PRINT_ALL]
    printed = subprocess.check_output(command, cwd=checkout, input=pickle.dumps(sounds))
    prints, encoder, bridges = pickle.loads(printed)
    return _seat_means(prints), encoder, bridges


def _seat_means(prints: list[Voiceprint | None]) -> Samples:
    means = np.reshape(prints, (SEATS, len(LENGTHS_S), -1)).mean(axis=1)
    return means / np.linalg.norm(means, axis=1, keepdims=True)


if __name__ == "__main__":
    main()
