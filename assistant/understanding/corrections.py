"""What the labels for corrections come to. None means that there is nothing to put right."""

from collections.abc import Callable
from functools import partial

from assistant.game.board import are_near
from assistant.game.shots import Result
from assistant.language.meanings import game as said
from assistant.language.meanings.moves import Answer, Call
from assistant.understanding.sentence import Guess, Sentence

_MAY_BE_ANOTHER_SHOT = 0.6
"""A result for a square that is not on record: it was misheard, or else missed altogether."""
_LOOKS_BACK = ("last", "previous", "earlier", "before")


def fix_square(sentence: Sentence) -> Guess:
    game, person = sentence.situation, sentence.person()
    square, old, nth = sentence.square(), sentence.other_square(), _nth(sentence)
    if square is None:
        return Guess(())
    if not game.waiting and not game.last_result and not game.fired:
        return Guess((Call(square),))
    if old and (old in game.fired or old in game.waiting):
        return Guess((said.MoveShot(person, square, old),))
    if old and not game.waiting and sentence.items[0].value == old:  # "D4, scratch that, A1"
        return Guess((Call(square),))
    if nth not in (None, -1):
        return Guess((said.CorrectNth(person, square, None, None, nth or -1),))
    return Guess((said.Correct(person, square, None, None),))


def fix_half(sentence: Sentence) -> Guess:
    """The network picks among what is affirmed, since "a" and "I" are also words."""
    halves = {half: sentence.affirmed(f"a_{half}", half) for half in ("letter", "row")}
    picked = {half: sentence.spotted(f"a_{half}", half, "main") for half in halves}
    likely = [(half, each) for half in halves for each in halves[half] if each in picked[half]]
    possible = [(half, each) for half in halves for each in halves[half] if each not in "AI"]
    if not (found := likely or possible):
        return Guess(())
    return Guess((said.CorrectHalf.of("correct_half", dict(found[:1])),))


def fix_result(result: Result, sentence: Sentence) -> Guess | None:
    game, person, nth = sentence.situation, sentence.person(), _nth(sentence)
    square = next(reversed(sentence.squares()), None)
    ship = sentence.ship() if result == "sunk" else None
    could_be_the_last = (
        square and not game.waiting and not person and are_near(square, game.last_square)
    )
    is_restated = sentence.other_square() or sentence.has("and") or not sentence.has("was", "is")
    if could_be_the_last and is_restated and (square not in game.fired or sentence.has("and")):
        return Guess((said.Correct(None, square, result, ship),))
    if square in game.fired or square in game.waiting:
        return Guess((said.Amend(person, str(square), result, ship),))
    if could_be_the_last:
        return Guess((said.Correct(None, square, result, ship),), _MAY_BE_ANOTHER_SHOT)
    if square:
        return Guess((said.Add(person, square, result, ship),), _MAY_BE_ANOTHER_SHOT)
    if game.due != "call" and nth is None and not sentence.has(*_LOOKS_BACK):
        return Guess((Answer(result, ship),))
    if nth in (None, -1) and not person and not ship and result == game.last_result:
        return None
    return Guess((said.CorrectNth(person, None, result, ship, nth or -1),))


def fix_ship(sentence: Sentence) -> Guess:
    return Guess((said.Rename(ship),) if (ship := sentence.ship()) else ())


def add(result: Result | None, sentence: Sentence) -> Guess:
    square, beside = sentence.square(), sentence.other_square()
    if square is None:
        return Guess((said.Objection(),))
    before, after = (beside, None) if sentence.has("before") else (None, beside)
    return Guess((said.Add(sentence.person(), square, result, None, before, after),))


def strike(sentence: Sentence) -> Guess:
    return Guess((said.Strike(sentence.person(), square),) if (square := sentence.square()) else ())


def undo(sentence: Sentence) -> Guess:
    counts = (count for count in map(int, sentence.spotted("a_count", "number")) if count > 1)
    return Guess((said.Undo(next(counts, None)),))


def reassign(sentence: Sentence) -> Guess:
    person, square = sentence.person(), next(iter(sentence.squares()), None)
    return Guess((said.Reassign(person, square),) if person else ())


def went_first(sentence: Sentence) -> Guess:
    """With no name, as in "I went first", it may be no news."""
    is_own = sentence.person() is None and sentence.has("first", "started")
    return Guess((said.WentFirst(sentence.person()),), 0.6 if is_own else 1.0)


def _nth(sentence: Sentence) -> int | None:
    return sentence.number("a_place", "nth")


LABELS: dict[str, Callable[[Sentence], Guess | None]] = {
    "fix_square": fix_square,
    "fix_half": fix_half,
    "fix_hit": partial(fix_result, "hit"),
    "fix_afloat": partial(fix_result, "hit"),
    "fix_miss": partial(fix_result, "miss"),
    "fix_sunk": partial(fix_result, "sunk"),
    "fix_ship": fix_ship,
    "add": partial(add, None),
    "add_hit": partial(add, "hit"),
    "add_miss": partial(add, "miss"),
    "strike": strike,
    "undo": undo,
    "reassign": reassign,
    "went_first": went_first,
}
