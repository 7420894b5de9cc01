"""Pours, water, counts and reminders. None of these exists in a family game."""

from collections import defaultdict
from collections.abc import Iterable

from assistant.evening import changes
from assistant.evening.context import Context, Effects
from assistant.evening.pacing import recounting, reminders
from assistant.evening.pacing.glasses import poured_for
from assistant.evening.pacing.measures import alcohol_ml
from assistant.evening.pacing.pouring import Pourer
from assistant.evening.state import EveningState, Filling, Glass, StandIn
from assistant.language.lines import Line
from assistant.language.meanings import drinks as said

_MOST_EXTRA_GLASSES = 9
_LONGEST_SNOOZE_MINUTES = 600
_WATER = said.StatedPour(drink="water")


def fill_glasses(now: Context, fill: said.Fill) -> Effects:
    """A recount of one glass or a past game leaves the pour from now on as it is."""
    pourer = Pourer(now.preferences, now.book)
    fillings = pourer.fillings(now.state, fill)
    if fill.recount in (None, "evening", "this game"):
        yield from _pour_from_now(now, fill, fillings)
    if fill.recount:
        amended = [changes.GlassAmended(*p) for p in recounting.recounted(now.state, fill, pourer)]
        drinkers = {each.old.person for each in amended}
        people = [person for person in now.state.everyone if person in drinkers]
        yield from amended
        yield from counts(now.after(*amended), people, "recounted")
        if not amended:
            yield now.say("recounted_none")
    if not fill.more_follow:
        if fill.is_one_of_several and not fill.recount:
            yield lambda later: tell_pours(later, "poured")
        yield reminders.warn_of_strength


def _pour_from_now(now: Context, fill: said.Fill, fillings: list[Filling]) -> Effects:
    """Naming one person's drink also settles whether they are on water."""
    person = fill.person if fill.alone else None
    if person and fill.pour == _WATER:
        yield from set_water(now, person, on=True)
        return
    names_alcohol = fill.pour.abv_percent or fill.pour.drink not in (None, _WATER.drink)
    if person in now.state.on_water and names_alcohol:
        yield from (changes.WaterSet(str(person), False), now.say("off_water", person=person))
    pourer = Pourer(now.preferences, now.book)
    if fill.recount or not fill.is_one_of_several:
        if fill.pour.is_only_a_drink:
            yield _read_back(now, fillings[0], pourer.drink_in_words(str(fill.pour.drink)))
        else:
            yield from (_read_back(now, each, pourer.in_words(each.pour)) for each in fillings)
    yield from map(changes.Filled, fillings)


def _read_back(now: Context, filling: Filling, pour: str) -> Line:
    scope = [field for field in ("person", "side", "ship") if getattr(filling, field) is not None]
    return now.say(
        "_".join(("filled", *scope)),
        name=filling.person if filling.side is None else now.name(filling.side),
        ship=filling.ship,
        pour=pour,
    )


def tell_pours(now: Context, key: str) -> Effects:
    """Person by person, and ship by ship, only where they differ."""
    book, pourer = now.book, Pourer(now.preferences, now.book)

    def in_words(filling: Filling) -> str:
        pour = book.text("a_pour_of_water") if filling.person else pourer.in_words(filling.pour)
        return book.text("a_pour_in", pour=pour, ship=filling.ship) if filling.ship else pour

    drinkers = defaultdict(list)
    for person in now.state.people:
        drinkers[book.listed(map(in_words, _poured_for(now.state, person)))].append(person)
    for pours, people in drinkers.items():
        yield now.say(key + "_of" * (len(drinkers) > 1), side=book.listed(people), pours=pours)


def set_water(now: Context, person: str, *, on: bool) -> Effects:
    yield (change := changes.WaterSet(person, on))
    yield now.say("is_on_water", side=person) if on else now.say("off_water", person=person)
    if not on and not _has_alcohol(now.after(change).state, person):
        yield now.say("still_no_alcohol", person=person)


def who_on_water(now: Context) -> Effects:
    """Whether by their own wish, or because their glasses were filled with it."""
    people = tuple(person for person in now.state.people if not _has_alcohol(now.state, person))
    yield now.say_of(people, "is_on_water") if people else now.say("nobody_on_water")


def extra_round(now: Context, told: said.ExtraRound) -> Effects:
    """Whoever is on water is left out, unless they are named."""
    state = now.state
    if told.unnamed and len(state.people) > 2:
        raise now.refusal("whose_pour")
    drinkers = [person for person in state.people if person not in state.on_water]
    yield from extra_glasses(now, drinkers or state.people, told.number, told.pour)


