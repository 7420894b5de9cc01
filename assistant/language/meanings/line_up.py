"""Answers to set-up in people's own words, as changes to the plan for an evening."""

from dataclasses import dataclass
from typing import Literal

from assistant.language.meanings import commands, drinks
from assistant.language.meanings.base import BaseMeaning
from assistant.language.meanings.game import MyTurn

SPEAKER = ""
"""Stands for "me" among the names."""

Grouping = Literal["alone", "pairs", "two_teams"]


@dataclass(frozen=True)
class Players:
    """All of them, in place of those named so far."""

    sides: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Regroup:
    grouping: Grouping


@dataclass(frozen=True)
class MoreRules:
    """On top of the game chosen so far: "and mines"."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class NoDrinking:
    """The family game or, once a game has been chosen, water."""


PeopleEdit = Players | commands.Join | commands.JoinTeam | commands.Leave | commands.RenamePerson
RulesEdit = commands.ChooseRules | MoreRules
ContestEdit = commands.Knockout | commands.WinnerStaysOn
DrinkEdit = drinks.Fill | drinks.OnWater | drinks.OffWater
_OtherEdit = Regroup | commands.BestOf | commands.GiveHints | MyTurn
PlanEdit = PeopleEdit | RulesEdit | ContestEdit | DrinkEdit | _OtherEdit


class LineUp(BaseMeaning):
    """One answer of set-up, or several in a breath."""

    edits: tuple[PlanEdit | NoDrinking, ...] = ()
    verdict: Literal["yes", "usual"] | None = None
    """On the open question, as in "yes, but salvo" and "the usual, best of five"."""
    bare: bool = False
    """Names or a drink with nothing to show what they are for, unless that was just asked."""
    doubtful: bool = False
    """Words were left over, or a name is a guess, so it needs a yes."""
    asks_about: str | None = None
    """A rule set, as in "what's salvo?"."""
