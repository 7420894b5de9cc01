"""What an evening starts from, whether it came from options, questions or last time's table."""

from dataclasses import dataclass

from assistant.evening import changes
from assistant.evening.contests import bracket
from assistant.evening.fold import applied
from assistant.evening.state import EveningState, Filling, Side
from assistant.game.rules import Rules

SERIES = range(1, 100, 2)
"""The lengths that one may have."""
_USUAL_SERIES = 3


@dataclass(frozen=True)
class Plan:
    rules: Rules
    sides: tuple[Side, ...]
    first_side: int | None = None
    """None leaves it to a coin."""
    best_of: int | None = None
    """None is three for two sides, and one in a bracket."""
    fillings: tuple[Filling, ...] = ()
    seed: int = 0
    on_water: frozenset[str] = frozenset()

    @classmethod
    def like(cls, state: EveningState, seed: int) -> "Plan":
        """The table as it stood at the end of another evening. One side's pours were for then."""
        sides = tuple(state.sides[side] for side in state.present)
        fillings = tuple(each for each in state.fillings if each.side is None and not each.person)
        on_water = state.on_water.intersection(state.people)
        return cls(state.rules, sides, None, state.best_of, fillings, seed, on_water)

    @property
    def opener(self) -> str | None:
        """The first person of the side that opens."""
        return None if self.first_side is None else self.sides[self.first_side].people[0]

    def changes(self) -> list[changes.Change]:
        """They begin the evening, and open its first game."""
        order = list(range(len(self.sides)))
        if self.first_side is not None and self.first_side > 1:
            order.insert(0, order.pop(self.first_side))
        best_of = self.best_of or (_USUAL_SERIES if len(self.sides) == 2 else 1)
        begun = [
            changes.EveningBegun(self.rules, self.sides, best_of, self.seed),
            *map(changes.Filled, self.fillings),
            *(changes.WaterSet(person, True) for person in sorted(self.on_water)),
            changes.Drawn(1, bracket.draw_of(order)),
        ]
        return [*begun, *bracket.opening(applied(EveningState(), begun), self.first_side)]
