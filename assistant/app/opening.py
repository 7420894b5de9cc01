"""Opens a session from the options of `play`: a new evening, or the last one again."""

import random
import time
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from assistant.app import learnt_voices, past_evenings
from assistant.app.damage import report_damage
from assistant.app.evening_list import find_evening
from assistant.app.events import Output
from assistant.app.fleet_option import fleets_given
from assistant.app.session import Session
from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.evening.context import Context
from assistant.evening.history import History
from assistant.evening.pacing.pouring import Pourer
from assistant.evening.plan import SERIES, Plan
from assistant.evening.rivals import Rivalries
from assistant.evening.state import EveningState, Filling, Opponent, Side
from assistant.game.rules import Rules
from assistant.host.host import Host
from assistant.host.saying.alphabet import Letters
from assistant.host.setup.dialogue import ResumeOffer, Setup
from assistant.host.setup.progress import SetupTopic
from assistant.host.solo import dry
from assistant.journal.dialogue import unpacked
from assistant.journal.folder import (
    Report,
    evening_to_resume,
    latest_evening,
    list_evenings,
    tonights_unfinished,
)
from assistant.journal.reading import SavedEvening, read_evening
from assistant.journal.writing import Journal, another_copy_is_running
from assistant.language.grammar import Vocabulary
from assistant.language.utterances import LONGEST_LINE
from assistant.settings.rule_files import DEFAULT_GAME, load_rules
from assistant.settings.table_settings import load_preferences
from assistant.understanding.pours import reading as pours
from assistant.wording import load_grammar, load_phrasebook, load_reader, load_wordings


def open_session(options: Namespace) -> Session:
    output = Output(options.json)
    if options.resume is not None:
        session = resumed_session(output, options.resume)
        if _asks_for_another_table(options, session.host.state):
            session.notices.append(load_phrasebook().text("resumed_as_it_was"))
        return session
    plan = _plan(options)
    report = cache(report_damage)  # an evening may be read twice here
    unfinished = _unfinished_evening(report)
    questions, last = _questions(options, plan, report)
    is_offered = unfinished and questions and not _asks_for_another_table(options, unfinished.state)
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
    options: Namespace, plan: Plan, report: Report
) -> tuple[list[SetupTopic], Plan | None]:
    """What set-up must ask, and the last evening's table if it is to offer that."""
    if options.audio or (options.players and (options.first or options.text)):
        return ["soundcheck"] if options.soundcheck and not options.text else [], None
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


def new_session(
    plan: Plan,
    output: Output,
    journal: Journal | None,
    *,
    questions: Iterable[SetupTopic] = (),
    last: Plan | None = None,
    offer: ResumeOffer | None = None,
    opponent: Opponent | None = None,
    notices: Iterable[str] = (),
    rivalries: Rivalries | None = None,
) -> Session:
    """An evening that is saved takes its `rivalries` from those before it."""
    host = _host(History(), Setup(plan, questions, last, offer), opponent, journal, rivalries)
    notices = list(notices)
    if journal and another_copy_is_running():
        notices.append(load_phrasebook().text("saved_separately"))
    return Session(host, journal, output, notices=notices)


def resumed_session(output: Output, name: str = "", *, solo: bool = False) -> Session:
    """`name` is an evening's number or file. Without it, the last is meant."""
    journal, saved = Journal.resume(_path_to_resume(name, solo))
    notices = []
    if saved.damaged_lines:
        notices.append(load_phrasebook().text("saved_damaged", count=saved.damaged_lines))
    # The evening went on while we were away: water is due, and last hour's glasses are older.
    resumed_s = saved.last_s + max(time.time() - saved.last_unix_s, 0.0)
    host = _host(saved.history, None, saved.state.opponent, journal)
    host.dialogue = unpacked(saved.dialogue)
    return Session(
        host, journal, output, resumed_s=resumed_s, started=saved.started, notices=notices
    )


