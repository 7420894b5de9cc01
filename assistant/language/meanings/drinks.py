"""What the table can say about drink: pours, water, counts and reminders."""

from dataclasses import dataclass
from typing import Self

from assistant.language.meanings.base import Slots, printed
from assistant.language.meanings.policy import Policy, Request
from assistant.language.quantities import as_servings, quantities_in
from assistant.thresholds import COSTLY_REQUEST


@dataclass(frozen=True)
class StatedPour:
    """Whatever is None stays as it was."""

    size: float | None = None
    drink: str | None = None
    abv_percent: float | None = None
    unit: str = "ml"
    """Of the size. It may be "shot" or "pint", which differ from country to country."""
    direction: int = 0
    """With 1 the size is so much more than before, and with -1 so much less."""
    size_factor: float = 1.0
    strength_factor: float = 1.0
    unreadable: str | None = None
    unknown_drink: str | None = None
    """These two quote the words for which the pour must be refused."""

    @classmethod
    def of(cls, slots: Slots) -> "StatedPour":
        amounts = {each.unit: each.amount for each in quantities_in(slots.get("text", "").split())}
        abv_percent = amounts.pop("%", None)
        unit = next(iter(amounts), "ml")
        return cls(
            amounts.get(unit),
            slots.get("drink"),
            abv_percent,
            unit,
            int(slots.get("direction", 0)),
            float(slots.get("size_factor", 1)),
            float(slots.get("strength_factor", 1)),
        )

    @property
    def is_only_a_drink(self) -> bool:
        return self.drink is not None and self == StatedPour(drink=self.drink)

    def __str__(self) -> str:
        sign = {1: "+", 0: "", -1: "-"}[self.direction]
        return printed(
            None if self.size is None else f"{sign}{self.size:g}{self.unit}",
            None if self.size_factor == 1 else f"size x{self.size_factor:g}",
            self.drink,
            None if self.abv_percent is None else f"{self.abv_percent:g}%",
            None if self.strength_factor == 1 else f"strength x{self.strength_factor:g}",
        )


class Fill(Request):
    policy = Policy(drastic=True, undoable=True, in_family_game=False)
    person: str | None
    ship: str | None
    pour: StatedPour
    alone: bool = False
    """For that person, and not for their whole side."""
    for_speaker: bool = False
    """It cannot be obeyed until somebody has said who that is."""
    recount: str | None = None
    """Of glasses already drunk: "evening", "this game", "last game", "glass" or a game's number."""
    more_follow: bool = False
    """In the same sentence, so the fleet is not yet as the table means it."""
    is_one_of_several: bool = False

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        alone = "person" in slots and slots.keys().isdisjoint({"ship", "whole_side"})
        pour, recount = StatedPour.of(slots), slots.get("recount")
        return cls(slots.get("person"), slots.get("ship"), pour, alone, recount=recount)

    def __str__(self) -> str:
        return printed(self.kind, self.person, self.ship, self.pour, self.recount)


class AskPour(Request):
    policy = Policy(COSTLY_REQUEST, in_family_game=False)


class OnWater(Request):
    policy = Policy(drastic=True, undoable=True, asks_who_from=1, in_family_game=False)
    person: str | None


class OffWater(Request):
    policy = Policy(drastic=True, undoable=True, asks_who_from=1, in_family_game=False)
    person: str | None


class WhoOnWater(Request):
    policy = Policy(in_family_game=False)


class ExtraGlass(Request):
    """One that no shot accounts for. The referee imposes none, but counts what it is told of."""

    policy = Policy(drastic=True, undoable=True, asks_who_from=1, in_family_game=False)
    person: str | None
    number: int = 1
    pour: StatedPour = StatedPour()
    other: str | None = None
    """Somebody who had the same."""

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        return cls(slots.get("person"), *_servings(slots), slots.get("other"))

    def __str__(self) -> str:
        return printed(self.kind, self.person, self.other, self.number, self.pour).strip()


class ExtraRound(Request):
    """Extra glasses for everybody."""

    policy = Policy(drastic=True, undoable=True, in_family_game=False)
    number: int = 1
    pour: StatedPour = StatedPour()
    unnamed: bool = False
    """It was said of "us both", which is everybody only at a table of two."""

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        return cls(*_servings(slots), "unnamed" in slots)

    def __str__(self) -> str:
        return printed(self.kind, self.number, self.pour).strip()


class DrinkFor(Request):
    policy = Policy(drastic=True, undoable=True, in_family_game=False)
    person: str
    drinker: str | None = None
    """Who has that person's glasses from now on. With none, they have their own again."""


class GiveGlass(Request):
    """The last glass was drunk by this person."""

    policy = Policy(drastic=True, undoable=True, asks_who_from=1, in_family_game=False)
    person: str | None


class Spilled(Request):
    policy = Policy(COSTLY_REQUEST, drastic=True, undoable=True, in_family_game=False)
    person: str | None
    """With no name it is the last glass, whoever's that was."""


class Count(Request):
    policy = Policy(asks_who_from=5, in_family_game=False)
    person: str | None


class CountAll(Request):
    policy = Policy(in_family_game=False)


class WaterRound(Request):
    policy = Policy(in_family_game=False)


class Snooze(Request):
    policy = Policy(in_family_game=False)


class SnoozeFor(Request):
    policy = Policy(in_family_game=False)
    minutes: float

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        (time,) = quantities_in(slots["text"].split())
        return cls(time.amount or 0)


class RemindersOff(Request):
    policy = Policy(drastic=True, in_family_game=False)


class RemindersOn(Request):
    policy = Policy(in_family_game=False)


def _servings(slots: Slots) -> tuple[int, StatedPour]:
    count, size = as_servings(slots.get("text", "").split())
    return count * int(slots.get("number", 1)), StatedPour.of({**slots, "text": " ".join(size)})


_OfGlasses = ExtraGlass | ExtraRound | DrinkFor | GiveGlass | Spilled | Count | CountAll
_OfReminders = WaterRound | Snooze | SnoozeFor | RemindersOff | RemindersOn
DrinkCommand = Fill | AskPour | OnWater | OffWater | WhoOnWater | _OfGlasses | _OfReminders
