"""Undo the model's dislike of phrases that it seldom met in training.

Its probabilities hold its own idea of what people say. By that idea a new ship's name or "he won't
wake up" is so unlikely that it loses to talk even when plainly spoken. Asking the model about a
phrase with nothing to hear measures that idea, so that part of it can be given back.
"""

import math
from collections.abc import Sequence

import numpy as np

from assistant.audio.format import RATE_HZ, silence
from assistant.hearing.spectrum import whisper_features
from assistant.hearing.whisper.network import Network
from assistant.hearing.whisper.search import Found, Scorer, Words
from assistant.hearing.whisper.tokens import END, Spelling
from assistant.language.grammar import Grammar

# In nats of surprise.
_USUAL_FOR_A_MEANING = 10.0
_SHARE_GIVEN_BACK = 0.4
_MOST_GIVEN_BACK = 9.0
_MOST_REMEMBERED = 5000
_FAR_BEHIND = 1e-3
"""A phrase this much less likely than the best gets no bonus, which takes time to work out."""
# A table says these about three times as often as training did, for all else that it says.
_BARE_ANSWERS: dict[Words, float] = dict.fromkeys([("hit",), ("miss",)], math.log(3))


class PhrasePrior:
    def __init__(self, network: Network) -> None:
        blank = np.zeros_like(whisper_features(silence(3 * RATE_HZ // 2)))
        self._of_nothing = network.listen(blank)
        self._surprises: dict[Spelling, float] = {}

    def bonuses(self, found: Found, grammar: Grammar) -> dict[Words, float]:
        """What to add to each phrase's log probability. Everyday calls get nothing."""
        if len(self._surprises) > _MOST_REMEMBERED:
            self._surprises.clear()
        least = _FAR_BEHIND * max(found.phrases.values(), default=0)
        rivals = {w: tokens for w, tokens in found.spellings.items() if found.phrases[w] >= least}
        if new := [tokens for tokens in rivals.values() if tokens not in self._surprises]:
            self._surprises.update(zip(new, surprises(self._of_nothing, new), strict=True))
        return dict.fromkeys(found.phrases, 0.0) | {
            words: _bonus(self._surprises[tokens], len(grammar.meanings(words)))
            + _BARE_ANSWERS.get(words, 0.0)
            for words, tokens in rivals.items()
        }


def _bonus(surprise: float, meanings: int) -> float:
    unusual = max(surprise - _USUAL_FOR_A_MEANING * max(meanings, 1), 0)
    return min(_SHARE_GIVEN_BACK * unusual, _MOST_GIVEN_BACK)


def surprises(scorer: Scorer, spellings: Sequence[Sequence[int]]) -> list[float]:
    """Minus the log probability that a transcript begins so, given that it has any words."""
    following = scorer.begin()
    costs: dict[tuple[int, ...], float] = {(): float(np.log1p(-np.exp(following[0, END])))}
    rows: dict[tuple[int, ...], int] = {(): 0}
    for length in range(1, max(map(len, spellings)) + 1):
        for start in {tuple(tokens[:length]) for tokens in spellings if len(tokens) >= length}:
            costs[start] = costs[start[:-1]] - float(following[rows[start[:-1]], start[-1]])
        going_on = sorted({tuple(tokens[:length]) for tokens in spellings if len(tokens) > length})
        if going_on:
            following = scorer.extend([rows[s[:-1]] for s in going_on], [s[-1] for s in going_on])
            rows = {start: row for row, start in enumerate(going_on)}
    return [costs[tuple(tokens)] for tokens in spellings]
