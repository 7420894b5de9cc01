"""A rule set in a few sentences, for "what are the rules?" and `battleshots rules`."""

from collections import Counter

from assistant.game.board import LETTERS
from assistant.game.rules import Rules
from assistant.language.lines import Line
from assistant.language.phrasebook import Phrasebook
from assistant.language.words import spelled

_SPECIAL = (
    *("salvo", "drinking", "mines", "teams", "bonus_shot_on_sinking", "extra_shot_on_hit"),
    *("ships_may_not_touch", "name_ship_on_hit", "repeat_costs_turn", "hints", "referee_answers"),
)
_EXCEPTIONS = {
    "one_shot": ("salvo", "extra_shot_on_hit", "bonus_shot_on_sinking"),
    "touching": ("ships_may_not_touch",),
    "repeats": ("repeat_costs_turn",),
    "naming": ("name_ship_on_hit",),
    "no_mines": ("mines",),
    "forfeits": ("drinking",),
}


def rules_in_short(book: Phrasebook, rules: Rules) -> list[Line]:
    return [
        *one_rule(book, rules, "board"),
        *one_rule(book, rules, "fleet"),
        *([] if rules.salvo else [book.line("info", "rules_turns")]),
        *special_rules(book, rules),
        book.line("info", "rules_goal"),
    ]


def one_rule(book: Phrasebook, rules: Rules, topic: str, ship: str | None = None) -> list[Line]:
    """Each topic has the line rules_<topic>, unless a house rule says otherwise."""
    lengths = {each.name: spelled(each.length) for each in rules.fleet}
    if topic == "fleet" and ship:
        key = "rules_length" if ship in lengths else "no_such_ship"
        return [book.line("info", key, ship=ship, length=lengths.get(ship))]
    blanks = {
        "title": rules.title,
        "letter": LETTERS[rules.board.columns - 1],
        "rows": spelled(rules.board.rows),
        "fleet": fleet_in_words(book, rules),
        "mines": rules.mines,
    }
    keys = [key for key in _EXCEPTIONS.get(topic, ()) if getattr(rules, key)] or [topic]
    return [book.line("info", f"rules_{key}", **blanks) for key in keys]


def special_rules(book: Phrasebook, rules: Rules) -> list[Line]:
    """What this game adds to plain Battleship."""
    renamed = {"mines": "mines_drinking"} if rules.drinking else {}
    keys = (renamed.get(key, key) for key in _SPECIAL if getattr(rules, key))
    return [book.line("info", f"rules_{key}", mines=rules.mines) for key in keys]


def fleet_in_words(book: Phrasebook, rules: Rules) -> str:
    ships = Counter((ship.name, ship.length) for ship in rules.fleet)
    return book.listed(
        book.text(_ship_key(name, count), name=name, length=spelled(length), count=spelled(count))
        for (name, length), count in ships.items()
    )


def _ship_key(name: str, count: int) -> str:
    if count > 1:
        return "rules_ships"
    return "rules_ship_an" if name[0].lower() in "aeio" else "rules_ship"
