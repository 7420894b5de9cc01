"""Glasses already drunk that were somebody else's, or held something else."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from assistant.evening import seals
from assistant.evening.pacing.glasses import by_ship, holding, pour_of, poured_for, strongest_ml
from assistant.evening.pacing.pouring import Pourer
from assistant.evening.state import EveningState, Filling, Game, Glass
from assistant.game.fleet import Fleet
from assistant.game.rules import Pour, Rules
from assistant.language.meanings.drinks import Fill


class DrunkGlass(NamedTuple):
    glass: Glass
    side: int | None
    """Whose fleet it came from."""
    game: Game | None = None
    """None for a glass at another board, or an extra one."""
    fleet: Fleet | None = None
    """The one that it came from, if that was sealed."""

    @property
    def ships(self) -> tuple[str | None, ...]:
        """Those that it may have come from. A mine's glass and an extra one come from none."""
        if not self.game or self.glass.shot_id is None:
            return (self.glass.ship,)
        record = self.game.record
        is_hit = any(shot.struck and shot.id == self.glass.shot_id for shot in record.shots)
        return record.rules.ship_names if is_hit else (None,)


def all_drunk(state: EveningState) -> list[DrunkGlass]:
    """In the order that they were drunk."""
    drunk = [
        DrunkGlass(glass, report.loser) for report in state.reports for glass in report.glasses
    ]
    for game in state.games:
        glasses = {glass.shot_id: glass for glass in game.glasses}
        fleets = seals.trusted_fleets(state, game)
        drunk += (
            DrunkGlass(glasses[shot.id], game.sides[shot.glass_for], game, fleets[shot.glass_for])
            for shot in game.record.shots
            if shot.id in glasses and shot.glass_for is not None
        )
        unheard = (glass for glass in game.glasses if glass.shot_id is None)
        drunk += (DrunkGlass(glass, game.winner_and_loser[1].side, game) for glass in unheard)
    drunk += (DrunkGlass(glass, state.side_of(glass.person)) for glass in state.extra_glasses)
    return sorted(drunk, key=lambda each: each.glass.at_s)


def given(state: EveningState, drunk: DrunkGlass, person: str) -> Glass:
    """It holds what it did, unless one of the two has a pour of their own or is on water."""

    def poured(drinker: str) -> tuple[Filling, ...]:
        return poured_for(state, _rules(state, drunk), drunk.side, drinker, drunk.ships)

    is_alike = poured(person) == poured(drunk.glass.person) and not _was_water(drunk.glass)
    return replace(drunk.glass if is_alike else _holding(drunk, poured(person)), person=person)


def recounted(state: EveningState, fill: Fill, pourer: Pourer) -> Iterator[tuple[Glass, Glass]]:
    """Each glass that changes, before and after. Water stays water unless its drinker is named."""
    for drunk in _meant(state, fill):
        if _was_water(drunk.glass) and not fill.alone:
            continue
        before = {ship: _held(state, drunk, ship) for ship in drunk.ships}
        after = {
            ship: pourer.pour(fill.pour, pour) if fill.ship in (None, ship) else pour
            for ship, pour in before.items()
        }
        if after != before:
            yield drunk.glass, _holding(drunk, by_ship(after))


def _meant(state: EveningState, fill: Fill) -> list[DrunkGlass]:
    """Extra glasses may have been of anything, so only "that glass" can be one."""
    drunk = all_drunk(state)
    if fill.person and fill.alone:
        drunk = [each for each in drunk if each.glass.person == fill.person]
    elif fill.person:
        drunk = [each for each in drunk if each.side == state.side_of(fill.person)]
    ended = [game.number for game in state.games if game.ending]
    numbers = {"this game": [game.number for game in state.games][-1:], "last game": ended[-1:]}
    match fill.recount:
        case None:
            return []
        case "glass":
            return drunk[-1:]
        case "evening":
            return [each for each in drunk if each.game or each.glass not in state.extra_glasses]
    wanted = numbers[fill.recount] if fill.recount in numbers else [int(fill.recount)]
    return [each for each in drunk if each.game and each.game.number in wanted]


def _held(state: EveningState, drunk: DrunkGlass, ship: str | None) -> Pour:
    """An older journal kept only a glass's alcohol, so its size is taken to be the present one."""
    glass = drunk.glass
    size_ml = pour_of(state, _rules(state, drunk), drunk.side, ship, glass.person).glass_ml
    inferred = Pour(size_ml, 100 * glass.alcohol_ml / (size_ml or 1))
    return next((each.pour for each in glass.poured if each.ship in (None, ship)), inferred)


def _holding(drunk: DrunkGlass, poured: tuple[Filling, ...]) -> Glass:
    if drunk.game and drunk.glass.shot_id is not None:
        return holding(drunk.glass, poured, drunk.game.record, drunk.fleet)
    return replace(drunk.glass, alcohol_ml=strongest_ml(poured, drunk.ships), poured=poured)


def _was_water(glass: Glass) -> bool:
    """Whether its drinker was on water."""
    return any(each.person for each in glass.poured) if glass.poured else not glass.alcohol_ml


def _rules(state: EveningState, drunk: DrunkGlass) -> Rules:
    return drunk.game.record.rules if drunk.game else state.rules_now
