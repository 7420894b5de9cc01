"""What the second reader is told of the game."""

from assistant.evening.state import EveningState
from assistant.host.solo import PLAYER_SEAT
from assistant.language.meanings.moves import Call
from assistant.language.questions import Question
from assistant.understanding.sentence import Due, Situation


def situation_of(state: EveningState, question: Question | None) -> Situation:
    game = state.last_game
    if game is None:
        return Situation()
    shots = game.record.shots
    calls = [call for call in state.calls if not state.opponent or call.side != PLAYER_SEAT]
    return Situation(
        _due(state, question),
        waiting=tuple(call.square for call in calls if call.square),
        fired=frozenset(shot.square for shot in shots if shot.square),
        last_square=shots[-1].square if shots else None,
        last_result=shots[-1].result if shots else None,
        salvo=state.rules_now.salvo,
        asked_which_hit=bool(question and question.salvo),
        under_way=bool(state.open_game and shots),
        has_results=bool(state.reports) or any(each.winner is not None for each in state.games),
    )


def _due(state: EveningState, question: Question | None) -> Due:
    calls, record = state.calls, state.games[-1].record
    if not calls or (state.opponent and calls[0].side == PLAYER_SEAT):
        holds_a_call = question and any(isinstance(each, Call) for each in question.presumed)
        return (
            "either" if holds_a_call or (question and question.line.about == "result") else "call"
        )
    if not state.open_game:
        return "either"
    # A repeat, or a square off the board, may be answered or called anew.
    fresh = [call for call in calls if call.square and not record.shot_at(call.side, call.square)]
    return "answer" if len(fresh) >= record.turn.shots_left else "either"
