"""What is said to the referee that changes nothing: a question about a rule, "stop", "thanks"."""

from typing import assert_never

from assistant.evening.contests.explain import one_rule
from assistant.evening.context import Context, Cue, Effects
from assistant.language.meanings import commands as said


def obey(now: Context, command: said.SmallTalk) -> Effects:
    match command:
        case said.AskRule(topic, ship):
            yield from one_rule(now.book, now.state.rules_now, topic, ship)
        case said.Stop():
            yield from (Cue.DROP_STALE, now.say("stopped").shown_only)
        case said.Thanks():
            yield now.say("thanks")
        case said.GoodGame():
            if now.state.opponent:  # at a table the players say it to one another
                yield now.say("good_game")
        case said.Listening():
            yield now.say("resumed_paused" if "paused" in now.state.switches else "listening")
        case _:
            assert_never(command)
