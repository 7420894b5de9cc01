"""Sealing a fleet, and discarding it unseen. Everybody hears these lines, so none has a square."""

from random import SystemRandom
from typing import assert_never

from assistant.evening import changes, seals
from assistant.evening.contests import schedule
from assistant.evening.context import Context, Effects
from assistant.evening.state import Game, SealedFleet
from assistant.game.audit import differences
from assistant.game.fleet import Flaw, Fleet, hide_fleet, in_order
from assistant.game.rules import Rules
from assistant.language.lines import Line
from assistant.language.meanings import commands as said
from assistant.language.phrasebook import Phrasebook
from assistant.language.words import spelled


def obey(now: Context, command: said.FleetCommand) -> Effects:
    game = schedule.next_game(now.state)
    seat, rules = game.seat_of(str(command.person)), game.record.rules
    if seat is None:
        raise now.refusal("seal_not_up", person=command.person)
    match command:
        case said.SealFleet(_, ships, mines, key_digest):
            yield from _seal(now, game, seat, Fleet(rules, ships, mines), key_digest)
        case said.PlaceFleet(_, key_digest):
            yield from _place(now, game, seat, key_digest)
        case said.DiscardFleet():
            yield from _discard(now, game, seat)
        case _:
            assert_never(command)


def refusal_to_seal(now: Context, person: str) -> Line | None:
    game = schedule.next_game(now.state)
    if (seat := game.seat_of(person)) is None:
        return now.say("seal_not_up", person=person)
    if seals.fleet_of(now.state, game, seat):
        return now.say("sealed_already", side=now.name(game.sides[seat]), person=person)
    return None


def explained(book: Phrasebook, rules: Rules, flaw: Flaw) -> Line:
    length = next((spelled(ship.length) for ship in rules.fleet if ship.name == flaw.ship), None)
    blanks = {"length": length, "ships": len(rules.fleet), "mines": rules.mines}
    ship = flaw.ship or book.text("flaw_unnamed_ship")
    return book.line("info", f"flaw_{flaw.cause}", ship=ship, other=flaw.other, **blanks)


def _seal(now: Context, game: Game, seat: int, fleet: Fleet, key_digest: str | None) -> Effects:
    state, side = now.state, game.sides[seat]
    if refusal := refusal_to_seal(now, game.seats[seat].caller):
        yield refusal
    elif flaw := fleet.flaw:
        yield explained(now.book, fleet.rules, flaw)
    elif differences(fleet, game.record.shots_by(1 - seat)):
        yield now.say("seal_differs")
    else:
        ships, number = tuple(map(in_order, fleet.ships)), len(state.seals) + 1
        seal = SealedFleet(number, game.number, side, ships, fleet.mines, key_digest)
        yield changes.FleetSealed(seal)
        if seat in game.set_aside:
            yield changes.FleetSetAside(game.number, seat, on=False)
        is_last = seals.fleet_of(state, game, 1 - seat) and not state.opponent
        yield now.say("sealed_both" if is_last else "sealed", side=now.name(side))


def _place(now: Context, game: Game, seat: int, key_digest: str | None) -> Effects:
    """The evening's seed may be known to the table, so it has no part in this."""
    if game.record.shots_by(1 - seat):
        raise now.refusal("place_too_late")
    yield from _seal(now, game, seat, hide_fleet(game.record.rules, SystemRandom()), key_digest)


def _discard(now: Context, game: Game, seat: int) -> Effects:
    name = now.name(game.sides[seat])
    if seal := seals.seal_of(now.state, game, game.sides[seat]):
        yield from (changes.FleetDiscarded(seal.number), now.say("discarded", side=name))
    elif seals.fleet_of(now.state, game, seat):
        yield now.say("admiral_keeps_fleet")
    else:
        yield now.say("none_sealed", side=name)
