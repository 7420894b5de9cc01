"""Hands an utterance to the referee: as a query, as a correction, or as moves and talk."""

from dataclasses import replace

from assistant.language.lines import Line
from assistant.language.meanings import game as said
from assistant.language.meanings.commands import NeverMind
from assistant.language.questions import Question, yes_or_no
from assistant.language.utterances import Utterance, pooled
from assistant.referee import queries, salvos
from assistant.referee.corrections import Corrector
from assistant.referee.edits import Editor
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
    if request is None:
        return _follow(referee, heard, question)
    if isinstance(request, said.Query):
        reply: Line | Question | Ruling = queries.answer(referee, request, heard)
    else:
        reply = _correct(referee, heard, request, ask_first)
    outcome = referee.narrator.book.text("outcome_query")
    return reply if isinstance(reply, Ruling) else Ruling((reply,), outcome)


def _correct(
    referee: Referee, heard: Utterance, correction: said.Correction, ask_first: bool
) -> Line | Question | Ruling:
    before, editor = (
        referee.tracker,
        Editor(referee.own_moves, referee.tracker, not heard.is_certain),
    )
    edit = Corrector(editor, correction, referee.speaker(heard)).edit()
    if isinstance(edit, Line):
        return edit
    if not referee.own_moves.allows_edit(before.best, edit.after.best):
        return referee.with_turn(referee.narrator.info("not_yours"))
    needs_yes = ask_first or (edit.needs_consent and not heard.is_certain)
    if not needs_yes or (edit.shot_id is not None and edit.after.record == before.record):
        return referee.apply(edit)
    if isinstance(correction, said.MyTurn):  # the yes may come in another voice
        correction = said.MyTurn(referee.narrator.players.caller(1 - before.best.side_to_call))
    return Question(edit.question, yes_or_no(correction, NeverMind()))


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
