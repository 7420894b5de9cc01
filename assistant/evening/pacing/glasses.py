"""What is in each glass, and whose it is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice

from assistant.evening import seals
from assistant.evening.changes import Change, GlassCounted, GlassStruck
from assistant.evening.pacing.measures import alcohol_ml
from assistant.evening.state import EveningState, Filling, Game, Glass
from assistant.game.fleet import Fleet
from assistant.game.record import Record
from assistant.game.rules import Pour, Rules
from assistant.game.shots import Shot


def pour_of(
    state: EveningState, rules: Rules, side: int | None, ship: str | None, person: str | None = None
) -> Pour:
    """With no ship, the pour for a mine. With no side or person, what was not set for one."""
    for each in reversed(state.fillings):
        if (
            each.side in (None, side)
            and each.ship in (None, ship)
            and each.person in (None, person)
        ):
            return each.pour
    own = next((own.pour for own in rules.fleet if own.name == ship), None)
    return own or rules.pour or Pour(0, 0)


def poured_for(
    state: EveningState, rules: Rules, side: int | None, person: str, ships: Sequence[str | None]
) -> tuple[Filling, ...]:
    """What a person's glass holds in each of these ships. Only water is marked as their own."""
    pours = {ship: pour_of(state, rules, side, ship, person) for ship in ships}
    if person in state.on_water:
        return (Filling(replace(pours[ships[0]], abv_percent=0), person=person),)
    return by_ship(pours)


def by_ship(pours: Mapping[str | None, Pour]) -> tuple[Filling, ...]:
    """The ships are named only if they differ."""
    if len(alike := {*pours.values()}) == 1:
        return (Filling(alike.pop()),)
    return tuple(Filling(pour, ship=ship) for ship, pour in pours.items())


def strongest_ml(poured: Sequence[Filling], ships: Sequence[str | None]) -> float:
    """Until a sinking shows which ship a glass came from, it counts as the strongest."""
    return max(alcohol_ml(each.pour) for each in poured if each.ship in (None, *ships))


def fleet_pours(state: EveningState, rules: Rules, side: int) -> list[Pour]:
    """One for each glass of a side's fleet, as poured for whoever has it strongest."""
    fleets = (
        [poured_for(state, rules, side, person, [ship])[0].pour for ship in _glass_ships(rules)]
        for person in state.sides[side].people
    )
    return max(fleets, key=lambda pours: sum(map(alcohol_ml, pours)))


def served(state: EveningState, game: Game, record: Record, now_s: float) -> list[Glass]:
    """The game's glasses once its record is `record`. One already drunk stays its drinker's."""
    earlier = {glass.shot_id: glass for glass in game.glasses}
    owed_before = {shot.id: shot.glass_for for shot in game.record.shots}
    glasses: list[Glass] = []
    for number, seat in enumerate(game.seats):
        shots = [shot for shot in record.glasses(number) if shot.id not in game.spilled]
        kept = {
            s.id: earlier[s.id]
            for s in shots
            if s.id in earlier and owed_before.get(s.id) == number
        }
        tally = Counter(glass.person for glass in kept.values())
        fleet = seals.trusted_fleets(state, game)[number]
        for shot in shots:
            if (glass := kept.get(shot.id)) is None:
                person = _next_up(state, game, seat.people, tally)
                tally[person] += 1
                ships = record.rules.ship_names if shot.struck else [None]
                poured = poured_for(state, record.rules, seat.side, person, ships)
                glass = holding(Glass(person, 0, now_s, shot.id), poured, record, fleet)
            elif len(glass.poured) > 1:
                known = holding(glass, glass.poured, record, fleet)
                glass = glass if known.ship == glass.ship else known
            glasses.append(glass)
    return glasses


def holding(
    glass: Glass, poured: tuple[Filling, ...], record: Record, fleet: Fleet | None
) -> Glass:
    """A glass of this record, counted as one of `poured`. `fleet` is its drinker's, if sealed."""
    if len(poured) == 1:
        return replace(glass, alcohol_ml=alcohol_ml(poured[0].pour), ship=None, poured=poured)
    shot = next(shot for shot in record.shots if shot.id == glass.shot_id)
    sealed_ship = fleet.ship_at(shot.square) if fleet else None
    ship = sealed_ship or _ships_hit(record, 1 - shot.side).get(shot.id)
    possible = [ship] if ship else record.afloat(1 - shot.side) or record.rules.ship_names
    return replace(glass, alcohol_ml=strongest_ml(poured, possible), ship=ship, poured=poured)


