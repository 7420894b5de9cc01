"""Reads a tap's JSON. Whether it still holds is for `host/taps.py` to say."""

import hashlib
import json
import re
from collections.abc import Callable, Collection
from inspect import signature
from typing import Any, get_args

from assistant.errors import BattleshotsError
from assistant.evening.pacing.measures import LARGEST_GLASS_ML, SMALLEST_GLASS_ML
from assistant.evening.plan import SERIES
from assistant.evening.snapshot import Snapshot
from assistant.game.board import LARGEST_SIDE, Board
from assistant.game.shots import RESULTS
from assistant.host.taps import Pick, Tap
from assistant.language.meanings import TYPES, Meaning, drinks
from assistant.language.meanings import commands as said
from assistant.language.meanings.game import AddShotAt, DeleteShot, EditShot, MyTurn, WentFirst
from assistant.language.meanings.line_up import Grouping, Regroup
from assistant.language.meanings.moves import Answer, Call
from assistant.settings.rule_files import shipped_rule_sets
from assistant.understanding.setup.terms import as_listed
from assistant.wording import load_wordings

LARGEST_TAP_BYTES = 1024

_LARGEST_BOARD = Board(LARGEST_SIDE, LARGEST_SIDE)
_PLAIN = (
    *("undo", "redo", "repeat", "score", "turn", "hint", "emergency"),
    *(each.kinds[0] for each in get_args(said.Command) if not signature(each).parameters),
)


def _taking_nothing(meaning: Callable[..., Meaning]) -> Callable[[], Meaning]:
    return lambda: meaning()


# A tap's fields are the parameters of its kind's maker.
_MAKERS: dict[str, Callable[..., Meaning | Pick | Regroup]] = {
    **{kind: _taking_nothing(TYPES[kind]) for kind in _PLAIN},
    "square": Call,
    "hit": lambda ship=None: Answer("hit", ship),
    "miss": lambda: Answer("miss"),
    "mine": lambda: Answer("mine"),
    "sunk": lambda ship=None: Answer("sunk", ship),
    "reply": Pick,
    "mend": lambda number, square=None, result=None, ship=None, by=None: EditShot(
        number, square, result, ship, by
    ),
    "erase": lambda number: DeleteShot(number),
    "insert": lambda by, square, result, ship=None, before=None, swap_later=False: AddShotAt(
        by, before, square, result, ship, swap_later
    ),
    "my_turn": lambda person=None: MyTurn(person),
    "went_first": lambda person=None: WentFirst(person),
    "choose_rules": lambda names: said.ChooseRules(tuple(names)),
    "best_of": lambda games, scope=None: said.BestOf(games, scope),
    "concede": said.Concede,
    "report": lambda person, loser, scope=None: said.ReportResult(person, loser, scope=scope),
    "overturn": lambda person, loser, of_game=None, win=None: said.Overturn(
        person, loser, of_game, win
    ),
    "next_match": lambda person: said.NextMatch(person),
    "play_next": said.PlayNext,
    "skip_match": said.SkipMatch,
    "give_hints": said.GiveHints,
    "seal": lambda person, ships, mines=(), key=None: said.SealFleet(
        person, tuple(map(tuple, ships)), tuple(mines), key and key_digest(key)
    ),
    "discard_fleet": lambda person: said.DiscardFleet(person),
    "join": lambda text: said.Join(None, text),
    "join_team": lambda teammate, text: said.JoinTeam(None, teammate, text),
    "substitute": lambda leaver, person=None, text=None: said.Substitute(person, leaver, text),
    "leave": said.Leave,
    "rename_person": said.RenamePerson,
    "regroup": Regroup,
    "fill": lambda person=None, ship=None, ml=None, drink=None, abv=None, alone=False: drinks.Fill(
        person, ship, drinks.StatedPour(ml, drink, abv), alone and person is not None
    ),
    "on_water": drinks.OnWater,
    "off_water": drinks.OffWater,
    "extra_glass": lambda person: drinks.ExtraGlass(person),
    "extra_round": lambda: drinks.ExtraRound(),
    "drink_for": drinks.DrinkFor,
    "give_glass": drinks.GiveGlass,
    "spilled": lambda person=None: drinks.Spilled(person),
    "count": lambda person=None: drinks.Count(person),
}
KINDS = frozenset(_MAKERS)

_SHOWN = ("id", "side", "call", "shots", "edition", "since", "decided", "was", "again")
_Check = tuple[Callable[[Any], object], str]


class TapError(BattleshotsError):
    """A request that the page would not have sent, or that the game has since left behind."""


def read_tap(body: bytes, snapshot: Snapshot) -> Tap:
    """docs/taps.md describes `body`."""
    fields = _decoded(body)
    kind, game = fields.pop("kind", None), fields.pop("game", None)
    if not isinstance(kind, str) or kind not in _MAKERS:
        raise TapError("The referee does not know that kind of tap.")
    # With an id it may be the second copy of the very tap that ended that game.
    if type(game) is not int or (game != snapshot.game and "id" not in fields):
        raise TapError("That tap was for another game.")
    own = {name: value for name, value in fields.items() if name not in _SHOWN}
    try:
        signature(_MAKERS[kind]).bind(**own)
    except TypeError:
        raise TapError(f"That tap has the wrong fields for '{kind}'.") from None
    _check_each(fields, snapshot)
    _check_together(kind, own, snapshot)
    if kind in ("join", "join_team") and snapshot.phase == "setup":
        own["text"] = _listed(own["text"])
    shown = {name: value for name, value in fields.items() if name in _SHOWN}
    return Tap(_MAKERS[kind](**own), game, **shown)


