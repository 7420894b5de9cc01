"""How loud and how fast the referee speaks, and whether with effects."""

from dataclasses import replace
from typing import assert_never

from assistant.evening.changes import DeliverySet
from assistant.evening.context import Context, Effects
from assistant.evening.state import Delivery
from assistant.language.meanings import commands as said


def obey(now: Context, command: said.VoiceCommand) -> Effects:
    """The reply is spoken in the new way, so that the table can judge it."""
    wanted = _adjusted(now.state.delivery, command)
    if wanted.is_possible:
        yield from (DeliverySet(wanted), now.say(command.kind))
    else:
        yield now.say(f"{command.kind}_limit")


def _adjusted(delivery: Delivery, command: said.VoiceCommand) -> Delivery:
    match command:
        case said.Louder():
            return replace(delivery, volume=delivery.volume + 1)
        case said.Quieter():
            return replace(delivery, volume=delivery.volume - 1)
        case said.Slower():
            return replace(delivery, pace=delivery.pace - 1)
        case said.Faster():
            return replace(delivery, pace=delivery.pace + 1)
        case said.EffectsOff() | said.EffectsOn():
            return replace(delivery, effects=isinstance(command, said.EffectsOn))
        case _:
            assert_never(command)
