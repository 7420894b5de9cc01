"""The same is asked of one state many times in a step, and ten times a second by screens."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

_Given = TypeVar("_Given")
_Found = TypeVar("_Found")


def keeps_latest(function: Callable[[_Given], _Found]) -> Callable[[_Given], _Found]:
    """Hashing a state is slow. Comparing two is quick, since they share most of their parts."""
    latest: tuple[_Given, _Found] | None = None

    @wraps(function)
    def remembered(given: _Given) -> _Found:
        nonlocal latest
        known = latest
        if known is None or (known[0] is not given and known[0] != given):
            latest = known = given, function(given)
        return known[1]

    return remembered
