"""What a referee needs to know about the people. The evening, which keeps the roster, answers."""

from typing import Protocol

from assistant.game.record import Record
from assistant.game.shots import Shot


class SeatedPlayers(Protocol):
    def name(self, side: int) -> str:
        """The side as it is spoken of: "Ana", or "Ana and Cy"."""

    def caller(self, side: int) -> str:
        """The person who calls for this side."""

    def side_of(self, person: str) -> int | None:
        """None for someone who is not at this board."""

    def gets_hints(self, side: int) -> bool:
        """By the house rule, or because the table asked for them."""

    def drinker(self, record: Record, shot: Shot) -> str | None:
        """Whose glass this shot is, where that needs saying: only in teams."""
