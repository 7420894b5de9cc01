"""How two sides have fared against each other on earlier evenings."""

from collections import Counter
from collections.abc import Iterable

from assistant.evening.names import DEFAULT_NAMES

Beaten = tuple[str, str]
"""The winner of a game and its loser, as --players writes them."""


class Rivalries:
    def __init__(self, wins: Iterable[Beaten] = ()) -> None:
        self._wins = Counter((_known_as(winner), _known_as(loser)) for winner, loser in wins)

    def score(self, one: str, other: str) -> tuple[int, int]:
        """Red and Blue have no past, as they are somebody else each night."""
        sides = _known_as(one), _known_as(other)
        if any(side <= _known_as("+".join(DEFAULT_NAMES)) for side in sides):
            return 0, 0
        return self._wins[sides], self._wins[sides[1], sides[0]]


def _known_as(name: str) -> frozenset[str]:
    return frozenset(name.casefold().split("+"))
