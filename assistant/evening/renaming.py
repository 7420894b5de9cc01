"""One person under a new name, in all that the evening holds of them."""

from dataclasses import replace
from typing import Any

from assistant.evening.state import EveningState

_NAMES = frozenset({"person", "people", "caller", "drinker"})
"""The fields that hold names, in any class of `state.py`."""


def renamed(state: EveningState, old: str, new: str) -> EveningState:
    def within(value: Any, is_name: bool = False) -> Any:
        if isinstance(value, tuple):
            return tuple(within(each, is_name) for each in value)
        if type(value).__module__ == EveningState.__module__:
            return replace(value, **{k: within(v, k in _NAMES) for k, v in vars(value).items()})
        return new if is_name and value == old else value

    # The old name stays on water too, since "undo" brings back a name but never a drink.
    on_water = state.on_water | {new} if old in state.on_water else state.on_water - {new}
    hinted = frozenset(new if person == old else person for person in state.hinted)
    changed: EveningState = within(state)
    return replace(changed, on_water=on_water, hinted=hinted)
