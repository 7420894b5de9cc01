"""What the table can say about drink: pours, water, counts and reminders."""

from dataclasses import dataclass, field
from typing import Self

from assistant.language.meanings.said import Slots, printed
from assistant.language.meanings.terms import Request, Terms


@dataclass(frozen=True)
class StatedPour:
    """Whatever is None stays as it was."""

    glass_ml: int | None
    drink: str | None
    abv_percent: float | None
    words: str = field(default="", compare=False)
    shots: float | None = None
    """The size, where it was given in shots, which differ from country to country."""

    @classmethod
    def of(cls, slots: Slots) -> "StatedPour":
        sizes = [slots.get(slot) for slot in ("number", "hundreds", "ounces", "centilitres")]
        sizes_ml = [int(size.removesuffix("ml")) for size in sizes if size]
        strength = float(f"{slots['abv']}.{slots.get('tenths', 0)}") if "abv" in slots else None
        rest = (value for slot, value in slots.items() if slot not in ("person", "ship", "number"))
        words = printed(slots.get("number"), *rest)
        return cls(sum(sizes_ml) if sizes_ml else None, slots.get("drink"), strength, words)

    def __str__(self) -> str:
        return self.words


class Fill(Request):
    terms = Terms(drastic=True, in_family_game=False)
    person: str | None
    ship: str | None
    pour: StatedPour

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        return cls(slots.get("person"), slots.get("ship"), StatedPour.of(slots))


class AskPour(Request):
    terms = Terms(0.75, in_family_game=False)


class OnWater(Request):
    terms = Terms(asks_who_from=1, in_family_game=False)
    person: str | None


class OffWater(Request):
    terms = Terms(drastic=True, asks_who_from=1, in_family_game=False)
    person: str | None


class Spilled(Request):
    terms = Terms(0.75, undoable=True, in_family_game=False)
    person: str | None
    """With no name it is the last glass, whoever's that was."""


class Count(Request):
    terms = Terms(asks_who_from=5, in_family_game=False)
    person: str | None


class WaterRound(Request):
    terms = Terms(in_family_game=False)


class Snooze(Request):
    terms = Terms(in_family_game=False)


class RemindersOff(Request):
    terms = Terms(drastic=True, in_family_game=False)


class RemindersOn(Request):
    terms = Terms(in_family_game=False)


ReminderCommand = WaterRound | Snooze | RemindersOff | RemindersOn
DrinkCommand = Fill | AskPour | OnWater | OffWater | Spilled | Count | ReminderCommand
