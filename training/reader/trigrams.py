"""Rebuild models/trigrams.npz, which steers free transcripts, from the reader's sentences.

python -m training.reader.trigrams
"""

import random
import re
from collections import Counter
from functools import cache

import numpy as np

from assistant import places
from assistant.downloads.folders import fetch
from assistant.hearing.weights import BASE, TRIGRAMS
from assistant.hearing.whisper.tokens import END, Speller, kept_tokens
from assistant.hearing.whisper.trigrams import SHARES_BY_LENGTH, STOCK_LETTER, STOCK_NAME, key_of
from assistant.language.words import spelled, words_of
from training.reader.drawing import Drawing
from training.reader.examples import placeholder, some

_SENTENCES = 150_000
_LEAST_COUNT = 2
_LETTERS_OF_A_BOARD = 5
"""The stock letter's chance is shared among them."""
_UNSEEN = 5
"""Added to the count of what went before, so that a rare run promises little."""


def as_transcribed(text: str, rng: random.Random) -> list[str]:
    words = []
    for piece in re.findall(r"\$\w|'s\b|[\w']+", text):
        thing = placeholder(piece)[0] if piece.startswith("$") else None
        if piece == "'s":
            words[-1] += piece
        elif thing == "player":
            words.append(STOCK_NAME)
        elif thing == "square" and rng.random() < 0.9:
            words += ("I" if rng.random() < 0.03 else STOCK_LETTER, spelled(rng.randint(1, 10)))
        else:
            words += _cased(some(thing, rng) if thing else piece)
    return words


@cache
def _cased(text: str) -> list[str]:
    capitals = {letter.lower() for letter in re.findall(r"\b[A-HJ](?![a-z])", text)}
    return [
        STOCK_LETTER if word in capitals else re.sub(r"^i\b", "I", word) for word in words_of(text)
    ]


def main() -> None:
    speller = Speller(list(kept_tokens(fetch(BASE) / "tokenizer.json")))
    spell, drawing, rng = cache(speller.spell), Drawing(), random.Random(0)
    runs, openings = Counter[tuple[int, ...]](), Counter[tuple[int, ...]]()
    for _ in range(_SENTENCES):
        words = as_transcribed(drawing.draw(rng).text, rng)
        tokens = [END, END, *(token for word in words for token in spell(word)), END]
        threes = list(zip(tokens, tokens[1:], tokens[2:], strict=False))
        runs.update(three[-length:] for length in SHARES_BY_LENGTH for three in threes)
    for run, count in runs.items():
        openings[run[:-1]] += count
    sharing = {spell(STOCK_LETTER)[0]: _LETTERS_OF_A_BOARD}
    chances = {
        key_of(run): count / (openings[run[:-1]] + _UNSEEN) / sharing.get(run[-1], 1)
        for run, count in runs.items()
        if count >= _LEAST_COUNT
    }
    keys = sorted(chances)
    np.savez_compressed(
        places.shipped("models") / TRIGRAMS,
        key=np.array(keys, np.int64),
        chance=np.array([chances[key] for key in keys], np.float16),
    )


if __name__ == "__main__":
    main()