def _path_to_resume(name: str, solo: bool) -> Path:
    if name:
        evening = read_evening(find_evening(name))
        report_damage(evening.path, evening.damage)
        if not evening.state.begun:
            raise BattleshotsError(f"Nothing was played in {evening.path.name}.")
        return evening.path
    if last := evening_to_resume(report_damage, solo=solo):
        return last.path
    command = "battleshots solo" if solo else "battleshots play"
    raise BattleshotsError(f"There is no evening to resume. Start one with: {command}")


def _host(
    history: History,
    setup: Setup | None,
    opponent: Opponent | None,
    journal: Journal | None,
    rivalries: Rivalries | None = None,
) -> Host:
    preferences = load_preferences()
    book = load_phrasebook(
        seed=setup.plan.seed if setup else history.state.seed, say_as=preferences.say_as
    )
    rules_named = (lambda names: dry(load_rules(names))) if opponent else load_rules
    now = Context(history, book, preferences, rules_named, rivalries=rivalries or Rivalries())
    if journal:
        rivalries = past_evenings.rivalries(but_for=journal.path)
        now = replace(now, rivalries=rivalries, recap_path=str(past_evenings.recap_path()))
    # The admiral's calls must be understood first time: there is nobody else to ask.
    letters: Letters = "nato" if preferences.nato or opponent else "auto"
    return Host(now, setup, learnt_voices.recall(), load_reader(), load_grammar, opponent, letters)


def _asks_for_another_table(options: Namespace, state: EveningState) -> bool:
    other_players = options.players and names.parse_sides(options.players) != state.sides
    other_rules = options.rules and load_rules(options.rules) != state.rules
    other_contest = options.contest not in (None, state.contest_kind)
    set_anew = options.pour or options.best_of or options.fleet
    return bool(other_players or other_rules or other_contest or set_anew)


def _plan(options: Namespace) -> Plan:
    rules = load_rules(options.rules or DEFAULT_GAME)
    given = options.players is not None
    sides = names.parse_sides(options.players) if given else names.stand_in_sides(rules.teams)
    names.require_teams(rules, sides)
    if options.best_of is not None and options.best_of not in SERIES:
        raise BattleshotsError(
            f"--best-of takes an odd number from 1 to {SERIES[-1]}, not {options.best_of}."
        )
    plan = Plan(
        rules,
        sides,
        first_side=None if options.first is None else names.side_called(options.first, sides),
        best_of=options.best_of,
        contest=options.contest or "bracket",
        fillings=_fillings(options.pour, rules, sides) if options.pour else (),
        seed=random.randrange(2**32) if options.seed is None else options.seed % 2**32,
    )
    if options.fleet and not given:
        raise BattleshotsError("--fleet needs --players, to say whose fleet it is.")
    return replace(plan, fleets=fleets_given(options.fleet, plan))


def _fillings(text: str, rules: Rules, sides: tuple[Side, ...]) -> tuple[Filling, ...]:
    if rules.pour is None:
        raise BattleshotsError(f"{rules.title} is a family game, so --pour does not apply.")
    table = EveningState(rules, sides=sides)
    vocabulary = Vocabulary(ships=rules.ship_names, names=table.people)
    if len(text) > LONGEST_LINE or not (fills := pours.fills(text, load_wordings(), vocabulary)):
        examples = 'such as "cider" or "25 ml at 12%"'
        raise BattleshotsError(f"--pour takes a drink or a measure, {examples}, not {text[:40]!r}.")
    try:
        return Pourer(load_preferences(), load_phrasebook()).refilled(table, fills)
    except BattleshotsError as refusal:
        raise BattleshotsError(f"--pour: {refusal}") from None


def _last_evening(report: Report) -> SavedEvening | None:
    with suppress(BattleshotsError):  # an evening that cannot be read is just not offered
        return latest_evening(report)
    return None


def _unfinished_evening(report: Report) -> SavedEvening | None:
    with suppress(BattleshotsError):
        return None if another_copy_is_running() else tonights_unfinished(report)
    return None


def _about(evening: SavedEvening) -> dict[str, object]:
    people = load_phrasebook().listed(evening.state.everyone)
    return {"people": people, "number": list_evenings().index(evening.path) + 1}
