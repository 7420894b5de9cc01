import random

import pytest

from assistant.app.planning import fleets_given
from assistant.errors import BattleshotsError
from assistant.evening.names import parse_sides
from assistant.evening.plan import Plan
from assistant.game.fleet import hide_fleet
from assistant.settings.rule_files import load_rules

SHIPS = (("A1", "B1", "C1", "D1"), ("A3", "A4", "A5"), ("D4", "E4"))
RULE_SETS = ["battleshots", "beer-sea,minefield", "classic,no-touching", "letters-down"]


def read(note, rules):
    ((_, fleet),) = fleets_given([f"Ana: {note}"], Plan(rules, parse_sides("Ana,Ben")))
    return fleet


@pytest.mark.parametrize(
    "note",
    [
        "battleship A1 to D1, destroyer A3 to A5, patrol boat D4 to E4",
        "A1-D1 A3-5 D4-E4",
        "a1 b1 c1 d1 a3 a4 a5 d4 e4",
        "A1,B1,C1,D1; A3,4,5; D4,E4",
        "A1 D1 / A3 A5 / D4 E4",
        "my big one is D1 back to A1, the middle one A3 down to A5, and the little one D4 and E4",
        "A1 to D1 is my battleship. A3 to A5 is the destroyer. D4, E4 patrol boat",
        "row 1 A to D, column A 3 to 5, D to E in row 4",
        "Battleship: A1 across. Destroyer: A5 going up. Patrol boat: left from E4",
        "the two at E4 D4, the four between A1 and D1, the three from alpha three to alpha five",
        "battle ship A1 → D1\ndestroyer A3 – A5\npatrol D4..E4",
    ],
)
def test_as_people_write_it(note):
    assert read(note, load_rules()).ships == SHIPS


def any_wording(fleet, rng):
    """Gives the words, and whether they name every ship."""
    names_follow, is_named = rng.random() < 0.3, rng.random() < 0.6
    clauses = []
    for name, squares in fleet.named_ships:
        first, *_, last = squares = squares[:: rng.choice((1, -1))]
        link = rng.choice((" to ", "-", " through ", " all the way to "))
        place = rng.choice((first + link + last, " ".join(squares), f"from {first} to {last}"))
        named = f"{place} is my {name}" if names_follow else f"my {name} is {place}"
        clauses.append(named if is_named else place)
    if fleet.mines:
        mines = " and ".join(fleet.mines)
        clauses.append(f"{mines} are mines" if names_follow and is_named else f"mines {mines}")
    rng.shuffle(clauses)
    words = rng.choice((", ", "; ", ". ", "\n")).join(clauses)
    return rng.choice((words, words.lower(), words.upper())), is_named


@pytest.mark.parametrize("name", RULE_SETS)
def test_any_fleet_in_any_wording_is_read_as_it_was_meant(name):
    rules, rng = load_rules(name), random.Random(name)
    for fleet in (hide_fleet(rules, rng) for _ in range(12)):
        for note, is_named in (any_wording(fleet, rng) for _ in range(10)):
            found = read(note, rules)
            assert ({*found.ships}, {*found.mines}) == ({*fleet.ships}, {*fleet.mines}), note
            assert {*found.named_ships} == {*fleet.named_ships} or not is_named, note


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_jumble_gives_a_legal_fleet_or_a_refusal_with_no_square(name):
    rules, rng = load_rules(name), random.Random(name)
    others = ["to", "-", ",", "mines", "big", "down", "left", "3", "J10", "A1", *rules.ship_names]
    for fleet in (hide_fleet(rules, rng) for _ in range(5)):
        for _ in range(30):
            words = any_wording(fleet, rng)[0].split()
            for _ in range(rng.randrange(1, 5)):
                words[rng.randrange(len(words))] = rng.choice([*others, rng.choice(words)])
            try:
                outcome = read(" ".join(words), rules).flaw or ""
            except BattleshotsError as refusal:
                outcome = str(refusal)
            assert not any(character.isdigit() for character in outcome.lower())


def test_a_ship_that_lies_across_follows_the_letters_down_the_side():
    note = "battleship A1 down, destroyer A3 across, patrol boat D4 down"
    assert read(note, load_rules("letters-down")).ships == SHIPS
