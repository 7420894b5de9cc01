"""Every command of the host, with how sure the ear must be of it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from assistant.evening.commands import drinks, games, people, voice
from assistant.evening.desk import Desk
from assistant.evening.state import EveningState
from assistant.language.meanings import Meaning

SURE_OF_DRASTIC = 0.9


@dataclass(frozen=True)
class Command:
    run: Callable[[Desk, Meaning], None]
    least_probability: float = 0.6
    drastic: bool = False
    """Below `SURE_OF_DRASTIC` the table is asked first, with the line confirm_<kind>."""
    asks_who_from: float = math.inf
    """The referee cannot tell who "I" is. With this many people present, it asks."""
    drinking_only: bool = False


COMMANDS = {
    "emergency": Command(voice.emergency, least_probability=0.5),
    "dismiss": Command(voice.dismiss),
    "pause": Command(voice.pause, least_probability=0.75),
    "resume": Command(voice.resume, least_probability=0.5),
    "quiet": Command(voice.quiet, least_probability=0.75),
    "speak": Command(voice.quiet, least_probability=0.5),
    "talk_less": Command(voice.talk_less, least_probability=0.75),
    "talk_more": Command(voice.talk_less),
    "help": Command(voice.give_help, least_probability=0.85),
    "rules": Command(voice.tell_rules, least_probability=0.75),
    "ready": Command(games.ready, least_probability=0.8),
    "new_game": Command(games.new_game, drastic=True),
    "choose_rules": Command(games.choose_rules, drastic=True),
    "best_of": Command(games.best_of, drastic=True),
    "standings": Command(games.standings),
    "concede": Command(games.concede, drastic=True, asks_who_from=1),
    "report": Command(games.report, drastic=True),
    "join": Command(people.join, drastic=True),
    "join_team": Command(people.join, drastic=True),
    "substitute": Command(people.substitute, drastic=True),
    "leave": Command(people.leave, drastic=True, asks_who_from=1),
    "fill": Command(drinks.fill, drastic=True, drinking_only=True),
    "on_water": Command(drinks.set_water, asks_who_from=1, drinking_only=True),
    "off_water": Command(drinks.set_water, drastic=True, asks_who_from=1, drinking_only=True),
    "count": Command(drinks.count, asks_who_from=5, drinking_only=True),
    "snooze": Command(drinks.snooze, drinking_only=True),
    "reminders_off": Command(drinks.set_reminders, drastic=True, drinking_only=True),
    "reminders_on": Command(drinks.set_reminders, drinking_only=True),
}


def is_offered(kind: str, state: EveningState) -> bool:
    return state.drinking or kind not in COMMANDS or not COMMANDS[kind].drinking_only
