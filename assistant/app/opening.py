"""Opens a session: a new evening, or a saved one again."""

import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from assistant.app import learnt_voices
from assistant.app.events import Output
from assistant.app.goodnight_recap import recap_path
from assistant.app.saved_evenings import begun_evening, past_rivalries, report_damage
from assistant.app.session import Session
from assistant.errors import BattleshotsError
from assistant.evening.context import Context
from assistant.evening.history import History
from assistant.evening.plan import Plan
from assistant.evening.rivals import Rivalries
from assistant.evening.state import Opponent
from assistant.host.host import Host
from assistant.host.saying.alphabet import Letters
from assistant.host.setup.dialogue import ResumeOffer, Setup
from assistant.host.setup.progress import SetupTopic
from assistant.host.solo import dry
from assistant.journal.dialogue import dialogue_from
from assistant.journal.folder import evening_to_resume
from assistant.journal.writing import Journal, another_copy_is_running
from assistant.settings.rule_files import load_rules
from assistant.settings.table_settings import load_preferences
from assistant.wording import load_grammar, load_phrasebook, load_reader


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
    host.dialogue = dialogue_from(saved.dialogue)
    return Session(
        host, journal, output, resumed_s=resumed_s, started=saved.started, notices=notices
    )


def _path_to_resume(name: str, solo: bool) -> Path:
    if name:
        return begun_evening(name).path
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
        now = replace(now, rivalries=past_rivalries(journal.path), recap_path=str(recap_path()))
    # The admiral's calls must be understood first time: there is nobody else to ask.
    letters: Letters = "nato" if preferences.nato or opponent else "auto"
    return Host(now, setup, learnt_voices.recall(), load_reader(), load_grammar, opponent, letters)
