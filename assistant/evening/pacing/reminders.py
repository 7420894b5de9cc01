"""Reminders: water, food, breaks, losing streaks and strong pours. They speak to the table."""

import math
from dataclasses import replace
from itertools import takewhile
from statistics import fmean

from assistant.evening.changes import Reminded
from assistant.evening.contests import schedule
from assistant.evening.context import Context, Effects
from assistant.evening.pacing.glasses import fleet_pours
from assistant.evening.pacing.measures import UNITS, alcohol_ml, drinks
from assistant.evening.state import EveningState, Game, Reminder, ReminderTopic
from assistant.game.rules import Pour
from assistant.language.lines import Line

_HOUR_S = 3600
_LEAST_SPACING_S = 600
_SHARED_ROUND_S = 120
_EMPTY_ROOM_AFTER_S = 2 * _HOUR_S
# The standard fleet, of beer. Up to two more glasses, as in Beer Sea, is not yet a bigger fleet.
_STANDARD_GLASSES, _STANDARD_ABV_PERCENT, _BIGGER_GLASSES = 9, 5.0, 12
_WITH_WATER: tuple[ReminderTopic, ...] = ("water", "break")
_SPARE: dict[ReminderTopic, int] = {"strength": -1, "water": 1, "break": 1, "streak": 3, "food": 3}


def water_due_s(now: Context) -> float | None:
    state = now.state
    if not _wanted(now):
        return None
    last_s = max(last_water_s(state) or 0.0, state.began_s)
    return max(last_s + now.preferences.water_every_s, state.snoozed_until_s)


def last_water_s(state: EveningState) -> float | None:
    return max((r.at_s for r in state.reminders if r.topic in _WITH_WATER), default=None)


def at_gap(now: Context) -> Effects:
    """At most once in a game. A break comes with water, so it never keeps a water round out."""
    state, due_s = now.state, water_due_s(now)
    if due_s is None or now.at_s < state.snoozed_until_s or state.calls:
        return
    if game := state.open_game:
        had_one = any(r.during_play and r.game == game.number for r in state.reminders)
        if had_one or game.record.winner is not None:
            return
    elif now.at_s - _last_play_s(state) > _EMPTY_ROOM_AFTER_S:
        return
    if _needs_break(now) and _since_s(now, "water") >= _LEAST_SPACING_S:
        yield from remind(now, "break")
    elif now.at_s >= due_s:
        yield from remind(now, "water")


def after_game(now: Context) -> Effects:
    """A water round, and no more than one thing besides, in the same breath."""
    state, game = now.state, now.state.games[-1]
    since = (r for r in state.reminders if r.game == game.number and not r.during_play)
    said_before = any(reminder.topic in _WITH_WATER for reminder in since)  # the game was reopened
    if not _wanted(now) or now.at_s < state.snoozed_until_s or said_before:
        return
    reminded, line = remind(now, "break" if _needs_break(now) else "water")
    yield reminded
    is_food_due = _since_s(now, "food") >= now.preferences.food_every_s
    if _on_losing_streak(now, game):
        losers = now.book.listed(game.winner_and_loser[1].people)
        reminded, advice = remind(now, "streak", side=losers)
        yield reminded
        line = replace(line, fragments=line.fragments + advice.fragments) if advice.aloud else line
    elif is_food_due and reminded.reminder.topic == "water":
        reminded, with_food = remind(now, "food")
        yield reminded
        line = replace(line, fragments=with_food.fragments) if with_food.aloud else line
    yield line


def after_report(now: Context) -> Effects:
    """Of a match on another board. Several results in a row share one round."""
    is_fresh = min(_since_s(now, topic) for topic in _WITH_WATER) < _SHARED_ROUND_S
    if _wanted(now) and now.at_s >= now.state.snoozed_until_s and not is_fresh:
        reminded, line = remind(now, "break" if _needs_break(now) else "water")
        # It belongs to no game of this board, each of which has a round of its own.
        yield from (Reminded(replace(reminded.reminder, game=0, during_play=False)), line)


