"""One rule file, checked key by key. It holds only what the file itself sets."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.errors import BattleshotsError
from assistant.game.board import LARGEST_SIDE, Board
from assistant.language.words import words_of
from assistant.settings.document import Section, quotable, read_document

MOST_SHIPS = 10
MOST_MINES = 10
SMALLEST_SIDE = 2
LONGEST_SHIP_NAME = 30
LARGEST_GLASS_ML = 600

HOUSE_RULES = (
    *("bonus_shot_on_sinking", "extra_shot_on_hit", "ships_may_not_touch", "name_ship_on_hit"),
    *("repeat_costs_turn", "hints", "letters_down_the_side"),
)
_FLAGS = ("drinking", "salvo", "teams")
_TOP = (
    *("title", "about", "based_on", "board", "ships", "mines", "sinking_verb", *_FLAGS),
    *("pour", "house_rules"),
)
_POUR = ("glass_ml", "abv_percent")
_SHIP = ("name", "length", *_POUR)
_HOMES = {
    **dict.fromkeys(_TOP, "at the top of the file, above any [table]"),
    **dict.fromkeys(_SHIP, "under [[ships]]"),
    **dict.fromkeys(_POUR, "under [pour]"),
    **dict.fromkeys(HOUSE_RULES, "under [house_rules]"),
}
_ANSWERS = {"hit", "miss", "mine", "sunk", "sank", "no", "yes"}


@dataclass(frozen=True)
class ShipEntry:
    """A ship as written. What it leaves out of its pour comes from the fleet's."""

    name: str
    length: int
    glass_ml: float | None
    abv_percent: float | None


@dataclass(frozen=True, eq=False)
class Layer:
    title: str
    about: str
    based_on: tuple[str, ...]
    values: dict[str, Any]
    document: Section


def read_layer(file: Path) -> Layer:
    top = read_document(file)
    if not top.values:
        raise BattleshotsError(f"{top.file} sets no rules. Is it empty, or all comments?")
    pour, house = top.section("pour"), top.section("house_rules")
    for section, keys in ((top, _TOP), (pour, _POUR), (house, HOUSE_RULES)):
        section.allow(keys, _HOMES)
    values = {
        "board": _board(top),
        "ships": _ships(top),
        "mines": top.count("mines", 0, MOST_MINES),
        "sinking_verb": top.choice("sinking_verb", ("sank", "sunk")),
        **dict(zip(_POUR, _pour(pour), strict=True)),
        **{key: top.flag(key) for key in _FLAGS},
        **{key: house.flag(key) for key in HOUSE_RULES},
    }
    return Layer(
        title=top.text("title", longest=60) or quotable(top.file.stem),
        about=top.text("about", longest=300) or "",
        based_on=_based_on(top),
        values={key: value for key, value in values.items() if value is not None},
        document=top,
    )


def _based_on(top: Section) -> tuple[str, ...]:
    value = top.values.get("based_on", [])
    names = value.split(",") if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise top.mistake("based_on", 'must be a name or a list, such as ["salvo", "minefield"].')
    return tuple(name.strip() for name in names if name.strip())


def _board(top: Section) -> Board | None:
    if (text := top.text("board", longest=20)) is None:
        return None
    size = re.fullmatch(r"(\d+)(?: ?(?:x|×|\*|by) ?(\d+))?", text.lower())
    if not size:
        raise top.mistake("board", f'cannot be "{text}". Give columns by rows, such as "6x6".')
    sides = int(size[1]), int(size[2] or size[1])
    columns, rows = (min(max(side, SMALLEST_SIDE), LARGEST_SIDE) for side in sides)
    if (columns, rows) != sides:
        raise top.mistake(
            "board",
            f'cannot be "{text}". A side has {SMALLEST_SIDE} to {LARGEST_SIDE} squares: '
            f'the nearest is "{columns}x{rows}".',
        )
    return Board(columns, rows)


def _pour(section: Section) -> tuple[float | None, float | None]:
    sizes = {"ml": 1.0, "cl": 10.0, "oz": 29.57, "fl oz": 29.57}
    abv_percent = section.number("abv_percent", 0, 100, {"%": 1.0, "percent": 1.0, "% abv": 1.0})
    return section.number("glass_ml", 1, LARGEST_GLASS_ML, sizes), abv_percent


def _ships(top: Section) -> tuple[ShipEntry, ...] | None:
    if (sections := top.sections("ships")) is None:
        return None
    if not 1 <= len(sections) <= MOST_SHIPS:
        raise top.mistake("ships", f"lists {len(sections)}. A fleet has 1 to {MOST_SHIPS} ships.")
    ships: list[ShipEntry] = []
    for section in sections:
        section.allow(_SHIP, _HOMES)
        name = section.text("name", LONGEST_SHIP_NAME)
        length = section.count("length", 1, LARGEST_SIDE)
        if name is None or length is None:
            raise section.mistake("length" if name else "name", "is missing from this ship.")
        name = re.sub(r"(?i)^the ", "", name)  # it is said and heard after "my"
        if set(words_of(name)) <= _ANSWERS:
            raise section.mistake("name", f'cannot be "{name}", which nobody could announce.')
        twin = next((ship for ship in ships if words_of(ship.name) == words_of(name)), None)
        if twin and twin.length != length:
            raise section.mistake("name", f'"{name}" is taken by a ship of another length.')
        ships.append(ShipEntry(twin.name if twin else name, length, *_pour(section)))
    return tuple(ships)
