"""Going on after a pause, how the referee sounds, and help."""

from dataclasses import replace

from assistant.evening.changes import DeliverySet, SwitchSet
from assistant.evening.context import Context, Cue, Effects


def resume(now: Context, *, only_from_alert: bool) -> Effects:
    if "alert" in now.state.switches or not only_from_alert:
        yield from (SwitchSet(on, False) for on in ("alert", "paused") if on in now.state.switches)
        yield from (Cue.DROP_STALE, now.say("resumed"))


def adjust_voice(now: Context, way: str) -> Effects:
    """The reply is spoken in the new way, so that the table can judge it."""
    was = now.state.delivery
    wanted = {
        "louder": replace(was, volume=was.volume + 1),
        "quieter": replace(was, volume=was.volume - 1),
        "faster": replace(was, pace=was.pace + 1),
        "slower": replace(was, pace=was.pace - 1),
        "effects_on": replace(was, effects=True),
        "effects_off": replace(was, effects=False),
    }[way]
    if wanted.is_possible:
        yield from (DeliverySet(wanted), now.say(way))
    else:
        yield now.say(f"{way}_limit")


def offer_help(now: Context) -> Effects:
    if now.state.opponent:
        yield from (now.say("solo_help"), now.say("help_emergency"))
        return
    yield now.say("help", ship=now.state.rules_now.fleet[0].name)
    yield now.say("help_emergency")  # "help" may have been a cry for it
    yield now.say("help_more").shown_only
    if now.state.drinking:
        yield now.say("help_drinking").shown_only
