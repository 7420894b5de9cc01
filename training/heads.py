"""Fit what sits on top of the tuned model as it really runs: calibration and letter prints."""

import logging
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy.linalg import eigh
from scipy.optimize import minimize

from assistant.audio.speed import at_speed
from assistant.game.board import Board
from assistant.hearing.weights import HEADS
from assistant.hearing.whisper.engine import WhisperEngine, calibrated
from assistant.hearing.whisper.search import Found
from assistant.language.grammar import Grammar, Vocabulary
from assistant.wording import load_grammar
from training.acoustics import Acoustics, pick
from training.corpus import RATE_HZ, Samples
from training.examples import staged
from training.speech import Speech

MARGIN = int(0.4 * RATE_HZ)
SEATS = 250
TAKES_A_SEAT = 8
LETTER_PRINT_WIDTH = 64
SHRINKAGE = 2.0
"""Of the covariance between takes of one letter."""
CALIBRATION_CASES = 600

log = logging.getLogger(__name__)


def fit_heads(work: Path, weights: Path) -> None:
    engine, rng = WhisperEngine(weights), np.random.default_rng(0)
    grammar = load_grammar(Vocabulary(board=Board(10, 10)))
    heads = {"calibration": _calibration(work, engine, grammar, rng)}
    log.info("sharpness %.2f, talk weight %.2f", *heads["calibration"])
    groups = _letter_takes(work, engine, grammar, rng)
    heads["letter_centre"], heads["letter_projection"] = _discriminants(groups)
    np.savez(weights / HEADS, **heads)


def _letter_takes(
    work: Path, engine: WhisperEngine, grammar: Grammar, rng: Generator
) -> list[list[Samples]]:
    """Groups of takes that a print should find alike: of one letter, from one seat.

    A seat keeps its voice and its room. Words, noise and microphone vary.
    """
    speech = Speech(work, "train", rng)
    acoustics = Acoustics(work / "train", speech.talk, rng, variety=20)
    letters = defaultdict(list)
    for seat in range(SEATS):
        draw, speed, room = speech.one_voice(), acoustics.voice_speed(), pick(rng, acoustics.rooms)
        for clip in (draw() for _ in range(TAKES_A_SEAT)):
            dry = at_speed(clip.sound, speed * rng.uniform(0.98, 1.02))
            heard = engine.listen(staged(dry, len(dry) + MARGIN, acoustics, rng, room), grammar)
            if clip.kind == "call" and heard.letters:
                letters[seat, clip.text[0]].append(heard.letters[-1])
    return [*letters.values()]


def _discriminants(groups: list[list[Samples]]) -> tuple[Samples, Samples]:
    """Linear discriminant analysis: the directions in which groups differ most and takes least."""
    takes = [np.stack(group) for group in groups if len(group) > 1]
    means = np.stack([group.mean(axis=0) for group in takes])
    within = np.cov(np.concatenate([group - group.mean(axis=0) for group in takes]).T)
    within += SHRINKAGE * np.diag(np.diag(within) + 1e-6)
    _, directions = eigh(np.cov(means.T), within)
    return means.mean(axis=0), directions[:, -LETTER_PRINT_WIDTH:].astype(np.float32)


def _calibration(work: Path, engine: WhisperEngine, grammar: Grammar, rng: Generator) -> Samples:
    """The sharpness and talk weight under which the truth is likeliest, on unseen voices."""
    speech, cases = Speech(work, "dev", rng), []
    acoustics = Acoustics(work / "dev", speech.talk, rng, variety=12)
    while len(cases) < CALIBRATION_CASES:
        clip = speech.draw()
        if clip.kind not in ("run-on", "spelling"):
            audio = staged(clip.sound, len(clip.sound) + MARGIN, acoustics, rng)
            found = engine.listen(audio, grammar).found
            bonuses = engine.bonuses(found, grammar)
            cases.append((found, bonuses, *_right_phrases(found, clip.text.lower(), grammar)))

    # At a table, about as much is talk as is play.
    talk_cases = sum(is_talk for _, _, is_talk, _ in cases)
    talk_counts_for = (len(cases) - talk_cases) / talk_cases

    def surprise(logs: Samples) -> float:
        total = 0.0
        for found, bonuses, is_talk, right in cases:
            phrases = calibrated(found, bonuses, *np.exp(logs)).phrases
            truth = 1 - sum(phrases.values()) if is_talk else sum(phrases[key] for key in right)
            total -= np.log(truth + 1e-4) * (talk_counts_for if is_talk else 1)
        return total

    return np.asarray(np.exp(minimize(surprise, (0.1, -0.5), method="Nelder-Mead").x))


def _right_phrases(found: Found, text: str, grammar: Grammar) -> tuple[bool, list[tuple[str, ...]]]:
    """Whether the text is mere talk, and which of the phrases found mean what it does."""
    truth = grammar.meanings(text.split())
    return not truth, [words for words in found.phrases if grammar.meanings(words) == truth]
