"""What an evening starts from, whether it came from options, questions or last time's table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.evening import changes
from assistant.evening.contests import schedule
from assistant.evening.fold import applied
from assistant.evening.state import ContestKind, EveningState, Filling, SealedFleet, Side
from assistant.game.fleet import Fleet
from assistant.game.rules import Rules

SERIES = range(1, 100, 2)
"""The lengths that one may have."""
_USUAL_SERIES = 3


def usual_best_of(rules: Rules, sides: int, contest: ContestKind) -> int:
    """One game is enough where others are waiting, and for a child."""
    return _USUAL_SERIES if rules.drinking and sides == 2 and contest == "bracket" else 1


@dataclass(frozen=True)
class Plan:
    rules: Rules
    sides: tuple[Side, ...]
    first_side: int | None = None
    """None leaves it to a coin."""
    best_of: int | None = None
    """None is the usual length."""
    fillings: tuple[Filling, ...] = ()
    seed: int = 0
    on_water: frozenset[str] = frozenset()
    contest: ContestKind = "bracket"
    final_best_of: int | None = None
    hinted: frozenset[str] = frozenset()
    fleets: tuple[tuple[str, Fleet], ...] = ()
    """To seal for a side's first game, each with one of its people."""

    @classmethod
    def like(cls, state: EveningState, seed: int) -> "Plan":
        """The table as it stood at the end of another evening. One side's pours were for then."""
        sides = tuple(state.sides[side] for side in state.present)
        fillings = tuple(each for each in state.fillings if each.side is None and not each.person)
        on_water = state.on_water.intersection(state.people)
        contest, hinted = state.contest_kind, state.hinted.intersection(state.people)
        is_usual = state.best_of == usual_best_of(state.rules, len(sides), contest)
        best_of = None if is_usual else state.best_of
        plan = cls(state.rules, sides, None, best_of, fillings, seed, on_water, contest)
        return replace(plan, final_best_of=state.final_best_of, hinted=hinted)

    @property
    def opener(self) -> str | None:
        """The first person of the side that opens."""
        return None if self.first_side is None else self.sides[self.first_side].people[0]

    def changes(self) -> list[changes.Change]:
        """They begin the evening, and open its first game."""
        order = list(range(len(self.sides)))
        if self.first_side is not None and self.first_side > 1:
            order.insert(0, order.pop(self.first_side))
        best_of = self.best_of or usual_best_of(self.rules, len(self.sides), self.contest)
        begun = [
            changes.EveningBegun(self.rules, self.sides, best_of, self.seed),
            *map(changes.Filled, self.fillings),
            *(changes.WaterSet(person, True) for person in sorted(self.on_water)),
            *(changes.HintsSet(person, True) for person in sorted(self.hinted)),
            *map(changes.FleetSealed, self._seals()),
            schedule.drawn(1, self.contest, order),
        ]
        if self.final_best_of:
            begun.append(changes.SeriesSet(self.final_best_of, False, final_only=True))
        return [*begun, *schedule.opening(applied(EveningState(), begun), self.first_side)]

    def _seals(self) -> Iterator[SealedFleet]:
        sides = {person: number for number, side in enumerate(self.sides) for person in side.people}
        owned = ((sides[person], fleet) for person, fleet in self.fleets if person in sides)
        for number, (side, fleet) in enumerate(owned, 1):
            yield SealedFleet(number, 1, side, fleet.ships, fleet.mines)
