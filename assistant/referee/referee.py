"""The dialogue of one game, over whatever keeps its record."""

from dataclasses import replace
from typing import Any

from assistant.language.lines import Line
from assistant.language.meanings import game as said
from assistant.language.meanings.commands import NeverMind
from assistant.language.questions import Question, yes_or_no
from assistant.language.utterances import Utterance, pooled
from assistant.referee import edits, queries, salvos
from assistant.referee.corrections import Corrector, side_to_call
from assistant.referee.keeper import Keeper
from assistant.referee.ruling import Ruling

Request = said.Correction | said.Query


def hear(
    keeper: Keeper[Any],
    heard: Utterance,
    question: Question | None,
    request: Request | None,
    now_s: float,
) -> Ruling:
    """`request` is what is to be obeyed. With none, the utterance is moves or talk."""
    if square := keeper.corrected_square(heard):
        request = said.Correct(None, square, None, None)
    if isinstance(request, said.Query):
        line = queries.answer(keeper, request, keeper.speaker(heard))
        ruling = Ruling((line,), keeper.narrator.book.text("outcome_query"))
    elif request:
        ruling = keeper.apply(_edit(keeper, heard, request))
    else:
        ruling = _follow(keeper, heard, question, now_s)
    if ruling.said:
        keeper.spoke_s = now_s
    return ruling


def propose(keeper: Keeper[Any], heard: Utterance, correction: said.Correction) -> Ruling:
    """Asks before it corrects, unless there is nothing to change."""
    edit, outcome = _edit(keeper, heard, correction), keeper.narrator.book.text("outcome_query")
    if isinstance(edit, Line):
        return Ruling((edit,), outcome)
    if isinstance(edit, edits.HandTurn) and edit.side == side_to_call(keeper.record, keeper.calls):
        return Ruling(tuple(keeper.prompt()), outcome)
    if isinstance(edit, edits.HandTurn):  # the yes may come in another voice
        correction = said.MyTurn(keeper.narrator.players.caller(edit.side))
    question = Question(keeper.narrator.proposal(edit), yes_or_no(correction, NeverMind()))
    return Ruling((question,), outcome)


def _edit(keeper: Keeper[Any], heard: Utterance, correction: said.Correction) -> edits.Edit:
    speaker, solo = keeper.speaker(heard), keeper.player is not None
    corrector = Corrector(keeper.narrator, keeper.record, keeper.calls, speaker, solo)
    return corrector.edit_for(correction)


def _follow(
    keeper: Keeper[Any], heard: Utterance, question: Question | None, now_s: float
) -> Ruling:
    waiting = [call.square for call in keeper.calls if call.square and call.side != keeper.player]
    readings = pooled(
        replace(each, meanings=salvos.as_answers(each.meanings, waiting, question))
        for each in heard.readings
    )
    heard = replace(heard, readings=readings)
    if which := salvos.which_hit(keeper, heard, waiting, question):
        return Ruling((which,), keeper.narrator.book.text("outcome_nothing"))
    heard, warnings = salvos.without_extra_calls(keeper, heard)
    ruling = keeper.follow(heard, question, now_s)
    return replace(ruling, said=(*warnings, *ruling.said))
