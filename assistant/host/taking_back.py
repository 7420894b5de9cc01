"""Undo and redo: each goes to another point of the evening's history."""

from dataclasses import replace
from functools import partial

from assistant.evening import announce, changes, history, seals
from assistant.evening.context import Context, Cue, Effects
from assistant.evening.state import EveningState, UndoPoint
from assistant.host.refereeing import Refereeing


def undoes_command(state: EveningState) -> bool:
    point = _due_point(state)
    return point is not None and not point.correction


def undo(refereeing: Refereeing, now: Context) -> Effects:
    before, referee, point = now.state, refereeing.referee, _due_point(now.state)

    def news(now: Context) -> Effects:
        if point and not point.correction:
            yield from (now.say("taken_back"), refereeing.who_is_next)
        elif referee := refereeing.referee:
            struck = (
                *before.games[-1].record.shots[len(referee.record.shots) :],
                *before.calls[-1:],
            )
            line = now.say("undone_correction") if point else referee.narrator.struck(struck[0])
            yield referee.with_turn(line)

    if point:
        yield from (changes.Undone(point.number), refereeing.go_to_state)
    elif referee and referee.strike_last():
        yield changes.RedoPointSet()
    else:
        yield now.say("nothing_to_undo")
        return
    yield from (news, partial(_arrive, refereeing, before))


def undo_shots(refereeing: Refereeing, count: int, now: Context) -> Effects:
    """Calls that wait go with them, and one "redo" puts it all back."""
    referee = refereeing.referee
    if not referee or not 0 < count <= len(referee.record.shots):
        yield now.say("too_few_shots", count=len(referee.record.shots) if referee else 0)
        return
    kept = len(referee.record.shots) - count
    squares = now.book.listed(shot.square for shot in referee.record.shots[kept:] if shot.square)
    while len(referee.record.shots) > kept:
        if not referee.strike_last():
            break
    yield changes.RedoPointSet()
    yield referee.with_turn(now.say("undone" if squares else "undone_shot", square=squares))
    yield partial(_arrive, refereeing, now.state)


def never_mind(refereeing: Refereeing, replying: bool, now: Context) -> Effects:
    """While a call waits. It takes that back, unless it only declines a question."""
    if replying:
        yield from (now.say("declined"), refereeing.who_is_next)
    else:
        yield from undo(refereeing, now)


def redo(refereeing: Refereeing, now: Context) -> Effects:
    def news(now: Context) -> Effects:
        line, referee = now.say("redone"), refereeing.referee
        yield referee.with_turn(line) if referee else line

    if now.state.history.redo:
        yield from (changes.Redone(), refereeing.go_to_state)
        yield from (news, partial(_arrive, refereeing, now.state))
    else:
        yield now.say("nothing_to_redo")


def _due_point(state: EveningState) -> UndoPoint | None:
    """The admiral's call is never struck by itself, so it stands in the way of no point."""
    is_admirals = state.opponent and any(call.side == seals.ADMIRAL_SIDE for call in state.calls)
    point = history.due_point(state)
    return point or (history.due_point(replace(state, calls=())) if is_admirals else None)


def _arrive(refereeing: Refereeing, before: EveningState, now: Context) -> Effects:
    """A win that has come back is announced again."""
    told, game = {(each.number, each.winner) for each in before.games}, now.state.last_game
    if game and game.winner is not None and (game.number, game.winner) not in told:
        yield announce.result
    yield from (Cue.CLOSE_QUESTION, Cue.DROP_STALE, refereeing.play_own_moves)
