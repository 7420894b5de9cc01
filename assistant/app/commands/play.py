"""`battleshots play`: referee a table."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from assistant.app.opening import open_session
from assistant.app.options import (
    add_fleet_option,
    add_resume_option,
    add_rules_option,
    add_session_options,
)
from assistant.app.playing import run_session
from assistant.evening.state import CONTEST_KINDS


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_rules_option(parser)
    add("--players", metavar="NAMES", help="Ana,Ben; teams as Ana+Cy,Ben+Di; more make a bracket")
    add("--first", metavar="NAME", help="who opens; otherwise a coin flip")
    add(
        "--best-of",
        type=int,
        metavar="N",
        help="games in a match (3 between two sides who drink, else 1)",
    )
    add("--contest", choices=CONTEST_KINDS, help="how three or more sides take turns (bracket)")
    add("--pour", metavar="DRINK", help='what is in the glasses: "cider", "25 ml at 12%%"')
    add("--seed", type=int, metavar="N", help="make coin flips, draws and wordings repeatable")
    add(
        "--soundcheck",
        action=BooleanOptionalAction,
        help="have the players read out the letters first (by default, unless --players and "
        "--first, or --audio, start play at once)",
    )
    add_fleet_option(parser)
    add_resume_option(parser)
    add_session_options(parser)


def run(options: Namespace) -> None:
    run_session(open_session(options), options)
