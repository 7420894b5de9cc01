"""What is said to the referee about a game: corrections, queries, and a fleet's note."""

from dataclasses import field
from typing import Self

from assistant.game.shots import Result
from assistant.language.meanings.base import BaseMeaning, Slots, printed


class _Restated(BaseMeaning):
    person: str | None
    square: str | None
    result: Result | None
    ship: str | None


class Correct(_Restated):
    """A square, a result or both, for the last shot."""


class Amend(_Restated):
    """The result of the shot at this square."""

    square: str


class Add(_Restated):
    """A shot that the referee missed, and the square that it came before or after."""

    square: str
    before_square: str | None = None
    after_square: str | None = None


class CorrectHalf(BaseMeaning):
    """The letter or the row of the last square: "no, B as in boy"."""

    letter: str | None
    row: str | None


class CorrectNth(_Restated):
    """A shot by its place, among a person's shots if one is named."""

    nth: int
    """From 1 for the first, or from -1 for the last."""


class EditShot(BaseMeaning):
    """Any shot, by its id. It has no wording: it comes of a tap, or of a reply to a question."""

    shot_id: int
    square: str | None = None
    result: Result | None = None
    ship: str | None = None
    side: int | None = None


class DeleteShot(BaseMeaning):
    """Any shot, by its id. It comes of a tap."""

    shot_id: int


class AddShotAt(BaseMeaning):
    """A missed shot at an exact place, which is last if there is no id. It comes of a tap."""

    side: int
    before_id: int | None
    square: str
    result: Result | None = None
    ship: str | None = None
    swap_later: bool = False


class MoveShot(BaseMeaning):
    kinds = ("move",)
    person: str | None
    square: str
    old_square: str

    def __str__(self) -> str:
        return printed(self.kind, self.person, self.square, _apart(self.old_square))


class Rename(BaseMeaning):
    ship: str


class Strike(BaseMeaning):
    person: str | None
    square: str


class Reassign(BaseMeaning):
    """The shot at this square, or else the last, was this person's."""

    person: str
    square: str | None = None


class WentFirst(BaseMeaning):
    """With no name: the sides are the wrong way round."""

    person: str | None


class Objection(BaseMeaning):
    """Something is wrong, and the table has not yet said what."""


class MyTurn(BaseMeaning):
    person: str | None
    opens: str | None = None
    """Set for "Ben starts", which is never about a game that has been won."""


OfExactShot = EditShot | DeleteShot | AddShotAt
OfOneShot = Correct | CorrectHalf | CorrectNth | Amend | MoveShot | Rename
OfOrder = Add | Strike | Reassign | WentFirst | MyTurn
Correction = OfExactShot | OfOneShot | OfOrder | Objection


class WhoseTurn(BaseMeaning):
    kinds = ("turn",)


class WhoNext(WhoseTurn):
    """It may be about the next shot or the next match, so it gets both."""

    def __str__(self) -> str:
        return "turn"  # scripts know it by this name


class Score(BaseMeaning):
    def __str__(self) -> str:
        return "score"  # scripts know every form of it by this name


class Ahead(Score): ...


class ShipsLeft(Score):
    person: str | None


class LastShot(BaseMeaning):
    person: str | None


class Listing(BaseMeaning):
    """Some of one side's squares. With no name, the speaker's."""

    person: str | None


class Tried(Listing): ...


class Untried(Listing): ...


class HitsMade(Listing): ...


class WasCalled(BaseMeaning):
    kinds = ("called",)
    person: str | None
    square: str


class Hint(BaseMeaning): ...


LookingBack = Score | Ahead | ShipsLeft | WasCalled | LastShot | Tried | Untried | HitsMade
Query = WhoseTurn | WhoNext | Hint | LookingBack


class Undo(BaseMeaning):
    number: int | None = None
    """Of shots. Without one it is the last call, shot or command."""


class Redo(BaseMeaning): ...


class Repeat(BaseMeaning): ...


Recall = Undo | Redo | Repeat
"""These go back over what has happened, which only the host knows."""


class ShipPosition(BaseMeaning):
    kinds = ("berth",)
    ship: str | None
    squares: tuple[str, ...]
    """Its two ends, all its squares, or the one that it starts from."""
    size: str | None = None
    """In place of a name: "longest", "middle", "shortest", or a number of squares."""
    heading: str | None = None

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        return cls(slots["ship"], (slots["from_square"], slots["square"]))

    def __str__(self) -> str:
        return printed(self.kind, *self.squares[-1:], self.ship, *map(_apart, self.squares[:1]))


class MinePosition(BaseMeaning):
    kinds = ("mines",)
    square: str


class Note(BaseMeaning):
    """As much of a fleet as has been given."""

    person: str | None = None
    purpose: str | None = None
    """Either "seal" or "check", if that was said."""
    ships: tuple[ShipPosition, ...] = field(default=(), repr=False)
    mines: tuple[str, ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        parts = (*self.ships, *map(MinePosition, self.mines))
        return printed(self.kind if self.person or not parts else None, self.person, *parts)


NotePart = Note | ShipPosition | MinePosition


def _apart(square: str) -> str:
    return f"{square[0]} {square[1:]}"
