"""Calls and answers, which are said across the table. Whatever keeps the record weighs them."""

from typing import ClassVar, Self, cast

from assistant.game.shots import RESULTS, Result
from assistant.language.meanings.base import BaseMeaning, Slots, printed


class Call(BaseMeaning):
    kinds = ("square",)
    square: str

    def __str__(self) -> str:
        return self.square


class Musing(BaseMeaning):
    """Thinking aloud: "B4 or C4". The last square stands if it is answered."""

    square: str


class SecondThought(BaseMeaning):
    kinds = ("instead",)
    square: str
    insisting: str | None = None
    """Set for "no, B4" and "I mean B4", which never open a turn as "actually, B4" may."""

    def __str__(self) -> str:
        return printed(self.kind, self.square)


class VagueCall(BaseMeaning):
    """A call whose square could not be made out: "the one next to it"."""

    square: ClassVar[str] = ""


class Answer(BaseMeaning):
    kinds: ClassVar[tuple[str, ...]] = RESULTS
    result: Result
    ship: str | None = None

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        return cls(cast(Result, kind), slots.get("ship"))

    @property
    def kind(self) -> str:
        return self.result

    def __str__(self) -> str:
        return printed(self.result, self.ship)


class Nope(Answer):
    """A miss to a call, and a no to a question."""

    kinds = ("nope",)

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        return cls("miss")


class Yes(BaseMeaning):
    """A bare yes or no is an answer only where one is due."""

    result: ClassVar[Result] = "hit"


class Agreed(Yes):
    """A filler such as "yeah", while a question makes it a yes."""


class No(BaseMeaning):
    result: ClassVar[Result] = "miss"


class AllHit(BaseMeaning): ...


class AllMiss(BaseMeaning): ...


class HitCount(BaseMeaning):
    """A salvo's answers by count: "two hits and a miss". Whichever is None is the rest."""

    hits: int | None
    misses: int | None


class NamedAnswers(BaseMeaning):
    """Some calls of a salvo had this answer, and the rest the other: "only A1 and B2 hit"."""

    answer: Answer
    squares: tuple[str, ...]

    def __str__(self) -> str:
        return printed(self.kind, self.answer, *self.squares)


AnyCall = Call | Musing | SecondThought | VagueCall
Move = AnyCall | Answer | Nope | Yes | Agreed | No
WholeSalvo = AllHit | AllMiss | HitCount | NamedAnswers
"""One answer for every call that waits."""
