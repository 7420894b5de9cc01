"""What a part of the evening is handed, and what it hands back."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from assistant.errors import BattleshotsError
from assistant.evening.changes import Change
from assistant.evening.history import History
from assistant.evening.preferences import Preferences
from assistant.evening.rivals import Rivalries
from assistant.evening.state import EveningState
from assistant.game.rules import Rules
from assistant.language.lines import Line, LineKind
from assistant.language.phrasebook import Phrasebook
from assistant.language.questions import Question


@dataclass(frozen=True)
class Context:
    history: History
    book: Phrasebook
    preferences: Preferences
    load_rules: Callable[[str], Rules]
    """From names with commas between them. It raises `BattleshotsError` for a senseless mix."""
    at_s: float = 0.0
    rivalries: Rivalries = field(default_factory=Rivalries)
    recap_path: str | None = None
    """Where the recap is written at goodnight, if this evening is being saved."""

    @property
    def state(self) -> EveningState:
        return self.history.state

    def after(self, *changes: Change) -> "Context":
        return replace(self, history=self.history.after(changes, self.at_s))

    def supposing(self, state: EveningState) -> "Context":
        return replace(self, history=History(state))

    def say(self, key: str, kind: LineKind = "info", /, **values: object) -> Line:
        return self.book.line(kind, key, **values)

    def say_of(
        self, people: tuple[str, ...], key: str, kind: LineKind = "info", /, **values: object
    ) -> Line:
        """A line about a side, with the verb to suit one person or a team."""
        form = f"{key}_team" if len(people) > 1 else key
        return self.say(form, kind, side=self.book.listed(people), **values)

    def refusal(self, key: str, /, **values: object) -> BattleshotsError:
        """To raise. The command then changes nothing, and the table is told why."""
        return BattleshotsError(self.book.text(key, **values))

    def side_of(self, person: str) -> int:
        if (side := self.state.side_of(person)) is None:
            raise self.refusal("not_here", person=person)
        return side

    def sides_of(self, *people: str | None) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self.side_of(person) for person in people if person))

    def name(self, side: int) -> str:
        return self.book.listed(self.state.sides[side].people)

    def names(self, sides: Iterable[int]) -> str:
        """Teams have an "and" of their own, so none goes between them."""
        sides = list(sides)
        has_teams = any(len(self.state.sides[side].people) > 1 for side in sides)
        return ("; ".join if has_teams else self.book.listed)(map(self.name, sides))


class Cue(Enum):
    DROP_STALE = auto()
    """Lines that are still waiting to be spoken no longer hold."""
    CLOSE_QUESTION = auto()


Effect = Change | Line | Question | Cue | Callable[[Context], Iterable["Effect"]]
"""A function is a follow-up: it is handed the context that the changes before it have led to."""
Effects = Iterator[Effect]
