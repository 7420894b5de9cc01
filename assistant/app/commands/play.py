"""`battleshots play`: referee a table."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from assistant.app.events import Output
from assistant.app.opening import new_session, resumed_session
from assistant.app.options import add_session_options
from assistant.app.planning import plan_from
from assistant.app.playing import run_session
from assistant.app.saved_evenings import report_damage
from assistant.app.session import Session
from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.evening.plan import Plan
from assistant.evening.state import CONTEST_KINDS, EveningState
from assistant.host.setup.dialogue import ResumeOffer
from assistant.host.setup.progress import SetupTopic
from assistant.journal.folder import (
    DamageReporter,
    latest_evening,
    list_evenings,
    tonights_unfinished,
)
from assistant.journal.reading import SavedEvening
from assistant.journal.writing import Journal, another_copy_is_running
from assistant.settings.rule_files import load_rules
from assistant.wording import load_phrasebook


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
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
    add(
        "--soundcheck",
        action=BooleanOptionalAction,
        help="have the players read out the letters first (by default, unless --players and "
        "--first, or --audio, start play at once)",
    )
    add_session_options(parser)


def run(options: Namespace) -> None:
    if options.soundcheck and options.text:
        raise BattleshotsError("--soundcheck has nothing to listen to with --text.")
    run_session(_open_session(options), options)


def _open_session(options: Namespace) -> Session:
    output = Output(options.json)
    if options.resume is not None:
        session = resumed_session(output, options.resume)
        if _asks_for_another_table(options, session.host.state):
            session.notices.append(load_phrasebook().text("resumed_as_it_was"))
        return session
    plan = plan_from(options)
    report = cache(report_damage)  # an evening may be read twice here
    unfinished = _unfinished_evening(report)
    questions, last = _questions(options, plan, report)
    asks = {*questions} - {"soundcheck"}
    is_offered = unfinished and asks and not _asks_for_another_table(options, unfinished.state)
    offer = ResumeOffer(unfinished.state.everyone) if unfinished and is_offered else None
    session = new_session(plan, output, Journal.new(), questions=questions, last=last, offer=offer)
    if unfinished and offer:
        session.replacement = partial(_resumed_if_accepted, offer, unfinished.path, output)
    elif unfinished:
        session.notices.append(load_phrasebook().text("resume_instead", **_about(unfinished)))
    return session


def _resumed_if_accepted(offer: ResumeOffer, path: Path, output: Output) -> Session | None:
    is_wanted, offer.accepted = offer.accepted, False
    return resumed_session(output, path.name) if is_wanted else None


def _questions(
    options: Namespace, plan: Plan, report: DamageReporter
) -> tuple[list[SetupTopic], Plan | None]:
    """What set-up must ask, and the last evening's table if it is to offer that."""
    if options.audio or (options.players and (options.first or options.text)):
        return ["soundcheck"] if options.soundcheck else [], None
    chosen = options.players or options.first or options.rules or options.pour
    saved = None if chosen else _last_evening(report)
    last = Plan.like(saved.state, plan.seed) if saved else None
    applies: dict[SetupTopic, object] = {
        "same": last,
        "who": not options.players and not options.first,
        "rules": not options.rules and not options.fleet,
        "pour": not options.pour,
        "contest": not options.contest,
        "placing": not list_evenings(),
        "soundcheck": options.soundcheck is not False and not options.text,
    }
    if last and options.best_of:
        last = replace(last, best_of=options.best_of)
    if last and options.contest:
        last = replace(last, contest=options.contest)
    return [question for question, wanted in applies.items() if wanted], last


def _asks_for_another_table(options: Namespace, state: EveningState) -> bool:
    other_players = options.players and names.parse_sides(options.players) != state.sides
    other_rules = options.rules and load_rules(options.rules) != state.rules
    other_contest = options.contest not in (None, state.contest_kind)
    set_anew = options.pour or options.best_of or options.fleet
    return bool(other_players or other_rules or other_contest or set_anew)


def _last_evening(report: DamageReporter) -> SavedEvening | None:
    with suppress(BattleshotsError):  # an evening that cannot be read is just not offered
        return latest_evening(report)
    return None


def _unfinished_evening(report: DamageReporter) -> SavedEvening | None:
    with suppress(BattleshotsError):
        return None if another_copy_is_running() else tonights_unfinished(report)
    return None


def _about(evening: SavedEvening) -> dict[str, object]:
    people = load_phrasebook().listed(evening.state.everyone)
    return {"people": people, "number": list_evenings().index(evening.path) + 1}
