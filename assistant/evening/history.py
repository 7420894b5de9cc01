"""The points that undo, redo and a revised utterance go back to.

They are part of the state and move with its changes, so that they outlast a restart. A shot or a
call at a table needs no point of its own: "undo" strikes those until it reaches the latest point.
"""

from dataclasses import replace

from assistant.evening.state import EveningState, History, UndoPoint

_MOST_POINTS = 200


def due_point(state: EveningState) -> UndoPoint | None:
    """The point that "undo" goes back to, unless a later call or shot must be struck first."""
    point = state.history.undo[-1] if state.history.undo else None
    is_due = point and (point.game, point.moves) == (_game_number(state), _moves(state))
    return point if is_due else None


def with_undo_point(state: EveningState, number: int, correction: bool) -> EveningState:
    point = UndoPoint(number, replace(state, history=History()), correction)
    return _with(state, undo=(*_settled(state)[1 - _MOST_POINTS :], point), redo=())


def with_redo_point(state: EveningState) -> EveningState:
    point = replace(state, history=History(state.history.undo))
    return _with(state, redo=(*state.history.redo[1 - _MOST_POINTS :], point))


def before_new_shot(state: EveningState) -> EveningState:
    """Play goes on, so nothing can be put back. A game's first shot is no part of its opening."""
    points = state.history.undo
    opening = points and points[-1].moves is None and not points[-1].correction
    return _with(state, undo=_settled(state) if opening else points, redo=())


def undone(state: EveningState) -> EveningState:
    history = with_redo_point(state).history
    point, rest = history.undo[-1], replace(history, undo=history.undo[:-1])
    return _back_at(point.before, state, rest, with_pours=point.changed_pours)


def redone(state: EveningState) -> EveningState:
    *rest, point = state.history.redo
    history = replace(state.history, undo=point.history.undo, redo=tuple(rest))
    put_back = history.undo[len(state.history.undo) :]
    return _back_at(point, state, history, with_pours=any(p.changed_pours for p in put_back))


def after_step(before: EveningState, state: EveningState, at_s: float) -> EveningState:
    previous = _with(before, previous=None)
    return _with(state, undo=_settled(state), previous=previous, previous_s=at_s)


def _settled(state: EveningState) -> tuple[UndoPoint, ...]:
    """A new point notes the moves that it left. A correction lapses with any move that it saw."""
    points = list(state.history.undo)
    moves = _moves(state) if points else frozenset()
    while points and points[-1].correction and not (points[-1].moves or moves) <= moves:
        points.pop()
    if points and points[-1].moves is None:
        game, poured = _game_number(state), state.fillings != points[-1].before.fillings
        points[-1] = replace(points[-1], game=game, moves=moves, changed_pours=poured)
    elif points and not (points[-1].moves or moves) <= moves:
        points[-1] = replace(points[-1], moves=moves.intersection(points[-1].moves or ()))
    return tuple(points)


def _back_at(
    point: EveningState, state: EveningState, history: History, *, with_pours: bool
) -> EveningState:
    """Play goes back. What people have since asked for themselves stays."""
    kept = ["on_water", "reminders", "snoozed_until_s", "switches", "delivery", "emergency_number"]
    kept.append("seals")
    if state.rules == point.rules and not with_pours:
        kept.append("fillings")
    return replace(point, history=history, **{key: getattr(state, key) for key in kept})


def _moves(state: EveningState) -> frozenset[int]:
    """The ids of the last game's shots and, below zero, of its waiting calls."""
    shots = state.last_game.record.shots if state.last_game else ()
    calls = state.calls if state.open_game else ()
    return frozenset((*(shot.id for shot in shots), *(~call.id for call in calls)))


def _game_number(state: EveningState) -> int:
    return state.last_game.number if state.last_game else 0


def _with(state: EveningState, **changes: object) -> EveningState:
    return replace(state, history=replace(state.history, **changes))  # type: ignore[arg-type]
