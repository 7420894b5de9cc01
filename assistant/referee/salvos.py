"""A salvo's answers as people give them, by count or by naming the hits, and a call too many."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from assistant import thresholds
from assistant.language.lines import Line
from assistant.language.meanings import Meaning
from assistant.language.meanings.moves import AllHit, AllMiss, Answer, Call, HitCount, NamedAnswers
from assistant.language.questions import PartAnswered, Question
from assistant.language.utterances import Utterance
from assistant.referee.referee import Referee
from assistant.referee.warnings import may_be_callers

_HIT, _MISS = Answer("hit"), Answer("miss")


def as_answers(
    meanings: tuple[Meaning, ...], waiting: Sequence[str], question: Question | None
) -> tuple[Meaning, ...]:
    """An answer for each waiting call, if these settle them all. Otherwise they are as given."""
    known = _known(meanings, waiting, question)
    if known is None:
        return meanings
    named = dict(known.named)
    hits = sum(answer.result != "miss" for answer in named.values())
    if hits == known.hits:
        return tuple(named.get(square, _MISS) for square in waiting)
    if len(named) - hits == len(waiting) - known.hits:
        return tuple(named.get(square, _HIT) for square in waiting)
    return meanings


def which_hit(
    referee: Referee, utterance: Utterance, waiting: Sequence[str], question: Question | None
) -> Question | None:
    """For a count of hits that has not yet been matched with squares."""
    known, book = _known(utterance.meanings, waiting, question), referee.narrator.book
    if known is None or utterance.probability * utterance.firmness < thresholds.WHOLE_SALVO:
        return None
    missing = known.hits - sum(answer.result != "miss" for _, answer in known.named)
    if not 0 < missing <= len(waiting):
        return Question(book.question("result", "ask_each", squares=book.listed(waiting)))
    key = "ask_other_hit" if known.named else "ask_which_hit" if missing == 1 else "ask_which_hits"
    line = book.question("square", key)
    return Question(
        line, {}, frozenset({"named_answers"}), open_for_s=60, patient=True, salvo=known
    )


def without_extra_calls(referee: Referee, utterance: Utterance) -> tuple[Utterance, list[Line]]:
    """The first calls stand. Repeats and squares off the board take up no room."""
    record, meanings = referee.record, utterance.meanings
    calls = [meaning for meaning in meanings if isinstance(meaning, Call)]
    side = referee.tracker.best.side_to_call
    is_admirals = side == referee.narrator.admiral
    if not record.rules.salvo or not calls or len(calls) < len(meanings) or is_admirals:
        return utterance, []
    room = replace(record, handed_to=side).turn.shots_left
    is_firm = utterance.firmness >= thresholds.FIRM_STANCE
    is_one_more = room > len(calls) == 1 and is_firm and may_be_callers(referee.tracker, utterance)
    if len(referee.calls) >= room and not is_one_more:
        return utterance, []  # it may be a second thought, or the other side's salvo
    squares = dict.fromkeys((*(c.square for c in referee.calls), *(c.square for c in calls)))
    fresh = [s for s in squares if s and s in record.rules.board and not record.shot_at(side, s)]
    if not (extra := fresh[room:]):
        return utterance, []
    kept = [at for at, call in enumerate(calls) if call.square not in extra]
    readings = (
        replace(reading, meanings=tuple(reading.meanings[at] for at in kept))
        if reading.kinds == utterance.readings[0].kinds
        else reading
        for reading in utterance.readings
    )
    book = referee.narrator.book
    warning = book.line("repeat", "call_too_many", count=room, squares=book.listed(extra))
    return replace(utterance, readings=tuple(r for r in readings if r.meanings)), [warning]


def _known(
    meanings: tuple[Meaning, ...], waiting: Sequence[str], question: Question | None
) -> PartAnswered | None:
    """None if this is no answer to the salvo as a whole."""
    earlier, count = question.salvo if question else None, len(waiting)
    match meanings:
        case _ if not waiting:
            return None
        case (AllHit(),):
            return PartAnswered(count)
        case (AllMiss(),):
            return PartAnswered(0)
        case (HitCount(hits, misses),):
            adds_up = hits is None or misses is None or hits + misses == count
            return PartAnswered(
                -1 if not adds_up else count - (misses or 0) if hits is None else hits
            )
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
