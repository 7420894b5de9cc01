"""Reminders: water, food, breaks, losing streaks and strong pours. They speak to the table."""

import math
from itertools import takewhile
from statistics import fmean

from assistant.evening import bracket
from assistant.evening.changes import Reminded
from assistant.evening.desk import Desk
from assistant.evening.glasses import fleet_pours
from assistant.evening.measures import UNITS, alcohol_ml, drinks
from assistant.evening.state import EveningState, Game, Reminder, Topic
from assistant.game.rules import Pour

_HOUR_S = 3600
_LEAST_SPACING_S = 600
_EMPTY_ROOM_AFTER_S = 2 * _HOUR_S
# The standard fleet, of beer. Up to two more glasses, as in Beer Sea, is not yet a bigger fleet.
_STANDARD_GLASSES, _STANDARD_ABV_PERCENT, _BIGGER_GLASSES = 9, 5.0, 12
_WITH_WATER: tuple[Topic, ...] = ("water", "break")


def water_due_s(desk: Desk) -> float | None:
    state = desk.state
    if not _wanted(desk):
        return None
    last_s = max((r.at_s for r in state.reminders if r.topic in _WITH_WATER), default=state.began_s)
    return max(last_s + desk.preferences.water_every_s, state.snoozed_until_s)


def remind_at_gap(desk: Desk) -> None:
    """At most once in a game. A break comes with water, so it never keeps a water round out."""
    state, due_s = desk.state, water_due_s(desk)
    if due_s is None or desk.now_s < state.snoozed_until_s:
        return
    if game := state.open_game:
        if any(r.during_play and r.game == game.number for r in state.reminders):
            return
    elif desk.now_s - _last_play_s(state) > _EMPTY_ROOM_AFTER_S:
        return
    if _needs_break(desk) and _since_s(desk, "water") >= _LEAST_SPACING_S:
        _remind(desk, "break")
    elif desk.now_s >= due_s:
        _remind(desk, "water")


def remind_after_game(desk: Desk, game: Game) -> None:
    """A water round, and no more than one thing besides."""
    state = desk.state
    since = (r for r in state.reminders if r.game == game.number and not r.during_play)
    said_before = any(reminder.topic in _WITH_WATER for reminder in since)  # the game was reopened
    if not _wanted(desk) or desk.now_s < state.snoozed_until_s or said_before:
        return
    _remind(desk, "break" if _needs_break(desk) else "water")
    if _on_losing_streak(desk, game):
        _remind(desk, "streak")
    elif _since_s(desk, "food") >= desk.preferences.food_every_s:
        _remind(desk, "food")


def warn_of_strength(desk: Desk) -> None:
    """About the game that is on or next, and once for any amount."""
    if not _wanted(desk):
        return
    state = bracket.with_next_game(desk.state)
    game = state.games[-1]
    seats = [seat for seat in game.seats if not state.on_water.issuperset(seat.people)]
    fleets = [fleet_pours(state, game.record.rules, seat.side) for seat in seats]
    pours = max(fleets, key=_total_ml, default=[])
    total_ml = _total_ml(pours)
    if drinks(total_ml) in (drinks(r.alcohol_ml) for r in state.reminders if r.topic == "strength"):
        return
    limit = desk.preferences.strong_fleet_us_drinks
    fitting_ml = limit / 2 * UNITS["us"]
    if drinks(total_ml) >= limit:
        key = "pacing_too_strong"
    elif (usual_ml := _usual_ml(state, pours)) is not None and total_ml > usual_ml * 1.01:
        key, fitting_ml = "pacing_grown", min(fitting_ml, usual_ml)
    else:
        return
    pour = _pour_that_fits(pours, fitting_ml, may_shrink=key == "pacing_too_strong")
    blanks = {"size": round(pour.glass_ml), "strength": f"{pour.abv_percent:g}"}
    whole = amount(desk, total_ml)
    _remind(desk, "strength", key, total_ml, glasses=len(pours), amount=whole, **blanks)


