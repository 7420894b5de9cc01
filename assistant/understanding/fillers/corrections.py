"""What the labels for corrections come to."""

from functools import partial

from assistant.game.board import are_near
from assistant.game.shots import Result
from assistant.language.meanings import game as said
from assistant.language.meanings.moves import Answer, Call
from assistant.thresholds import ILL_FITTING_CORRECTION
from assistant.understanding.fillers import moves
from assistant.understanding.fillers.sentence import NO_SQUARE, UNCLEAR, Filler, Guess, Sentence


def fix_square(sentence: Sentence) -> Guess:
    game, person = sentence.situation, sentence.person()
    square, nth = sentence.square(), _nth(sentence)
    if square is None:
        return NO_SQUARE
    old, known = sentence.other_square(), {*game.fired, *game.waiting} - {None, square}
    if on_record := next((each for each in (old, *sentence.plain_squares) if each in known), None):
        return Guess(said.MoveShot(person, square, on_record))
    if old and not game.waiting and sentence.items[0].value == old:  # "D4, scratch that, A1"
        return Guess(Call(square))
    if nth and nth != -1:
        return Guess(said.CorrectNth(person, square, None, None, nth))
    if game.waiting == (square,) and not sentence.addressed:  # it is said again for the defender
        return Guess(Call(square))
    is_likely = game.waiting or sentence.addressed or old or are_near(square, game.last_square)
    certainty = 1.0 if is_likely else ILL_FITTING_CORRECTION
    return Guess(said.Correct(person, square, None, None), certainty=certainty)


def fix_half(sentence: Sentence) -> Guess:
    """The network picks among what is affirmed, since "a" and "I" are also words."""
    if sentence.square_in_halves():
        return fix_square(sentence)
    also_a_word = sentence.grammar.spotter("also_a_word").words
    said_so = [(half, each) for half in ("letter", "row") for each in sentence.affirmed(half)]
    picked = [(half, each) for half, each in said_so if each in sentence.halves(half)]
    found = picked or [(half, each) for half, each in said_so if each.lower() not in also_a_word]
    return Guess(said.CorrectHalf.of("correct_half", dict(found[:1]))) if found else NO_SQUARE


def fix_result(result: Result, sentence: Sentence) -> Guess | None:
    game, person, nth = sentence.situation, sentence.person(), _nth(sentence)
    square = next(reversed(sentence.squares()), None)
    ship = sentence.ship() if result == "sunk" else None
    if len(game.waiting) > 1 and square in game.waiting:
        return moves.singled(result, sentence)
    could_be_the_last = (
        square and not game.waiting and not person and are_near(square, game.last_square)
    )
    is_restated = sentence.says("a_clause_joint")
    is_replaced = sentence.other_square() or not sentence.says("an_old_result")
    if could_be_the_last and (is_restated or (is_replaced and square not in game.fired)):
        return Guess(said.Correct(None, square, result, ship))
    if square in game.fired or square in game.waiting:
        return Guess(said.Amend(person, str(square), result, ship))
    if could_be_the_last:
        return Guess(said.Correct(None, square, result, ship), certainty=ILL_FITTING_CORRECTION)
    if square:
        return Guess(said.Add(person, square, result, ship), certainty=ILL_FITTING_CORRECTION)
    if game.due != "call" and nth is None and not sentence.says("looking_back"):
        return Guess(Answer(result, ship))
    if nth in (None, -1) and not person and not ship and result == game.last_result:
        return Guess(said.LastShot(None), stance="wonders")
    return Guess(said.CorrectNth(person, None, result, ship, nth or -1))


def fix_ship(sentence: Sentence) -> Guess:
    return Guess(said.Rename(ship)) if (ship := sentence.ship()) else UNCLEAR


def add(result: Result | None, sentence: Sentence) -> Guess:
    square, beside = sentence.square(), sentence.other_square()
    if square is None:
        return Guess(said.Objection())
    before, after = (beside, None) if sentence.says("an_earlier_place") else (None, beside)
    added = said.Add(sentence.person(), square, result, None, before, after)
    return Guess(
        added, certainty=ILL_FITTING_CORRECTION if square in sentence.situation.fired else 1.0
    )


def strike(sentence: Sentence) -> Guess:
    square = sentence.square()
    return Guess(said.Strike(sentence.person(), square)) if square else NO_SQUARE


def undo(sentence: Sentence) -> Guess:
    counts = (count for count in map(int, sentence.spotted("a_count", "number")) if count > 1)
    is_a_plea = sentence.says("asking_for_a_retake") and not sentence.addressed
    return Guess(said.Undo(next(counts, None)), stance="wonders" if is_a_plea else None)


def reassign(sentence: Sentence) -> Guess:
    person, square = sentence.person(), next(iter(sentence.squares()), None)
    return Guess(said.Reassign(person, square)) if person else UNCLEAR


def opener(sentence: Sentence) -> Guess:
    """With no name, as in "I went first", it may be no news."""
    person = sentence.person()
    if sentence.situation.phase != "playing":
        return Guess(said.MyTurn(person, "first")) if person else UNCLEAR
    is_own = person is None and sentence.says("going_first")
    return Guess(said.WentFirst(person), certainty=ILL_FITTING_CORRECTION if is_own else 1.0)


def objection(sentence: Sentence) -> Guess:
    return fix_square(sentence) if sentence.squares() else Guess(said.Objection())


def doubt(sentence: Sentence) -> Guess:
    """It changes nothing. If it is put to the referee, that shot is read back."""
    square = sentence.square()
    asked = said.WasCalled(None, square) if square else said.LastShot(None)
    return Guess(asked, stance="wonders")


def _nth(sentence: Sentence) -> int | None:
    return sentence.number("a_place", "nth")


FILLERS: dict[str, Filler] = {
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
    "went_first": opener,
    "opens": opener,
    "objection": objection,
    "doubt": doubt,
}
