"""Screens ask for a snapshot ten times a second, and the state seldom changes in between."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from assistant.evening.context import Context
from assistant.evening.state import EveningState

_Given = TypeVar("_Given", EveningState, Context)
_Found = TypeVar("_Found")


def once_per_state(function: Callable[[_Given], _Found]) -> Callable[[_Given], _Found]:
    """It keeps the latest answer. States are told apart by identity, as hashing one is slow."""
    latest: tuple[EveningState, _Found] | None = None

    @wraps(function)
    def remembered(given: _Given) -> _Found:
        nonlocal latest
        state, known = given.state if isinstance(given, Context) else given, latest
        if known is None or known[0] is not state:
            latest = known = state, function(given)
        return known[1]

    return remembered
