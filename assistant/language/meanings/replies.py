"""Words that mean something only as the reply to a question."""

from typing import Self

from assistant.language.meanings.commands import NamesRules
from assistant.language.meanings.drinks import StatedPour
from assistant.language.meanings.line_up import LineUp
from assistant.language.meanings.said import Said, Slots


class Letter(Said):
    letter: str


class Row(Said):
    row: str


class ShipName(Said):
    kinds = ("ship",)
    ship: str | None


class Person(Said):
    person: str


class Choice(Said):
    place: str
    """Either "first" or "second"."""


class Finding(Said):
    """A fuller yes or no about somebody who is unwell: "no, he isn't"."""

    verdict: str


class RulesReply(NamesRules): ...


class PourReply(Said):
    pour: StatedPour

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        return cls(StatedPour.of(slots))


class Default(Said): ...


class Unclear(Said):
    """It was meant for the referee, which cannot act on it. The line pardon_<why> says so."""

    why: str = "words"
    person: str | None = None


SetupReply = RulesReply | PourReply | LineUp | Default
Reply = Letter | Row | ShipName | Person | Choice | Finding | SetupReply | Unclear
