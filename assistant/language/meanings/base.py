"""What all meanings share: a key in grammars/, fields filled from its slots, and a printed form."""

import re
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar, Self, cast, dataclass_transform, get_args

Slots = Mapping[str, str]
"""What a wording captured, by the slot's name."""


@dataclass_transform(frozen_default=True)
class BaseMeaning:
    """Each subclass is a frozen dataclass whose fields are named after the slots that fill them."""

    kinds: ClassVar[tuple[str, ...]]
    """Its keys in grammars/. Unless it sets them, `NewGame` has "new_game"."""

    def __init_subclass__(cls) -> None:
        if "kinds" not in vars(cls):
            cls.kinds = (re.sub(r"\B([A-Z])", r"_\1", cls.__name__).lower(),)
        dataclass(frozen=True)(cls)

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        """A slot that was not said gives the field's default, or else None."""
        wanted = fields(cast(Any, cls))
        given = (each for each in wanted if each.name in slots or each.default is MISSING)
        return cls(**{each.name: _converted(slots.get(each.name), each.type) for each in given})

    @property
    def kind(self) -> str:
        return self.kinds[0]

    @property
    def slots(self) -> dict[str, Any]:
        """The fields that were said, for code that asks the same of every meaning."""
        return {name: value for name, value in vars(self).items() if value is not None}

    def __str__(self) -> str:
        """As `hear` prints it: "B4", "hit", "sunk destroyer"."""
        return printed(self.kind, *self.slots.values())


def _converted(text: str | None, field_type: object) -> object:
    is_number = int in (field_type, *get_args(field_type))
    return int(text) if text is not None and is_number else text


def printed(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part is not None)
