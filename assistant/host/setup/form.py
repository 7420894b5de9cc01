"""The answers to set-up so far, and the plan that they imply, in whatever order they came.

Stand-ins hold the places that have no name yet.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from assistant.evening import names
from assistant.evening.commands.games import rules_named
from assistant.evening.context import Context
from assistant.evening.pacing.pouring import Pourer
from assistant.evening.plan import SERIES, Plan
from assistant.evening.state import EveningState, Filling, Side
from assistant.game.rules import Pour, Rules
from assistant.language.meanings import commands as said
from assistant.language.meanings import drinks, line_up
from assistant.language.meanings.game import MyTurn
from assistant.language.meanings.line_up import SPEAKER, Grouping, PlanEdit, Regroup
from assistant.language.names import names_like

SetupEdit = PlanEdit | said.Ready
WATER = drinks.StatedPour(drink="water")
_ANY_POUR = Pour(44, 5)
_Teams = list[list[str]]


@dataclass(frozen=True)
class Form:
    """What depends on the game is kept as it was said, so that another game can be tried."""

    plan: Plan
    sides: tuple[Side, ...]
    """Before any pairing for a game of teams."""
    opener: str | None
    given_fillings: tuple[Filling, ...]
    """From the options, or from last time."""
    fills: tuple[drinks.Fill, ...] = ()
    rule_sets: tuple[str, ...] = ()
    speaker: str | None = None
    """The stand-in that "me" was given."""

    @classmethod
    def of(cls, plan: Plan) -> "Form":
        return cls(plan, plan.sides, plan.opener, plan.fillings)

    @property
    def people(self) -> list[str]:
        return _everyone(self.plan.sides)

    @property
    def named(self) -> list[str]:
        return [
            each for each in self.people if each not in names.DEFAULT_NAMES or each == self.speaker
        ]

    @property
    def is_poured(self) -> bool:
        """Whether something has been said of every glass."""
        return all(
            any(fill.person in (None, person) and fill.ship in (None, ship) for fill in self.fills)
            for person in {*self.people} - self.plan.on_water
            for ship in self.plan.rules.ship_names
        )

    def person(self, now: Context, name: str | None) -> str:
        """Which player a name stands for, though it was spelt another way."""
        if name == SPEAKER and self.speaker in self.people:
            name = self.speaker
        if not name:
            raise now.refusal("setup_whom")
        matches = [name] if name in self.people else names_like(name, self.people)
        if len(matches) != 1:
            raise now.refusal("setup_stranger", person=names.clean_name(name))
        return matches[0]


def edited(now: Context, form: Form, edit: PlanEdit) -> Form:
    """Raises `BattleshotsError` with what the table should be told."""
    if isinstance(edit, line_up.PeopleEdit | Regroup):
        form = _with_people(now, form, edit)
    elif isinstance(edit, line_up.DrinkEdit):
        form = _with_drink(now, form, edit)
    else:
        form = _with_choice(now, form, edit)
    return _implied(now, form)


def _implied(now: Context, form: Form) -> Form:
    """Whatever was said of a person goes when they do."""
    rules = form.plan.rules
    sides = _in_teams(rules, form.sides)
    people = _everyone(sides)
    fills = tuple(fill for fill in form.fills if fill.person in (None, *people))
    pourable = [fill for fill in fills if fill.ship in (None, *rules.ship_names)]
    table = EveningState(rules, sides=sides, fillings=form.given_fillings)
    opener = form.opener if form.opener in people else None
    plan = replace(
        form.plan,
        sides=sides,
        first_side=names.side_called(opener, sides) if opener else None,
        fillings=Pourer(now.preferences, now.book).refilled(table, pourable) if rules.pour else (),
        on_water=form.plan.on_water.intersection(people),
        hinted=form.plan.hinted.intersection(people),
    )
    return replace(form, plan=plan, opener=opener, fills=fills)


def _in_teams(rules: Rules, sides: tuple[Side, ...]) -> tuple[Side, ...]:
    """For a game of teams, an even number of people pair up in the order they were named."""
    if not names.lacks_teams(rules, sides):
        return sides
    if sides == names.default_sides(teams=False):
        return names.default_sides(teams=True)
    if len(sides) % 2 or len(sides) == 2:
        return sides
    pairs = zip(sides[::2], sides[1::2], strict=True)
    return tuple(Side(one.people + other.people) for one, other in pairs)


def _with_choice(
    now: Context,
    form: Form,
    edit: line_up.RulesEdit | line_up.ContestEdit | said.BestOf | said.GiveHints | MyTurn,
) -> Form:
    plan = form.plan
    match edit:
        case said.ChooseRules(wanted) | line_up.MoreRules(wanted):
            wanted = (*form.rule_sets, *wanted) if isinstance(edit, line_up.MoreRules) else wanted
            rules = rules_named(now.supposing(EveningState(plan.rules)), wanted)
            return replace(form, plan=replace(plan, rules=rules), rule_sets=wanted)
        case MyTurn(person):
            return replace(form, opener=None if person is None else form.person(now, person))
        case said.BestOf(games) if games not in SERIES:
            raise now.refusal("best_of_odd")
        case said.BestOf(games, scope):
            plan = replace(plan, final_best_of=games) if scope else replace(plan, best_of=games)
        case said.Knockout():
            plan = replace(plan, contest="bracket")
        case said.WinnerStaysOn():
            plan = replace(plan, contest="winner-stays-on")
        case said.GiveHints(person, off):
            people = {*form.people} if person is None else {form.person(now, person)}
            plan = replace(plan, hinted=plan.hinted - people if off else plan.hinted | people)
        case _:
            assert_never(edit)
    return replace(form, plan=plan)


def _with_drink(now: Context, form: Form, edit: line_up.DrinkEdit) -> Form:
    """Naming one person's drink also settles whether they are on water."""
    plan = form.plan
    if isinstance(edit, drinks.Fill):
        _check(now, plan.rules, edit)
        if not edit.person:
            return replace(form, fills=(*form.fills, edit))
    person, fills = form.person(now, edit.person), form.fills
    is_on_water = isinstance(edit, drinks.OnWater)
    if isinstance(edit, drinks.Fill):
        is_on_water = edit.alone and edit.pour == WATER
        fills += () if is_on_water else (replace(edit, person=person),)
        if not edit.alone:
            return replace(form, fills=fills)
    on_water = plan.on_water | {person} if is_on_water else plan.on_water - {person}
    return replace(form, plan=replace(plan, on_water=on_water), fills=fills)


