"""What is going on at the table, and what that makes of words that lean on it."""

from dataclasses import dataclass
from typing import Literal

from assistant.game.shots import Result, Shot
from assistant.language.meanings import Meaning, Meanings
from assistant.language.meanings.commands import Command
from assistant.language.meanings.game import Amend, Correct, CorrectHalf, CorrectNth, MoveShot
from assistant.language.meanings.moves import Answer, Call, No, Nope, SecondThought
from assistant.language.meanings.replies import Row
from assistant.language.questions import Question

Due = Literal["call", "answer", "either"]
DialoguePhase = Literal["setup", "first_aid", "paused", "between_games", "opening", "playing"]

_LULL_S = 40.0


@dataclass(frozen=True)
class Situation:
    phase: DialoguePhase = "playing"
    due: Due = "call"
    waiting: tuple[str, ...] = ()
    """The calls that have had no answer."""
    shots: tuple[Shot, ...] = ()
    last_call: str | None = None
    """The square that the side now calling fired at before."""
    salvo: bool = False
    question: Question | None = None
    sentence_before: str = ""
    letter_before: str | None = None
    """A letter that was said alone, and still lacks its row."""
    just_obeyed: Meanings = ()
    quiet_s: float = 0.0
    """Since the referee last had anything to say."""
    solo: bool = False
    drinking: bool = True
    has_results: bool = False
    """Whether anybody has won anything tonight."""
    switching_on: tuple[Command, ...] = ()
    """For each thing that the table has switched off, what would bring it back."""

    @property
    def fired(self) -> set[str | None]:
        return {shot.square for shot in self.shots if shot.square}

    @property
    def last_square(self) -> str | None:
        return self.shots[-1].square if self.shots else None

    @property
    def last_result(self) -> Result | None:
        return self.shots[-1].result if self.shots else None

    @property
    def latest_square(self) -> str | None:
        return self.waiting[-1] if self.waiting else self.last_square

    @property
    def whole_salvo_waits(self) -> bool:
        return self.due == "answer" and len(self.waiting) > 1

    def expects(self, kind: str) -> bool:
        return self.question is not None and kind in self.question.expecting

    @property
    def is_lull(self) -> bool:
        """Play has stopped, so most of what is said is talk."""
        return self.quiet_s >= _LULL_S

    def resolved(self, meanings: Meanings) -> Meanings:
        """The same words can be a move or a correction: "that was a hit", "I said B4"."""
        match meanings:
            case (Row(row),) if self.letter_before and not self.expects("row"):
                return (Call(self.letter_before + row),)
            case (Correct(None, str(square), None, None),) if not (self.waiting or self.shots):
                return (Call(square),)
            case (SecondThought(square),) if self.solo:  # the admiral answers at once
                return (Correct(None, square, None, None),)
            case (Call(square), Answer(result, ship)) if self.solo and not self.waiting:
                return (Amend(None, square, result, ship),) if square in self.fired else meanings
            case (Nope() | No(), Call(old), Call(new)) | (SecondThought(old), Call(new)):
                # The recogniser knows "nope" better than "not", and so mishears "not B1, D1".
                is_corrected = old == self.latest_square != new and not self.salvo
                return (Correct(None, new, None, None),) if is_corrected else meanings
            case (Correct(person, str(square), str(result), ship),) if self._is_earlier(
                square, result
            ):
                return (Amend(person, square, result, ship),)  # "correction, B4 was a hit"
            case (Correct() | Amend() as stated,):
                return self._as_moves(stated) or meanings
        return self._salvo_said_again(meanings)

    def is_on_record(self, correction: Meaning) -> bool:
        """Whether it states the latest call or shot as it already stands."""
        if not isinstance(correction, Correct | CorrectHalf | CorrectNth):
            return False
        square, result = self.latest_square or "", None if self.waiting else self.last_result
        record = {"square": square, "letter": square[:1], "row": square[1:], "result": result}
        return correction.slots.items() <= (record | {"nth": -1}).items()

    def _is_earlier(self, square: str, result: str) -> bool:
        """Whether an earlier shot at this square is what would change, and not the latest."""
        if square == self.latest_square or square in self.waiting:
            return False
        at_it = (shot for shot in self.shots if shot.square == square)
        return any(shot.result != result or shot.side == self.shots[-1].side for shot in at_it)

    def _as_moves(self, stated: Correct | Amend) -> Meanings:
        square, answer = stated.square, Answer(stated.result or "sunk", stated.ship)
        if not (stated.result or stated.ship):
            names_a_hit = square in self.waiting and self.expects("named_answers")  # "it was B2"
            return (Call(str(square)),) if names_a_hit else ()
        if square is None:
            return (answer,) if self.due != "call" else ()
        is_new = isinstance(stated, Amend) and square not in self.fired and not self.solo
        is_due = square in self.waiting or is_new
        return (Call(square), answer) if is_due and not stated.person else ()

    def _salvo_said_again(self, meanings: Meanings) -> Meanings:
        """With one square changed it is a correction, and with none it is no news."""
        said = [each.square for each in meanings if isinstance(each, Call)]
        new, old = {*said} - {*self.waiting}, {*self.waiting} - {*said}
        is_whole = self.whole_salvo_waits and len(said) == len(meanings) == len(self.waiting)
        if is_whole and len(new) == len(old) <= 1:
            return (MoveShot(None, new.pop(), old.pop()),) if new else ()
        return meanings
