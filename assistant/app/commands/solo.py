"""`battleshots solo`: play against the admiral."""

import secrets
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import replace

from assistant.admiral.aim import LEVELS
from assistant.app.events import Output
from assistant.app.opening import new_session, resumed_session
from assistant.app.options import add_session_options
from assistant.app.planning import fleets_given, seed_from
from assistant.app.playing import run_session
from assistant.app.saved_evenings import report_damage
from assistant.app.session import Session
from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.evening.plan import Plan
from assistant.evening.state import Opponent, Side
from assistant.host.solo import ADMIRAL, dry, reveal
from assistant.journal.folder import latest_evening
from assistant.journal.writing import Journal, another_copy_is_running
from assistant.settings.rule_files import DEFAULT_GAME, load_rules
from assistant.wording import load_phrasebook

_SECRET_BYTES = 16


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", choices=LEVELS, default="best", help="how well the admiral aims (best)")
    add("--player", metavar="NAME", default="Captain", help="your name (Captain)")
    add("--first", metavar="NAME", help=f"who opens: you, unless this says {ADMIRAL}")
    add_session_options(parser)


def run(options: Namespace) -> None:
    output = Output(options.json)
    if options.resume is None:
        run_session(_begin(options, output), options)
    else:
        run_session(resumed_session(output, options.resume, solo=True), options)


def _begin(options: Namespace, output: Output) -> Session:
    sides = names.checked([Side((names.clean_name(options.player),)), Side((ADMIRAL,))])
    first = 0 if options.first is None else names.side_called(options.first, sides)
    rules = dry(load_rules(options.rules or DEFAULT_GAME))
    plan = Plan(rules, sides, first, best_of=1, seed=seed_from(options))
    # There is only one fleet that a note can be about, so it needs no name.
    owner = f"{sides[0].name}:"
    notes = [n if n.lower().startswith(owner.lower()) else f"{owner} {n}" for n in options.fleet]
    plan = replace(plan, fleets=fleets_given(notes, plan))
    secret = secrets.token_hex(_SECRET_BYTES) if options.seed is None else str(options.seed)
    opponent = Opponent(options.level, secret)
    owed = _fleet_left_sealed(opponent)
    return new_session(plan, output, Journal.new(), opponent=opponent, notices=owed)


def _fleet_left_sealed(newcomer: Opponent) -> list[str]:
    """Starting another solo game gives up the last, and its player may want to check the fleet."""
    with suppress(BattleshotsError):  # an evening that cannot be read has nothing to reveal
        saved = latest_evening(report_damage, solo=True)
        if saved is None or another_copy_is_running():
            return []
        game, opponent = saved.state.open_game, saved.state.opponent
        # With the same --seed, that fleet is about to be used again.
        if game and game.record.shots and opponent and opponent.secret != newcomer.secret:
            lines = reveal(load_phrasebook(), saved.state, game, "solo_reveal_earlier")
            return [line.text for line in lines]
    return []
