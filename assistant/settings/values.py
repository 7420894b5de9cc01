"""Checks for the values in a hand-written file. Each reads forgivingly, and says what it wants."""

import re
import reprlib
import unicodedata
from collections.abc import Callable, Collection

from rapidfuzz import fuzz, process

from assistant.evening.pacing.measures import LARGEST_GLASS_ML, SMALLEST_GLASS_ML
from assistant.language.plain import is_plain
from assistant.understanding.pours import reading as pours
from assistant.wording import load_wordings

_LIKENESS = 60
_LONGEST_AMOUNT = 60
_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*|,\d{1,2})?|\.\d+)")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class BadValueError(Exception):
    """The message follows the name of the key."""


def nearest(word: str, choices: Collection[str]) -> str | None:
    """A misspelling first, and then a name that the word is part of."""
    match = process.extractOne(word, list(choices), scorer=fuzz.ratio, score_cutoff=_LIKENESS)
    longer = (choice for choice in choices if len(word) > 2 and word in choice)
    return match[0] if match else next(longer, None)


def quotable(text: str, longest: int = 60) -> str:
    """A user's text, made fit to quote in a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text)
    return shown if len(shown) <= longest else f"{shown[:longest]}..."


def wrong(value: object, rule: str, meant: str | None = None) -> BadValueError:
    hint = f" Did you mean {meant}?" if meant else ""
    return BadValueError(f'cannot be "{quotable(_written(value))}". {rule}{hint}')


def flag(value: object) -> bool:
    word = _written(value).strip().lower()
    if (known := {**_FLAGS, "1": True, "0": False}.get(word)) is None:
        meant = nearest(word, _FLAGS)
        raise wrong(value, "It must be true or false.", meant and str(_FLAGS[meant]).lower())
    return known


def text(longest: int) -> Callable[[object], str]:
    def checked(value: object) -> str:
        if isinstance(value, dict | list | bool) or not (words := " ".join(str(value).split())):
            raise wrong(value, "It must be some text in quotes.")
        if len(words) > longest:
            raise wrong(value, f"It can have at most {longest} characters.")
        if not is_plain(words):
            raise wrong(value, "It must not hold control characters.")
        return unicodedata.normalize("NFC", words)

    return checked


def choice(*choices: str) -> Callable[[object], str]:
    def checked(value: object) -> str:
        word = unicodedata.normalize("NFKC", text(60)(value)).lower().rstrip(".")
        if word not in choices:
            raise wrong(value, f"It must be one of {', '.join(choices)}.", nearest(word, choices))
        return word

    return checked


def number(least: float, most: float) -> Callable[[object], float]:
    def checked(value: object) -> float:
        match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", _written(value)).strip())
        if not match:
            raise wrong(value, f"It must be a number from {least:g} to {most:g}.")
        amount = float(match[0].replace(",", "."))
        if (valid := min(max(amount, least), most)) != amount:
            raise wrong(value, f"It runs from {least:g} to {most:g}: the nearest is {valid:g}.")
        return amount

    return checked


def glass_size(value: object) -> float:
    return number(SMALLEST_GLASS_ML, LARGEST_GLASS_ML)(_amount(value, "ml"))


def strength(value: object) -> float:
    return number(0, 100)(_amount(value, "%"))


def count(least: int, most: int) -> Callable[[object], int]:
    def checked(value: object) -> int:
        if not (amount := number(least, most)(value)).is_integer():
            raise wrong(value, f"It must be a whole number: the nearest is {round(amount)}.")
        return int(amount)

    return checked


def _amount(value: object, unit: str) -> object:
    """Text such as "3 cl" is read as if it were said. Anything else is left as it is."""
    is_text = isinstance(value, str) and len(value) <= _LONGEST_AMOUNT
    quantity = pours.quantity(str(value), load_wordings()) if is_text else None
    return quantity.amount if quantity and quantity.unit in ("", unit) else value


def _written(value: object) -> str:
    return reprlib.repr(value) if isinstance(value, dict | list) else str(value)
