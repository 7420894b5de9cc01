"""Applies changes to the state of an evening: the one way that it moves, live or from a journal."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import singledispatch
from typing import TypeVar

from assistant.evening import changes as c
from assistant.evening.state import EveningState, Game, Seat, Side
from assistant.game.board import LARGEST_SIDE
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.shots import Shot

_Item = TypeVar("_Item")
_GameChange = TypeVar("_GameChange", bound=c.GameChange)


class MisfitError(ValueError):
    """A change that cannot follow those before it. Only a damaged journal holds one."""


def fold(state: EveningState, changes: Iterable[c.Change], at_s: float) -> EveningState:
    for change in changes:
        state = _applied(change, state, at_s)
    return state


@singledispatch
def _applied(change: c.Change, state: EveningState, at_s: float) -> EveningState:
    raise NotImplementedError(change)


@_applied.register
def _begun(change: c.EveningBegun, state: EveningState, at_s: float) -> EveningState:
    _require(not state.begun and len(change.sides) >= 2 and change.best_of > 0)
    _require(
        _playable(change.rules) and all(side.people and not side.left for side in change.sides)
    )
    return replace(state, **vars(change), began_s=at_s)


@_applied.register
def _opponent_seated(change: c.OpponentSeated, state: EveningState, at_s: float) -> EveningState:
    return replace(state, opponent=change.opponent)


@_applied.register
def _rules_chosen(change: c.RulesChosen, state: EveningState, at_s: float) -> EveningState:
    _require(_playable(change.rules))
    return replace(state, rules=change.rules, fillings=())


@_applied.register
def _series_set(change: c.SeriesSet, state: EveningState, at_s: float) -> EveningState:
    _require(change.best_of > 0)
    if change.from_last_game and state.last_game:
        state = _with_last(state, replace(state.last_game, best_of=change.best_of))
    return replace(state, best_of=change.best_of)


@_applied.register
def _side_set(change: c.SideSet, state: EveningState, at_s: float) -> EveningState:
    number, side = change.number, change.side
    _require(state.begun and 0 <= number <= len(state.sides) and bool(side.people))
    state = replace(state, sides=(*state.sides[:number], side, *state.sides[number + 1 :]))
    _require(len(state.present) >= 2)
    if game := state.open_game:
        first, second = (_reseated(s, side) if s.side == number else s for s in game.seats)
        state = _with_last(state, replace(game, seats=(first, second)))
    return state


@_applied.register
def _drawn(change: c.Drawn, state: EveningState, at_s: float) -> EveningState:
    drawn = [side for side in change.draw if side is not None]
    _require(len(change.draw).bit_count() == 1 and len(set(drawn)) == len(drawn) >= 2)
    _require(all(0 <= side < len(state.sides) for side in drawn))
    return replace(state, contest=change.contest, draw=change.draw)


@_applied.register
def _reported(change: c.MatchReported, state: EveningState, at_s: float) -> EveningState:
    return replace(state, reports=(*state.reports, change.report))


@_applied.register
def _opened(change: c.GameOpened, state: EveningState, at_s: float) -> EveningState:
    _require(not state.last_game or change.game > state.last_game.number)
    _require(_playable(change.rules) and change.first in (0, 1))
    _require(all(s.side in state.draw and s.caller in s.people for s in change.seats))
    record = Record(change.rules, change.first)
    game = Game(change.game, state.contest, state.best_of, change.seats, record)
    return replace(state, games=(*state.games, game))


@_applied.register
def _withdrawn(change: c.GameWithdrawn, state: EveningState, at_s: float) -> EveningState:
    _require(not _named(change, state).record.shots)
    return replace(state, games=state.games[:-1])


def _in_game(
    kind: type[_GameChange], *, keeps_undo_point: bool = False
) -> Callable[[Callable[[_GameChange, Game, float], Game]], None]:
    """Registers a function that changes the last game and nothing else."""

    def register(changed: Callable[[_GameChange, Game, float], Game]) -> None:
        def applied(change: _GameChange, state: EveningState, at_s: float) -> EveningState:
            state = _with_last(state, changed(change, _named(change, state), at_s))
            return state if keeps_undo_point else replace(state, undo_point=None)

        _applied.register(kind, applied)

    return register


@_in_game(c.ShotAdded)
def _shot_added(change: c.ShotAdded, game: Game, at_s: float) -> Game:
    shots = [shot for shot in game.record.shots if shot.id != change.shot.id]
    shots.insert(change.position, change.shot)
    return _with_shots(game, shots)


@_in_game(c.ShotAmended)
def _shot_amended(change: c.ShotAmended, game: Game, at_s: float) -> Game:
    return _with_shots(
        game, (change.shot if s.id == change.shot.id else s for s in game.record.shots)
    )


@_in_game(c.ShotStruck)
def _shot_struck(change: c.ShotStruck, game: Game, at_s: float) -> Game:
    return _with_shots(game, (shot for shot in game.record.shots if shot.id != change.shot_id))


@_in_game(c.TurnSet)
def _turn_set(change: c.TurnSet, game: Game, at_s: float) -> Game:
    _require(change.first in (0, 1) and change.handed_to in (0, 1, None))
    return replace(
        game, record=replace(game.record, first=change.first, handed_to=change.handed_to)
    )


@_in_game(c.GlassCounted)
def _glass_counted(change: c.GlassCounted, game: Game, at_s: float) -> Game:
    glasses = {glass.shot_id: glass for glass in (*game.glasses, change.glass)}
    return replace(game, glasses=tuple(glasses.values()))


@_in_game(c.GlassStruck)
def _glass_struck(change: c.GlassStruck, game: Game, at_s: float) -> Game:
    return replace(game, glasses=tuple(g for g in game.glasses if g.shot_id != change.shot_id))


@_in_game(c.GameEnded, keeps_undo_point=True)
def _ended(change: c.GameEnded, game: Game, at_s: float) -> Game:
    _require(change.winner in ((None,) if change.ending == "abandoned" else (0, 1)))
    return replace(game, ending=change.ending, winner=change.winner, ended_s=at_s)


@_in_game(c.GameReopened)
def _reopened(change: c.GameReopened, game: Game, at_s: float) -> Game:
    return replace(game, ending=None, winner=None, ended_s=None)


@_applied.register
def _filled(change: c.Filled, state: EveningState, at_s: float) -> EveningState:
    return replace(state, fillings=(*state.fillings, change.filling))


@_applied.register
def _water_set(change: c.WaterSet, state: EveningState, at_s: float) -> EveningState:
    return replace(state, on_water=_toggled(state.on_water, change.person, change.on))


@_applied.register
def _reminded(change: c.Reminded, state: EveningState, at_s: float) -> EveningState:
    return replace(state, reminders=(*state.reminders, change.reminder))


@_applied.register
def _snoozed(change: c.Snoozed, state: EveningState, at_s: float) -> EveningState:
    return replace(state, snoozed_until_s=change.until_s)


@_applied.register
def _switch_set(change: c.SwitchSet, state: EveningState, at_s: float) -> EveningState:
    return replace(state, switches=_toggled(state.switches, change.switch, change.on))


@_applied.register
def _undo_point_set(change: c.UndoPointSet, state: EveningState, at_s: float) -> EveningState:
    return replace(state, undo_point=replace(state, undo_point=None))


@_applied.register
def _undone(change: c.Undone, state: EveningState, at_s: float) -> EveningState:
    """Play goes back. What people have since asked for themselves stays."""
    if not state.undo_point or not state.undo_point.begun:
        raise MisfitError(change)
    kept = ["on_water", "reminders", "snoozed_until_s", "switches"]
    if state.rules == state.undo_point.rules:
        kept.append("fillings")
    return replace(state.undo_point, **{key: getattr(state, key) for key in kept})


def _named(change: c.GameChange, state: EveningState) -> Game:
    if not state.last_game or state.last_game.number != change.game:
        raise MisfitError(change)
    return state.last_game


def _with_last(state: EveningState, game: Game) -> EveningState:
    return replace(state, games=(*state.games[:-1], game))


def _with_shots(game: Game, shots: Iterable[Shot]) -> Game:
    record = replace(game.record, shots=tuple(shots))
    board = record.rules.board
    _require(
        all(s.side in (0, 1) and (s.square is None or s.square in board) for s in record.shots)
    )
    return replace(game, record=record)


def _reseated(seat: Seat, side: Side) -> Seat:
    """A substitute takes over the role of the person whose place they take."""
    place = min(seat.people.index(seat.caller), len(side.people) - 1)
    caller = seat.caller if seat.caller in side.people else side.people[place]
    return Seat(seat.side, side.people, caller)


def _toggled(items: frozenset[_Item], item: _Item, on: bool) -> frozenset[_Item]:
    return items | {item} if on else items - {item}


def _playable(rules: Rules) -> bool:
    sides = (rules.board.columns, rules.board.rows)
    return (
        all(1 <= side <= LARGEST_SIDE for side in sides)
        and all(1 <= ship.length <= max(sides) for ship in rules.fleet)
        and 0 < rules.fleet_squares <= len(rules.board.squares)
    )


def _require(condition: bool) -> None:
    if not condition:
        raise MisfitError
