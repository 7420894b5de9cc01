"""What a correction comes to."""

from typing import NamedTuple

from assistant.game.shots import Shot
from assistant.language.lines import Line
from assistant.tracker.evidence import Outcome


class ChangeCall(NamedTuple):
    """One that is waiting: the latest, unless its old square is given."""

    square: str
    old: str | None = None


class CorrectShot(NamedTuple):
    shot: Shot
    square: str | None
    outcome: Outcome | None
    by_ear: bool = False
    """The square was spoken, and so may have been misheard once more."""

    @property
    def changes_something(self) -> bool:
        shot = self.shot
        is_same = self.outcome in (None, (shot.result, None), (shot.result, shot.ship))
        return not is_same or self.square not in (None, shot.square)


class AddShot(NamedTuple):
    """It goes last."""

    side: int
    square: str
    outcome: Outcome | None


class InsertShot(NamedTuple):
    side: int
    position: int
    square: str
    outcome: Outcome | None
    swap_later: bool


class StrikeShot(NamedTuple):
    """Or a call that is waiting."""

    shot: Shot


class GiveShot(NamedTuple):
    shot: Shot
    side: int
    square: str | None = None
    outcome: Outcome | None = None


class SwapSides(NamedTuple):
    opener: int


class HandTurn(NamedTuple):
    side: int


Reordering = InsertShot | GiveShot | SwapSides
Change = ChangeCall | CorrectShot | AddShot | StrikeShot | HandTurn | Reordering
Edit = Change | Line
"""A line says why nothing can be changed."""
