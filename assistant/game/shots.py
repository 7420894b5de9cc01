"""The unit of a game's record."""

from dataclasses import dataclass
from typing import Literal, get_args

Result = Literal["hit", "miss", "sunk", "mine"]
RESULTS: tuple[Result, ...] = get_args(Result)


@dataclass(frozen=True, slots=True)
class Shot:
    """One call and its answer. Either is None if nobody has been able to supply it."""

    id: int
    """Unique within a game, and kept when the shot is corrected."""
    side: int
    """Who fired: 0 or 1."""
    square: str | None
    result: Result | None
    ship: str | None = None
    """The ship that sank or, where hits are named, the one that was hit."""
    wasted: bool = False
    """A repeated square that cost the turn. It changes nothing on the board."""

    @property
    def struck(self) -> bool:
        """Whether it took a glass from the defender's fleet."""
        return self.result in ("hit", "sunk") and not self.wasted

    @property
    def glass_for(self) -> int | None:
        """The side that it costs a glass: the defender for a hit, the caller for a mine."""
        if self.struck:
            return 1 - self.side
        return self.side if self.result == "mine" and not self.wasted else None


@dataclass(frozen=True, slots=True)
class AsSaid:
    """A shot or a waiting call as the table gave it, before the fleets added anything."""

    id: int
    call_id: int
    square: str | None
    result: Result | None = None
    ship: str | None = None
    pinned: bool = False
    """The answer was a correction or a tap."""
    forfeit: bool = False
    """A repeat that ended the turn without an answer."""
    musing: bool = False
    """The caller was thinking aloud."""
    left_over: int | None = None
    """Its place among the calls of a salvo that was cut short by a win."""
