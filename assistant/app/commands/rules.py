"""`battleshots rules`: list the rule sets, or explain one."""

import textwrap
from argparse import ArgumentParser, Namespace

from assistant.evening.explain import rules_in_short
from assistant.evening.pacing.measures import alcohol_ml, drinks
from assistant.game.rules import Pour, Rules
from assistant.settings.layers import read_layer
from assistant.settings.rule_files import RULE_FOLDERS, load_rules, shipped_rule_sets
from assistant.settings.table_settings import load_preferences, settings_file
from assistant.wording import load_phrasebook

_WIDTH = 78


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME|FILE", help="or several, with commas")


def run(options: Namespace) -> None:
    print(_catalogue() if options.name is None else _explanation(load_rules(options.name)))


def _catalogue() -> str:
    lines = []
    for folder in RULE_FOLDERS:
        files = (file for file in shipped_rule_sets().values() if file.parent.name == folder)
        lines.append(f"{folder.replace('-', ' ').capitalize()}:")
        lines += [*(f"  {file.stem:16}{read_layer(file).about}" for file in files), ""]
    lines.append("They combine: battleshots play --rules salvo,minefield,no-touching")
    lines.append("To read one:  battleshots rules salvo")
    lines.append(f"Your settings go in {settings_file()}")
    return "\n".join(lines)


def _explanation(rules: Rules) -> str:
    book = load_phrasebook()
    paragraphs = [" ".join(line.text for line in rules_in_short(book, rules))]
    if rules.pour:
        units = load_preferences().units
        total_ml = sum(alcohol_ml(ship.pour or rules.pour) * ship.length for ship in rules.fleet)
        amount = book.text(f"units_{units}", count=drinks(total_ml, units))
        own = (f" The {ship.name} holds {_worded(ship.pour)}." for ship in rules.fleet if ship.pour)
        paragraphs.append(
            f"A glass holds {_worded(rules.pour)}.{''.join(own)} "
            f"A whole fleet is {rules.fleet_squares} glasses, or {amount}."
        )
    return "\n\n".join(textwrap.fill(paragraph, _WIDTH) for paragraph in paragraphs)


def _worded(pour: Pour) -> str:
    return f"{pour.glass_ml:g} ml at {pour.abv_percent:g}%"
