"""Everything that can happen to an evening. The journal stores these, and nothing else.

Class and field names are the journal's format: add to them, but never rename one.
"""

from dataclasses import dataclass

from assistant.evening.state import (
    Ending,
    Filling,
    Glass,
    Opponent,
    Reminder,
    Report,
    Seat,
    Side,
    Switch,
)
from assistant.game.rules import Rules
from assistant.game.shots import Shot


@dataclass(frozen=True)
class Change:
    """A conclusion. Applying one never needs the tracker."""


@dataclass(frozen=True)
class EveningBegun(Change):
    rules: Rules
    sides: tuple[Side, ...]
    best_of: int
    seed: int


@dataclass(frozen=True)
class OpponentSeated(Change):
    opponent: Opponent


@dataclass(frozen=True)
class RulesChosen(Change):
    """For the games to come. Pours that the table had named lapse."""

    rules: Rules


@dataclass(frozen=True)
class SeriesSet(Change):
    best_of: int
    from_last_game: bool
    """Whether it also covers the match that the last game belongs to."""


@dataclass(frozen=True)
class SideSet(Change):
    """A side joins, changes its people or leaves."""

    number: int
    side: Side


@dataclass(frozen=True)
class Drawn(Change):
    contest: int
    draw: tuple[int | None, ...]


@dataclass(frozen=True)
class MatchReported(Change):
    report: Report


@dataclass(frozen=True)
class GameOpened(Change):
    game: int
    rules: Rules
    seats: tuple[Seat, Seat]
    first: int


@dataclass(frozen=True)
class GameChange(Change):
    """A change to the last game, which it names so that it cannot land in another."""

    game: int


@dataclass(frozen=True)
class GameWithdrawn(GameChange):
    """It is taken off the list before its first shot."""


@dataclass(frozen=True)
class ShotAdded(GameChange):
    position: int
    shot: Shot


@dataclass(frozen=True)
class ShotAmended(GameChange):
    shot: Shot


@dataclass(frozen=True)
class ShotStruck(GameChange):
    shot_id: int


@dataclass(frozen=True)
class TurnSet(GameChange):
    first: int
    handed_to: int | None


@dataclass(frozen=True)
class GlassCounted(GameChange):
    """It replaces any glass already counted for the same shot."""

    glass: Glass


@dataclass(frozen=True)
class GlassStruck(GameChange):
    shot_id: int | None


@dataclass(frozen=True)
class GameEnded(GameChange):
    ending: Ending
    winner: int | None


@dataclass(frozen=True)
class GameReopened(GameChange):
    pass


@dataclass(frozen=True)
class Filled(Change):
    filling: Filling


@dataclass(frozen=True)
class WaterSet(Change):
    """A person's glasses hold no alcohol from now on, or do again."""

    person: str
    on: bool


@dataclass(frozen=True)
class Reminded(Change):
    reminder: Reminder


@dataclass(frozen=True)
class Snoozed(Change):
    until_s: float


@dataclass(frozen=True)
class SwitchSet(Change):
    switch: Switch
    on: bool


@dataclass(frozen=True)
class UndoPointSet(Change):
    """What follows can be undone, until the record of a game next changes."""


@dataclass(frozen=True)
class Undone(Change):
    pass