def warn_of_strength(now: Context) -> Effects:
    """About the game that is on or next, and once for any amount."""
    if not _wanted(now):
        return
    state = schedule.with_next_game(now.state)
    game = state.games[-1]
    fleets = [fleet_pours(state, game.record.rules, side) for side in game.sides]
    pours = max(fleets, key=_total_ml)
    total_ml = _total_ml(pours)
    if drinks(total_ml) in (drinks(r.alcohol_ml) for r in state.reminders if r.topic == "strength"):
        return
    limit = now.preferences.strong_fleet_us_drinks
    fitting_ml = limit / 2 * UNITS["us"]
    if drinks(total_ml) >= limit:
        key = "pacing_too_strong"
    elif (usual_ml := _usual_ml(state, pours)) is not None and total_ml > usual_ml * 1.01:
        key, fitting_ml = "pacing_grown", min(fitting_ml, usual_ml)
    else:
        return
    pour = _pour_that_fits(pours, fitting_ml, may_shrink=key == "pacing_too_strong")
    blanks = {"size": round(pour.glass_ml), "strength": f"{pour.abv_percent:g}"}
    blanks |= {
        "amount": amount(now, total_ml),
        "fitting": amount(now, alcohol_ml(pour) * len(pours)),
    }
    yield from remind(now, "strength", key, total_ml, glasses=len(pours), **blanks)


def amount(now: Context, total_ml: float) -> str:
    """As in "8.9 US drinks"."""
    units = now.preferences.units
    return now.book.text(f"units_{units}", count=f"{drinks(total_ml, units):.1f}")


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


def _wanted(now: Context) -> bool:
    """Nobody needs pacing at a table where no glass holds alcohol, or ever has."""
    state = now.state
    if not state.drinking or "reminders_off" in state.switches or state.said_goodnight:
        return False
    poured = any(_total_ml(fleet_pours(state, state.rules_now, side)) for side in state.present)
    return poured or any(glass.alcohol_ml for glass in state.glasses)


def _needs_break(now: Context) -> bool:
    if _since_s(now, "break") < _HOUR_S:
        return False
    recent = [glass for glass in now.state.glasses if now.at_s - glass.at_s < _HOUR_S]
    totals = (sum(g.alcohol_ml for g in recent if g.person == who) for who in now.state.people)
    return any(drinks(total) >= now.preferences.break_after_us_drinks for total in totals)


def _on_losing_streak(now: Context, game: Game) -> bool:
    """Whether the loser, who plays again next, has just lost another run of games with alcohol."""
    state = now.state
    if game.winner is None:
        return False
    _, loser = game.winner_and_loser
    own = [g for g in state.games if loser.side in g.sides and g.winner is not None]
    lost = takewhile(lambda g: g.winner != g.sides.index(loser.side), reversed(own))
    return (
        len(list(lost)) % now.preferences.losing_streak == 0
        and loser.side in schedule.next_game(state).sides
        and _total_ml(fleet_pours(state, state.rules, loser.side)) > 0
    )


def remind(
    now: Context, topic: ReminderTopic, key: str = "", total_ml: float = 0.0, **values: object
) -> tuple[Reminded, Line]:
    state = now.state
    number = state.last_game.number if state.last_game else 0
    during_play = state.open_game is not None and topic != "strength"
    reminded = Reminded(Reminder(topic, now.at_s, number, during_play, total_ml))
    aloud = topic in _WITH_WATER or "talk_less" not in state.switches
    line = now.say(key or f"pacing_{topic}", "pacing", **values).spared(_SPARE[topic])
    return reminded, replace(line, aloud=aloud, effect="water" if topic in _WITH_WATER else None)


def _since_s(now: Context, topic: ReminderTopic) -> float:
    times = (reminder.at_s for reminder in now.state.reminders if reminder.topic == topic)
    return now.at_s - max(times, default=-math.inf)


def _last_play_s(state: EveningState) -> float:
    return (state.last_game and state.last_game.ended_s) or state.began_s


def _total_ml(pours: list[Pour]) -> float:
    return sum(map(alcohol_ml, pours))
