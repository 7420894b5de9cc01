"""A rule set in a few sentences, for "what are the rules?" and `battleshots rules`."""

from collections import Counter

from assistant.game.board import LETTERS
from assistant.game.rules import Rules
from assistant.language.lines import Line
from assistant.language.phrasebook import Phrasebook
from assistant.language.words import spelled

_OPTIONAL = (
    *("drinking", "mines", "teams", "bonus_shot_on_sinking", "extra_shot_on_hit"),
    *("ships_may_not_touch", "name_ship_on_hit", "repeat_costs_turn", "hints"),
)


def rules_in_short(book: Phrasebook, rules: Rules) -> list[Line]:
    keys = [
        *("board", "fleet", "salvo" if rules.salvo else "turns"),
        *(key for key in _OPTIONAL if getattr(rules, key)),
        "goal",
    ]
    blanks = {
        "title": rules.title,
        "letter": LETTERS[rules.board.columns - 1],
        "rows": spelled(rules.board.rows),
        "fleet": fleet_in_words(book, rules),
        "mines": rules.mines,
    }
    return [book.line("info", f"rules_{key}", **blanks) for key in keys]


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
