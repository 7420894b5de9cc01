"""What a correction comes to. Whatever keeps the record makes the edit."""

from typing import NamedTuple

from assistant.game.shots import Shot
from assistant.language.lines import Line
from assistant.tracker.evidence import Outcome


class ChangeCall(NamedTuple):
    """One that is waiting: the latest, unless its old square is given."""

    square: str
    old: str | None = None


class MendShot(NamedTuple):
    shot: Shot
    square: str | None
    outcome: Outcome | None


class AddShot(NamedTuple):
    """It goes where its side's turn was skipped, or else last."""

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
Change = ChangeCall | MendShot | AddShot | StrikeShot | HandTurn | Reordering
Edit = Change | Line
"""A line says why nothing can be changed."""
