"""Make up things to say, and write any sentence the one way that the recogniser is taught."""

import random
import re
import tomllib
from pathlib import Path

DIGITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NATO = ("alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel", "india", "juliet")
_TEMPLATES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_CHOICE = re.compile(r"\{([^{}]*)\}")
_REFERENCE = re.compile(r"\$([a-z_]+)")
PRONOUNCED = re.compile(r"(\w+)/([^/]+)/")
"""A word and how to say it, in IPA: `b/bˈe/`."""
_LETTER_A = re.compile(rf"\ba\b(?=,? (?:as in|for|{'|'.join(DIGITS)})\b(?! [sphod])|$)")


def invent(kind: str, rng: random.Random, common_words: list[str]) -> str:
    """A sentence from the list `kind` of sentences.toml."""
    if kind == "word":
        return rng.choice(common_words)
    chosen = _CHOICE.sub(
        lambda found: rng.choice(found[1].split("|")), rng.choice(_TEMPLATES[kind])
    )
    return _REFERENCE.sub(lambda found: invent(found[1], rng, common_words), chosen)


def for_speaking(sentence: str, rng: random.Random) -> str:
    """Speech engines read the letter A as "uh" unless it is spelt out."""
    return _LETTER_A.sub("eigh", sentence) + rng.choice("....!!!?") * sentence[-1].isalpha()


def transcript(sentence: str) -> str:
    """No punctuation but apostrophes, and capitals for names, letters and NATO words alone."""
    words = re.findall(r"[A-Za-z']+", _LETTER_A.sub("A", PRONOUNCED.sub(r"\1", sentence)))
    return " ".join(word.capitalize() if _has_capital(word) else word for word in words)


def _has_capital(word: str) -> bool:
    stem = word.partition("'")[0]
    return stem in NATO or (len(stem) == 1 and stem != "a")
