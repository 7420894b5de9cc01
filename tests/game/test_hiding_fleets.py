from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest

from assistant.errors import BattleshotsError
from assistant.game.fleet import Fleet, hide_fleet
from assistant.game.rules import Ship
from assistant.settings.rule_files import load_rules

SMALL = load_rules("battleshots")
SHIPS = (("A1", "B1", "C1", "D1"), ("A3", "A4", "A5"), ("E4", "E5"))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("name", ["minefield", "beer-sea,no-touching", "classic"])
def test_fleets_are_legal(name, seed):
    rules = load_rules(name)
    fleet = hide_fleet(rules, Random(seed))
    squares = [square for ship in fleet.ships for square in ship]
    assert len({*squares, *fleet.mines}) == rules.fleet_squares + rules.mines
    for ship, run in zip(rules.fleet, fleet.ships, strict=True):
        assert run in rules.board.placements(ship.length)
        near = set().union(*map(rules.board.around, run)).difference(run)
        assert not (rules.ships_may_not_touch and near.intersection(squares))


def test_fleets_have_no_favourite_places():
    fleets = [hide_fleet(SMALL, Random(seed)) for seed in range(400)]
    for square, odds in [("A1", 0.26), ("C3", 0.41)]:
        share = sum(fleet.answer(square, ())[0] == "hit" for fleet in fleets) / len(fleets)
        assert share == pytest.approx(odds, abs=0.07)


@pytest.mark.parametrize(
    ("name", "proof"),
    [
        ("minefield", "A1-A4 E1-E3 C5-D5 mines A5 D4 salt 7c65c1e582e2e662f728b4fa42485e3a"),
        ("beer-sea,no-touching", "A3-A6 C2-C4 E6-F6 E4-F4 salt 0a5d2f346baa9455e3e70682c2094cac"),
        ("classic", "E2-E6 I2-I5 G9-I9 A5-C5 G3-H3 salt 0a5d2f346baa9455e3e70682c2094cac"),
    ],
)
def test_a_seed_gives_the_fleet_that_saved_games_were_sealed_with(name, proof):
    assert hide_fleet(load_rules(name), Random(0)).proof == proof


def test_a_fleet_with_no_room_is_refused():
    with pytest.raises(BattleshotsError, match="room"):
        hide_fleet(replace(SMALL, fleet=(Ship("barge", 5),) * 6), Random(0))


def test_answers():
    fleet = Fleet(SMALL, SHIPS, mines=("C3",))
    assert fleet.answer("B2", ()) == ("miss", None)
    assert fleet.answer("C3", ()) == ("mine", None)
    assert fleet.answer("E4", ["A1"]) == ("hit", None)
    assert fleet.answer("E4", ["E5"]) == ("sunk", "patrol boat")
    assert Fleet(load_rules("named-hits"), SHIPS).answer("A4", ()) == ("hit", "destroyer")


def test_anyone_can_check_the_hash_against_the_proof():
    fleet = Fleet(SMALL, SHIPS, ("C3",), "00ff")
    assert fleet.proof == "A1-D1 A3-A5 E4-E5 mines C3 salt 00ff"
    assert fleet.hash == sha256(b"A1-D1 A3-A5 E4-E5 mines C3 salt 00ff").hexdigest()