def glass_changes(state: EveningState, game: Game, record: Record, now_s: float) -> list[Change]:
    glasses = served(state, game, record, now_s)
    gone = {glass.shot_id for glass in game.glasses} - {glass.shot_id for glass in glasses}
    return [
        *(
            GlassStruck(game.number, glass.shot_id)
            for glass in game.glasses
            if glass.shot_id in gone
        ),
        *(GlassCounted(game.number, glass) for glass in glasses if glass not in game.glasses),
    ]


def whole_fleet(state: EveningState, side: int, now_s: float) -> tuple[Glass, ...]:
    """What a side that lost on another board must have had."""
    people = _drinkers(state, state.sides[side].people)
    ships = _glass_ships(state.rules) if state.rules.drinking else []
    glasses = []
    for person, ship in zip(cycle(people), ships):
        poured = poured_for(state, state.rules, side, person, [ship])
        glasses.append(Glass(person, strongest_ml(poured, [ship]), now_s, None, ship, poured))
    return tuple(glasses)


def unheard_glasses(state: EveningState, game: Game, loser: int, now_s: float) -> list[Glass]:
    """The rest of a seat's fleet, sunk by shots that were not heard. The strongest are left."""
    record, seat, rules = game.record, game.seats[loser], game.record.rules
    hits = sum(shot.struck for shot in record.glasses(loser))
    afloat = [ship for ship in _glass_ships(rules) if ship in record.afloat(loser)]
    afloat.sort(key=lambda ship: -alcohol_ml(pour_of(state, rules, seat.side, ship)))
    tally, glasses = Counter(glass.person for glass in game.glasses), []
    for ship in islice(cycle(afloat), max(rules.fleet_squares - hits, 0) if rules.drinking else 0):
        person = _next_up(state, game, seat.people, tally)
        tally[person] += 1
        poured = poured_for(state, rules, seat.side, person, [ship])
        glasses.append(Glass(person, strongest_ml(poured, [ship]), now_s, None, ship, poured))
    return glasses


def _drinkers(state: EveningState, people: Sequence[str]) -> list[str]:
    """Those who have these people's glasses."""
    stand_ins = {each.person: each.drinker for each in state.stand_ins}
    return [stand_ins.get(person, person) for person in people]


def _glass_ships(rules: Rules) -> list[str]:
    return [ship.name for ship in rules.fleet for _ in range(ship.length)]


def _next_up(state: EveningState, game: Game, people: Sequence[str], tally: Counter[str]) -> str:
    """Whoever has had fewest in this game. The odd glass goes round from game to game."""
    drinkers = _drinkers(state, people)
    others = (other for other in state.games if other.number != game.number and drinkers[1:])
    before = Counter(glass.person for other in others for glass in other.glasses)
    return min(drinkers, key=lambda person: (tally[person], before[person]))


def _ships_hit(record: Record, seat: int) -> dict[int, str]:
    """By shot. A sunken ship takes the hits nearest its last, so that the total comes out right."""
    lengths = {ship.name: ship.length for ship in record.rules.fleet}
    ships: dict[int, str] = {}
    hits: list[Shot] = []
    for shot in (shot for shot in record.glasses(seat) if shot.struck):
        hits.append(shot)
        if shot.result == "sunk" and shot.ship in lengths:
            hits.sort(key=lambda hit: _distance(hit, shot))
            ships |= {hit.id: shot.ship for hit in hits[: lengths[shot.ship]]}
            del hits[: lengths[shot.ship]]
    return ships


def _distance(hit: Shot, sinking: Shot) -> tuple[bool, int]:
    if not hit.square or not sinking.square:
        return hit is not sinking, 0
    across = abs(ord(hit.square[0]) - ord(sinking.square[0]))
    down = abs(int(hit.square[1:]) - int(sinking.square[1:]))
    return bool(across and down), across + down
