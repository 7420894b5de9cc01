"""The lines of first aid, worded for the person's age and with the number to call."""

import re

from assistant.evening.context import Context
from assistant.language.lines import Fragment, Line
from assistant.language.meanings.first_aid import Age
from assistant.language.words import spelled

_SUFFIXES: dict[Age | None, tuple[str, ...]] = {"baby": ("_baby", "_child"), "child": ("_child",)}


def line(now: Context, step: str, age: Age | None = None, **blanks: str) -> Line:
    """A baby gets the child's wording where it has none of its own."""
    keys = (f"aid_{step}{suffix}" for suffix in (*_SUFFIXES.get(age, ()), ""))
    key = next(key for key in keys if key in now.book)
    known = now.state.emergency_number or now.preferences.emergency_number
    number = blanks.setdefault("number", known or now.book.text("aid_any_number"))
    fragments = (
        _digit_by_digit(fragment) if fragment.shown.rstrip(".?") == number else fragment
        for fragment in now.book.fragments(key, **blanks)
    )
    return Line("info", tuple(fragments), urgent=True)


def _digit_by_digit(number: Fragment) -> Fragment:
    """A voice would read 911 as nine hundred and eleven. A setting may be "999 or 112"."""
    spoken = re.sub(r"\d", lambda digit: f" {spelled(int(digit[0]))}", number.shown)
    return Fragment(number.shown, " ".join(spoken.split()))
