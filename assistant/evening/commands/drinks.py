"""Pours, water, counts and reminders. None of these exists in a family game."""

from typing import assert_never

from assistant.evening.changes import Filled, GlassSpilled, Snoozed, SwitchSet, WaterSet
from assistant.evening.moment import Effects, Moment
from assistant.evening.pacing import reminders
from assistant.evening.pacing.glasses import fleet_pours, pour_of
from assistant.evening.pacing.measures import LARGEST_GLASS_ML, SHOT_ML
from assistant.evening.preferences import Preferences
from assistant.evening.state import Filling
from assistant.game.rules import Pour
from assistant.language.meanings import drinks as said
from assistant.language.pours import UNKNOWN_DRINK


def obey(now: Moment, command: said.DrinkCommand) -> Effects:
    match command:
        case said.OnWater(str(who)) | said.OffWater(str(who)) | said.Count(str(who)) if (
            who not in now.state.everyone
        ):
            yield now.say("not_here", person=who)
        case said.Fill(person, ship, pour):
            yield from _fill(now, person, ship, pour)
        case said.AskPour():
            yield from _pours(now)
        case said.OnWater(person) | said.OffWater(person):
            yield WaterSet(str(person), isinstance(command, said.OnWater))
            yield now.say("noted")
        case said.Spilled(person):
            yield from _spilled(now, person)
        case said.Count(person):
            yield from _count(now, (person,) if person else now.state.people)
        case said.WaterRound():
            yield from reminders.water_round(now)
        case said.Snooze():
            yield Snoozed(now.at_s + now.preferences.snooze_s)
            yield now.say("snoozed", minutes=round(now.preferences.snooze_s / 60))
        case said.RemindersOff() | said.RemindersOn():
            yield SwitchSet("reminders_off", isinstance(command, said.RemindersOff))
            yield from (Snoozed(0.0), now.say(command.kind))
        case _:
            assert_never(command)


def named_pour(stated: said.StatedPour, usual: Pour, preferences: Preferences) -> Pour | None:
    """What was said, with the rest as usual. None for an impossible pour or an unknown drink."""
    abv_percent = stated.abv_percent
    if abv_percent is None:
        abv_percent = preferences.drinks.get(stated.drink) if stated.drink else usual.abv_percent
    glass_ml = usual.glass_ml if stated.glass_ml is None else stated.glass_ml
    if stated.shots is not None:
        glass_ml = round(stated.shots * SHOT_ML[preferences.units])
    is_possible = (
        abv_percent is not None and abv_percent <= 100 and 0 < glass_ml <= LARGEST_GLASS_ML
    )
    return Pour(glass_ml, abv_percent or 0) if is_possible else None


def _fill(now: Moment, person: str | None, ship: str | None, stated: said.StatedPour) -> Effects:
    state, rules = now.state, now.state.rules_now
    side = state.side_of(person) if person else None
    pour = named_pour(stated, pour_of(state, rules, side, ship), now.preferences)
    if person and side is None:
        yield now.say("not_here", person=person)
    elif ship and ship not in rules.ship_names:
        yield now.say("no_such_ship", ship=ship)
    elif pour is None:
        yield now.say("unknown_drink" if stated.drink == UNKNOWN_DRINK else "bad_pour")
    else:
        yield Filled(Filling(pour, side, ship))
        key = "noted" if not pour.abv_percent else "filled_for" if person else "filled"
        yield now.say(
            key, person=person, size=f"{pour.glass_ml:g}", strength=f"{pour.abv_percent:g}"
        )
        yield reminders.warn_of_strength


def _pours(now: Moment) -> Effects:
    """Side by side only where they differ."""
    state = now.state

    def in_words(side: int) -> str:
        pours = dict.fromkeys(fleet_pours(state, state.rules_now, side))
        return now.book.listed(
            now.book.text("a_pour", size=f"{p.glass_ml:g}", strength=f"{p.abv_percent:g}")
            for p in pours
        )

    by_side = {now.book.listed(state.sides[side].people): in_words(side) for side in state.present}
    if len(alike := {*by_side.values()}) == 1:
        yield now.say("pours", pours=alike.pop())
    else:
        yield from (now.say("pours_of", side=side, pours=pours) for side, pours in by_side.items())


def _spilled(now: Moment, person: str | None) -> Effects:
    """Their latest glass of the last game that had any."""
    for game in [game for game in now.state.games if game.glasses or game.spilled][-1:]:
        theirs = {g.shot_id: g.person for g in game.glasses if person in (None, g.person)}
        if shot_ids := [shot.id for shot in game.record.shots if shot.id in theirs]:
            yield GlassSpilled(game.number, shot_ids[-1])
            yield now.say("spilled", person=theirs[shot_ids[-1]])
            return
    yield now.say("spilled_none")


def _count(now: Moment, people: tuple[str, ...]) -> Effects:
    """In roster order: it is a count, and no league table."""
    for person in people:
        had = [glass.alcohol_ml for glass in now.state.glasses if glass.person == person]
        key, amount = "count" if had else "count_none", reminders.amount(now, sum(had))
        yield now.say(key, person=person, glasses=len(had), amount=amount)
