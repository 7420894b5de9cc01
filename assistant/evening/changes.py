"""Everything that can happen to an evening. The journal stores these, and nothing else.

Class and field names are the journal's format: add to them, but never rename one.
"""

import re
from collections.abc import Iterable, Iterator
from typing import dataclass_transform

import msgspec

from assistant.evening.state import (
    ContestKind,
    Delivery,
    Ending,
    Filling,
    Glass,
    Opponent,
    Reminder,
    Report,
    SealedFleet,
    Seat,
    Side,
    StandIn,
    Switch,
)
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.shots import AsSaid, Shot


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


@dataclass_transform(frozen_default=True)
class Change(msgspec.Struct, frozen=True, tag=_snake_case):
    """A conclusion. Applying one never needs the tracker. As JSON, its "type" names its class."""


class EveningBegun(Change):
    rules: Rules
    sides: tuple[Side, ...]
    best_of: int
    seed: int


class OpponentSeated(Change):
    opponent: Opponent


class RulesChosen(Change):
    """For the games to come. Pours that the table had named lapse."""

    rules: Rules


class SeriesSet(Change):
    best_of: int
    from_last_game: bool
    """Whether it also covers the match that the last game belongs to."""
    final_only: bool = False


class SideSet(Change):
    """A side joins, changes its people or leaves."""

    number: int
    side: Side


class Drawn(Change):
    contest: int
    draw: tuple[int | None, ...]
    kind: ContestKind = "bracket"
    with_open_game: bool = False
    """Whether the game that is on becomes the first of this contest."""


class Reordered(Change):
    """These sides play next, or else after all the others."""

    sides: tuple[int, ...]
    to_back: bool = False


class MatchReported(Change):
    report: Report


class ReportAmended(Change):
    position: int
    report: Report


class GameOverturned(Change):
    """The table says that the other side won this game, which need not be the last."""

    game: int


class ResultUpheld(Change):
    """A check found a wrong answer that favoured the winner, and the table let the win stand."""

    game: int


class ContestReopened(Change):
    """The contest before this one was not over after all. This one's games become part of it."""


class PersonRenamed(Change):
    old: str
    new: str


class ThirdPlaceAdded(Change):
    """The losers of this bracket's semi-finals meet."""

    contest: int


class GoodnightSaid(Change): ...


class GoodnightLapsed(Change): ...


class HintsSet(Change):
    person: str
    on: bool


class GameOpened(Change):
    game: int
    rules: Rules
    seats: tuple[Seat, Seat]
    first: int
    best_of: int | None = None
    """The length of its match. None is the evening's."""
    match: int = 0


class FleetSealed(Change):
    seal: SealedFleet


class FleetDiscarded(Change):
    number: int


class GameChange(Change):
    """A change to the last game, which it names so that it cannot land in another."""

    game: int


class GameWithdrawn(GameChange):
    """It is taken off the list before its first shot."""


class ShotAdded(GameChange):
    position: int
    shot: Shot


class ShotAmended(GameChange):
    shot: Shot


class ShotStruck(GameChange):
    shot_id: int


class AsSaidSet(GameChange):
    """How these shots were said. Each replaces what was held for its id."""

    said: tuple[AsSaid, ...]
    dropped_ids: tuple[int, ...] = ()


class TurnSet(GameChange):
    first: int
    handed_to: int | None


class FleetSetAside(GameChange):
    """The table has insisted on an answer that this seat's fleet does not give."""

    seat: int
    on: bool = True


class GlassCounted(GameChange):
    """It replaces any glass already counted for the same shot."""

    glass: Glass


class GlassStruck(GameChange):
    shot_id: int | None


class GameEnded(GameChange):
    ending: Ending
    winner: int | None


class GameReopened(GameChange): ...


class GlassSpilled(Change):
    """The shot stands, and its glass is not counted. The next game may have opened since."""

    game: int
    shot_id: int


class UnheardGlassCounted(Change):
    """One of the loser's, in a game whose end the referee was only told of."""

    game: int
    glass: Glass


class ExtraGlassCounted(Change):
    glass: Glass


class GlassAmended(Change):
    """A glass of any game or none was somebody else's, held something else, or was not drunk."""

    old: Glass
    new: Glass | None


class Filled(Change):
    filling: Filling


class WaterSet(Change):
    """A person's glasses hold no alcohol from now on, or do again."""

    person: str
    on: bool


class StandInSet(Change):
    stand_in: StandIn


class Reminded(Change):
    reminder: Reminder


class Snoozed(Change):
    until_s: float


class SwitchSet(Change):
    switch: Switch
    on: bool


class EmergencyNumberSet(Change):
    number: str


class DeliverySet(Change):
    delivery: Delivery


class CallsSet(Change):
    """All the calls that are waiting for their answers."""

    calls: tuple[Shot, ...]


class HistoryChange(Change):
    """It marks a position of the history, or goes to one."""


class UndoPointSet(HistoryChange):
    """The rest of this step is a command or a correction, which "undo" takes back whole."""

    number: int = 0
    correction: bool = False


class Undone(HistoryChange):
    """It names its point, so that it cannot land on an earlier one in a damaged journal."""

    number: int = 0


class ShotsUndone(HistoryChange):
    """Back to when this game last had so many shots."""

    game: int
    kept: int


class RedoPointSet(HistoryChange):
    """The rest of this step strikes a call or a shot, which "redo" can put back."""


class Redone(HistoryChange): ...


class Revised(HistoryChange):
    """The step before, which it names by its time, was a first hearing. It opens a step."""

    at_s: float


def is_correction(step: Iterable[Change]) -> bool:
    return any(isinstance(change, UndoPointSet) and change.correction for change in step)


def between_records(game: int, old: Record, new: Record) -> Iterator[Change]:
    """The changes that turn one record into another. A shot that has moved is added again."""
    staying = {shot.id for shot in new.shots}
    yield from (ShotStruck(game, shot.id) for shot in old.shots if shot.id not in staying)
    waiting = [shot for shot in old.shots if shot.id in staying]
    for position, shot in enumerate(new.shots):
        if not waiting or waiting[0].id != shot.id:
            yield ShotAdded(game, position, shot)
        elif waiting[0] != shot:
            yield ShotAmended(game, shot)
        waiting = [other for other in waiting if other.id != shot.id]
    if (old.first, old.handed_to) != (new.first, new.handed_to):
        yield TurnSet(game, new.first, new.handed_to)


def between_sayings(game: int, old: frozenset[AsSaid], new: frozenset[AsSaid]) -> Iterator[Change]:
    if old != new:
        dropped = {said.id for said in old} - {said.id for said in new}
        news = sorted(new - old, key=lambda said: said.id)
        yield AsSaidSet(game, tuple(news), tuple(sorted(dropped)))
