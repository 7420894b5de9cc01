"""Words that mean something only as the reply to a question."""

from typing import Self

from assistant.language.meanings.base import BaseMeaning, Slots
from assistant.language.meanings.commands import NamesRules
from assistant.language.meanings.drinks import StatedPour
from assistant.language.meanings.line_up import LineUp


class Letter(BaseMeaning):
    letter: str


class Row(BaseMeaning):
    row: str


class ShipName(BaseMeaning):
    kinds = ("ship",)
    ship: str | None


class Person(BaseMeaning):
    person: str


class Choice(BaseMeaning):
    place: str
    """Either "first" or "second"."""


class Finding(BaseMeaning):
    """A fuller yes or no about somebody who is unwell: "no, he isn't"."""

    verdict: str


class RulesReply(NamesRules): ...


class PourReply(BaseMeaning):
    pour: StatedPour

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        return cls(StatedPour.of(slots))


class LetterRun(BaseMeaning):
    """The board's letters, read out for a soundcheck: "A B C D E"."""

    letters: tuple[str, ...]

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        return cls(tuple(slots.values()))


class Default(BaseMeaning): ...


class Unclear(BaseMeaning):
    """It was meant for the referee, which cannot act on it. The line pardon_<why> says so."""

    why: str = "words"
    person: str | None = None


SetupReply = RulesReply | PourReply | LineUp | LetterRun | Default
AnyReply = Letter | Row | ShipName | Person | Choice | Finding | SetupReply | Unclear
