"""What the recogniser and the reader are told of the evening."""

from collections.abc import Iterator

from assistant.evening.context import Context
from assistant.evening.state import EveningState
from assistant.game.shots import Shot
from assistant.host.recent import RecentUtterances
from assistant.host.seating import answered_sides
from assistant.host.solo import admirals_side
from assistant.language.grammar import Vocabulary
from assistant.language.meanings.commands import Command, EffectsOn, Speak
from assistant.language.meanings.drinks import RemindersOn
from assistant.language.questions import Question
from assistant.understanding.situation import DialoguePhase, Due, Situation


def vocabulary_of(state: EveningState, expecting: set[str]) -> Vocabulary:
    # Between games with different rules, the old one can still be corrected and audited.
    rules = state.rules_now
    rule_sets = [rules, *(game.record.rules for game in state.games[-1:])]
    ships = dict.fromkeys(name for each in rule_sets for name in each.ship_names)
    if any(call.side == admirals_side(state) for call in _calls_for_people(state)):
        expecting = expecting | {"agreed"}  # its call is a question, to which "yeah" is a reply
    down = rules.letters_down_the_side
    return Vocabulary(rules.board, tuple(ships), state.everyone, frozenset(expecting), down)


def situation_of(
    now: Context, question: Question | None, recent: RecentUtterances, setting_up: bool
) -> Situation:
    state, game = now.state, now.state.last_game
    calls = _calls_for_people(state)
    side = calls[0].side if calls else game.record.turn.side if game else 0
    own_shots = game.record.shots_by(side) if game else ()
    return Situation(
        _phase(state, setting_up),
        _due(state, question),
        waiting=tuple(call.square for call in calls if call.square),
        shots=game.record.shots if game else (),
        last_call=own_shots[-1].square if own_shots else None,
        salvo=state.rules_now.salvo,
        question=question,
        sentence_before=recent.sentence_before(now.at_s),
        letter_before=recent.letter_before(now.at_s),
        just_obeyed=recent.just_obeyed(now.at_s),
        quiet_s=now.at_s - recent.replied_s,
        solo=state.opponent is not None,
        drinking=state.drinking,
        has_results=bool(state.reports) or any(each.winner is not None for each in state.games),
        switching_on=tuple(_switching_on(state)),
    )


def _calls_for_people(state: EveningState) -> list[Shot]:
    """Those that are waiting for a person's answer."""
    answered = answered_sides(state, state.open_game) if state.open_game else ()
    return [call for call in state.calls if call.side not in answered]


def _phase(state: EveningState, setting_up: bool) -> DialoguePhase:
    if "alert" in state.switches:
        return "first_aid"
    if setting_up:
        return "setup"
    if "paused" in state.switches:
        return "paused"
    if not state.open_game:
        return "between_games"
    return "playing" if state.open_game.record.shots else "opening"


def _due(state: EveningState, question: Question | None) -> Due:
    if not (calls := _calls_for_people(state)):
        return "either" if question and question.line.about == "result" else "call"
    if not state.open_game:
        return "either"
    # A repeat, or a square off the board, may be answered or called anew.
    record = state.open_game.record
    fresh = [call for call in calls if call.square and not record.shot_at(call.side, call.square)]
    return "answer" if len(fresh) >= record.turn.shots_left else "either"


def _switching_on(state: EveningState) -> Iterator[Command]:
    yield from [RemindersOn()] if "reminders_off" in state.switches else []
    yield from [Speak()] if "quiet" in state.switches else []
    yield from [] if state.delivery.effects else [EffectsOn()]
