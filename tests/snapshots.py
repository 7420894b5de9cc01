"""Games and snapshots made without a referee, for the tests of both screens."""

import random
from dataclasses import replace

from assistant.evening.snapshot import MatchView, SideView, Snapshot
from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.host.letter_words import words_for
from assistant.settings.rule_files import load_rules
from assistant.wording import load_phrasebook

HOSTILE = "<img src=x onerror=alert(1)></script>[bold red]\x1b[2J\u202e李"


def record_of(script, rules="battleshots"):
    """From shots such as "0 B4 hit, 1 C2 sunk patrol boat"; "?" is what nobody heard."""
    shots = []
    for number, entry in enumerate(filter(None, script.split(", "))):
        side, square, result, *ship = (None if word == "?" else word for word in entry.split())
        shots.append(Shot(number, int(side), square, result, " ".join(ship) or None))
    return Record(load_rules(rules), 0, tuple(shots))


def hidden_fleet(rules, rng):
    """Each ship's name and squares."""
    fleet, taken = [], set()
    for ship in rules.fleet:
        free = [berth for berth in rules.board.placements(ship.length) if taken.isdisjoint(berth)]
        fleet.append((ship.name, rng.choice(free)))
        taken.update(fleet[-1][1])
    return fleet


def played(rules="battleshots", seed=1, shots=1000):
    """An honest game by players who follow up their hits, and the fleets that they hid."""
    rng, record = random.Random(seed), record_of("", rules)
    board = record.rules.board
    fleets = [hidden_fleet(record.rules, rng) for _ in range(2)]
    while record.winner is None and len(record.shots) < shots:
        side = record.turn.side
        fired = {shot.square for shot in record.shots_by(side)}
        afloat = [(name, set(berth)) for name, berth in fleets[1 - side] if set(berth) - fired]
        wounds = {square for _, berth in afloat for square in berth & fired}
        unfired = [square for square in board.squares if square not in fired]
        square = rng.choice([s for s in unfired if board.beside(s) & wounds] or unfired)
        result, ship = "miss", None
        for name, berth in afloat:
            if square in berth:
                result, ship = ("sunk", name) if berth - fired == {square} else ("hit", None)
        shot = Shot(len(record.shots), side, square, result, ship)
        record = replace(record, shots=(*record.shots, shot))
    return record, fleets


def snapshot_of(record, names=("Ana", "Ben"), in_words=False, **changes):
    def view(side):
        people = names[side].split("+")
        count, size = len(record.glasses(side)), len(people)
        shares = ((person, len(range(place, count, size))) for place, person in enumerate(people))
        glasses = tuple(shares) if record.rules.drinking else ()
        return SideView(names[side], people[0], glasses, in_words=in_words and side == 0)

    phase = "playing" if record.winner is None else "between"
    words = words_for(load_phrasebook(), record.rules)
    snapshot = Snapshot(phase, record, (view(0), view(1)), winner=record.winner, letter_words=words)
    return replace(snapshot, **changes)


def bracket_of(names, decided):
    """A full bracket in which the first `decided` matches went to the side listed first."""
    rounds, number = [], 0
    while len(names) > 1:
        matches = []
        for sides in zip(names[::2], names[1::2], strict=True):
            matches.append(
                MatchView(sides, sides[0] if number < decided else None, number == decided)
            )
            number += 1
        rounds.append(tuple(matches))
        names = [match.winner for match in matches]
    return tuple(rounds)
