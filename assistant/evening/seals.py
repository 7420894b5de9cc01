"""Which fleet is whose, and who may see it. Every look at a sealed fleet goes through here."""

from functools import lru_cache
from random import Random

from assistant.evening.contests import schedule
from assistant.evening.snapshot import OwnFleet, RevealedFleet, SealingView, SealView
from assistant.evening.state import EveningState, Game, Opponent, SealedFleet
from assistant.game.audit import differences
from assistant.game.fleet import Fleet, Ships, hide_fleet
from assistant.game.rules import Rules

ADMIRAL_SIDE = 1


def seal_of(state: EveningState, game: Game, side: int) -> SealedFleet | None:
    """A fleet waits for its side's next game, and lapses if that has other ships or mines."""
    played = (each.number for each in state.games if side in each.sides)
    previous = max((number for number in played if number < game.number), default=0)
    due = [s for s in state.seals if s.side == side and previous < s.from_game <= game.number]
    if not due or due[-1].number in state.discarded:
        return None
    return due[-1] if _legal(game.record.rules, due[-1].ships, due[-1].mines) else None


def fleet_of(state: EveningState, game: Game, seat: int) -> Fleet | None:
    """Whether or not it has been set aside."""
    side, rules = game.sides[seat], game.record.rules
    if state.opponent and side == ADMIRAL_SIDE:
        return _admirals_fleet(state.opponent, game.number, rules)
    seal = seal_of(state, game, side)
    return Fleet(rules, seal.ships, seal.mines) if seal else None


def trusted_fleets(state: EveningState, game: Game) -> tuple[Fleet | None, Fleet | None]:
    """By seat: those that the referee may go by."""
    one, other = (None if n in game.set_aside else fleet_of(state, game, n) for n in (0, 1))
    return one, other


def sealing_view(state: EveningState) -> SealingView:
    game = schedule.next_game(state)
    one, other = (_seal_view(state, game, seat) for seat in (0, 1))
    return SealingView(game.number, game.record.rules, (one, other))


def revealed_fleets(state: EveningState, game: Game) -> tuple[RevealedFleet, ...]:
    """None until the game is over. After one that was given up, people may keep their ships."""
    shown = (
        seat
        for seat, side in enumerate(game.sides)
        if game.winner is not None or (game.ending and state.opponent and side == ADMIRAL_SIDE)
    )
    fleets = ((seat, fleet_of(state, game, seat)) for seat in shown)
    return tuple(_revealed(game, seat, fleet) for seat, fleet in fleets if fleet)


def own_fleet(state: EveningState, key_digest: str) -> OwnFleet | None:
    """For the holder of this key alone: their fleet in the game that is on, or else the next."""
    game = schedule.next_game(state)
    for seat, side in enumerate(game.sides):
        seal = seal_of(state, game, side)
        if seal and seal.key_digest == key_digest:
            fleet = Fleet(game.record.rules, seal.ships, seal.mines)
            fired = tuple(shot.square for shot in game.record.shots_by(1 - seat) if shot.square)
            return OwnFleet(game.number, seat, fleet.named_ships, fleet.mines, fired)
    return None


def _seal_view(state: EveningState, game: Game, seat: int) -> SealView:
    seal, people = seal_of(state, game, game.sides[seat]), game.seats[seat].people
    is_sealed, by_phone = fleet_of(state, game, seat) is not None, bool(seal and seal.key_digest)
    return SealView(game.names[seat], people, is_sealed, by_phone, seat in game.set_aside)


def _revealed(game: Game, seat: int, fleet: Fleet) -> RevealedFleet:
    shots = game.record.shots_by(1 - seat)
    differing = tuple(str(found.shot.square) for found in differences(fleet, shots))
    near = fleet.near_misses(shots)
    return RevealedFleet(1 - seat, fleet.named_ships, fleet.mines, near, differing)


@lru_cache(maxsize=16)
def _legal(rules: Rules, ships: Ships, mines: tuple[str, ...]) -> bool:
    return Fleet(rules, ships, mines).flaw is None


@lru_cache(maxsize=4)
def _admirals_fleet(opponent: Opponent, number: int, rules: Rules) -> Fleet:
    return hide_fleet(rules, Random(f"{opponent.secret} fleet {number}"))
