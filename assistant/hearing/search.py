"""A beam search over tokens that only ever spells words the grammar allows next.

Probabilities are the model's own over all it could write, so what the grammar's phrases leave
over is the probability of other talk.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from assistant.audio.format import Samples
from assistant.hearing.engine import LEAST_PROBABILITY
from assistant.hearing.tokens import END, Speller
from assistant.language.grammar import Grammar, State

BEAM = 10
MOST_TOKENS = 64
FAINTEST = math.log(1e-5)
SHORT_WORDS = 2
WORD_ALLOWANCE = math.log(4)
"""Each word after the first few lowers the floor: a long phrase is unlikely just for being long."""


class Scorer(Protocol):
    def begin(self) -> Samples: ...

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> Samples: ...


@dataclass
class Found:
    phrases: dict[tuple[str, ...], float] = field(default_factory=dict)
    unfinished: float = 0.0
    wordless: float = 0.0


def _floor(words: Sequence[str]) -> float:
    return FAINTEST - WORD_ALLOWANCE * max(len(words) - SHORT_WORDS, 0)


class _Branch:
    """A node in the tree of the next words' spellings."""

    def __init__(self, spellings: Sequence[tuple[str, tuple[int, ...]]]) -> None:
        self.word = next((word for word, rest in spellings if not rest), None)
        longer = defaultdict(list)
        for word, rest in spellings:
            if rest:
                longer[rest[0]].append((word, rest[1:]))
        self.tokens = np.array(list(longer), np.intp)
        self.children = [_Branch(group) for group in longer.values()]


class _Path(NamedTuple):
    score: float
    words: tuple[str, ...]
    state: State
    branch: _Branch | None
    """How far the word in hand has been spelt. None before the first."""


class _Step(NamedTuple):
    row: int
    token: int
    path: _Path


class Search:
    def __init__(self, speller: Speller) -> None:
        self._spell = lru_cache(maxsize=4096)(speller.spell)
        self._tree = lru_cache(maxsize=256)(self._plant)

    def run(self, scorer: Scorer, grammar: Grammar) -> Found:
        found, following = Found(), scorer.begin()
        beam = [_Path(0.0, (), grammar.start, None)]
        for _ in range(MOST_TOKENS):
            steps: list[_Step] = []
            for row, path in enumerate(beam):
                steps += _steps(row, path, following[row])
                if whole := _at_end_of_word(path, grammar):
                    _note_ending(found, whole, float(following[row, END]), grammar)
                    tree = self._tree(tuple(grammar.next_words(whole.state)))
                    steps += _steps(row, whole._replace(branch=tree), following[row])
            steps = _promising(steps, max(found.phrases.values(), default=0.0))
            if not steps:
                break
            following = scorer.extend([step.row for step in steps], [step.token for step in steps])
            beam = [step.path for step in steps]
        return found

    def _plant(self, words: tuple[str, ...]) -> _Branch:
        return _Branch([(word, tokens) for word in words if (tokens := self._spell(word))])


def _steps(row: int, path: _Path, following: Samples) -> Iterator[_Step]:
    if branch := path.branch:
        scores = path.score + following[branch.tokens]
        for index in np.flatnonzero(scores > _floor(path.words)):
            longer = _Path(float(scores[index]), path.words, path.state, branch.children[index])
            yield _Step(row, int(branch.tokens[index]), longer)


def _promising(steps: list[_Step], best_phrase: float) -> list[_Step]:
    ranked = sorted(steps, key=lambda step: -step.path.score)[:BEAM]
    best = max([best_phrase, *(math.exp(step.path.score) for step in ranked[:1])])
    return [step for step in ranked if math.exp(step.path.score) > best * LEAST_PROBABILITY]


def _at_end_of_word(path: _Path, grammar: Grammar) -> _Path | None:
    if path.branch is None:
        return path
    if (word := path.branch.word) is None:
        return None
    return _Path(path.score, (*path.words, word), grammar.next_words(path.state)[word], None)


def _note_ending(found: Found, path: _Path, ending: float, grammar: Grammar) -> None:
    if (score := path.score + ending) < _floor(path.words):
        return
    if not path.words:
        found.wordless = math.exp(score)
    elif grammar.is_complete(path.state):
        found.phrases[path.words] = math.exp(score)
    else:
        found.unfinished += math.exp(score)
