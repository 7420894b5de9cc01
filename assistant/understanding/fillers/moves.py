"""What the labels for calls and answers come to."""

from functools import partial

from assistant import thresholds
from assistant.game.shots import Result
from assistant.language.meanings.game import Amend
from assistant.language.meanings.moves import (
    AllHit,
    AllMiss,
    Answer,
    Call,
    HitCount,
    NamedAnswers,
    VagueCall,
)
from assistant.language.meanings.replies import Letter, Row
from assistant.understanding.fillers.sentence import UNCLEAR, Filler, Guess, Sentence


def call(sentence: Sentence) -> Guess:
    squares, square = sentence.squares(), sentence.square()
    if sentence.situation.salvo and squares:
        return Guess(*map(Call, squares))
    if square is None:
        return Guess(VagueCall(), certainty=thresholds.CALL_WITHOUT_SQUARE)
    certainty = thresholds.CALL_AMONG_SQUARES if len(squares) > 1 else 1.0
    return Guess(Call(square), certainty=certainty)


def letter(sentence: Sentence) -> Guess | None:
    return Guess(Letter(said[-1])) if (said := sentence.halves("letter")) else None


def row(sentence: Sentence) -> Guess | None:
    return Guess(Row(said[-1])) if (said := sentence.halves("row")) else None


def answer(result: Result, sentence: Sentence) -> Guess:
    """A square beside it may be the echo of a call, or the only sign of one."""
    game, square = sentence.situation, sentence.other_square()
    if len(game.waiting) > 1 and len(_by_place(sentence)) == 1:
        return singled(result, sentence) or UNCLEAR
    if len(game.waiting) > 1 and (counted := tally(sentence)) != UNCLEAR:
        return counted if sentence.says("counts_one") else Guess(Answer(result))
    said = Answer(result, sentence.ship() if result in ("hit", "sunk") else None)
    return Guess(Call(square), said) if square and square != game.latest_square else Guess(said)


def answer_and_call(result: Result, sentence: Sentence) -> Guess:
    first, square = answer(result, sentence), sentence.square()
    return Guess(*first.meanings, Call(square)) if square else first


def whole_salvo(meaning: AllHit | AllMiss, result: Result, sentence: Sentence) -> Guess | None:
    waiting = sentence.situation.waiting
    if len(waiting) > 1 and sentence.says("an_exception"):
        return singled(result, sentence)
    return Guess(meaning if len(waiting) > 1 else Answer(result)) if waiting else None


def tally(sentence: Sentence) -> Guess:
    hits, misses = sentence.number("hit_count"), sentence.number("miss_count")
    return UNCLEAR if hits is None and misses is None else Guess(HitCount(hits, misses))


def singled(result: Result, sentence: Sentence) -> Guess | None:
    """One call named alone says nothing of the others: they may be answered next."""
    waiting, stated = sentence.situation.waiting, {*sentence.spotted("a_stated_result", "stated")}
    if sentence.says("an_exception") and len(stated) == 1 and result != "sunk":
        result = "hit" if stated == {"miss"} else "miss"  # "everything but C2 missed"
    said = Answer(result, sentence.ship() if result == "sunk" else None)
    squares = tuple(sentence.squares() or _by_place(sentence) or sentence.plain_squares)
    if not {*squares} <= {*waiting}:
        named = {*sentence.plain_squares}
        is_of_the_past = len(named) > 1 and named <= sentence.situation.fired
        return _amending(result, sentence) if is_of_the_past else call(sentence)
    if len(waiting) <= 1:
        return Guess(said) if waiting else None
    if len(squares) == 1 and not sentence.says("the_rest_of_a_salvo"):
        return Guess(Call(squares[0]), said)
    return Guess(NamedAnswers(said, squares)) if squares else UNCLEAR


def _amending(result: Result, sentence: Sentence) -> Guess | None:
    """As in "A1 and B2 were both hits". Where the record agrees, it is mere recalling."""
    struck = result != "miss"
    agreed = {shot.square for shot in sentence.situation.shots if shot.struck == struck}
    wrong = [square for square in dict.fromkeys(sentence.plain_squares) if square not in agreed]
    amends = [Amend(sentence.person(), square, result, None) for square in wrong]
    return Guess(*amends) if amends else None


def _by_place(sentence: Sentence) -> list[str]:
    waiting = sentence.situation.waiting
    ends = {"first_two": waiting[:2], "last_two": waiting[-2:], "last": waiting[-1:]}
    places = ends | {str(at + 1): (square,) for at, square in enumerate(waiting)}
    said = sentence.spotted("a_place_in_salvo", "in_salvo")
    picked = sentence.spotted("a_place_in_salvo", "in_salvo", "main")
    named = picked if len(said) > 1 and picked else said
    return [square for place in named for square in places.get(place, ())]


_RESULTS: tuple[Result, ...] = ("hit", "miss", "sunk")
FILLERS: dict[str, Filler] = {
    "talk": lambda _: None,
    **{each.__name__: each for each in (call, letter, row)},
    **{result: partial(answer, result) for result in (*_RESULTS, "mine")},
    **{f"{result}_and_call": partial(answer_and_call, result) for result in _RESULTS},
    **{f"singled_{result}": partial(singled, result) for result in _RESULTS},
    "all_hit": partial(whole_salvo, AllHit(), "hit"),
    "all_miss": partial(whole_salvo, AllMiss(), "miss"),
    "tally": lambda sentence: tally(sentence) if sentence.situation.waiting else None,
}
