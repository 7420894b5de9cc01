"""One reading of one side's shots, and how likely each next shot is after it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.game.fleet import Fleet
from assistant.game.possible_fleets import PossibleFleets
from assistant.game.rules import FAMOUS_SHIP
from assistant.game.shots import Result
from assistant.tracker import priors
from assistant.tracker.evidence import Outcome

# People fire beside a wounded ship about this often. A side's own habit soon takes over.
_FOLLOW_UPS, _CHANCES = 2.0, 3.0
# An answer this much less likely than a slip is taken for one, and narrows no fleet.
_SLIP_MARGIN = 0.02
_SAYS_BATTLESHIP = 0.7
# Nobody forgets their first few calls, so repeats start out rarer.
_EASILY_REMEMBERED = 4


@dataclass(frozen=True, slots=True)
class StatedShot:
    """A shot as it was said."""

    square: str | None
    result: Result | None
    ship: str | None = None
    wasted: bool = False


@dataclass(frozen=True, eq=False)
class ShotSequence:
    fleets: PossibleFleets
    marks: tuple[StatedShot, ...] = ()
    follow_ups: float = _FOLLOW_UPS
    chances: float = _CHANCES
    slipped: bool = False
    """Whether some answer had to be taken for a slip."""
    penalised: frozenset[int] = frozenset()
    """The positions of the marks that have already lost weight for contradicting a sealed fleet."""

    @cached_property
    def tried(self) -> frozenset[str]:
        return frozenset(self.fleets.fired)

    def misfits(self, fleet: Fleet) -> frozenset[int]:
        """The positions of the marks whose answers the sealed fleet would not have given."""
        return frozenset(at for at in range(len(self.marks)) if not _fits(fleet, self.marks, at))

    def aim(self, square: str) -> float:
        """The chance that the next call is this square: among repeats, or among fresh calls."""
        if square in self.tried:
            return 1 / max(len(self.tried), _EASILY_REMEMBERED)
        elsewhere = len(self.fleets.rules.board.squares) - len(self.tried) - len(self.leads)
        if not self.leads or not elsewhere:
            return 1 / (elsewhere or len(self.leads))
        keenness = self.follow_ups / self.chances
        return keenness / len(self.leads) if square in self.leads else (1 - keenness) / elsewhere

    def repeating(self, square: str, outcome: Outcome | None) -> tuple[float, "ShotSequence"]:
        """The chance of this answer to a square called before, and the sequence that follows."""
        result = outcome[0] if outcome else None
        before = next(mark.result for mark in self.marks if mark.square == square)
        agrees = not (result and before) or (result in ("hit", "sunk")) == (
            before in ("hit", "sunk")
        )
        marks = (*self.marks, StatedShot(square, result, wasted=True))
        chance = 1.0 if agrees else 20 * priors.WRONG_ANSWER
        if result == "sunk" and before in ("hit", "miss"):  # the square was far likelier misheard
            chance = priors.WRONG_ANSWER
        return chance, replace(self, marks=marks)

    def firing(
        self, square: str | None, outcome: Outcome | None
    ) -> Iterator[tuple[float, "ShotSequence"]]:
        """Each sequence that can follow a fresh shot, with the chance of its answer."""
        result, ship = outcome or (None, None)
        mark = StatedShot(square, result, ship)
        if square is None:
            yield self._blind_chance(result), replace(self, marks=(*self.marks, mark))
            return
        yield self._told(mark, square)
        if result == "sunk":
            for chance, placed in self._placing_lost_hit(square):
                answer_chance, sequence = placed._told(mark, square)
                if answer_chance > 2 * priors.WRONG_ANSWER:
                    yield chance * answer_chance, sequence

    @cached_property
    def leads(self) -> frozenset[str]:
        """The open squares beside a wounded ship."""
        board = self.fleets.rules.board
        return frozenset().union(*map(board.beside, self.fleets.wounded)) - self.tried

    @cached_property
    def _hit_rate(self) -> float:
        """The chance that a shot at an unknown square hits."""
        rules = self.fleets.rules
        open_squares = max(len(rules.board.squares) - len(self.tried), 1)
        by_luck = max(rules.fleet_squares - len(self.fleets.hits), 0) / open_squares
        return min(max(by_luck, 0.45 if self.leads else 0.02), 0.95)

    def _told(self, mark: StatedShot, square: str) -> tuple[float, "ShotSequence"]:
        fleets = self.fleets.after(square, mark.result, mark.ship)
        chance = fleets.total / self.fleets.total if self.fleets.total else 0.0
        slip = chance < priors.WRONG_ANSWER * _SLIP_MARGIN
        if slip:
            fleets = self.fleets.after(square, "hit" if mark.result == "sunk" else None)
            fleets = fleets if fleets.total else self.fleets.after(square, None)
        elif mark.result == "sunk" and mark.ship == FAMOUS_SHIP:
            # People say it of any ship, so this name may pick a layout but never a square.
            chance = _SAYS_BATTLESHIP * self.fleets.after(square, "sunk").total / self.fleets.total
        sequence = ShotSequence(
            fleets,
            (*self.marks, mark),
            self.follow_ups + (square in self.leads),
            self.chances + bool(self.leads),
            self.slipped or slip,
            self.penalised,
        )
        return min(chance, 1.0) * self._water_share(mark.result) + priors.WRONG_ANSWER, sequence

    def _blind_chance(self, result: Result | None) -> float:
        if result is None:
            return 1.0
        if result == "sunk":  # the squares that could sink a ship are tried one by one
            return 5 * priors.WRONG_ANSWER
        if result == "hit":
            return 0.75 * self._hit_rate
        return (1 - self._hit_rate) * self._water_share(result)

    def _water_share(self, result: Result | None) -> float:
        """Open water is a miss or a mine. This is the share of the one that was said."""
        rules = self.fleets.rules
        if not rules.mines or result not in ("miss", "mine"):
            return 1.0
        mines = rules.mines - sum(mark.result == "mine" and not mark.wasted for mark in self.marks)
        water = len(rules.board.squares) - rules.fleet_squares
        water -= len(self.tried) - len(self.fleets.hits)
        mined = min(max(mines / max(water, 1), priors.WRONG_ANSWER), 0.9)
        return mined if result == "mine" else 1 - mined

    def _placing_lost_hit(self, sunk_at: str) -> Iterator[tuple[float, "ShotSequence"]]:
        """A hit whose call was lost may be the missing glass of the ship that just sank."""
        lost = [
            at for at, mark in enumerate(self.marks) if (mark.square, mark.result) == (None, "hit")
        ]
        if not lost or not self.fleets.total:
            return
        rules, at = self.fleets.rules, lost[-1]
        glasses_left = max(rules.fleet_squares - len(self.fleets.hits), 1)
        for square in self.fleets.last_gaps(sunk_at):
            fleets = self.fleets.after(square, "hit")
            marks = (*self.marks[:at], StatedShot(square, "hit"), *self.marks[at + 1 :])
            chance = fleets.total / self.fleets.total / glasses_left * len(lost)
            yield chance, replace(self, fleets=fleets, marks=marks)


def _fits(fleet: Fleet, marks: tuple[StatedShot, ...], at: int) -> bool:
    """A sinking is a hit too, and people give a ship any name."""
    mark, earlier = marks[at], [each for each in marks[:at] if not each.wasted]
    if mark.square is None or mark.result is None or mark.wasted:
        return True
    ship = next((squares for squares in fleet.ships if mark.square in squares), ())
    if not ship:
        return mark.result == fleet.answer(mark.square, ())[0]
    if mark.result != "sunk":
        return mark.result == "hit"
    unfired = {*ship} - {mark.square, *(each.square for each in earlier)}
    return len(unfired) <= sum(not each.square and each.result != "miss" for each in earlier)
