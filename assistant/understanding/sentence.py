"""A sentence with the part that each word plays in it, and the game that it was said in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from assistant.game.shots import Result
from assistant.language.grammar import Vocabulary
from assistant.language.meanings import Meaning
from assistant.language.names import names_like
from assistant.language.spotting import Spotter
from assistant.understanding.mentions import Item, Thing
from assistant.understanding.network import ROLES, Floats

Role = Literal["main", "other"]
Due = Literal["call", "answer", "either"]

_LIKELY_ROLE, _POSSIBLE_ROLE = 0.5, 0.15
_BEFORE_THE_OTHER = ("not", "before", "after", "wrote", "heard")


@dataclass(frozen=True)
class Situation:
    """What the game is waiting for, and what a correction could be about."""

    due: Due = "call"
    waiting: tuple[str, ...] = ()
    """The calls that have had no answer."""
    fired: frozenset[str] = frozenset()
    last_square: str | None = None
    last_result: Result | None = None
    salvo: bool = False
    asked_which_hit: bool = False
    under_way: bool = False
    """Whether a game is on, and has had a shot."""
    has_results: bool = False
    """Whether anybody has won anything tonight."""


@dataclass(frozen=True)
class Guess:
    """What a label comes to. With no meanings, the sentence lacks something that it needs."""

    meanings: tuple[Meaning, ...]
    certainty: float = 1.0


def with_plain_cues(items: Sequence[Item], roles: Floats) -> Floats:
    """Of two squares, the one after "not" or "before" is the other, whatever the network says."""
    roles = roles.copy()
    for thing in ("square", "person"):
        named = [at for at, item in enumerate(items) if item.thing == thing and not item.loose]
        cued = [at for at in named if at and items[at - 1].shown in _BEFORE_THE_OTHER]
        if len(named) == 2 and len(cued) == 1:
            for at in named:
                roles[at] = [role == ("other" if at in cued else "main") for role in ROLES]
    return roles


@dataclass(frozen=True)
class Sentence:
    text: str
    items: Sequence[Item]
    roles: Floats
    situation: Situation
    vocabulary: Vocabulary
    spotter: Callable[[str], Spotter]

    @property
    def names(self) -> Sequence[str]:
        return self.vocabulary.names

    @property
    def words(self) -> list[str]:
        return [word for item in self.items for word in item.words]

    def has(self, *words: str) -> bool:
        return not {*words}.isdisjoint(self.words)

    def says(self, part: str) -> bool:
        """Whether a part of grammars/mentions.toml is anywhere in it."""
        return any(self.spotter(part).spots(self.words))

    def is_only(self, part: str) -> bool:
        words = self.words
        return sum(spot.end - spot.start for spot in self.spotter(part).spots(words)) == len(words)

    def playing(self, role: Role, *things: Thing, least: float = _LIKELY_ROLE) -> list[Item]:
        chances = zip(self.items, self.roles[:, ROLES.index(role)], strict=True)
        return [item for item, p in chances if p >= least and item.thing in things and item.words]

    def squares(self, role: Role = "main") -> list[str]:
        """Each once, by when it was last said."""
        said = [item.value for item in self.playing(role, "square")]
        return list(dict.fromkeys(reversed(said)))[::-1]

    def square(self) -> str | None:
        """For a meaning that must have one, so that a doubtful one will do."""
        doubtful = [item.value for item in self.playing("main", "square", least=_POSSIBLE_ROLE)]
        return next(reversed(self.squares() or doubtful), None) or self.square_in_halves()

    def square_in_halves(self) -> str | None:
        """As in "the column is A, and the line is one"."""
        letters, rows = (self.spotted(f"a_{half}", half, "main") for half in ("letter", "row"))
        return letters[-1] + rows[-1] if letters and rows else None

    def other_square(self) -> str | None:
        return next(reversed(self.squares("other")), None)

    def ship(self) -> str | None:
        return next((item.value for item in self.playing("main", "ship")), None)

    def people(self, role: Role = "main") -> list[str]:
        """Players, even if misspelt, and then anybody else as they were written."""
        players = [item.value for item in self.playing(role, "person")]
        others = ((names_like(name, self.names) or [name])[0] for name in self.strangers(role))
        return list(dict.fromkeys((*players, *others)))

    def person(self, role: Role = "main") -> str | None:
        """Only a player."""
        return next((person for person in self.people(role) if person in self.names), None)

    def strangers(self, role: Role = "main") -> list[str]:
        """A run of words in this role is one name."""
        own, runs = self.playing(role, "word"), [""]
        for item in self.items:
            if any(item is each for each in own) and item.words != ("and",):
                runs[-1] += f" {item.written}"
            else:
                runs.append("")
        names = (run.strip().removesuffix("'s") for run in runs)
        return [name.title() if name.islower() else name for name in names if name]

    def spotted(self, part: str, slot: str, role: Role | None = None) -> list[str]:
        """The values of a part of grammars/mentions.toml, among all words or those in one role."""
        items = self.playing(role, "word", "letter", "square") if role else self.items
        if slot == "row":  # the "for" of "B for Bombay" is none
            items = [item for item in items if item.thing != "letter"]
        spots = self.spotter(part).spots([word for item in items for word in item.words])
        return [spot.slots[slot] for spot in spots if slot in spot.slots]

    def affirmed(self, part: str, slot: str) -> list[str]:
        """Those that follow no "not": in "D, not B" only the D."""
        words = self.words
        spots = self.spotter(part).spots(words)
        return [s.slots[slot] for s in spots if words[max(s.start - 1, 0) : s.start] != ["not"]]

    def number(self, part: str, slot: str = "number") -> int | None:
        return next(map(int, self.spotted(part, slot)), None)
