"""A table that forgets that it paused the game, and plays on."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from assistant import thresholds
from assistant.evening.context import Context, Effects
from assistant.host import questions
from assistant.host.recent import RecentUtterance
from assistant.language.meanings import Meaning
from assistant.language.meanings.commands import Resume
from assistant.language.meanings.moves import Answer, Call
from assistant.language.questions import Question
from assistant.language.utterances import Reading, Utterance

_OPEN_FOR_S = 120.0


def overhear(
    heard: Utterance, earlier: Iterable[RecentUtterance], question: Question | None, now: Context
) -> Effects:
    """A call and its answer draw one spoken question. Later shots join it without a word."""
    in_pause = (each.heard for each in earlier if each.situation.phase == "paused")
    before = next(filter(None, map(_moves, in_pause)), ())
    match (*before, *_moves(heard))[-2:]:
        case (Call() as call, Answer() as answer) if _moves(heard):
            held = question.presumed if question and Resume() in question.presumed else (Resume(),)
            line = now.say("ask_to_play_on", "question", square=call.square, result=answer)
            line = line.shown_only if held[1:] else line
            asking = questions.confirming(line, (*held, call, answer))
            yield replace(asking, open_for_s=_OPEN_FOR_S, patient=True)


def held_moves(reply: Utterance) -> Iterator[Utterance]:
    """Those that a yes to playing on stands for, each as if it were typed."""
    for meaning in reply.meanings[1:]:
        if reply.confirmed and isinstance(meaning, Call | Answer):
            yield replace(reply, readings=(Reading((meaning,), 1.0),), source="keyboard")


def _moves(heard: Utterance) -> tuple[Meaning, ...]:
    is_clear = heard.kind_probability * heard.firmness >= thresholds.CLEAR_MOVE
    return tuple(each for each in heard.meanings if is_clear and isinstance(each, Call | Answer))
