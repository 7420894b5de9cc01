"""Pausing, how much the referee says, help, and emergencies."""

from assistant.evening.changes import SwitchSet
from assistant.evening.desk import Desk
from assistant.evening.explain import rules_in_short
from assistant.language.lines import Fragment, Line
from assistant.language.meanings import Meaning
from assistant.language.words import spelled


def pause(desk: Desk, _meaning: Meaning) -> None:
    desk.do(SwitchSet("paused", True))
    desk.drop_stale = True
    desk.say("info", "paused")


def resume(desk: Desk, _meaning: Meaning) -> None:
    desk.do(*(SwitchSet(on, False) for on in ("alert", "paused") if on in desk.state.switches))
    desk.drop_stale = True
    desk.say("info", "resumed")


def dismiss(desk: Desk, meaning: Meaning) -> None:
    if "alert" in desk.state.switches:
        resume(desk, meaning)


def quiet(desk: Desk, meaning: Meaning) -> None:
    desk.do(SwitchSet("quiet", meaning.kind == "quiet"))
    desk.drop_stale = True
    desk.say("info", meaning.kind)


def talk_less(desk: Desk, meaning: Meaning) -> None:
    desk.do(SwitchSet("talk_less", meaning.kind == "talk_less"))
    desk.say("info", meaning.kind)


def give_help(desk: Desk, _meaning: Meaning) -> None:
    desk.say("info", "help", ship=desk.state.rules_now.fleet[0].name)
    desk.show("info", "help_more")
    if desk.state.drinking:
        desk.show("info", "help_drinking")


def tell_rules(desk: Desk, _meaning: Meaning) -> None:
    desk.lines += rules_in_short(desk.book, desk.state.rules_now)


def emergency(desk: Desk, _meaning: Meaning) -> None:
    desk.do(SwitchSet("paused", True), SwitchSet("alert", True))
    desk.drop_stale = True
    desk.lines += emergency_advice(desk)


def emergency_advice(desk: Desk) -> list[Line]:
    book, number = desk.book, desk.preferences.emergency_number
    call = book.fragments("emergency_call", number=number or book.text("emergency_number"))
    # A voice would read 911 as nine hundred and eleven.
    digits = " ".join(spelled(int(digit)) for digit in number or "" if digit.isdecimal())
    said = tuple(Fragment(f.shown, digits) if digits and f.shown == number else f for f in call)
    signs = [Line("info", book.fragments("emergency_drinking"), aloud=False)]
    return [
        Line("info", said),
        book.line("info", "emergency_care"),
        *(signs if desk.state.drinking or not desk.state.begun else ()),
        book.line("info", "emergency_dismiss"),
    ]
