"""Finds rule sets by name or path, and stacks them into one `Rules`."""

import os
import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from assistant import places
from assistant.errors import BattleshotsError
from assistant.game.rules import Pour, Rules, Ship
from assistant.game.solver.packing import packed
from assistant.settings.layers import HOUSE_RULES, Layer, read_layer
from assistant.settings.values import nearest, quotable

DEFAULT_GAME = "battleshots"
RULE_FOLDERS = ("games", "variants", "house-rules")
"""The folders of config/. Every stack has exactly one game at the bottom."""

_LONGEST_CHAIN = 32
_BETWEEN_NAMES = re.compile(r",|\+(?=[\w\s+,-]+$)")  # a plus in a file's name is no separator


@cache
def shipped_rule_sets() -> dict[str, Path]:
    config = places.shipped("config")
    return {f.stem: f for name in RULE_FOLDERS for f in sorted((config / name).glob("*.toml"))}


def load_rules(name_or_path: str | os.PathLike[str] = DEFAULT_GAME) -> Rules:
    """One rule set or file, or several with commas between them, as in "salvo,minefield"."""
    wanted = os.fspath(name_or_path)
    names = [wanted] if os.path.isfile(wanted) else _BETWEEN_NAMES.split(wanted)  # noqa: PTH113
    stack = _Stack({}, {})
    chosen = [stack.add(_find(name.strip(), Path())) for name in names if name.strip()]
    if not any(map(_is_game, stack.layers)):
        stack.add(shipped_rule_sets()[DEFAULT_GAME])
    titles = dict.fromkeys(stack.layers[file].title for file in stack.title_files(chosen))
    rules = _assembled(" + ".join(titles), stack.merged())
    if problem := _why_unplayable(rules):
        keys, reason = problem
        for file, layer in reversed(stack.layers.items()):
            for key in keys:
                if key in layer.values and not _is_shipped(file):
                    raise layer.document.mistake([key], f"cannot be played. {reason}")
        raise BattleshotsError(f"{rules.title} cannot be played. {reason}")
    return rules


@dataclass
class _Stack:
    layers: dict[Path, Layer]
    beneath: dict[Path, set[Path]]
    """The files that each one is based on, however remotely."""

    def add(self, file: Path, chain: tuple[Path, ...] = ()) -> Path:
        if file not in self.layers:
            layer, bases = read_layer(file), set()
            for name in layer.based_on:
                try:
                    base = _find(name, file.parent)
                except BattleshotsError as error:
                    raise layer.document.mistake(["based_on"], f"is wrong. {error}") from None
                if base in (*chain, file):
                    raise layer.document.mistake(["based_on"], "goes round in a circle.")
                if len(chain) >= _LONGEST_CHAIN:
                    problem = f"makes the chain from {chain[0].name} too long."
                    limit = f"The limit is {_LONGEST_CHAIN} files beneath one another."
                    raise layer.document.mistake(["based_on"], f"{problem} {limit}")
                bases |= {self.add(base, (*chain, file)), *self.beneath[base]}
            self.layers[file], self.beneath[file] = layer, bases
        return file

    def title_files(self, chosen: list[Path]) -> list[Path]:
        """A house rule alone is no title: "Battleshots + hints"."""
        if all(_is_shipped(file) and file.parent.name == "house-rules" for file in chosen):
            return [*filter(_is_game, self.layers), *chosen]
        return chosen

    def merged(self) -> dict[str, Any]:
        """A file overrides the game and its own bases. Any other two must agree."""
        game, *rivals = filter(_is_game, self.layers)
        if rivals:
            first, second = self.layers[game].title, self.layers[rivals[0]].title
            raise BattleshotsError(
                f"{first} and {second} are different games, so rules for one do not mix with "
                "rules for the other. Choose one."
            )
        values, setters = dict(self.layers[game].values), dict[str, Path]()
        for file, layer in self.layers.items():
            for key, value in layer.values.items() if file != game else ():
                setter = setters.get(key)
                if setter and setter not in self.beneath[file] and values[key] != value:
                    raise BattleshotsError(
                        f"{self.layers[setter].title} and {layer.title} both set {key}, and "
                        "differ. Leave one out, or base one on the other."
                    )
                values[key], setters[key] = value, file
                if key in ("glass_ml", "abv_percent") and not (
                    layer.values.get("drinking", values["drinking"])
                ):
                    raise layer.document.mistake(
                        ["pour"], "needs drinking = true in a family game."
                    )
        return values


def _find(name: str, folder: Path) -> Path:
    shipped = shipped_rule_sets()
    folded = re.sub(r"[\s_]+", "-", name.lower())
    if folded in shipped:
        return shipped[folded]
    # Unlike `Path`'s methods, these never raise: on "~name", or on a name that is too long.
    if os.path.isfile(file := folder / places.typed_path(name)):  # noqa: PTH113
        return file.resolve()
    if Path(name).suffix or len(Path(name).parts) > 1:
        raise BattleshotsError(f"There is no rule file at {quotable(str(file), 200)}.")
    started = (each for each in shipped if folded[:4] == each[:4])  # "mines" is not "hints"
    meant = next(started, None) or nearest(folded, shipped)
    hint = f"Did you mean {meant}?" if meant else "`battleshots rules` lists them."
    raise BattleshotsError(f'There is no rule set called "{quotable(name)}". {hint}')


def _is_shipped(file: Path) -> bool:
    return file in shipped_rule_sets().values()


def _is_game(file: Path) -> bool:
    return _is_shipped(file) and file.parent.name == "games"


def _assembled(title: str, values: dict[str, Any]) -> Rules:
    pour = None
    if values["drinking"]:
        stock = read_layer(shipped_rule_sets()[DEFAULT_GAME]).values | values
        pour = Pour(stock["glass_ml"], stock["abv_percent"])
    plain = ("board", "sinking_verb", "salvo", "mines", "teams", *HOUSE_RULES)
    return Rules(
        title=title,
        fleet=tuple(_ship(entry, pour) for entry in values["ships"]),
        pour=pour,
        **{key: values[key] for key in plain if key in values},
    )


def _ship(entry: dict[str, Any], fleet_pour: Pour | None) -> Ship:
    """What a ship leaves out of its own pour comes from the fleet's."""
    own = {key: entry[key] for key in ("glass_ml", "abv_percent") if key in entry}
    pour = replace(fleet_pour, **own) if fleet_pour and own else None
    return Ship(entry["name"], entry["length"], pour)


def _why_unplayable(rules: Rules) -> tuple[list[str], str] | None:
    """The keys to blame, and why these rules cannot be played."""
    board = f"{rules.board.columns}x{rules.board.rows}"
    if packed(rules).impossible:
        lengths = ", ".join(str(ship.length) for ship in rules.fleet)
        apart = " without touching" if rules.ships_may_not_touch else ""
        reason = f"Ships of {lengths} squares do not fit a {board} board{apart}."
        return ["ships", "board", "ships_may_not_touch"], reason
    if rules.mines > (water := len(rules.board.squares) - rules.fleet_squares):
        return ["mines"], f"Mines lie on open water, and this {board} board has room for {water}."
    if rules.mines and not rules.drinking:
        return ["mines"], "In a family game a mine would cost nothing, so it would be a plain miss."
    if rules.salvo and rules.extra_shot_on_hit:
        return ["extra_shot_on_hit", "salvo"], (
            "A salvo is called whole before any shot is answered, so hits cannot earn extra shots."
        )
    return None
