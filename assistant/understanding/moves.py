"""What the labels for calls and answers come to. None means that it was only talk after all."""

from collections.abc import Callable
from functools import partial

from assistant.game.shots import Result
from assistant.language.meanings.game import Amend
from assistant.language.meanings.moves import Answer, Call, Singled, Tally
from assistant.understanding.sentence import Guess, Sentence

_ONE_OF_SEVERAL = 0.85
_UNPROMPTED = 0.5
"""An answer that no call is waiting for."""
_SPEAKS_OF_THE_REST = (
    *("only", "just", "rest", "other", "others", "else", "remaining", "except", "apart", "but"),
    *("all", "hits", "misses"),
)


def call(sentence: Sentence) -> Guess:
    squares, square = sentence.squares(), sentence.square()
    if sentence.situation.salvo and squares:
        return Guess(tuple(map(Call, squares)))
    return Guess((Call(square),) if square else (), _ONE_OF_SEVERAL if len(squares) > 1 else 1.0)


def answer(result: Result, sentence: Sentence) -> Guess | None:
    game, square = sentence.situation, sentence.other_square()
    said = Answer(result, sentence.ship() if result in ("hit", "sunk") else None)
    if game.due != "call":
        is_news = square is not None and game.waiting not in ((), (square,))
        return Guess((Call(square), said) if square and is_news else (said,))
    if result == "sunk" and game.last_result in ("hit", "sunk"):
        return Guess((said,)) if game.last_result == "hit" or said.ship else None
    if square and (square, result) != (game.last_square, game.last_result):
        return Guess((Amend(None, square, result, said.ship),), _UNPROMPTED)
    return None


def answer_and_call(result: Result, sentence: Sentence) -> Guess | None:
    first, square = answer(result, sentence), sentence.square()
    return Guess((*first.meanings, Call(square)), first.certainty) if first and square else first


def tally(sentence: Sentence) -> Guess:
    hits, misses = sentence.number("hit_count"), sentence.number("miss_count")
    return Guess(() if hits is None and misses is None else (Tally(hits, misses),))


def singled(result: Result, sentence: Sentence) -> Guess:
    """One call named alone says nothing of the others: they may be answered next."""
    said = Answer(result, sentence.ship() if result == "sunk" else None)
    named = [item.value for item in sentence.items if item.thing == "square" and not item.loose]
    squares = tuple(sentence.squares() or _by_place(sentence) or named)
    is_the_one = f"the {result}" in " ".join(sentence.words)
    if len(squares) == 1 and not is_the_one and not sentence.has(*_SPEAKS_OF_THE_REST):
        return Guess((Call(squares[0]), said))
    return Guess((Singled(said, squares),) if squares else ())


def _by_place(sentence: Sentence) -> list[str]:
    waiting = sentence.situation.waiting
    ends = {"first_two": waiting[:2], "last_two": waiting[-2:], "last": waiting[-1:]}
    places = ends | {str(at + 1): (square,) for at, square in enumerate(waiting)}
    said = sentence.spotted("a_place_in_salvo", "in_salvo")
    picked = sentence.spotted("a_place_in_salvo", "in_salvo", "main")
    named = picked if len(said) > 1 and picked else said
    return [square for place in named for square in places.get(place, ())]


LABELS: dict[str, Callable[[Sentence], Guess | None]] = {
    "call": call,
    "hit": partial(answer, "hit"),
    "miss": partial(answer, "miss"),
    "sunk": partial(answer, "sunk"),
    "mine": partial(answer, "mine"),
    "hit_and_call": partial(answer_and_call, "hit"),
    "miss_and_call": partial(answer_and_call, "miss"),
    "sunk_and_call": partial(answer_and_call, "sunk"),
    "tally": tally,
    "singled_hit": partial(singled, "hit"),
    "singled_miss": partial(singled, "miss"),
    "singled_sunk": partial(singled, "sunk"),
}
