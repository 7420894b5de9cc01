"""Fit what sits on top of the tuned model as it really runs: calibration and letter prints."""

import logging
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.linalg import eigh
from scipy.optimize import minimize

from assistant.audio.speed import at_speed
from assistant.game.board import Board
from assistant.hearing.weights import HEADS
from assistant.hearing.whisper.engine import WhisperEngine, calibrated
from assistant.hearing.whisper.search import Found, Words
from assistant.language.grammar import Grammar, Vocabulary
from assistant.wording import load_grammar
from training.acoustics import Acoustics, pick
from training.corpus import RATE_HZ, Samples
from training.examples import staged
from training.parallel import in_parallel
from training.speech import Speech

MARGIN = int(0.4 * RATE_HZ)
JOBS = 2
"""Each has its own seed, and stages this many seats and cases."""
SEATS = 80
CALIBRATION_CASES = 500
TAKES_A_SEAT = 20
LETTER_PRINT_WIDTH = 64
SHRINKAGE = 2.0
"""Of the covariance between takes of one letter."""

Seat = list[Samples]
"""For each letter that one person said, the decoder's state at each take."""

log = logging.getLogger(__name__)


class _Case(NamedTuple):
    found: Found
    bonuses: dict[Words, float]
    is_talk: bool
    right: list[Words]
    """The phrases found that mean what was said."""


def fit_heads(work: Path, weights: Path) -> None:
    WhisperEngine(weights)  # builds the graphs once for all the jobs
    shares = in_parallel(partial(_heard, work, weights, seed) for seed in range(JOBS))
    calibration = _calibration([case for cases, _ in shares for case in cases])
    log.info("sharpness %.2f, talk weight %.2f", *calibration)
    centre, projection = _discriminants([seat for _, seats in shares for seat in seats])
    np.savez(
        weights / HEADS, calibration=calibration, letter_centre=centre, letter_projection=projection
    )


def _heard(work: Path, weights: Path, seed: int) -> tuple[list[_Case], list[Seat]]:
    engine, rng = WhisperEngine(weights), np.random.default_rng(seed)
    grammar = load_grammar(Vocabulary(board=Board(10, 10)))
    # A letter must have the same print in a soundcheck's run as in a call.
    with_runs = grammar.expecting(frozenset({"letter_run"}))
    return _cases(work, engine, grammar, rng), _letter_takes(work, engine, with_runs, rng)


def _cases(work: Path, engine: WhisperEngine, grammar: Grammar, rng: Generator) -> list[_Case]:
    """What the model makes of voices that it never learnt from."""
    speech, cases = Speech(work, "dev", rng), list[_Case]()
    acoustics = Acoustics(work / "dev", speech.talk, rng, variety=10)
    while len(cases) < CALIBRATION_CASES:
        clip = speech.draw()
        if clip.kind not in ("run-on", "spelling"):
            audio = staged(clip.sound, len(clip.sound) + MARGIN, acoustics, rng)
            found = engine.listen(audio, grammar).found
            truth = grammar.meanings(clip.text.lower().split())
            right = [words for words in found.phrases if grammar.meanings(words) == truth]
            cases.append(_Case(found, engine.bonuses(found, grammar), not truth, right))
    return cases


def _letter_takes(
    work: Path, engine: WhisperEngine, grammar: Grammar, rng: Generator
) -> list[Seat]:
    """A seat keeps its voice and its room. Words, noise and microphone vary."""
    speech, seats = Speech(work, "train", rng), []
    acoustics = Acoustics(work / "train", speech.talk, rng, variety=10)
    for _ in range(SEATS):
        draw, speed, room = speech.one_caller(), acoustics.voice_speed(), pick(rng, acoustics.rooms)
        takes = defaultdict(list)
        for clip in (draw() for _ in range(TAKES_A_SEAT)):
            dry = at_speed(clip.sound, speed * rng.uniform(0.98, 1.02))
            heard = engine.listen(staged(dry, len(dry) + MARGIN, acoustics, rng, room), grammar)
            said = [word for word in clip.text.split() if len(word) == 1]
            states = engine.letters(heard, next(iter(heard.found.spellings), ()), grammar)
            if len(said) == len(states):
                for letter, state in zip(said, states, strict=True):
                    takes[letter].append(state)
        seats.append([np.stack(states) for states in takes.values() if len(states) > 1])
    return [seat for seat in seats if len(seat) > 1]


def _discriminants(seats: list[Seat]) -> tuple[Samples, Samples]:
    """Linear discriminant analysis: where one voice's letters differ most, and its takes least."""
    means = [np.stack([takes.mean(axis=0) for takes in seat]) for seat in seats]
    between = _spread(means)
    within = _spread([takes for seat in seats for takes in seat])
    _, directions = eigh(between, within + SHRINKAGE * np.diag(np.diag(within) + 1e-6))
    projection = directions[:, -LETTER_PRINT_WIDTH:].astype(np.float32)
    return np.concatenate(means).mean(axis=0), projection


def _spread(groups: list[Samples]) -> Samples:
    """The covariance of rows about the means of their groups."""
    return np.cov(np.concatenate([rows - rows.mean(axis=0) for rows in groups]).T)


def _calibration(cases: list[_Case]) -> Samples:
    """The sharpness and talk weight under which the truth is likeliest."""
    # At a table, about as much is talk as is play.
    talk_cases = sum(case.is_talk for case in cases)
    talk_counts_for = (len(cases) - talk_cases) / talk_cases

    def surprise(logs: Samples) -> float:
        total = 0.0
        for found, bonuses, is_talk, right in cases:
            phrases = calibrated(found, bonuses, *np.exp(logs)).phrases
            truth = 1 - sum(phrases.values()) if is_talk else sum(phrases[key] for key in right)
            total -= np.log(truth + 1e-4) * (talk_counts_for if is_talk else 1)
        return total

    return np.asarray(np.exp(minimize(surprise, (0.1, -0.5), method="Nelder-Mead").x))
