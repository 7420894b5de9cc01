"""Fit what sits on top of the tuned model as it really runs: voiceprints and calibration."""

import logging
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy.linalg import eigh
from scipy.optimize import minimize

from assistant.audio.speed import at_speed
from assistant.game.board import Board
from assistant.hearing.compiled import load_compiled
from assistant.hearing.network import Network
from assistant.hearing.rarity import Rarity
from assistant.hearing.search import Found, Search
from assistant.hearing.spectrum import whisper_features
from assistant.hearing.tokens import Speller
from assistant.hearing.voiceprint import voice_summary
from assistant.hearing.weights import HEADS, TUNING
from assistant.hearing.whisper_engine import calibrated
from assistant.language.grammar import Grammar, Vocabulary
from assistant.wording import load_grammar
from training.acoustics import Acoustics, pick
from training.corpus import RATE_HZ, Samples
from training.examples import staged
from training.speech import Speech

MARGIN = int(0.3 * RATE_HZ)
SEATS = 360
TAKES_A_SEAT = 8
PRINT_SIZE = 32
SHRINKAGE = 0.15
CALIBRATION_CASES = 900

log = logging.getLogger(__name__)


def fit_heads(work: Path, weights: Path) -> None:
    compiled = load_compiled(weights / TUNING)
    network, rng = Network(compiled, threads=1), np.random.default_rng(0)
    centre, projection = _discriminants(_seat_summaries(work, network, rng))
    sharpness, talk_weight = _calibration(work, network, Speller(compiled.tokens), rng)
    log.info("sharpness %.2f, talk weight %.2f", sharpness, talk_weight)
    np.savez(
        weights / HEADS,
        centre=centre,
        projection=projection,
        sharpness=sharpness,
        talk_weight=talk_weight,
    )


def _seat_summaries(work: Path, network: Network, rng: Generator) -> Samples:
    """By seat and take. A seat keeps its voice and its room; words, noise and microphone vary."""
    speech = Speech(work / "train", work / "speech", rng)
    acoustics = Acoustics(work / "train", speech.talk, rng, variety=30)
    summaries = []
    for _ in range(SEATS):
        draw, speed, room = speech.one_voice(), acoustics.voice_speed(), pick(rng, acoustics.rooms)
        for _ in range(TAKES_A_SEAT):
            dry = at_speed(draw().sound, speed * rng.uniform(0.98, 1.02))
            features = whisper_features(staged(dry, len(dry) + MARGIN, acoustics, rng, room))
            summaries.append(voice_summary(features, network.listen(features)[0]))
    return np.stack(summaries).reshape(SEATS, TAKES_A_SEAT, -1)


def _discriminants(summaries: Samples) -> tuple[Samples, Samples]:
    """Linear discriminant analysis: the directions in which seats differ most and takes least."""
    means = summaries.mean(axis=1)
    within = np.cov((summaries - means[:, None]).reshape(-1, means.shape[1]).T)
    within += SHRINKAGE * np.diag(np.diag(within) + 1e-6)
    _, directions = eigh(np.cov(means.T), within)
    return means.mean(axis=0), directions[:, -PRINT_SIZE:].astype(np.float32)


def _calibration(work: Path, network: Network, speller: Speller, rng: Generator) -> Samples:
    """The sharpness and talk weight under which the truth is likeliest, on unseen voices."""
    speech = Speech(work / "dev", None, rng)
    acoustics = Acoustics(work / "dev", speech.talk, rng, variety=12)
    grammar = load_grammar(Vocabulary(board=Board(10, 10)))
    search, rarity, cases = Search(speller), Rarity(network, speller), []
    while len(cases) < CALIBRATION_CASES:
        clip = speech.draw()
        if clip.kind not in ("run-on", "spelling"):
            audio = staged(clip.sound, len(clip.sound) + MARGIN, acoustics, rng)
            found = search.run(network.listen(whisper_features(audio))[1], grammar)
            bonuses = rarity.bonuses(found.phrases, grammar)
            cases.append((found, bonuses, *_right_phrases(found, clip.text, grammar)))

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
