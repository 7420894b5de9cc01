"""Hands an utterance to the referee: as a query, as a correction, or as moves and talk."""

from assistant import thresholds
from assistant.language.lines import Line
from assistant.language.meanings import Meaning
from assistant.language.meanings import game as said
from assistant.language.meanings.commands import NeverMind
from assistant.language.questions import Question, Replies, yes_or_no
from assistant.language.utterances import Utterance
from assistant.referee.corrections import Corrector
from assistant.referee.edits import Editor
from assistant.referee.queries import Queries
from assistant.referee.referee import Referee
from assistant.referee.ruling import Ruling
from assistant.tracker.evidence import Squares
from assistant.understanding.salvos import answered_so_far

GameRequest = said.Correction | said.Query


def hear(
    referee: Referee,
    heard: Utterance,
    question: Question | None,
    request: GameRequest | None,
    now_s: float,
    ask_first: bool = False,
) -> Ruling:
    """`request` is what is to be obeyed. With none, the utterance is moves or talk."""
    referee.heard_s = now_s
    if squares := () if ask_first else referee.corrected_squares(heard):
        request = said.Correct(None, squares[0][0], None, None)
    if isinstance(request, said.Query):
        reply: Line | Question | Ruling = Queries(referee).answer(request, heard)
    elif request:
        reply = _correct(referee, heard, request, ask_first, squares)
    else:
        reply = _which_hit(referee, heard, question) or referee.follow(heard, question)
    outcome = referee.narrator.book.text("outcome_query" if request else "outcome_nothing")
    return reply if isinstance(reply, Ruling) else Ruling((reply,), outcome)


def _correct(
    referee: Referee,
    heard: Utterance,
    correction: said.Correction,
    ask_first: bool,
    squares: Squares,
) -> Line | Question | Ruling:
    # The referee's own answer cannot be unheard, so the square that it answers must be settled.
    before, in_doubt = referee.tracker, () if referee.own_moves.answered_sides else squares
    editor = Editor(referee.own_moves, before, not heard.is_certain, in_doubt)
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
    return Question(edit.question, consent_to(correction))


def consent_to(request: Meaning) -> Replies:
    """Whoever says "undo" to a proposal means the proposal, and not what came before it."""
    refusals: Replies = {} if isinstance(request, said.Undo) else {said.Undo(): NeverMind()}
    return {**yes_or_no(request, NeverMind()), **refusals}


def _which_hit(referee: Referee, heard: Utterance, question: Question | None) -> Question | None:
    """For a salvo's count of hits that has not yet been matched with squares."""
    answered, book = referee.own_moves.answered_sides, referee.narrator.book
    waiting = [call.square for call in referee.calls if call.square and call.side not in answered]
    known = answered_so_far(heard.meanings, waiting, question)
    if known is None or heard.probability * heard.firmness < thresholds.WHOLE_SALVO:
        return None
    missing = known.hits - sum(answer.result != "miss" for _, answer in known.named)
    if not 0 < missing <= len(waiting):
        return Question(book.question("result", "ask_each", squares=book.listed(waiting)))
    key = "ask_other_hit" if known.named else "ask_which_hit" if missing == 1 else "ask_which_hits"
    line, expected = book.question("square", key), frozenset({"named_answers"})
    return Question(line, {}, expected, open_for_s=60, patient=True, salvo=known)
