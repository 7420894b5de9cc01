"""The one history: a stack of the evening's positions. Undo, redo and revision each go to one.

It moves only by changes, so reading a journal builds the same stack again.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from assistant.evening import changes as c
from assistant.evening.fold import MisfitError, applied, require
from assistant.evening.seals import ADMIRAL_SIDE
from assistant.evening.state import EveningState
from assistant.game.shots import Shot

_MOST_POSITIONS = 1_000
_OUTLASTS_UNDO = (
    *("on_water", "reminders", "snoozed_until_s", "switches", "delivery", "emergency_number"),
    *("seals", "revealed"),
)
"""Play goes back, but not what people have asked for themselves, or have been shown."""


class Position(NamedTuple):
    state: EveningState
    point: c.UndoPointSet | None = None
    """Set if a command or a correction came next."""


class Undoable(NamedTuple):
    """A command or a correction, and the states on either side of it."""

    point: c.UndoPointSet
    before: EveningState
    after: EveningState


@dataclass(frozen=True, slots=True)
class History:
    state: EveningState = field(default_factory=EveningState)
    earlier: tuple[Position, ...] = ()
    """The end of each step, oldest first."""
    undone: "History | None" = None
    """Where "redo" goes."""
    revisable: "tuple[float, History] | None" = None
    """The time of the last step, and where a revision of it goes."""

    def after_step(self, changes: Sequence[c.Change], at_s: float) -> "History":
        """One whole step, as the journal has it on a line."""
        if changes and isinstance(changes[0], c.Revised):
            return self.after(changes[:1], at_s).after_step(changes[1:], at_s)
        after = self.after(changes, at_s)
        state = _with_practice(after.state)
        # A correction is undone whole, and the admiral's shots go with the move that they followed.
        is_divided = _has_shots(changes) and not (c.is_correction(changes) or state.opponent)
        within = _shot_by_shot(self.state, state) if is_divided else ()
        reached = (*within, Position(state))
        earlier = after.earlier[-_MOST_POSITIONS:] + reached
        before = History(self.state, self.earlier, self.undone)
        return History(state, earlier, after.undone, (at_s, before))

    def after(self, changes: Iterable[c.Change], at_s: float) -> "History":
        """Part of a step, or a look ahead."""
        history = self
        for of_history, run in groupby(changes, lambda change: isinstance(change, c.HistoryChange)):
            if of_history:
                history = reduce(History._moved, run, history)
            else:
                others = list(run)
                undone = None if _has_shots(others) else history.undone
                history = History(applied(history.state, others, at_s), history.earlier, undone)
        return history

    def undo_point(self, *, correction: bool = False) -> c.UndoPointSet:
        numbers = (each.point.number for each in reversed(self.earlier) if each.point)
        return c.UndoPointSet(next(numbers, 0) + 1, correction)

    def undoable(self) -> Undoable | None:
        """The latest command or correction, unless a call or a shot has come since."""
        for at in reversed(range(len(self.earlier))):
            state, point = self.earlier[at]
            if point:
                return Undoable(point, state, self._state_after(at))
            if _progress(state) < _progress(self.state):
                break
        return None

    def with_shots(self, count: int) -> EveningState | None:
        """When the last game had no more than these, unless going there would undo more besides."""
        game = self.state.last_game
        for state, point in reversed(self.earlier):
            then = state.last_game
            if not (game and then and then.number == game.number):
                break
            is_alike = then.record.shots[:count] == game.record.shots[:count]
            if point and not (point.correction and is_alike):
                break
            if len(then.record.shots) <= count:
                return state
        return None

    def _moved(self, change: c.Change) -> "History":
        match change:
            case c.UndoPointSet():
                require(self.state.begun)
                return History(self.state, (*self.earlier, Position(self.state, change)))
            case c.RedoPointSet():
                return History(self.state, self.earlier, self)
            case c.Undone(number):
                at = self._latest(lambda each: bool(each.point and each.point.number == number))
                state = _arriving(self.earlier[at].state, self.state, self._state_after(at))
                return History(state, self.earlier[:at], self)
            case c.ShotsUndone(game, kept):
                at = self._latest(lambda each: _progress(each.state)[:2] == (game, kept))
                return History(
                    _arriving(self.earlier[at].state, self.state), self.earlier[:at], self
                )
            case c.Redone() if undone := self.undone:
                before = step.before if (step := undone.undoable()) else None
                return replace(undone, state=_arriving(undone.state, self.state, before))
            case c.Revised(at_s) if self.revisable and self.revisable[0] == at_s:
                before_step = self.revisable[1]
                state = replace(before_step.state, revealed=self.state.revealed)
                return replace(before_step, state=state)
        raise MisfitError(change)

    def _latest(self, fits: Callable[[Position], bool]) -> int:
        at = next((at for at in reversed(range(len(self.earlier))) if fits(self.earlier[at])), -1)
        require(at >= 0)
        return at

    def _state_after(self, at: int) -> EveningState:
        return self.earlier[at + 1].state if at + 1 < len(self.earlier) else self.state


def peoples_calls(state: EveningState) -> tuple[Shot, ...]:
    """Those that wait in the game that is on. The admiral's are not the table's to undo."""
    calls = state.calls if state.open_game else ()
    return tuple(call for call in calls if not (state.opponent and call.side == ADMIRAL_SIDE))


def _has_shots(changes: Iterable[c.Change]) -> bool:
    return c.ShotAdded in map(type, changes)


def _progress(state: EveningState) -> tuple[int, int, int]:
    game = state.last_game
    return (game.number, len(game.record.shots), len(peoples_calls(state))) if game else (0, 0, 0)


def _arriving(
    there: EveningState, here: EveningState, across: EveningState | None = None
) -> EveningState:
    """Pours change only with the rules, or with the command between `there` and `across`."""
    kept = {name: getattr(here, name) for name in _OUTLASTS_UNDO}
    if here.rules == there.rules and (across or there).fillings == there.fillings:
        kept["fillings"] = here.fillings
    return replace(there, **kept)


def _shot_by_shot(before: EveningState, after: EveningState) -> Iterator[Position]:
    """The positions inside a step that brought several shots, or a game with its first."""
    (number, known, _), game = _progress(before), after.games[-1]
    for count in range(known + 1 if game.number == number else 0, len(game.record.shots)):
        later = {shot.id for shot in game.record.shots[count:]}
        then = replace(
            game,
            record=replace(game.record, shots=game.record.shots[:count], handed_to=None),
            glasses=tuple(glass for glass in game.glasses if glass.shot_id not in later),
            as_said=frozenset(said for said in game.as_said if said.id not in later),
            ending=None,
            winner=None,
            ended_s=None,
        )
        calls = before.calls[count - known :] if game.number == number else ()
        yield Position(replace(after, games=(*after.games[:-1], then), calls=calls))


def _with_practice(state: EveningState) -> EveningState:
    """The admiral shows its fleet when a game ends, so one that comes back is practice."""
    if not state.opponent:
        return state
    game = state.open_game
    if game and not game.practice and (game.number, game.record.rules) in state.revealed:
        state = replace(state, games=(*state.games[:-1], replace(game, practice=True)))
    ended = {(each.number, each.record.rules) for each in state.games[-2:] if each.ending}
    return replace(state, revealed=state.revealed | ended)
