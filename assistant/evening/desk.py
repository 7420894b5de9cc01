"""Where one step of the evening is drafted: its changes, folded as they come, and its lines."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from assistant.evening.changes import Change
from assistant.evening.fold import fold
from assistant.evening.preferences import Preferences
from assistant.evening.state import EveningState
from assistant.game.rules import Rules
from assistant.language.lines import Line, LineKind
from assistant.language.meanings import Voiceprint
from assistant.language.phrasebook import Phrasebook

RuleLoader = Callable[[str], Rules]
"""From names with commas between them. It raises `BattleshotsError` for a senseless mix."""


@dataclass(frozen=True)
class Step:
    changes: tuple[Change, ...] = ()
    """For the journal, which must have them before any line is announced."""
    lines: tuple[Line, ...] = ()
    drop_stale: bool = False
    """Whether lines that are still waiting to be spoken no longer hold."""


@dataclass
class Desk:
    state: EveningState
    book: Phrasebook
    preferences: Preferences
    load_rules: RuleLoader
    voices: Mapping[str, tuple[Voiceprint, ...]] = field(default_factory=dict)
    """What a soundcheck learnt, by name."""
    now_s: float = 0.0
    drop_stale: bool = False
    lines: list[Line] = field(default_factory=list)
    _changes: list[Change] = field(default_factory=list)

    def do(self, *changes: Change) -> None:
        self.state = fold(self.state, changes, self.now_s)
        self._changes += changes

    def say(self, kind: LineKind, key: str, /, **values: object) -> None:
        self.lines.append(self.book.line(kind, key, **values))

    def show(self, kind: LineKind, key: str, /, **values: object) -> None:
        self.lines.append(replace(self.book.line(kind, key, **values), aloud=False))

    def say_of(
        self, people: tuple[str, ...], kind: LineKind, key: str, /, **values: object
    ) -> None:
        """A line about a side, with the verb to suit one person or a team."""
        form = f"{key}_team" if len(people) > 1 else key
        self.say(kind, form, side=self.book.listed(people), **values)

    def spoken(self, side: int) -> str:
        return self.book.listed(self.state.sides[side].people)

    def spoken_all(self, sides: Iterable[int]) -> str:
        return self.book.listed(map(self.spoken, sides))

    def take(self) -> Step:
        """The step as drafted. The desk is then clear for the next."""
        step = Step(tuple(self._changes), tuple(self.lines), self.drop_stale)
        self._changes, self.lines, self.drop_stale = [], [], False
        return step
