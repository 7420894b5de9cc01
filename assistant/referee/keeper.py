"""Whatever keeps a game's record for the referee: the tracker at a table, or a solo game."""

from typing import Protocol, TypeVar

from assistant.game.record import Record
from assistant.game.shots import AsSaid, Shot
from assistant.language.lines import Line
from assistant.language.questions import Question
from assistant.language.utterances import Utterance
from assistant.referee.edits import Edit
from assistant.referee.narrator import Narrator
from assistant.referee.ruling import Ruling

Position = TypeVar("Position")


class Keeper(Protocol[Position]):
    narrator: Narrator
    position: Position
    """All that it knows of the game. It is immutable, so the host can keep an earlier one."""
    player: int | None
    """The one side that a person plays, in a solo game."""
    spoke_s: float | None
    """When the referee last said something about this game."""

    @property
    def record(self) -> Record: ...

    @property
    def calls(self) -> tuple[Shot, ...]:
        """Waiting for their answers, in the order that those are due."""

    @property
    def as_said(self) -> frozenset[AsSaid]:
        """What a new keeper needs, beside the record and the calls, to go on as this one would."""

    @property
    def winner(self) -> int | None:
        """It may lag the record's, while a sinking line or a second thought can still come."""

    @property
    def has_clear_shot(self) -> bool:
        """Whether it is sure enough of a shot for a game to open on it."""

    def corrected_square(self, utterance: Utterance) -> str | None:
        """What the last square should be, if this says it again to put the referee right."""

    def speaker(self, utterance: Utterance) -> int | None:
        """The side whose voice this clearly is."""

    def follow(self, utterance: Utterance, question: Question | None, now_s: float) -> Ruling:
        """Calls, answers or mere talk."""

    def apply(self, edit: Edit) -> Ruling: ...

    def without_last(self) -> Position | None:
        """With the latest call or shot struck, if there is one."""

    def go_to(self, position: Position) -> None:
        """The table is being told of this position, so there is nothing to read back."""

    def prompt(self) -> list[Line]:
        """Whose move it is. Empty once the game is won."""

    def with_prompt(self, line: Line) -> list[Line]:
        """News of a change that leaves no shot to read back."""

    def undone(self, record: Record, calls: tuple[Shot, ...], corrected: bool) -> Line:
        """What "undo" has just taken from this record and these calls."""

    def tick(self, now_s: float) -> Ruling: ...

    def finish(self) -> Ruling:
        """Nothing more is coming for now: say what was being held back."""

    def plays_on(self, utterance: Utterance, question: Question | None, now_s: float) -> bool:
        """After a win: whether this may still be a move of that game."""
