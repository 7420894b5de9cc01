"""People's names, as they are typed. They stay text: nothing in one is ever markup."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from assistant.errors import BattleshotsError
from assistant.evening.state import Side
from assistant.game.rules import Rules
from assistant.language.plain import is_plain
from assistant.language.words import words_of

LONGEST_NAME = 40
MOST_SIDES = 16
LARGEST_TEAM = 8

DEFAULT_NAMES = ("Red", "Blue", "Gold", "Green", "Purple", "Orange", "Silver", "Pink")
"""For people who would rather not type."""


def default_sides(teams: bool) -> tuple[Side, ...]:
    red, blue, gold, green = DEFAULT_NAMES[:4]
    return (Side((red, gold)), Side((blue, green))) if teams else (Side((red,)), Side((blue,)))


def parse_sides(text: str) -> tuple[Side, ...]:
    """From "Ana,Ben" or "Ana+Cy,Ben+Di"."""
    listed = entries(text)
    if not 2 <= len(listed) <= MOST_SIDES:
        raise BattleshotsError(
            f"An evening needs 2 to {MOST_SIDES} sides, not {len(listed)}. "
            "Put commas between sides and + between teammates, as in Ana+Cy,Ben+Di."
        )
    return checked(Side(tuple(map(clean_name, side.split("+")))) for side in listed)


def entries(text: str) -> list[str]:
    """The parts of a list, which has commas or the like between them."""
    return [entry for entry in re.split("[,;，、]", text) if entry.strip()]


def checked(sides: Iterable[Side]) -> tuple[Side, ...]:
    sides = tuple(sides)
    people: list[str] = []
    for side in sides:
        if len(side.people) > LARGEST_TEAM:
            raise BattleshotsError(f"A team can have at most {LARGEST_TEAM} people.")
        for person in side.people:
            if twin := same_name(person, people):
                raise BattleshotsError(
                    f'"{twin}" and "{person}" would sound like one person. Add an initial to one.'
                )
            people.append(person)
    return sides


def lacks_teams(rules: Rules, sides: Iterable[Side]) -> bool:
    return rules.teams and all(len(side.people) == 1 for side in sides)


def require_teams(rules: Rules, sides: Iterable[Side]) -> None:
    if lacks_teams(rules, sides):
        raise BattleshotsError(
            f"{rules.title} is played in teams, such as --players Ana+Cy,Ben+Di."
        )


def clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not is_plain(name):
        raise BattleshotsError(f"The name {name[:LONGEST_NAME]!a} holds a control character.")
    if all(unicodedata.category(letter) == "Cf" for letter in name):
        raise BattleshotsError("A name is empty. Write teams as Ana+Cy,Ben+Di.")
    if len(name) > LONGEST_NAME:
        raise BattleshotsError(
            f'The name "{name[:LONGEST_NAME]}..." is longer than {LONGEST_NAME} characters.'
        )
    return name


def same_name(name: str, people: Iterable[str]) -> str | None:
    """The person whom a listener could not tell from `name`."""
    return next((person for person in people if _sound(person) == _sound(name)), None)


def side_called(name: str, sides: Sequence[Side]) -> int:
    """By its whole name, or by any of its people."""
    for number, side in enumerate(sides):
        if same_name(name.strip(), (side.name, *side.people)):
            return number
    choices = ", ".join(side.name for side in sides)
    raise BattleshotsError(f"{name[:LONGEST_NAME]!r} is not playing. The sides are {choices}.")


def _sound(name: str) -> list[str]:
    return words_of(name) or [name]
