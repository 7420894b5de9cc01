"""Fit the four numbers of the accent model, and print them for assistant/tracker/accents.py.

Run it whenever the recogniser's weights change, on corpora of voices that it was not trained on.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from assistant.audio.format import RATE_HZ
from assistant.audio.speed import at_speed
from assistant.game.board import LETTERS, Board
from assistant.hearing.engine import Engine
from assistant.hearing.engines import open_engine
from assistant.language.grammar import Vocabulary
from assistant.language.utterances import Utterance
from assistant.settings.rule_files import load_rules
from assistant.tracker.accents import ACCENT_MODEL, AccentModel, Array, LabelledSound, group_scores
from assistant.tracker.evidence import HeardCall, runs_of
from assistant.wording import load_grammar
from benchmarks.staging.corpus import Corpus
from benchmarks.staging.mixing import Cue, Recording, record

BOARD = Board(5, 5)
CALLS_OF_A_LETTER = 6
PAUSE_S = 1.0
MARGIN = RATE_HZ // 4
SPEEDS = (0.92, 1.08)
"""A corpus has few takes of each letter, and people never say one the same way twice."""
GAMES = 300
CALLS_SO_FAR = (3, 18)

Seat = list[tuple[str, Utterance]]
"""The squares that one voice called from one place, and what was heard."""


def heard_seats(folder: Path, engine: Engine, rng: Random) -> Iterator[Seat]:
    corpus = Corpus(folder)
    callers = {square: corpus.callers([square]) for square in BOARD.squares}
    for caller in sorted(set().union(*callers.values())):
        sayable = [square for square in BOARD.squares if caller in callers[square]]
        by_letter = [list(squares) for _, squares in groupby(sayable, itemgetter(0))]
        for condition in ("table", "party"):
            squares = [rng.choice(column) for column in by_letter * CALLS_OF_A_LETTER]
            calls = (at_speed(corpus.call(s, rng, caller), rng.uniform(*SPEEDS)) for s in squares)
            cues = [Cue(caller, call, PAUSE_S) for call in calls]
            heard = _heard(record(cues, corpus, condition, rng), cues, engine)
            yield list(zip(squares, heard, strict=True))


def _heard(recording: Recording, cues: Sequence[Cue], engine: Engine) -> Iterator[Utterance]:
    grammar = load_grammar(Vocabulary(BOARD))
    for cue, start_s in zip(cues, recording.starts_s, strict=True):
        start = int(start_s * RATE_HZ)
        audio = recording.audio[start - MARGIN : start + len(cue.sound) + MARGIN]
        found = engine.recognise(audio, grammar)
        yield Utterance(
            0, 0, found.readings, voiceprint=found.voiceprint, letter_prints=found.letter_prints
        )


def fit(seats: Sequence[Seat], rng: Random) -> AccentModel:
    """By pseudo-likelihood: the true letters should beat each labelling that is one step away."""
    pools = [list(_labelled(seat)) for seat in seats]
    games = [
        rng.sample(pool, min(rng.randint(*CALLS_SO_FAR), len(pool)))
        for pool in rng.choices(pools, k=GAMES)
    ]
    cases = [([each.sound for each in game], _rivals(game)) for game in games if game]

    def surprise(numbers: Array) -> float:
        model, total = AccentModel(*numbers), 0.0
        for sounds, members in cases:
            scores = group_scores(members, sounds, model).sum(axis=-1)
            total += float(np.sum(logsumexp(scores, axis=1) - scores[:, 0]))
        return total / len(cases)

    bounds = [(0.1, 2), (0, 40), (-1, 1), (0, 1)]
    return AccentModel(*minimize(surprise, ACCENT_MODEL, bounds=bounds).x.round(2).tolist())


def _rivals(game: Sequence[LabelledSound]) -> Array:
    """Sets of labellings, as `group_scores` takes them. The first of each set is the truth.

    A set gives one call each letter in turn, or exchanges one letter with each of the others.
    """
    truth, size = np.array([LETTERS.index(each.letter) for each in game]), BOARD.columns
    steps = np.arange(size)[:, None]
    sets = [np.where(alone, (truth + steps) % size, truth) for alone in np.eye(len(game))]
    for one in np.unique(truth):
        others = (one + steps) % size
        sets.append(np.where(truth == one, others, np.where(truth == others, one, truth)))
    return (np.array(sets)[:, :, None] == steps).astype(float)


def _labelled(seat: Seat) -> Iterator[LabelledSound]:
    """As the tracker has them."""
    rules = load_rules("battleshots")
    for square, utterance in seat:
        for run in runs_of(utterance, rules, first_id=0)[:1]:
            if isinstance(call := run.steps[0], HeardCall) and call.sound:
                yield LabelledSound(call.sound, square[0])


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.accent_model", description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="+", help="some should have strong accents")
    engine, rng = open_engine("whisper"), Random(0)
    folders = parser.parse_args().corpora
    seats = [seat for folder in folders for seat in heard_seats(folder, engine, rng)]
    print(f"ACCENT_MODEL = {fit(seats, rng)}")


if __name__ == "__main__":
    main()
