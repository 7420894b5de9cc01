"""Undo and redo: each goes to another position of the history, and says what that changed."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from assistant.evening import announce, changes
from assistant.evening.context import Context, Cue, Effects
from assistant.evening.history import Undoable, peoples_calls
from assistant.evening.state import EveningState
from assistant.game.shots import Shot
from assistant.host.refereeing import Refereeing
from assistant.language.lines import Line
from assistant.language.meanings.commands import NeverMind
from assistant.language.meanings.drinks import OffWater
from assistant.language.meanings.game import AddShotAt
from assistant.language.questions import Question, Replies, yes_or_no
from assistant.referee.questions import every_answer
from assistant.referee.referee import Referee

_SUBJECTS: dict[str, Callable[[EveningState], object]] = {
    "subject_players": attrgetter("sides"),
    "subject_rules": attrgetter("rules"),
    "subject_result": lambda state: (
        state.reports,
        [game.winner for game in state.games if game.winner is not None],
    ),
    "subject_order": attrgetter("reorderings"),
    "subject_contest": attrgetter("contest_kind", "best_of", "final_best_of", "third_place_in"),
    "subject_pour": attrgetter("fillings"),
    "subject_count": attrgetter("glasses", "stand_ins"),
    "subject_game": lambda state: len(state.games),
}
"""A command is named by the first of these that it changed: the later ones follow from it."""


def undoes_command(now: Context) -> bool:
    step = now.history.undoable()
    return step is not None and not step.point.correction


def undo(refereeing: Refereeing, now: Context) -> Effects:
    """The latest command, correction, call or shot."""
    state, step = now.state, now.history.undoable()
    calls, shots = peoples_calls(state), _shots(state)
    earlier = now.history.with_shots(len(shots) - 1)
    if step:
        line = now.say("undone_command", what=now.book.text(_subject(step)))
        yield from (changes.Undone(step.point.number), refereeing.go_to_state)
        yield partial(_news, refereeing, line, state, step.after, step.before)
    elif calls and calls[-1].id not in (call.id for call in (earlier.calls if earlier else ())):
        yield from (changes.RedoPointSet(), changes.CallsSet(calls[:-1]))
        yield partial(_struck, refereeing, calls[-1:])
    elif earlier:  # in the middle of a salvo, the call still stands
        yield from _back_to(earlier, calls_stand=bool(calls))
        yield partial(_struck, refereeing, shots[len(_shots(earlier)) :])
    else:
        yield now.say("nothing_to_undo")
        return
    yield partial(_go_on, refereeing, state)


def undo_shots(refereeing: Refereeing, count: int, now: Context) -> Effects:
    """Calls that wait go with them, and one "redo" puts it all back."""
    shots = _shots(now.state) if refereeing.referee else ()
    if not 0 < count <= len(shots):
        yield now.say("too_few_shots", count=len(shots))
    elif earlier := now.history.with_shots(len(shots) - count):
        yield from _back_to(earlier, calls_stand=False)
        yield partial(_struck, refereeing, shots[len(_shots(earlier)) :])
        yield partial(_go_on, refereeing, now.state)
    else:
        yield now.say("undo_one_by_one")


def never_mind(refereeing: Refereeing, replying: bool, now: Context) -> Effects:
    """While a call waits. It takes that back, unless it only declines a question."""
    if replying:
        yield from (now.say("declined"), refereeing.who_is_next)
    else:
        yield from undo(refereeing, now)


def redo(refereeing: Refereeing, now: Context) -> Effects:
    if not (undone := now.history.undone):
        yield now.say("nothing_to_redo")
        return
    step = undone.undoable()
    _, before, after = step or (None, now.state, now.state)
    line = now.say("redone_command", what=now.book.text(_subject(step))) if step else None
    yield from (changes.Redone(), refereeing.go_to_state)
    yield partial(_news, refereeing, line or now.say("redone"), now.state, before, after)
    yield partial(_go_on, refereeing, now.state)


def _back_to(earlier: EveningState, *, calls_stand: bool) -> Effects:
    yield changes.ShotsUndone(earlier.games[-1].number, len(_shots(earlier)))
    if peoples_calls(earlier) and not calls_stand:
        yield changes.CallsSet(())


def _struck(refereeing: Refereeing, moves: tuple[Shot, ...], now: Context) -> Effects:
    """Their evidence goes too, so that they are not inferred again."""

    def news(now: Context) -> Effects:
        if referee := refereeing.referee:
            referee.go_to(referee.tracker.settled(referee.tracker.best.but(last_move_s=now.at_s)))
            squares = now.book.listed(move.square for move in moves if move.square)
            is_several = len(moves) > 1 and squares
            line = now.say("undone", square=squares) if is_several else None
            line = referee.with_turn(line or referee.narrator.struck(moves[0]))
            replies = _answered_afresh(referee, moves[0]) if len(moves) == 1 else {}
            yield Question(line, replies) if replies else line

    yield from (Cue.CLOSE_QUESTION, refereeing.go_to_state, news)


def _answered_afresh(referee: Referee, shot: Shot) -> Replies:
    """A bare answer just after an undo is for the square that went, not for the one before it."""
    if not (shot.square and shot.result) or referee.calls or referee.own_moves.answered_sides:
        return {}
    return {
        answer: AddShotAt(shot.side, None, shot.square, answer.result, answer.ship)
        for answer in every_answer(referee.record.rules)
    }


def _news(
    refereeing: Refereeing,
    line: Line,
    was: EveningState,
    left: EveningState,
    reached: EveningState,
    now: Context,
) -> Effects:
    """Of a step that was crossed from `left` to `reached`. Only a yes takes anybody off water."""
    state = now.state
    people = [person for person in state.people if person in left.everyone]
    going_on = tuple(p for p in people if p in reached.on_water - left.on_water - state.on_water)
    going_off = tuple(p for p in people if p in (left.on_water - reached.on_water) & state.on_water)
    yield Cue.CLOSE_QUESTION
    if going_off:
        yield from [line] if state != was else []
        asking = now.say_of(going_off, "ask_off_water", "question")
        wanted = tuple(map(OffWater, going_off))  # another "undo" is no reply: it goes further back
        yield Question(asking, yes_or_no(wanted[0], NeverMind()), presumed=wanted)
    elif going_on:
        yield from (changes.WaterSet(person, True) for person in going_on)
        yield from (line, now.say_of(going_on, "is_on_water"))
    elif _has_new_win(was, state):  # its announcement says who is next
        yield line
    else:
        yield from (line, refereeing.who_is_next)


def _subject(step: Undoable) -> str:
    """The key of the words for what a step changed."""
    if step.point.correction:
        return "subject_correction"
    changed = (key for key, part in _SUBJECTS.items() if part(step.before) != part(step.after))
    return next(changed, "subject_other")


def _go_on(refereeing: Refereeing, before: EveningState, now: Context) -> Effects:
    """A win that has come back is announced again."""
    if _has_new_win(before, now.state):
        yield announce.result
    yield from (Cue.DROP_STALE, refereeing.play_own_moves)


def _has_new_win(before: EveningState, state: EveningState) -> bool:
    told, game = {(each.number, each.winner) for each in before.games}, state.last_game
    return game is not None and game.winner is not None and (game.number, game.winner) not in told


def _shots(state: EveningState) -> tuple[Shot, ...]:
    return state.last_game.record.shots if state.last_game else ()
