"""The record of one game. Only shots are stored; turn, ships afloat and winner follow from them."""

from dataclasses import dataclass, replace
from functools import cached_property

from assistant.game.rules import Rules
from assistant.game.shots import Shot


@dataclass(frozen=True, slots=True)
class Turn:
    side: int
    shots_left: int = 1


@dataclass(frozen=True)
class Record:
    rules: Rules
    first: int = 0
    """The side that opens."""
    shots: tuple[Shot, ...] = ()
    handed_to: int | None = None
    """The side that the table says is next, whatever the last shot implies."""

    def shots_by(self, side: int) -> tuple[Shot, ...]:
        """The shots of one side that count on the board."""
        return tuple(shot for shot in self.shots if shot.side == side and not shot.wasted)

    def shot_at(self, side: int, square: str) -> Shot | None:
        """The shot that `side` fired at this square, if it has."""
        return next((shot for shot in self.shots_by(side) if shot.square == square), None)

    def ships_left(self, side: int) -> int:
        """How many of this side's own ships are afloat."""
        if self.winner == 1 - side:
            return 0
        return max(len(self.rules.fleet) - len(self._sinkings(1 - side)), 0)

    def afloat(self, side: int) -> tuple[str, ...]:
        """This side's ships that are not known, by name, to have sunk."""
        names = [ship.name for ship in self.rules.fleet]
        for shot in self._sinkings(1 - side):
            if shot.ship in names:
                names.remove(shot.ship)
        return tuple(names) if self.ships_left(side) else ()

    def glasses(self, side: int) -> tuple[Shot, ...]:
        """The shots that cost this side a glass: hits on its fleet, and mines that it called."""
        if not self.rules.drinking:
            return ()
        return tuple(shot for shot in self.shots if shot.glass_for == side)

    @cached_property
    def winner(self) -> int | None:
        """Only the last shot can win: if the table plays on, the game was not over."""
        if not self.shots or not self.shots[-1].struck:
            return None
        side = self.shots[-1].side
        return side if self.has_sunk_fleet(side) else None

    def has_sunk_fleet(self, side: int) -> bool:
        """Hitting every glass does it, announced or not."""
        hits = sum(shot.struck for shot in self.shots_by(side))
        return hits >= self.rules.fleet_squares or self.sank_all(side)

    def sank_all(self, side: int) -> bool:
        """Whether every enemy ship has a sinking on record."""
        return len(self._sinkings(side)) >= len(self.rules.fleet)

    @cached_property
    def turn(self) -> Turn:
        """Who fires next. A side that fires out of turn has taken the turn: the table decides."""
        fired, sunk = [0, 0], [0, 0]
        squares = len(self.rules.board.squares)

        def fresh(side: int) -> tuple[int, int]:
            return side, self._turn_length(fired[side], sunk[1 - side])

        side, left = fresh(self.first)
        for shot in self.shots:
            if shot.side != side:
                side, left = fresh(shot.side)
            if not shot.wasted:
                fired[side] += 1
                sunk[side] += shot.result == "sunk"
            left = min(left - 1 + self._earns_another(shot), squares - fired[side])
            if left <= 0:
                side, left = fresh(1 - side)
        if self.handed_to is not None and self.handed_to != side:
            side, left = fresh(self.handed_to)
        return Turn(side, left)

    def turn_of(self, side: int) -> Turn:
        """The turn that this side has, or would take by firing now."""
        return self.turn if self.turn.side == side else replace(self, handed_to=side).turn

    def _turn_length(self, shots_fired: int, ships_lost: int) -> int:
        if not self.rules.salvo:
            return 1
        squares_left = len(self.rules.board.squares) - shots_fired
        return max(min(len(self.rules.fleet) - ships_lost, squares_left), 1)

    def _earns_another(self, shot: Shot) -> bool:
        bonus = self.rules.bonus_shot_on_sinking and shot.result == "sunk"
        return shot.struck and (bonus or self.rules.extra_shot_on_hit)

    def _sinkings(self, by_side: int) -> list[Shot]:
        return [shot for shot in self.shots_by(by_side) if shot.result == "sunk"]
