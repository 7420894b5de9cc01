"""What the page's set-up form does to a plan. Stand-ins hold the places that have no name yet."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, assert_never

from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.evening.commands.drinks import named_pour
from assistant.evening.moment import Moment
from assistant.evening.plan import Plan
from assistant.evening.state import Filling, Side
from assistant.language.meanings import commands as said
from assistant.language.meanings import drinks
from assistant.language.meanings.game import MyTurn

Grouping = Literal["alone", "pairs", "two_teams"]
_Teams = list[list[str]]


@dataclass(frozen=True)
class Regroup:
    grouping: Grouping


_OfPeople = said.Join | said.JoinTeam | said.Leave | Regroup
_OfTheGame = (
    said.ChooseRules | said.BestOf | MyTurn | drinks.Fill | drinks.OnWater | drinks.OffWater
)
SetupEdit = _OfPeople | _OfTheGame | said.Ready


def edited(now: Moment, plan: Plan, edit: SetupEdit) -> Plan:
    """Raises `BattleshotsError` with what the page should be told."""
    if isinstance(edit, said.Ready):
        return plan
    if isinstance(edit, _OfPeople):
        return _seating(now, plan, _teams(now, [[*side.people] for side in plan.sides], edit))
    return _with_choice(now, plan, edit)


def has_stand_ins(plan: Plan) -> bool:
    return any(person in names.STAND_INS for side in plan.sides for person in side.people)


def _with_choice(now: Moment, plan: Plan, edit: _OfTheGame) -> Plan:
    match edit:
        case said.ChooseRules(wanted):
            rules = now.load_rules(",".join(wanted))
            fillings = plan.fillings if rules.pour == plan.rules.pour else ()
            return replace(plan, rules=rules, fillings=fillings)
        case said.BestOf(games):
            return replace(plan, best_of=games)
        case MyTurn(person):
            first = names.side_called(person, plan.sides) if person else None
            return replace(plan, first_side=first)
        case drinks.Fill(pour=stated):
            usual = plan.fillings[-1].pour if plan.fillings else plan.rules.pour
            if not usual or not (pour := named_pour(stated, usual, now.preferences)):
                raise BattleshotsError(now.book.text("bad_pour"))
            return replace(plan, fillings=(Filling(pour),))
        case drinks.OnWater(person):
            return replace(plan, on_water=plan.on_water | {str(person)})
        case drinks.OffWater(person):
            return replace(plan, on_water=plan.on_water - {person})
        case _:
            assert_never(edit)


def _teams(now: Moment, teams: _Teams, edit: _OfPeople) -> _Teams:
    match edit:
        case said.Join(person, typed):
            for entry in names.entries(names.punctuated(person or typed or "")):
                _seat(teams, _people(entry))
            return teams
        case said.JoinTeam(person, teammate, typed):
            team = teams[names.side_called(teammate, [Side(tuple(team)) for team in teams])]
            if teammate in names.STAND_INS:
                team.remove(teammate)
            team += _people("+".join(names.entries(names.punctuated(person or typed or ""))))
            return teams
        case said.Leave(person):
            return [[each for each in team if each != person] for team in teams]
        case Regroup(grouping):
            people = [person for team in teams for person in team]
            size = {"alone": 1, "pairs": 2, "two_teams": -(-len(people) // 2)}[grouping]
            if len(people) <= size:
                raise BattleshotsError(now.book.text("too_few_for_pairs"))
            return [people[start : start + size] for start in range(0, len(people), size)]
        case _:
            assert_never(edit)


def _people(entry: str) -> list[str]:
    return [names.clean_name(name) for name in entry.split("+")]


def _seat(teams: _Teams, people: list[str]) -> None:
    """Newcomers take the places of stand-ins, unless they are called by colours themselves."""
    vacant = (team for team in teams if all(person in names.STAND_INS for person in team))
    if people[0] not in names.STAND_INS and (team := next(vacant, None)):
        team[:] = people
    else:
        teams.append(people)


def _seating(now: Moment, plan: Plan, teams: Iterable[list[str]]) -> Plan:
    """Whoever was to open still does, and whoever was on water still is."""
    sides = [Side(tuple(team)) for team in teams if team]
    people = [person for side in sides for person in side.people]
    colours = (name for name in names.STAND_INS if not names.same_name(name, people))
    sides += [Side((colour,)) for _, colour in zip(range(2 - len(sides)), colours, strict=False)]
    if len(sides) > names.MOST_SIDES:
        raise BattleshotsError(now.book.text("joins_full", most=names.MOST_SIDES))
    return replace(
        plan,
        sides=names.checked(sides),
        first_side=next((n for n, side in enumerate(sides) if plan.opener in side.people), None),
        on_water=plan.on_water.intersection(people),
    )
