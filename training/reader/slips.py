"""What becomes of a sentence on its way through a keyboard, or through the recogniser."""

import random
from collections.abc import Iterator
from pathlib import Path

Piece = tuple[str, str]
"""A word or a mark, and its role."""

_LINES = Path(__file__).with_name("sound-alikes.txt").read_text("utf-8").splitlines()
_SOUNDS_LIKE = {word: others for word, *others in map(str.split, _LINES)}
_STRAYS = "and the a so uh it that in is oh you I of well like"
_MISHEARD, _LOST, _STRAY, _STUTTERED = 0.04, 0.025, 0.025, 0.01
_NEVER_LOST = frozenset({"not", "no", "never", "if", "hit", "miss", "sunk", "referee", "ref"})
_MISTYPED = 0.02


def as_heard(pieces: list[Piece], rng: random.Random) -> list[Piece]:
    """The recogniser writes no marks."""
    words = [piece for piece in pieces if piece[0] not in ",?"]
    return [heard for piece in words for heard in _heard(piece, len(words), rng)]


def as_typed(pieces: list[Piece], rng: random.Random, keeps_marks: bool) -> list[Piece]:
    dropped = {mark for mark in ",?" if not keeps_marks and rng.random() < 0.25}
    apostrophe = "" if rng.random() < 0.12 else "'"
    return [
        (_mistyped(word.replace("'", apostrophe), rng) if role == "none" else word, role)
        for word, role in pieces
        if word not in dropped
    ]


def _heard(piece: Piece, length: int, rng: random.Random) -> Iterator[Piece]:
    word, role = piece
    if rng.random() < _STRAY:
        yield rng.choice(_STRAYS.split()), "none"
    if role != "none" or length < 3:
        yield piece
    elif word.lower() in _SOUNDS_LIKE and rng.random() < _MISHEARD:
        yield rng.choice(_SOUNDS_LIKE[word.lower()]), role
    elif length < 5 or word in _NEVER_LOST or "n't" in word or rng.random() > _LOST:
        yield from [piece] * (2 if rng.random() < _STUTTERED else 1)


def _mistyped(word: str, rng: random.Random) -> str:
    """A letter lost, drawn out, or swapped with the next."""
    if len(word) < 4 or rng.random() > _MISTYPED:
        return word
    at = rng.randrange(1, len(word) - 1)
    start, letter, following, rest = word[:at], word[at], word[at + 1], word[at + 2 :]
    return start + rng.choice((following, letter * 3 + following, following + letter)) + rest
