"""Hands an utterance to the referee: as a query, as a correction, or as moves and talk."""

from dataclasses import replace

from assistant.language.lines import Line
from assistant.language.meanings import game as said
from assistant.language.meanings.commands import NeverMind
from assistant.language.questions import Question, yes_or_no
from assistant.language.utterances import Utterance, pooled
from assistant.referee import edits, queries, salvos
from assistant.referee.corrections import Corrector, side_to_call
from assistant.referee.referee import Referee
from assistant.referee.ruling import Ruling

Request = said.Correction | said.Query


def hear(
    referee: Referee,
    heard: Utterance,
    question: Question | None,
    request: Request | None,
    now_s: float,
    ask_first: bool = False,
) -> Ruling:
    """`request` is what is to be obeyed. With none, the utterance is moves or talk."""
    referee.heard_s = now_s
    if not ask_first and (square := referee.corrected_square(heard)):
        request = said.Correct(None, square, None, None)
    if isinstance(request, said.Query):
        line = queries.answer(referee, request, heard)
        return Ruling((line,), referee.narrator.book.text("outcome_query"))
    if request:
        return _correct(referee, heard, request, ask_first)
    return _follow(referee, heard, question)


def _correct(
    referee: Referee, heard: Utterance, correction: said.Correction, ask_first: bool
) -> Ruling:
    narrator, record, calls = referee.narrator, referee.record, referee.calls
    edit = Corrector(narrator, record, calls, referee.speaker(heard)).edit_for(correction)
    outcome = narrator.book.text("outcome_query")
    if isinstance(edit, Line):
        return Ruling((edit,), outcome)
    if isinstance(edit, edits.HandTurn) and edit.side == side_to_call(record, calls):
        return Ruling(tuple(referee.prompt()), outcome)
    if refusal := referee.own_moves.refusal(referee.tracker, edit):
        return Ruling((referee.with_turn(refusal),), outcome)
    if isinstance(edit, edits.CorrectShot):
        # Another square would be answered too, and the other side cannot object after that.
        is_free_shot = edit.shot.side in referee.own_moves.answered_sides
        ask_first |= is_free_shot and narrator.admiral is None and not heard.is_certain
        ask_first &= edit.changes_something
        edit = edit._replace(by_ear=heard.source == "voice" and not heard.is_certain)
    if not ask_first:
        return referee.apply(edit)
    # The yes may come in another voice.
    if isinstance(edit, edits.HandTurn):
        correction = said.MyTurn(narrator.players.caller(edit.side))
    question = Question(narrator.proposal(edit), yes_or_no(correction, NeverMind()))
    return Ruling((question,), outcome)


def _follow(referee: Referee, heard: Utterance, question: Question | None) -> Ruling:
    answered = referee.own_moves.answered_sides
    waiting = [call.square for call in referee.calls if call.square and call.side not in answered]
    readings = pooled(
        replace(each, meanings=salvos.as_answers(each.meanings, waiting, question))
        for each in heard.readings
    )
    heard = replace(heard, readings=readings)
    if which := salvos.which_hit(referee, heard, waiting, question):
        return Ruling((which,), referee.narrator.book.text("outcome_nothing"))
    heard, warnings = salvos.without_extra_calls(referee, heard)
    ruling = referee.follow(heard, question)
    return replace(ruling, said=(*warnings, *ruling.said))
