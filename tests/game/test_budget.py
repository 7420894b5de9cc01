"""The solver on fleets too large or crowded to count, where it has to estimate."""

from dataclasses import replace
from random import Random

import pytest

from assistant.game.board import Board
from assistant.game.fleet import hide_fleet
from assistant.game.odds import best_fitting, hit_odds
from assistant.game.possible_fleets import answers_to, every_fleet, solve
from assistant.game.record import Record
from assistant.game.rules import Rules, Ship
from assistant.game.shots import Shot
from assistant.game.solver.packing import packed
from assistant.game.wrecks import wrecks
from assistant.game.wrong_answers import doubtful_answers, worth_asking_again
from tests.games import is_legal, true_answer


def rules_for(columns, rows, lengths, *, no_touching=False):
    fleet = tuple(Ship(f"ship {number}", length) for number, length in enumerate(lengths))
    return Rules("Test", Board(columns, rows), fleet, ships_may_not_touch=no_touching)


def random_rules(rng, largest_side, most_ships):
    columns, rows = rng.randint(2, largest_side), rng.randint(3, largest_side)
    lengths = [rng.randint(1, rows - 1) for _ in range(rng.randint(1, most_ships))]
    return rules_for(columns, rows, lengths, no_touching=rng.random() < 0.4)


def aimless_shots(rules, layout, rng):
    squares = rng.sample(rules.board.squares, len(rules.board.squares))
    answers = (true_answer(rules, layout, squares[:n], square) for n, square in enumerate(squares))
    return tuple(Shot(n, 0, squares[n], *answer) for n, answer in enumerate(answers))


TEN_SHIPS = rules_for(10, 10, [5, 4, 4, 3, 3, 3, 2, 2, 2, 2])
HARD = {
    "ten ships": TEN_SHIPS,
    "ten alike": rules_for(10, 10, [2] * 10),
    "nearly full": rules_for(10, 10, [9] * 10),
    "no touching": rules_for(10, 10, [4] * 10, no_touching=True),
    "small and crowded": rules_for(6, 6, [3] * 10),
}


@pytest.mark.parametrize("names_ships", [True, False])
@pytest.mark.parametrize("name", HARD)
def test_an_estimate_never_rules_out_the_true_fleet_or_doubts_its_answers(name, names_ships):
    rules, rng = HARD[name], Random(name)
    layout = hide_fleet(rules, rng).ships
    shots = aimless_shots(rules, layout, rng)
    shots = shots if names_ships else tuple(replace(shot, ship=None) for shot in shots)
    fleets, estimates = every_fleet(rules), 0
    for shot in shots:
        narrowed = fleets.after(shot.square, shot.result, shot.ship)
        assert narrowed.total > 0.001 * fleets.total
        assert len(narrowed.counted.layouts) <= 500
        fleets, estimates = narrowed, estimates + (not narrowed.exact)
    assert estimates > len(shots) / 2

    record = Record(rules, shots=shots[: len(shots) // 2])
    assert doubtful_answers(rules, record.shots) == ()
    assert worth_asking_again(rules, record.shots) == []
    odds = hit_odds(record, 0)
    assert all(odds.get(square, 1) > 0 for ship in layout for square in ship)
    assert all(odds[square] < 1 for square in set(odds).difference(*layout))


def test_an_estimate_still_finds_the_wrecks():
    rng = Random(2)
    layout = hide_fleet(TEN_SHIPS, rng).ships
    found = wrecks(Record(TEN_SHIPS, shots=aimless_shots(TEN_SHIPS, layout, rng)), 0)
    assert len(found) >= 8
    assert {wreck.squares for wreck in found} <= set(layout)


def test_a_hit_that_is_walled_in_is_doubted_among_many_wounded_ships():
    hits = [(square, "hit") for square in ("C3", "C8", "E5", "H3", "H8", "J5", "A1")]
    answers = [*hits, ("A2", "miss"), ("B1", "miss")]
    shots = [Shot(n, 0, *answer) for n, answer in enumerate(answers)]
    (shot,) = doubtful_answers(TEN_SHIPS, shots)
    assert shot.square in ("A1", "A2", "B1")


@pytest.mark.parametrize("seed", range(3))
def test_an_estimate_is_near_a_large_sample(seed):
    rng = Random(seed)
    shots = aimless_shots(TEN_SHIPS, hide_fleet(TEN_SHIPS, rng).ships, rng)[:25]
    rough = solve(answers_to(TEN_SHIPS, shots, lenient=False))
    assert rough.uncovered
    assert abs(rough.odds - best_fitting(TEN_SHIPS, shots, 6000).odds).mean() < 0.05


def test_packing_agrees_with_counting_every_layout():
    rng, verdicts = Random(0), set()
    for _ in range(150):
        rules = random_rules(rng, largest_side=4, most_ships=4)
        packing = packed(rules)
        assert packing.impossible == (not packing.ships) == (not every_fleet(rules).total)
        verdicts.add(packing.impossible)
    assert verdicts == {True, False}


def test_a_packing_is_a_legal_layout():
    rng, found = Random(0), 0
    for _ in range(100):
        rules = random_rules(rng, largest_side=10, most_ships=10)
        if layout := packed(rules).ships:
            found += 1
            assert is_legal(rules, layout)
            for ship, squares in zip(rules.fleet, layout, strict=True):
                assert squares in rules.board.placements(ship.length)
    assert found > 40


def test_crowded_fleets_on_the_largest_board():
    assert packed(rules_for(10, 10, [10] * 10)).ships
    assert packed(rules_for(10, 10, [4] * 10, no_touching=True)).ships
    assert packed(rules_for(10, 10, [6] * 10, no_touching=True)).impossible


def test_a_search_that_runs_out_of_steps_refuses_nothing():
    packing = packed(rules_for(9, 9, [1, 2, 2, 3, 4, 5, 5, 6, 6, 6], no_touching=True))
    assert not packing.ships
    assert not packing.impossible


def test_the_admiral_places_a_fleet_that_fills_the_board():
    rules = rules_for(6, 6, [2, 2, 3, 3, 4, 4, 4, 4, 5, 5])
    assert is_legal(rules, hide_fleet(rules, Random(0)).ships)
