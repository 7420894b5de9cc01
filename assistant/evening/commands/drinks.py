"""Pours, water, counts and reminders. None of these exists in a family game."""

from assistant.evening import pacing
from assistant.evening.changes import Filled, Snoozed, SwitchSet, WaterSet
from assistant.evening.desk import Desk
from assistant.evening.glasses import pour_of
from assistant.evening.preferences import Preferences
from assistant.evening.state import Filling
from assistant.game.rules import Pour
from assistant.language.meanings import Meaning


def named_pour(meaning: Meaning, usual: Pour, preferences: Preferences) -> Pour | None:
    """What was said, with the rest as usual. None if no glass could hold it."""
    words = (meaning.text or "").split()
    named = [preferences.drinks[word] for word in words if word in preferences.drinks]
    figure = ".".join(filter(str.isdecimal, words))
    abv_percent = float(figure) if figure else named[0] if named else usual.abv_percent
    sizes = [int(word.removesuffix("ml")) for word in words if word.endswith("ml")]
    sizes += [] if meaning.number is None else [meaning.number]
    glass_ml = sum(sizes) if sizes else usual.glass_ml
    return Pour(glass_ml, abv_percent) if glass_ml else None


def fill(desk: Desk, meaning: Meaning) -> None:
    state, rules = desk.state, desk.state.rules_now
    side = state.side_of(meaning.names[0]) if meaning.names else None
    pour = named_pour(meaning, pour_of(state, rules, side, meaning.ship), desk.preferences)
    if meaning.names and side is None:
        desk.say("info", "not_here", person=meaning.names[0])
    elif meaning.ship and meaning.ship not in rules.ship_names:
        desk.say("info", "no_such_ship", ship=meaning.ship)
    elif pour is None:
        desk.say("info", "bad_pour")
    else:
        desk.do(Filled(Filling(pour, side, meaning.ship)))
        key = "filled" if pour.abv_percent else "noted"
        desk.say("info", key, size=f"{pour.glass_ml:g}", strength=f"{pour.abv_percent:g}")
        pacing.warn_of_strength(desk)


def set_water(desk: Desk, meaning: Meaning) -> None:
    desk.do(WaterSet(meaning.names[0], meaning.kind == "on_water"))
    desk.say("info", "noted")


def count(desk: Desk, meaning: Meaning) -> None:
    """In roster order: it is a count, and no league table."""
    for person in meaning.names or desk.state.people:
        had = [glass.alcohol_ml for glass in desk.state.glasses if glass.person == person]
        key, amount = "count" if had else "count_none", pacing.amount(desk, sum(had))
        desk.say("info", key, person=person, glasses=len(had), amount=amount)


def snooze(desk: Desk, _meaning: Meaning) -> None:
    desk.do(Snoozed(desk.now_s + desk.preferences.snooze_s))
    desk.say("info", "snoozed", minutes=round(desk.preferences.snooze_s / 60))


def set_reminders(desk: Desk, meaning: Meaning) -> None:
    desk.do(SwitchSet("reminders_off", meaning.kind == "reminders_off"), Snoozed(0.0))
    desk.say("info", meaning.kind)