def _check(now: Context, rules: Rules, fill: drinks.Fill) -> None:
    """Also in a family game, which keeps the pour for any other that is chosen later."""
    table = EveningState(replace(rules, pour=rules.pour or _ANY_POUR))
    Pourer(now.preferences, now.book).fillings(table, replace(fill, person=None, alone=False))


def _with_people(now: Context, form: Form, edit: line_up.PeopleEdit | Regroup) -> Form:
    teams = [[*side.people] for side in form.sides]
    match edit:
        case line_up.Players(sides):
            everyone = [person for side in sides for person in side]
            form = replace(form, speaker=_colour(now, everyone) if SPEAKER in everyone else None)
            teams = [[names.clean_name(p or str(form.speaker)) for p in side] for side in sides]
        case said.Join(person, typed):
            for entry in names.entries(person or typed or _colour(now, form.people)):
                _seat(teams, _people(entry), form.speaker)
        case said.JoinTeam(person, teammate, typed):
            teams = [[*side.people] for side in form.plan.sides]
            team = teams[names.side_called(teammate, form.plan.sides)]
            if teammate not in form.named:
                team.remove(teammate)
            team += _people("+".join(names.entries(person or typed or _colour(now, form.people))))
        case said.Leave(person):
            leaver = form.person(now, person)
            teams = [[each for each in team if each != leaver] for team in teams]
        case said.RenamePerson(person, typed):
            return _renamed(now, form, form.person(now, person), typed)
        case Regroup(grouping):
            teams = _regrouped(now, _everyone(form.sides), grouping)
        case _:
            assert_never(edit)
    return replace(form, sides=_sides(now, teams))


def _renamed(now: Context, form: Form, old: str, typed: str | None) -> Form:
    if not typed:
        raise now.refusal("no_new_name", person=old)
    new, plan = names.clean_name(typed), form.plan

    def each_of(people: Iterable[str]) -> list[str]:
        return [new if person == old else person for person in people]

    sides = form.sides if old in _everyone(form.sides) else plan.sides
    return replace(
        form,
        plan=replace(
            plan, on_water=frozenset(each_of(plan.on_water)), hinted=frozenset(each_of(plan.hinted))
        ),
        sides=_sides(now, [each_of(side.people) for side in sides]),
        opener=new if form.opener == old else form.opener,
        fills=tuple(replace(f, person=new) if f.person == old else f for f in form.fills),
        speaker=new if form.speaker == old else form.speaker,
    )


def _regrouped(now: Context, people: list[str], grouping: Grouping) -> _Teams:
    size = {"alone": 1, "pairs": 2, "two_teams": -(-len(people) // 2)}[grouping]
    if len(people) <= size:
        raise now.refusal("too_few_for_pairs")
    return [people[start : start + size] for start in range(0, len(people), size)]


def _people(entry: str) -> list[str]:
    return [names.clean_name(name) for name in entry.split("+")]


def _everyone(sides: Iterable[Side]) -> list[str]:
    return [person for side in sides for person in side.people]


def _colour(now: Context, people: Sequence[str]) -> str:
    for name in names.DEFAULT_NAMES:
        if not names.same_name(name, people):
            return name
    raise now.refusal("no_stand_in")


def _seat(teams: _Teams, people: list[str], speaker: str | None) -> None:
    """Newcomers take the places of stand-ins, unless they are called by colours themselves."""
    vacant = (team for team in teams if {*team} <= {*names.DEFAULT_NAMES} - {speaker})
    if people[0] not in names.DEFAULT_NAMES and (team := next(vacant, None)):
        team[:] = people
    else:
        teams.append(people)


def _sides(now: Context, teams: _Teams) -> tuple[Side, ...]:
    sides = [Side(tuple(team)) for team in teams if team]
    while len(sides) < 2:
        sides.append(Side((_colour(now, _everyone(sides)),)))
    if len(sides) > names.MOST_SIDES:
        raise now.refusal("joins_full", most=names.MOST_SIDES)
    return names.checked(sides)
