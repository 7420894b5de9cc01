"""From a pour as it was stated to what each glass holds. What cannot be is refused by name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.errors import BattleshotsError
from assistant.evening.pacing.glasses import pour_of
from assistant.evening.pacing.measures import (
    LARGEST_GLASS_ML,
    SERVED_IN,
    SIZES_ML,
    SMALLEST_GLASS_ML,
    USUAL_DRINK,
)
from assistant.evening.preferences import Preferences
from assistant.evening.state import EveningState, Filling
from assistant.game.rules import Pour
from assistant.language.meanings.drinks import Fill, StatedPour
from assistant.language.phrasebook import Phrasebook


@dataclass(frozen=True)
class Pourer:
    """Its methods raise `BattleshotsError` with what the table should be told."""

    preferences: Preferences
    book: Phrasebook

    def pour(self, stated: StatedPour, before: Pour) -> Pour:
        """Whatever was not said stays as it was."""
        if stated.unreadable:
            raise self._refusal("unreadable_pour", words=stated.unreadable)
        if stated.unknown_drink:
            raise self._refusal("unknown_drink", words=stated.unknown_drink)
        glass_ml, abv_percent = before.glass_ml, stated.abv_percent
        if stated.size is not None:
            size_ml = stated.size * SIZES_ML[self.preferences.units][stated.unit]
            glass_ml = glass_ml + stated.direction * size_ml if stated.direction else size_ml
        if abv_percent is None:
            abv_percent = self.preferences.drinks.get(stated.drink or "", before.abv_percent)
        glass_ml = round(glass_ml * stated.size_factor, 2)
        abv_percent = round(abv_percent * stated.strength_factor, 2)
        if not SMALLEST_GLASS_ML <= glass_ml <= LARGEST_GLASS_ML:
            limits = {"least": SMALLEST_GLASS_ML, "most": LARGEST_GLASS_ML}
            raise self._refusal("bad_size", size=f"{glass_ml:.12g}", **limits)
        if abv_percent > 100:
            raise self._refusal("bad_strength", strength=f"{abv_percent:.12g}")
        return Pour(glass_ml, abv_percent)

    def side_drink(self, stated: StatedPour, usual: Pour) -> Pour:
        """A beer is a can and a pint is beer, whatever the fleet holds. "An extra" is `usual`."""
        if stated.drink and stated.size is None:
            stated = replace(stated, size=1, unit=SERVED_IN.get(stated.drink, "shot"))
        return self.pour(replace(stated, drink=stated.drink or USUAL_DRINK.get(stated.unit)), usual)

    def fillings(self, state: EveningState, fill: Fill) -> list[Filling]:
        """The pour itself, and then each ship, side or person that it leaves different.

        So "25 ml" keeps the vodka in the battleship, and "10 ml less" suits every size of glass.
        """
        rules, fillings = state.rules_now, list[Filling]()
        if fill.for_speaker and not fill.person:
            raise self._refusal("whose_pour")
        if fill.person and state.side_of(fill.person) is None:
            raise self._refusal("not_here", person=fill.person)
        if fill.ship and fill.ship not in rules.ship_names:
            raise self._refusal("no_such_ship", ship=fill.ship)
        for side, person in _drinkers(state, fill):
            for ship in (fill.ship,) if fill.ship else (None, *rules.ship_names):
                pour = self.pour(fill.pour, pour_of(state, rules, side, ship, person))
                so_far = replace(state, fillings=(*state.fillings, *fillings))
                if not fillings or pour != pour_of(so_far, rules, side, ship, person):
                    fillings.append(Filling(pour, None if person else side, ship, person))
        return fillings

    def refilled(self, state: EveningState, fills: Sequence[Fill]) -> tuple[Filling, ...]:
        """All the fillings once these are added. A plan's state needs only its rules and sides."""
        for fill in fills:
            state = replace(state, fillings=(*state.fillings, *self.fillings(state, fill)))
        return state.fillings

    def in_words(self, pour: Pour) -> str:
        return self.book.text("a_pour", size=f"{pour.glass_ml:g}", strength=f"{pour.abv_percent:g}")

    def drink_in_words(self, drink: str) -> str:
        if not (strength := self.preferences.drinks[drink]):
            return self.book.text("a_pour_of_water")
        name = self.book.text(f"drink_{drink}")
        return self.book.text("a_drink", drink=name, strength=f"{strength:g}")

    def _refusal(self, key: str, **values: object) -> BattleshotsError:
        return BattleshotsError(self.book.text(key, **values))


def _drinkers(state: EveningState, fill: Fill) -> Iterator[tuple[int | None, str | None]]:
    """The sides and people that a pour is for, the widest first."""
    own_side = state.side_of(fill.person) if fill.person else None
    if fill.alone:
        yield own_side, fill.person
        return
    if own_side is None:
        yield None, None
    for side in state.present if own_side is None else (own_side,):
        yield from ((side, person) for person in (None, *state.sides[side].people))
