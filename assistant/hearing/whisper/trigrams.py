"""A trigram language model of what a table says, which biases free transcription.

Without it the tuned model writes "Quebec one" for "go back one". It only decides between wordings
that sound alike: any other can still be written.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistant.audio.format import Samples
from assistant.game.board import LETTERS
from assistant.hearing.whisper.tokens import LETTER_TOKENS, Speller
from assistant.language.grammar import Vocabulary

Numbers = NDArray[np.int64]

STOCK_LETTER, STOCK_NAME = "B", "John"
"""They stand for every letter of the board and every player, so that none is favoured."""
SHARES_BY_LENGTH = {1: 0.15, 2: 0.35, 3: 0.5}

_WEIGHT = 0.35
_UNHEARD_OF = 1e-3
"""A token no likelier than this gains next to nothing."""
_USUAL = 0.007
"""A token this likely neither gains nor loses, so that long and short transcripts compete."""


class Trigrams:
    def __init__(self, stored: Mapping[str, NDArray[Any]], speller: Speller) -> None:
        """`stored` has the sorted `key` of each run, and the `chance` of its last token."""
        self._keys, self._chances, self._speller = stored["key"], stored["chance"], speller
        self._stock = lru_cache(maxsize=2)(self._stock_numbers)

    def bonuses(self, before: Numbers, following: Numbers, vocabulary: Vocabulary) -> Samples:
        """In nats, for a row of possible tokens after each row of two."""
        stock = self._stock(vocabulary.without_replies)
        run = stock[before[:, :1]], stock[before[:, 1:]], stock[following]
        chances = np.zeros(following.shape, np.float32)
        for length, share in SHARES_BY_LENGTH.items():
            keys = key_of(run[-length:])
            places = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
            chances += share * self._chances[places] * (self._keys[places] == keys)
        return (_WEIGHT * np.log((chances + _UNHEARD_OF) / _USUAL)).astype(np.float32)

    def _stock_numbers(self, vocabulary: Vocabulary) -> Numbers:
        speller = self._speller
        numbers = {token: number for number, token in enumerate(speller.tokens)}
        folded = (t if t in LETTER_TOKENS else t.lower() for t in speller.tokens)
        stock = np.array([numbers.get(token, own) for own, token in enumerate(folded)], np.int64)
        for letter in LETTERS[: vocabulary.board.columns].replace("I", ""):  # it is also a word
            stock[speller.spell(letter)[0]] = speller.spell(STOCK_LETTER)[0]
        for spelling in filter(None, map(speller.spell, vocabulary.names)):
            if speller.tokens[spelling[0]] not in LETTER_TOKENS:
                stock[spelling[0]] = speller.spell(STOCK_NAME)[0]
        return stock


def key_of(run: Sequence[Any]) -> Any:
    """One number for a run of tokens, or an array of them for a run of arrays."""
    return sum((token + 1) << 16 * place for place, token in enumerate(reversed(run)))
