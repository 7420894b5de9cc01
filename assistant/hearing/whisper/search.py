"""A beam search over tokens that only ever spells words the grammar allows next.

Probabilities are the model's own over all it could write, so what the grammar's phrases leave
over is the probability of other talk.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, Protocol

import numpy as np

from assistant.audio.format import Samples
from assistant.hearing.engine import LEAST_PROBABILITY
from assistant.hearing.whisper.names import NameSpeller, meant_by, name_words
from assistant.hearing.whisper.tokens import END, Speller, Spelling
from assistant.language.grammar import Grammar, State

Words = tuple[str, ...]

BEAM = 10
MOST_TOKENS = 64
FAINTEST = math.log(1e-5)
SHORT_WORDS = 2
WORD_ALLOWANCE = math.log(4)
"""Each word after the first few lowers the floor: a long phrase is unlikely just for being long."""
MOST_ALLOWANCE = 7.0
"""Any fainter, and no bonus could make a reading of it. Long talk would be followed in vain."""
MOST_PHRASES = 48


class Scorer(Protocol):
    def begin(self) -> Samples: ...

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> Samples: ...


@dataclass
class Found:
    phrases: dict[Words, float] = field(default_factory=dict)
    unfinished: float = 0.0
    wordless: float = 0.0
    spellings: dict[Words, Spelling] = field(default_factory=dict)
    """The likeliest tokens of each phrase, the likeliest phrase first."""


class _Branch:
    """A node in the tree of all the grammar's spellings."""

    def __init__(self, spellings: Sequence[tuple[str, Spelling]]) -> None:
        self.word = next((word for word, rest in spellings if not rest), None)
        self.words = frozenset(word for word, _ in spellings)
        """Those that are spelt through here."""
        longer = defaultdict(list)
        for word, rest in spellings:
            if rest:
                longer[rest[0]].append((word, rest[1:]))
        self.tokens = np.array(list(longer), np.intp)
        self.children = [_Branch(group) for group in longer.values()]


class _Path(NamedTuple):
    score: float
    words: Words
    state: State
    spelling: Spelling = ()
    in_hand: _Branch | str | None = None
    """How far a word has been spelt, or a name as the model is writing it."""
    by_sound: bool = False
    """Some name in it was matched by sound."""

    @property
    def floor(self) -> float:
        allowance = WORD_ALLOWANCE * max(len(self.words) - SHORT_WORDS, 0)
        return FAINTEST - min(allowance, MOST_ALLOWANCE)

    def then(self, token: int, score: float, in_hand: _Branch | str) -> "_Path":
        spelling = (*self.spelling, token)
        return self._replace(score=self.score + score, spelling=spelling, in_hand=in_hand)


class Search:
    def __init__(self, speller: Speller) -> None:
        self._speller, self._names = speller, NameSpeller(speller.tokens)
        self._spellings = lru_cache(maxsize=4096)(speller.spellings)
        self._tree = lru_cache(maxsize=8)(self._plant)

    def run(self, scorer: Scorer, grammar: Grammar) -> Found:
        following, beam = scorer.begin(), [_Path(0.0, (), grammar.start)]
        endings: list[_Path] = []
        for _ in range(MOST_TOKENS):
            steps: list[tuple[int, _Path]] = []
            for row, path in enumerate(beam):
                longer = list(self._going_on(path, following[row], grammar))
                for whole in _at_end_of_word(path, grammar):
                    endings.append(whole._replace(score=whole.score + float(following[row, END])))
                    longer += self._next_word(whole, following[row], grammar)
                steps += [(row, step) for step in longer]
            complete = (end.score for end in endings if grammar.is_complete(end.state))
            steps = _promising(steps, max(complete, default=-math.inf))
            if not steps:
                break
            beam = [path for _, path in steps]
            following = scorer.extend([row for row, _ in steps], [p.spelling[-1] for p in beam])
        return _added_up(endings, grammar)

    def _going_on(self, path: _Path, following: Samples, grammar: Grammar) -> Iterator[_Path]:
        if isinstance(branch := path.in_hand, _Branch):
            scores, allowed = following[branch.tokens], grammar.next_words(path.state).keys()
            likely = np.flatnonzero(path.score + scores > path.floor)
            ranked = likely[np.argsort(-scores[likely])].tolist()
            possible = (at for at in ranked if not allowed.isdisjoint(branch.children[at].words))
            for at in islice(possible, BEAM):
                yield path.then(int(branch.tokens[at]), float(scores[at]), branch.children[at])
        elif branch:
            for token, score in self._names.continuations(following):
                yield path.then(token, score, branch + self._speller.tokens[token])

    def _next_word(self, path: _Path, following: Samples, grammar: Grammar) -> Iterator[_Path]:
        tree = self._tree(grammar.words)
        yield from self._going_on(path._replace(in_hand=tree), following, grammar)
        if _names_next(path, grammar):
            for token, score in self._names.beginnings(following):
                yield path._replace(by_sound=True).then(token, score, self._speller.tokens[token])

    def _plant(self, words: frozenset[str]) -> _Branch:
        return _Branch([(w, tokens) for w in sorted(words) for tokens in self._spellings(w)])


def _names_next(path: _Path, grammar: Grammar) -> list[str]:
    next_words = grammar.next_words(path.state)
    return sorted(name for name in name_words(grammar.vocabulary.names) if name in next_words)


def _at_end_of_word(path: _Path, grammar: Grammar) -> Iterator[_Path]:
    if path.in_hand is None:
        yield path
        return
    next_words = grammar.next_words(path.state)
    if isinstance(path.in_hand, str):
        chances = meant_by(path.in_hand, _names_next(path, grammar))
    else:
        spelt = path.in_hand.word
        chances = {spelt: 1.0} if spelt and spelt in next_words else {}
    for word, chance in chances.items():
        score, words = path.score + math.log(chance), (*path.words, word)
        yield path._replace(score=score, words=words, state=next_words[word], in_hand=None)


def _promising(steps: list[tuple[int, _Path]], best_phrase: float) -> list[tuple[int, _Path]]:
    ranked = sorted(steps, key=lambda step: -step[1].score)[:BEAM]
    best = max([best_phrase, *(path.score for _, path in ranked[:1])])
    floor = best + math.log(LEAST_PROBABILITY)
    return [(row, path) for row, path in ranked if path.score > max(floor, path.floor)]


def _added_up(endings: list[_Path], grammar: Grammar) -> Found:
    """A name that is both spelt out and matched by sound is one event, so the likelier counts."""
    totals: dict[tuple[Words, bool], float] = defaultdict(float)
    ended: dict[Words, _Path] = {}
    for path in sorted(endings, key=lambda path: -path.score):
        if path.score >= path.floor:
            totals[path.words, path.by_sound] += math.exp(path.score)
            ended.setdefault(path.words, path)
    found = Found()
    for words, path in ended.items():
        probability = max(totals[words, False], totals[words, True])
        if not words:
            found.wordless = probability
        elif not grammar.is_complete(path.state):
            found.unfinished += probability
        elif len(found.phrases) < MOST_PHRASES:
            found.phrases[words], found.spellings[words] = probability, path.spelling
    return found
