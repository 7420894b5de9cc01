"""A sentence with the part that each word plays in it, from which a label's meaning is filled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from assistant import thresholds
from assistant.language.grammar import Grammar
from assistant.language.meanings import Meaning
from assistant.language.meanings.replies import Unclear
from assistant.language.names import names_like
from assistant.language.utterances import Stance
from assistant.understanding.mentions import Item, Thing
from assistant.understanding.network import ROLES, Floats
from assistant.understanding.parsing import addresses_referee
from assistant.understanding.situation import Situation

Role = Literal["main", "other"]


class Guess:
    """What a label comes to. It has a stance only where the label itself implies one."""

    def __init__(self, *meanings: Meaning, certainty: float = 1.0, stance: Stance | None = None):
        self.meanings, self.certainty, self.stance = meanings, certainty, stance


UNCLEAR, NO_SQUARE = Guess(Unclear()), Guess(Unclear("square"))
Filler = Callable[["Sentence"], Guess | None]
"""None means that it was only talk after all."""


@dataclass(frozen=True)
class Sentence:
    text: str
    items: Sequence[Item]
    roles: Floats
    situation: Situation
    grammar: Grammar

    @property
    def words(self) -> list[str]:
        return [word for item in self.items for word in item.words]

    @property
    def addressed(self) -> bool:
        return addresses_referee(self.text, self.grammar)

    @property
    def names(self) -> Sequence[str]:
        return self.grammar.vocabulary.names

    @property
    def plain_squares(self) -> list[str]:
        return [item.value for item in self.items if item.thing == "square" and not item.loose]

    def says(self, part: str) -> bool:
        """Whether a part of the grammar is anywhere in it."""
        return self.grammar.spotter(part).is_in(self.words)

    def slots(self, *parts: str) -> dict[str, str]:
        """What these parts capture. Of two values, the later counts."""
        spots = (spot for part in parts for spot in self.grammar.spotter(part).spots(self.words))
        return {slot: value for spot in spots for slot, value in spot.slots.items()}

    def playing(
        self, role: Role, *things: Thing, least: float = thresholds.LIKELY_ROLE
    ) -> list[Item]:
        chances = zip(self.items, self.roles[:, ROLES.index(role)], strict=True)
        return [item for item, p in chances if p >= least and item.thing in things and item.words]

    def squares(self, role: Role = "main") -> list[str]:
        """Each once, by when it was last said."""
        said = [item.value for item in self.playing(role, "square")]
        return list(dict.fromkeys(reversed(said)))[::-1]

    def square(self) -> str | None:
        """For a meaning that must have one, so that a doubtful one will do."""
        possible = self.playing("main", "square", least=thresholds.POSSIBLE_ROLE)
        doubtful = [item.value for item in possible]
        return next(reversed(self.squares() or doubtful), None) or self.square_in_halves()

    def square_in_halves(self) -> str | None:
        """As in "the column is A, and the line is one"."""
        letters, rows = self.halves("letter"), self.halves("row")
        return letters[-1] + rows[-1] if letters and rows else None

    def halves(self, half: str) -> list[str]:
        """The letters or the rows that the sentence is about."""
        return self.spotted(f"a_{half}", half, "main")

    def other_square(self) -> str | None:
        return next(reversed(self.squares("other")), None)

    def ship(self) -> str | None:
        return next((item.value for item in self.playing("main", "ship")), None)

    def people(self, role: Role = "main") -> list[str]:
        """Players, even if misspelt, and anybody else as they were written."""
        players = [item.value for item in self.playing(role, "person")]
        others = ((names_like(name, self.names) or [name])[0] for name in self.strangers(role))
        return list(dict.fromkeys((*players, *others)))

    def person(self, role: Role = "main") -> str | None:
        """Only a player. Of several, the likeliest."""
        chances = zip(self.roles[:, ROLES.index(role)], self.items, strict=True)
        by_name = {item.value: chance for chance, item in chances if item.thing == "person"}
        players = (each for each in self.people(role) if each in self.names)
        return max(players, key=lambda each: by_name.get(each, 0), default=None)

    def strangers(self, role: Role = "main") -> list[str]:
        """A run of words in this role is one name."""
        own = set(map(id, self.playing(role, "word")))
        runs = (run for is_name, run in groupby(self.items, lambda i: id(i) in own) if is_name)
        names = (" ".join(item.written for item in run).strip().removesuffix("'s") for run in runs)
        return [name.title() if name.islower() else name for name in names if name]

    def spotted(self, part: str, slot: str, role: Role | None = None) -> list[str]:
        """The values of a part of grammars/mentions.toml, among all words or those in one role."""
        items = self.playing(role, "word", "letter", "square") if role else self.items
        if slot == "row":  # the "for" of "B for Bombay" is none
            items = [item for item in items if item.thing != "letter"]
        spots = self.grammar.spotter(part).spots([word for item in items for word in item.words])
        return [spot.slots[slot] for spot in spots if slot in spot.slots]

    def affirmed(self, half: str) -> list[str]:
        """The letters or the rows that follow no "not": in "D, not B" only the D."""
        words = self.words
        spots = self.grammar.spotter(f"a_{half}").spots(words)
        denied = {denial.end for denial in self.grammar.spotter("a_denial").spots(words)}
        return [spot.slots[half] for spot in spots if spot.start not in denied]

    def number(self, part: str, slot: str = "number") -> int | None:
        return next(map(int, self.spotted(part, slot)), None)
