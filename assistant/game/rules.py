"""A rule set. Variants and house rules are values here, so that they combine."""

from dataclasses import dataclass

from assistant.game.board import Board

FAMOUS_SHIP = "battleship"
"""People say it for any ship, because of the famous line."""


@dataclass(frozen=True)
class Pour:
    """What is in one glass."""

    glass_ml: float
    abv_percent: float


@dataclass(frozen=True)
class Ship:
    name: str
    """Ships may share a name only if they share a length."""
    length: int
    pour: Pour | None = None
    """Set where it differs from the rest of the fleet."""


@dataclass(frozen=True)
class Rules:
    title: str
    board: Board
    fleet: tuple[Ship, ...]
    pour: Pour | None = None
    """None in a family game, where nothing about drink is said or shown."""
    sinking_verb: str = "sank"
    """The word in the game's own line: "You sank my destroyer"."""
    salvo: bool = False
    mines: int = 0
    teams: bool = False
    bonus_shot_on_sinking: bool = False
    extra_shot_on_hit: bool = False
    ships_may_not_touch: bool = False
    name_ship_on_hit: bool = False
    repeat_costs_turn: bool = False
    hints: bool = False
    letters_down_the_side: bool = False
    referee_answers: bool = False
    """Both fleets must be sealed, and nobody but the referee answers a call."""

    @property
    def drinking(self) -> bool:
        return self.pour is not None

    @property
    def fleet_squares(self) -> int:
        """How many hits sink a whole fleet."""
        return sum(ship.length for ship in self.fleet)

    @property
    def ship_names(self) -> tuple[str, ...]:
        """Each name once, in fleet order."""
        return tuple(dict.fromkeys(ship.name for ship in self.fleet))