def extra_glasses(
    now: Context, people: Iterable[str], count: int, stated: said.StatedPour
) -> Effects:
    """Unless the table says what it was, it is the strongest that each person is poured."""
    if not 1 <= count <= _MOST_EXTRA_GLASSES:
        raise now.refusal("too_many_extra", most=_MOST_EXTRA_GLASSES)
    pourer, drinkers = Pourer(now.preferences, now.book), defaultdict(list)
    game = now.state.last_game.number if now.state.last_game else 1
    for person in dict.fromkeys(people):
        usual = max((each.pour for each in _poured_for(now.state, person)), key=alcohol_ml)
        pour = pourer.side_drink(stated, usual)
        glass = Glass(person, alcohol_ml(pour), now.at_s, poured=(Filling(pour),), game=game)
        yield from [changes.ExtraGlassCounted(glass)] * count
        drinkers[None if pour == usual and pour.abv_percent else pour].append(person)
    for unusual, alike in drinkers.items():
        key = "extra_glasses_of" if unusual else "extra_glasses"
        yield now.say_of(tuple(alike), key, count=count, pour=unusual and pourer.in_words(unusual))


def drink_for(now: Context, person: str, drinker: str) -> Effects:
    yield changes.StandInSet(StandIn(person, drinker))
    yield now.say("drinks_for", person=person, drinker=drinker)


def give_glass(now: Context, person: str) -> Effects:
    """The last glass of their team or, for somebody who plays alone, of anyone."""
    drunk, side = recounting.all_drunk(now.state), now.state.side_of(person)
    if side is not None and len(now.state.sides[side].people) > 1:
        drunk = [each for each in drunk if each.side == side] or drunk
    if not drunk:
        yield now.say("no_glass_to_give")
    elif (glass := drunk[-1].glass).person == person:
        yield now.say("glass_given_already", person=person)
    else:
        yield changes.GlassAmended(glass, recounting.given(now.state, drunk[-1], person))
        yield now.say("glass_given", person=person, other=glass.person)


def spilled(now: Context, person: str | None) -> Effects:
    """Their latest glass: an extra one, or one of the last game that had any."""
    state = now.state
    recent = [game for game in state.games if game.glasses or game.spilled][-1:]
    theirs = [
        drunk
        for drunk in recounting.all_drunk(state)
        if person in (None, drunk.glass.person)
        and (drunk.game in recent or drunk.glass in state.extra_glasses)
    ]
    if not theirs:
        raise now.refusal("spilled_none")
    glass, side, game, _ = theirs[-1]
    if game and glass.shot_id is not None:
        owed = [s for s in game.record.shots if s.glass_for == game.sides.index(side)]
        if owed[-1].id in game.spilled:  # the same news again must not lower the count
            raise now.refusal("spilled_already")
        yield changes.GlassSpilled(game.number, glass.shot_id)
    else:
        yield changes.GlassAmended(glass, None)
    yield now.say("spilled", person=glass.person)


def counts(now: Context, people: Iterable[str], key: str) -> Effects:
    """In roster order: it is a count, and no league table."""
    for person in people:
        had = [glass.alcohol_ml for glass in now.state.glasses if glass.person == person]
        amount = reminders.amount(now, sum(had))
        yield now.say(key if had else "count_none", person=person, glasses=len(had), amount=amount)


def count_all(now: Context) -> Effects:
    """Those who have left the game are included, if they drank."""
    counted = {*now.state.people, *(glass.person for glass in now.state.glasses)}
    return counts(now, (person for person in now.state.everyone if person in counted), "count")


def snooze(now: Context, minutes: float) -> Effects:
    if not 1 <= minutes <= _LONGEST_SNOOZE_MINUTES:
        raise now.refusal("bad_snooze", most=_LONGEST_SNOOZE_MINUTES)
    yield changes.Snoozed(now.at_s + 60 * minutes)
    yield now.say("snoozed", minutes=round(minutes))


def _poured_for(state: EveningState, person: str) -> tuple[Filling, ...]:
    rules = state.rules_now
    return poured_for(state, rules, state.side_of(person), person, rules.ship_names)


def _has_alcohol(state: EveningState, person: str) -> bool:
    return any(each.pour.abv_percent for each in _poured_for(state, person))
