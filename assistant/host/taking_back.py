"""Undo and redo: each goes to another point of the evening's history."""

from functools import partial

from assistant.evening import announce, changes, history
from assistant.evening.moment import Effects, Moment
from assistant.evening.state import EveningState
from assistant.host.refereeing import Refereeing
from assistant.referee.ruling import Ruling


def undoes_command(state: EveningState) -> bool:
    point = history.due_point(state)
    return point is not None and not point.correction


def undo(refereeing: Refereeing, now: Moment) -> Effects:
    before, keeper, point = now.state, refereeing.keeper, history.due_point(now.state)

    def news(now: Moment) -> Effects:
        if point and not point.correction:
            yield from (now.say("taken_back"), refereeing.who_is_next)
        elif keeper := refereeing.keeper:
            line = keeper.undone(before.games[-1].record, before.calls, corrected=bool(point))
            yield from keeper.with_prompt(line)

    if point:
        yield from (changes.Undone(point.number), refereeing.go_to_state)
    elif keeper and (position := keeper.without_last()) is not None:
        keeper.go_to(position)
        yield changes.RedoPointSet()
    else:
        yield now.say("nothing_to_undo")
        return
    yield from (news, partial(_arrive, refereeing, before))


def undo_shots(refereeing: Refereeing, count: int, now: Moment) -> Effects:
    """Calls that wait go with them, and one "redo" puts it all back."""
    keeper = refereeing.keeper
    if not keeper or not 0 < count <= len(keeper.record.shots):
        yield now.say("too_few_shots", count=len(keeper.record.shots) if keeper else 0)
        return
    kept = len(keeper.record.shots) - count
    squares = now.book.listed(shot.square for shot in keeper.record.shots[kept:] if shot.square)
    while len(keeper.record.shots) > kept and (position := keeper.without_last()) is not None:
        keeper.go_to(position)
    yield changes.RedoPointSet()
    yield from keeper.with_prompt(now.say("undone" if squares else "undone_shot", square=squares))
    yield partial(_arrive, refereeing, now.state)


def never_mind(refereeing: Refereeing, replying: bool, now: Moment) -> Effects:
    """While a call waits. It takes that back, unless it only declines a question."""
    if replying:
        yield from (now.say("declined"), refereeing.who_is_next)
    else:
        yield from undo(refereeing, now)


def redo(refereeing: Refereeing, now: Moment) -> Effects:
    def news(now: Moment) -> Effects:
        line, keeper = now.say("redone"), refereeing.keeper
        yield from keeper.with_prompt(line) if keeper else (line,)

    if now.state.history.redo:
        yield from (changes.Redone(), refereeing.go_to_state)
        yield from (news, partial(_arrive, refereeing, now.state))
    else:
        yield now.say("nothing_to_redo")


def _arrive(refereeing: Refereeing, before: EveningState, now: Moment) -> Effects:
    """A win that has come back is announced again."""
    told, game = {(each.number, each.winner) for each in before.games}, now.state.last_game
    if game and game.winner is not None and (game.number, game.winner) not in told:
        yield announce.result
    if refereeing.keeper:
        refereeing.keeper.spoke_s = now.at_s
    yield from refereeing.settled(Ruling(drop_stale=True, closes_question=True))
