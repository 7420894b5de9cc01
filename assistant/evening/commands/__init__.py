"""What the table can ask of its host. Each module matches its own commands, and leaves none out."""

from typing import assert_never

from assistant.evening.commands import (
    delivery,
    drinks,
    fleets,
    games,
    hosting,
    occasions,
    order,
    outcomes,
    people,
    small_talk,
    winners,
)
from assistant.evening.context import Context, Effects
from assistant.evening.state import EveningState
from assistant.language.meanings import commands as said
from assistant.language.meanings.drinks import DrinkCommand
from assistant.language.meanings.policy import Policy


def is_offered(policy: Policy, state: EveningState) -> bool:
    return policy.in_family_game or state.drinking


def obey(now: Context, command: said.Command) -> Effects:
    if isinstance(command, said.HostCommand):
        yield from hosting.obey(now, command)
    elif isinstance(command, said.VoiceCommand):
        yield from delivery.obey(now, command)
    elif isinstance(command, said.Occasion):
        yield from occasions.obey(now, command)
    elif isinstance(command, said.GameCommand):
        yield from games.obey(now, command)
    elif isinstance(command, said.FleetCommand):
        yield from fleets.obey(now, command)
    elif isinstance(command, said.OrderCommand):
        yield from order.obey(now, command)
    elif isinstance(command, said.OutcomeCommand):
        yield from outcomes.obey(now, command)
    elif isinstance(command, said.ResultCommand):
        yield from winners.obey(now, command)
    elif isinstance(command, said.SmallTalk):
        yield from small_talk.obey(now, command)
    elif isinstance(command, said.PeopleCommand):
        yield from people.obey(now, command)
    elif isinstance(command, DrinkCommand):
        yield from drinks.obey(now, command)
    else:
        assert_never(command)
