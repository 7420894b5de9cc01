"""One rule file, checked key by key. It holds only what the file itself sets."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.errors import BattleshotsError
from assistant.game.board import LARGEST_SIDE, Board
from assistant.language.words import words_of
from assistant.settings.document import Document, Schema
from assistant.settings.values import (
    BadValueError,
    choice,
    count,
    flag,
    glass_size,
    quotable,
    strength,
    text,
    wrong,
)

MOST_SHIPS = 10
MOST_MINES = 10
SMALLEST_SIDE = 2
LONGEST_SHIP_NAME = 30

HOUSE_RULES = (
    *("bonus_shot_on_sinking", "extra_shot_on_hit", "ships_may_not_touch", "name_ship_on_hit"),
    *("repeat_costs_turn", "hints", "letters_down_the_side", "referee_answers"),
)
_ANSWERS = {"hit", "miss", "mine", "sunk", "sank", "no", "yes"}


@dataclass(frozen=True, eq=False)
class Layer:
    title: str
    about: str
    based_on: tuple[str, ...]
    values: dict[str, Any]
    """With the keys of [pour] and [house_rules] among the others."""
    document: Document


def read_layer(file: Path) -> Layer:
    document = Document(file, _SCHEMA)
    if not (values := document.values):
        raise BattleshotsError(f"{file} sets no rules. Is it empty, or all comments?")
    if "ships" in values:
        _check_fleet(document, values["ships"])
    values |= values.pop("pour", {}) | values.pop("house_rules", {})
    title = values.pop("title", quotable(file.stem))
    return Layer(title, values.pop("about", ""), values.pop("based_on", ()), values, document)


def _check_fleet(document: Document, ships: list[dict[str, Any]]) -> None:
    """Ships whose names sound the same are twins, and take the first one's spelling."""
    if not 1 <= len(ships) <= MOST_SHIPS:
        problem = f"lists {len(ships)}. A fleet has 1 to {MOST_SHIPS} ships."
        raise document.mistake(["ships"], problem)
    for at, ship in enumerate(ships):
        if missing := {"name", "length"} - ship.keys():
            raise document.mistake(["ships", at, min(missing)], "is missing from this ship.")
        twin = next(other for other in ships if words_of(other["name"]) == words_of(ship["name"]))
        if twin["length"] != ship["length"]:
            problem = f'"{ship["name"]}" is taken by a ship of another length.'
            raise document.mistake(["ships", at, "name"], problem)
        ship["name"] = twin["name"]


def _bases(value: object) -> tuple[str, ...]:
    names = value.split(",") if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BadValueError('must be a name or a list, such as ["salvo", "minefield"].')
    return tuple(name.strip() for name in names if name.strip())


def _board(value: object) -> Board:
    size = re.fullmatch(r"(\d+)(?: ?(?:x|×|\*|by) ?(\d+))?", text(20)(value).lower())
    if not size:
        raise wrong(value, 'Give columns by rows, such as "6x6".')
    sides = int(size[1]), int(size[2] or size[1])
    columns, rows = (min(max(side, SMALLEST_SIDE), LARGEST_SIDE) for side in sides)
    if (columns, rows) != sides:
        rule = f"A side has {SMALLEST_SIDE} to {LARGEST_SIDE} squares"
        raise wrong(value, f'{rule}: the nearest is "{columns}x{rows}".')
    return Board(columns, rows)


def _ship_name(value: object) -> str:
    name = re.sub(r"(?i)^the ", "", text(LONGEST_SHIP_NAME)(value))  # it is said after "my"
    if set(words_of(name)) <= _ANSWERS:
        raise BadValueError(f'cannot be "{name}", which nobody could announce.')
    return name


_POUR = {"glass_ml": glass_size, "abv_percent": strength}
_SCHEMA: Schema = {
    "title": text(60),
    "about": text(300),
    "based_on": _bases,
    "board": _board,
    "ships": [{"name": _ship_name, "length": count(1, LARGEST_SIDE), **_POUR}],
    "mines": count(0, MOST_MINES),
    "sinking_verb": choice("sank", "sunk"),
    **dict.fromkeys(("drinking", "salvo", "teams"), flag),
    "pour": _POUR,
    "house_rules": dict.fromkeys(HOUSE_RULES, flag),
}
