import pytest

from assistant.game.wrecks import Wreck, losses, wrecks
from tests.snapshots import played, record_of


def test_a_named_sinking_places_its_ship():
    record = record_of("0 B2 hit, 0 C2 hit, 0 D2 sunk destroyer")
    assert wrecks(record, 0) == (Wreck("destroyer", ("B2", "C2", "D2"), sunk_by=2),)
    assert wrecks(record, 1) == ()


def test_a_bare_sinking_is_named_by_its_length():
    record = record_of("0 A1 hit, 0 A2 sunk")
    assert [wreck.ship for wreck in wrecks(record, 0)] == ["patrol boat"]
    assert [ship.name for ship, sinking in losses(record, 1) if sinking] == ["patrol boat"]


def test_a_wreck_that_could_lie_two_ways_is_not_drawn():
    assert wrecks(record_of("0 C2 hit, 0 B3 hit, 0 C3 sunk patrol boat"), 0) == ()


def test_answers_that_fit_no_fleet_spoil_no_other_wreck():
    record = record_of("0 E5 sunk destroyer, 0 ? hit, 0 C3 ?, 0 A1 hit, 0 A2 sunk patrol boat")
    assert [wreck.squares for wreck in wrecks(record, 0)] == [("A1", "A2")]


def test_one_sinking_strikes_off_one_of_two_twins():
    record = record_of("0 A1 hit, 0 A2 sunk patrol boat", "beer-sea")
    assert [shot is not None for _, shot in losses(record, 1)] == [False, False, True, False]
    assert [wreck.squares for wreck in wrecks(record, 0)] == [("A1", "A2")]


@pytest.mark.parametrize("rules", ["battleshots", "beer-sea", "classic"])
def test_wrecks_lie_where_the_ships_were_hidden(rules):
    drawn = 0
    for seed in range(6):
        record, fleets = played(rules, seed)
        found = {(wreck.ship, wreck.squares) for wreck in wrecks(record, record.winner)}
        assert found <= set(fleets[1 - record.winner])
        assert all(shot for _, shot in losses(record, 1 - record.winner))
        drawn += len(found)
    assert drawn >= 0.8 * 6 * len(record.rules.fleet)
