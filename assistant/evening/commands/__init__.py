"""What the table can ask of its host. Each module matches its own commands, and leaves none out."""

from typing import assert_never

from assistant.evening.commands import (
    delivery,
    drinks,
    games,
    hosting,
    occasions,
    people,
    small_talk,
    winners,
)
from assistant.evening.moment import Effects, Moment
from assistant.evening.state import EveningState
from assistant.language.meanings import commands as said
from assistant.language.meanings.drinks import DrinkCommand
from assistant.language.meanings.terms import Terms


def is_offered(terms: Terms, state: EveningState) -> bool:
    return terms.in_family_game or state.drinking


def obey(now: Moment, command: said.Command) -> Effects:
    if isinstance(command, said.HostCommand):
        return hosting.obey(now, command)
    if isinstance(command, said.VoiceCommand):
        return delivery.obey(now, command)
    if isinstance(command, said.Occasion):
        return occasions.obey(now, command)
    if isinstance(command, said.GameCommand):
        return games.obey(now, command)
    if isinstance(command, said.ResultCommand):
        return winners.obey(now, command)
    if isinstance(command, said.SmallTalk):
        return small_talk.obey(now, command)
    if isinstance(command, said.PeopleCommand):
        return people.obey(now, command)
    if isinstance(command, DrinkCommand):
        return drinks.obey(now, command)
    assert_never(command)