def amount(desk: Desk, total_ml: float) -> str:
    """As in "8.9 US drinks"."""
    units = desk.preferences.units
    return desk.book.text(f"units_{units}", count=f"{drinks(total_ml, units):.1f}")


def _pour_that_fits(pours: list[Pour], fitting_ml: float, may_shrink: bool) -> Pour:
    """A weaker drink or, as nothing is much weaker than beer, less of it."""
    glass_ml = fmean(pour.glass_ml for pour in pours)
    strongest = max(pour.abv_percent for pour in pours)
    if may_shrink and strongest <= _STANDARD_ABV_PERCENT:
        return Pour(math.floor(100 * fitting_ml / (strongest * len(pours))), strongest)
    return Pour(glass_ml, math.floor(2 * 100 * fitting_ml / (glass_ml * len(pours)) + 1e-6) / 2)


def _usual_ml(state: EveningState, pours: list[Pour]) -> float | None:
    """What the smaller fleet held, if this one has grown: since the last game, or from standard."""
    earlier = [game.record.rules for game in state.games[:-1] if game.record.rules.drinking]
    if earlier and len(pours) > earlier[-1].fleet_squares:
        drunk = [glass.alcohol_ml for glass in state.games[-2].glasses if glass.alcohol_ml]
        return fmean(drunk) * earlier[-1].fleet_squares if drunk else None
    if not earlier and len(pours) >= _BIGGER_GLASSES:
        glass_ml = fmean(pour.glass_ml for pour in pours)
        return _STANDARD_GLASSES * alcohol_ml(Pour(glass_ml, _STANDARD_ABV_PERCENT))
    return None


def _wanted(desk: Desk) -> bool:
    """Nobody needs pacing at a table where no glass holds alcohol, or ever has."""
    state = desk.state
    if not state.drinking or "reminders_off" in state.switches:
        return False
    sides = (s for s in state.present if not state.on_water.issuperset(state.sides[s].people))
    poured = any(_total_ml(fleet_pours(state, state.rules_now, side)) for side in sides)
    return poured or any(glass.alcohol_ml for glass in state.glasses)


def _needs_break(desk: Desk) -> bool:
    if _since_s(desk, "break") < _HOUR_S:
        return False
    recent = [glass for glass in desk.state.glasses if desk.now_s - glass.at_s < _HOUR_S]
    totals = (sum(g.alcohol_ml for g in recent if g.person == who) for who in desk.state.people)
    return any(drinks(total) >= desk.preferences.break_after_us_drinks for total in totals)


def _on_losing_streak(desk: Desk, game: Game) -> bool:
    """Whether the loser, who plays again next, has just lost another run of games with alcohol."""
    state = desk.state
    if game.winner is None:
        return False
    loser = game.seats[1 - game.winner]
    own = [g for g in state.games if loser.side in g.sides and g.winner is not None]
    lost = takewhile(lambda g: g.winner != g.sides.index(loser.side), reversed(own))
    return (
        len(list(lost)) % desk.preferences.losing_streak == 0
        and loser.side in bracket.with_next_game(state).games[-1].sides
        and not state.on_water.issuperset(loser.people)
        and _total_ml(fleet_pours(state, state.rules, loser.side)) > 0
    )


def _remind(
    desk: Desk, topic: Topic, key: str = "", total_ml: float = 0.0, **values: object
) -> None:
    state = desk.state
    number = state.last_game.number if state.last_game else 0
    during_play = state.open_game is not None and topic != "strength"
    desk.do(Reminded(Reminder(topic, desk.now_s, number, during_play, total_ml)))
    aloud = topic in _WITH_WATER or "talk_less" not in state.switches
    (desk.say if aloud else desk.show)("pacing", key or f"pacing_{topic}", **values)


def _since_s(desk: Desk, topic: Topic) -> float:
    times = (reminder.at_s for reminder in desk.state.reminders if reminder.topic == topic)
    return desk.now_s - max(times, default=-math.inf)


def _last_play_s(state: EveningState) -> float:
    return (state.last_game and state.last_game.ended_s) or state.began_s


def _total_ml(pours: list[Pour]) -> float:
    return sum(map(alcohol_ml, pours))
