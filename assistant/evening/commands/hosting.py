"""Pausing, how much the referee says, and help."""

from typing import assert_never

from assistant.evening.changes import SwitchSet
from assistant.evening.contests.explain import rules_in_short
from assistant.evening.context import Context, Cue, Effects
from assistant.language.meanings import commands as said


def obey(now: Context, command: said.HostCommand) -> Effects:
    match command:
        case said.Pause():
            yield from (SwitchSet("paused", True), Cue.DROP_STALE, now.say("paused"))
        case said.Dismiss() if "alert" not in now.state.switches:
            pass
        case said.Resume() | said.Dismiss():
            yield from (
                SwitchSet(on, False) for on in ("alert", "paused") if on in now.state.switches
            )
            yield from (Cue.DROP_STALE, now.say("resumed"))
        case said.Quiet() | said.Speak():
            yield SwitchSet("quiet", isinstance(command, said.Quiet))
            yield from (Cue.DROP_STALE, now.say(command.kind))
        case said.TalkLess() | said.TalkMore():
            yield SwitchSet("talk_less", isinstance(command, said.TalkLess))
            yield now.say(command.kind)
        case said.Help():
            yield from _help(now)
        case said.TellRules():
            yield from rules_in_short(now.book, now.state.rules_now)
        case said.NeverMind():
            yield now.say("declined")
        case _:
            assert_never(command)


def _help(now: Context) -> Effects:
    if now.state.opponent:
        yield from (now.say("solo_help"), now.say("help_emergency"))
        return
    yield now.say("help", ship=now.state.rules_now.fleet[0].name)
    yield now.say("help_emergency")  # "help" may have been a cry for it
    yield now.say("help_more").shown_only
    if now.state.drinking:
        yield now.say("help_drinking").shown_only
