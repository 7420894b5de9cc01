"""A salvo's answers as people give them: by count, or by naming the hits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from assistant.language.meanings import Meaning, Meanings
from assistant.language.meanings.moves import AllHit, AllMiss, Answer, Call, HitCount, NamedAnswers
from assistant.language.questions import PartAnswered, Question
from assistant.language.utterances import Reading, pooled
from assistant.understanding.situation import Situation

_HIT, _MISS = Answer("hit"), Answer("miss")


def one_answer_a_call(readings: Sequence[Reading], situation: Situation) -> tuple[Reading, ...]:
    """Any reading that settles every waiting call becomes their answers, in order."""
    return pooled(replace(each, meanings=_answers(each.meanings, situation)) for each in readings)


def answered_so_far(
    meanings: Meanings, waiting: Sequence[str], question: Question | None
) -> PartAnswered | None:
    """With what was said before the question. None if this is no answer to a salvo as a whole."""
    earlier, count = question.salvo if question else None, len(waiting)
    match meanings:
        case _ if not waiting:
            return None
        case (AllHit() | AllMiss() as every,):
            return PartAnswered(count if isinstance(every, AllHit) else 0)
        case (HitCount(hits, misses),):
            hits = count - (misses or 0) if hits is None else hits
            return PartAnswered(hits if misses in (None, count - hits) else -1)
        case (NamedAnswers(answer, squares),):
            named = dict.fromkeys(squares, answer)
        case _:
            named = dict(_by_square(meanings, bare=_HIT if earlier else None))
            is_group = len(named) > 1 and sum(isinstance(m, Answer) for m in meanings) == 1
            if not (named and named.keys() <= {*waiting} and (earlier or is_group)):
                return None
    if not named.keys() <= {*waiting}:
        return PartAnswered(-1)
    if earlier and {square for square, _ in earlier.named} <= {*waiting}:
        return PartAnswered(earlier.hits, tuple((dict(earlier.named) | named).items()))
    misses = sum(answer.result == "miss" for answer in named.values())
    return PartAnswered(count - misses if misses else len(named), tuple(named.items()))


def _answers(meanings: Meanings, situation: Situation) -> Meanings:
    waiting = situation.waiting
    if known := answered_so_far(meanings, waiting, situation.question):
        named = dict(known.named)
        hits_left = known.hits - sum(answer.result != "miss" for answer in named.values())
        if hits_left in (0, len(waiting) - len(named)):
            return tuple(named.get(square, _HIT if hits_left else _MISS) for square in waiting)
    return meanings


def _by_square(meanings: Sequence[Meaning], bare: Answer | None) -> Mapping[str, Answer]:
    """As in "A1 and B2 hit". Empty unless it is only squares, each with an answer after it."""
    named, answer = {}, bare
    for meaning in reversed(meanings):
        if isinstance(meaning, Answer):
            answer = meaning
        elif isinstance(meaning, Call) and answer:
            named[meaning.square] = answer
        else:
            return {}
    return named