def read_fields(body: bytes, names: Collection[str], snapshot: Snapshot) -> dict[str, Any]:
    """For the routes that take no tap. They need every one of `names`."""
    fields = _decoded(body)
    if fields.keys() != {*names}:
        raise TapError(f"That request takes {', '.join(names) or 'no fields'}.")
    _check_each(fields, snapshot)
    return fields


def key_digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def _check_each(fields: dict[str, Any], snapshot: Snapshot) -> None:
    checks = _checks(snapshot)
    for name, value in fields.items():
        passes, complaint = checks[name]
        if not passes(value):
            raise TapError(complaint)


def _check_together(kind: str, own: dict[str, Any], snapshot: Snapshot) -> None:
    if "mine" in (kind, own.get("result")) and not snapshot.record.rules.mines:
        raise TapError("This game has no mines.")
    if kind == "mend" and len(own) == 1:
        raise TapError("Choose a square or a result for that shot.")
    if snapshot.phase != "setup" and re.search("[+,;]", _listed(own.get("text", ""))):
        raise TapError("Give one name at a time.")


def _listed(names: str) -> str:
    """As `--players` takes them: "Ana & Cy vs Ben" is "Ana+Cy,Ben"."""
    return as_listed(names, load_wordings())


def _checks(snapshot: Snapshot) -> dict[str, _Check]:
    rules, table = snapshot.record.rules, snapshot.table
    shot_ids = [shot.id for shot in snapshot.record.shots]
    is_shipped = _among(shipped_rule_sets())  # a phone may not name a file
    checks: dict[str, _Check] = {
        "square call": (_among(rules.board.squares), "That square is not on the board."),
        "result": (_among(RESULTS), "That is not the result of a shot."),
        "ship": (
            _among({*rules.ship_names, *(table.rules or rules).ship_names}),
            "That ship is not in the fleet.",
        ),
        "number before": (_among(shot_ids), "That shot is off the record."),
        "side by": (_among((0, 1)), "A side is 0 or 1."),
        "person other loser teammate leaver drinker": (
            _among(table.everyone),
            "That person is not playing.",
        ),
        "text choice": (lambda v: type(v) is str and v.strip(), "A name is empty."),
        "since shots edition question of_game ask": (
            lambda v: type(v) is int,
            "That is no whole number.",
        ),
        "again alone decided off swap_later allow": (
            lambda v: type(v) is bool,
            "That is neither true nor false.",
        ),
        "was": (lambda v: type(v) is dict, "That is not a shot, as the view gives it."),
        "scope": (_among(("game", "match", "final")), "A scope is game, match or final."),
        "win": (_among([win.id for win in table.wins]), "That result is off the record."),
        "grouping": (_among(get_args(Grouping)), "People play alone, in pairs or in two teams."),
        "drink": (_among(dict(table.drinks)), "The referee does not know that drink."),
        "abv": (lambda v: type(v) in (int, float) and 0 <= v <= 100, "A strength is 0 to 100%."),
        "ml": (
            lambda v: type(v) in (int, float) and SMALLEST_GLASS_ML <= v <= LARGEST_GLASS_ML,
            f"A glass holds {SMALLEST_GLASS_ML} to {LARGEST_GLASS_ML} ml.",
        ),
        "games": (_among(SERIES), f"A series is an odd number of games, up to {SERIES[-1]}."),
        "names": (
            lambda v: type(v) is list and v and all(map(is_shipped, v)),
            "Choose among the rule sets that `battleshots rules` lists.",
        ),
        "ships": (
            lambda v: type(v) is list and all(map(_are_squares, v)),
            "Give each ship as a list of its squares.",
        ),
        "mines": (_are_squares, "Give the mines as a list of squares."),
        "key": (
            lambda v: type(v) is str and re.fullmatch(r"[0-9a-f]{32,64}", v),
            "A key is 32 to 64 hexadecimal digits, in lower case.",
        ),
        "id": (
            lambda v: type(v) is str and re.fullmatch(r"[\w.-]{1,64}", v),
            "An id is 1 to 64 letters, digits, dots or dashes.",
        ),
    }
    return {name: check for names, check in checks.items() for name in names.split()}


def _are_squares(value: object) -> bool:
    """Of any board: a fleet may be for the next game, whose rules the referee checks it by."""
    return type(value) is list and all(map(_among(_LARGEST_BOARD.squares), value))


def _decoded(body: bytes) -> dict[str, Any]:
    if len(body) > LARGEST_TAP_BYTES:
        raise TapError(f"A tap is at most {LARGEST_TAP_BYTES} bytes.")
    try:
        tap = json.loads(body.decode())
    except (ValueError, RecursionError):
        tap = None
    if not isinstance(tap, dict):
        raise TapError("A tap is a JSON object.")
    return tap


def _among(allowed: Collection[object]) -> Callable[[object], bool]:
    """Stricter than `in`, to which true and 1.0 are both 1."""
    return lambda value: type(value) in (str, int) and value in allowed
