"""An utterance as the tracker sees it: a few possible runs of calls and answers."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from assistant import thresholds
from assistant.game.board import LETTERS, Board, are_near
from assistant.game.rules import Rules
from assistant.game.shots import Result
from assistant.language.meanings import Meaning
from assistant.language.meanings.game import Correct, CorrectNth
from assistant.language.meanings.moves import Answer, AnyCall, Move, Musing, No, SecondThought, Yes
from assistant.language.utterances import (
    Reading,
    Stance,
    Utterance,
    firmness,
    mixed_stances,
)
from assistant.tracker.accents import UNOFFERED, LetterSound
from assistant.tracker.priors import CHANNELS

Outcome = tuple[Result, str | None]
"""A result, and the ship named with it."""
Squares = tuple[tuple[str | None, float], ...]
"""With their chances, likeliest first. None is a square that was not heard, or is off the board."""
_Key = TypeVar("_Key", bound=Hashable)

_OWN_STANCES: dict[type, Stance] = {
    Musing: "wonders",
    SecondThought: "retracts",
    Correct: "retracts",
    CorrectNth: "retracts",
}
_Result = Answer | Yes | No | Correct | CorrectNth
_MOST_RUNS = 4
# Runners-up are lifted a little, because a recogniser is least reliable about its own doubts.
_TEMPERING = 0.85
_ROW_WORTH_TRYING = 0.02


@dataclass(frozen=True, slots=True)
class HeardCall:
    id: int
    squares: Squares = ((None, 1.0),)
    musing: bool = False
    """The caller was only thinking aloud. It stands if it is answered."""
    sound: LetterSound | None = field(default=None, compare=False)
    """Only for the one square of an utterance, said last and with a plain letter."""
    letter_shares: tuple[float, ...] = field(default=(), compare=False)
    """What `squares` takes that sound to mean: a chance for each of LETTERS."""
    first_heard: Squares = field(default=(), compare=False)
    """What `squares` was before any correction."""
    refused: frozenset[str | None] = field(default=frozenset(), compare=False)
    """The squares that the table has corrected it from."""
    off_board: bool = field(default=False, compare=False)
    """It was first heard as a square that the board lacks."""

    def corrected(self, square: str, refused: str | None, heard: Squares = ()) -> "HeardCall":
        """`heard` is what a spoken correction may have been. A doubtful one stays in doubt."""
        first_heard = self.first_heard or self.squares
        is_doubtful = 0 < dict(heard).get(square, 0) < thresholds.SURE_CORRECTION
        return replace(
            self,
            squares=heard if is_doubtful else ((square, 1.0),),
            musing=False,
            # A square that is nothing like it is a change of mind, and says nothing of an accent.
            sound=self.sound if are_near(square, first_heard[0][0]) else None,
            first_heard=first_heard,
            refused=self.refused | {refused},
        )

    def with_letters(self, shares: Sequence[float]) -> "HeardCall":
        """As it would be if its sound meant each letter of the board by these shares."""
        pairs = zip(LETTERS, shares, self.letter_shares, strict=False)
        factors = {letter: new / old for letter, new, old in pairs}
        squares = tuple((s, chance * factors[s[0]] if s else chance) for s, chance in self.squares)
        return replace(self, squares=squares, letter_shares=tuple(shares))

    @property
    def likeliest(self) -> str | None:
        return self.squares[0][0]

    @property
    def is_certain(self) -> bool:
        """Typed, tapped or corrected. What is merely heard may always be another square."""
        return len(self.squares) == 1


@dataclass(frozen=True, slots=True)
class HeardAnswer:
    id: int
    outcomes: tuple[tuple[Outcome, float], ...] = ()
    """Likeliest first, and empty if the answer was not heard."""
    loose: bool = False
    """A bare yes or no, which is an answer only where one is due."""
    pinned: bool = False
    """A correction, to which the fleets add nothing."""

    @property
    def likeliest(self) -> Outcome | None:
        return self.outcomes[0][0] if self.outcomes else None


HeardMove = HeardCall | HeardAnswer


@dataclass(frozen=True, slots=True)
class MoveRun:
    steps: tuple[HeardMove, ...]
    stances: tuple[Mapping[Stance, float], ...]
    """Of each step."""
    probability: float


def runs_of(utterance: Utterance, rules: Rules, first_id: int) -> list[MoveRun]:
    """Readings of the same shape are pooled: "B4" and "D4" are one call with two squares."""
    by_shape: dict[tuple[str | None, ...], list[Reading]] = defaultdict(list)
    for reading in utterance.readings:
        shape = tuple(map(_shape, reading.meanings))
        if all(shape) and (rules.mines or "mine" not in reading.kinds):
            by_shape[shape].append(reading)
    runs = []
    for shape, readings in by_shape.items():
        parts = [[_part(reading, at) for reading in readings] for at in range(len(shape))]
        steps = tuple(_step(first_id + at, part, rules, utterance) for at, part in enumerate(parts))
        if shape.count("call") == 1 and isinstance(steps[-1], HeardCall):
            steps = (*steps[:-1], with_sound(steps[-1], utterance, rules.board))
        probability = sum(reading.probability for reading in readings)
        runs.append(MoveRun(steps, tuple(map(mixed_stances, parts)), probability))
    return sorted(runs, key=lambda run: -run.probability)[:_MOST_RUNS]


def ranked(weights: Mapping[_Key, float]) -> tuple[tuple[_Key, float], ...]:
    """As probabilities, likeliest first."""
    total = sum(weights.values())
    shares = ((key, weight / total) for key, weight in weights.items() if weight > 0)
    return tuple(sorted(shares, key=lambda share: -share[1]))


def _shape(meaning: Meaning) -> str | None:
    """A correction of the last answer that was too doubtful to obey is still evidence."""
    if isinstance(meaning, Correct | CorrectNth):
        is_of_answer = meaning.slots.items() - {("nth", -1)} == {("result", meaning.result)}
        return "answer" if is_of_answer else None
    if isinstance(meaning, Yes | No):
        return "loose"
    if isinstance(meaning, AnyCall):
        return "call"
    return "answer" if isinstance(meaning, Move) else None


def _part(reading: Reading, at: int) -> Reading:
    """One move of a reading. The grammar gives some wordings a stance of their own."""
    move = reading.meanings[at]
    own = next((stance for kind, stance in _OWN_STANCES.items() if isinstance(move, kind)), None)
    return Reading((move,), reading.probability, {own: 1.0} if own else reading.stances)


def _step(step_id: int, heard: Sequence[Reading], rules: Rules, utterance: Utterance) -> HeardMove:
    squares: dict[str | None, float] = defaultdict(float)
    outcomes: dict[Outcome, float] = defaultdict(float)
    for reading in heard:
        move = reading.meanings[0]
        if isinstance(move, AnyCall):
            squares[move.square if move.square in rules.board else None] += reading.probability
        elif isinstance(move, _Result) and move.result:
            outcomes[move.result, move.slots.get("ship")] += reading.probability
    if outcomes:
        return HeardAnswer(step_id, ranked(_tempered(outcomes)), loose=isinstance(move, Yes | No))
    squares = defaultdict(float, _tempered(squares))
    squares[None] += CHANNELS[utterance.source].other_square
    musing = 1 - firmness(mixed_stances(heard)) >= thresholds.THINKING_ALOUD
    named = heard[0].meanings[0].slots.get("square")
    off_board = bool(named) and named not in rules.board
    return HeardCall(step_id, ranked(squares), musing, off_board=off_board)


def with_sound(call: HeardCall, utterance: Utterance, board: Board) -> HeardCall:
    """With how its letter was said, and a small chance for every letter of the board."""
    if not utterance.letter_prints or not call.likeliest:
        return call
    squares = defaultdict(float, call.squares)
    for square, chance in call.squares:
        if square and chance >= _ROW_WORTH_TRYING:
            for letter in board.letters:
                squares[letter + square[1:]] += UNOFFERED * chance
    chances, widened = _letter_shares(call.squares), ranked(squares)
    sound = LetterSound(utterance.letter_prints[-1], chances, utterance.voiceprint)
    return replace(call, squares=widened, sound=sound, letter_shares=_letter_shares(widened))


def _letter_shares(squares: Squares) -> tuple[float, ...]:
    shares = [sum(p for square, p in squares if square and square[0] == each) for each in LETTERS]
    return tuple(share / sum(shares) for share in shares)


def _tempered(weights: Mapping[_Key, float]) -> dict[_Key, float]:
    return {key: weight**_TEMPERING for key, weight in weights.items()}
