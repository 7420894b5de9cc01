"""Somebody is unwell. These hold at all times, and are never taken back."""

from typing import Literal, Self, get_args

from assistant.language.meanings.base import BaseMeaning, Slots

Breathing = Literal["none", "badly", "normally"]
Age = Literal["baby", "child", "youngster", "adult"]
"""A youngster, such as "my son", may be a child or may be grown up."""


class Emergency(BaseMeaning):
    """A call for help, with what the table said of the person. None is what it did not say."""

    awake: bool | None = None
    breathing: Breathing | None = None
    seizure: bool = False
    choking: bool = False
    vomiting: bool = False
    age: Age | None = None
    swallowed: bool = False
    """Something solid, which is not yet known to be choking them."""
    poisoned: bool = False

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        """Of two signs in one breath, the graver counts."""
        vomiting = "vomiting" in slots or "choking_on_vomit" in slots
        choking = "choking" in slots and not vomiting  # back blows are for something solid
        awake = False if "unresponsive" in slots else True if "awake" in slots else None
        gravest_first: dict[str, Breathing] = {
            "not_breathing": "none",
            "breathing_badly": "badly",
            "breathing": "normally",
        }
        breathing = next((how for slot, how in gravest_first.items() if slot in slots), None)
        age = next((age for age in get_args(Age) if age == slots.get("age")), None)
        swallowed, poisoned = "swallowed" in slots and not choking, "poisoned" in slots
        return cls(
            awake, breathing, "seizure" in slots, choking, vomiting, age, swallowed, poisoned
        )

    def __str__(self) -> str:
        return self.kind


class Condition(Emergency):
    """News that is no alarm by itself, such as "he's breathing"."""


class FollowUp(BaseMeaning):
    """News that leans on what was said before, such as "he stopped", and so must be checked."""

    trend: Literal["stopped", "better", "unclear"]


class Vomiting(BaseMeaning):
    person: str | None
    text: str | None = None
    """Whoever it is, as typed, if that is no player's name."""


class Worry(BaseMeaning):
    """It may be an emergency or a joke, such as "something's wrong with Ben", so it is asked."""

    suspected: Emergency | None = None
    """What it says, if it was no figure of speech."""

    def __str__(self) -> str:
        return self.kind


class EmergencyNumber(BaseMeaning):
    digits: str

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        if "hundreds" in slots:
            return cls(slots["hundreds"] + slots.get("number", "").zfill(2))
        return cls("".join(slots[name] for name in slots if name.startswith("digits_")))


class DangerSigns(BaseMeaning): ...


class CountBeat(BaseMeaning): ...


class StopCounting(BaseMeaning): ...


FirstAid = (
    Emergency
    | Condition
    | FollowUp
    | Vomiting
    | Worry
    | DangerSigns
    | CountBeat
    | StopCounting
    | EmergencyNumber
)
