from dataclasses import replace
from itertools import product
from random import Random

import pytest

from assistant.game.board import Board
from assistant.game.fleet import hide_fleet
from assistant.game.odds import best_fitting, hit_odds
from assistant.game.record import Record
from assistant.game.shots import RESULTS, Shot
from assistant.game.solver.answers import SLIP, WRONG_ANSWER
from assistant.settings.rule_files import load_rules

SMALL, CLASSIC = load_rules("battleshots"), load_rules("classic")


def shots(*answers):
    return tuple(Shot(number, 0, *answer) for number, answer in enumerate(answers))


def true_shots(rules, seed, count):
    random = Random(seed)
    fleet, squares = hide_fleet(rules, random), random.sample(rules.board.squares, count)
    return shots(
        *((square, *fleet.answer(square, squares[:n])) for n, square in enumerate(squares))
    )


def test_small_boards_are_counted_exactly():
    found = best_fitting(SMALL, (), 100)
    assert (found.total, found.exact, len(found.every_layout())) == (9024, True, 9024)
    assert best_fitting(load_rules("beer-sea"), (), 6000).exact


def test_the_empty_classic_board_has_the_published_odds():
    odds = hit_odds(Record(CLASSIC), 0)
    assert odds["A1"] == pytest.approx(0.0800, abs=0.002)
    assert odds["E5"] == pytest.approx(0.2136, abs=0.002)


@pytest.mark.parametrize(
    ("rules", "layouts"), [("classic", 30_093_975_536), ("classic,no-touching", 3_851_502_784)]
)
def test_the_classic_layouts_are_estimated_closely(rules, layouts):
    assert best_fitting(load_rules(rules), (), 6000).total == pytest.approx(layouts, rel=0.005)


@pytest.mark.parametrize("seed", range(4))
def test_odds_equal_a_plain_count_of_fleets(seed):
    fired = true_shots(SMALL, seed, 7)
    squares = [shot.square for shot in fired]

    def answer(ships, number):
        for ship, run in zip(SMALL.fleet, ships, strict=True):
            if squares[number] in run:
                sunk = set(run) <= set(squares[: number + 1])
                return ("sunk", ship.name) if sunk else ("hit", None)
        return "miss", None

    fitting = [
        taken
        for ships in product(*(SMALL.board.placements(ship.length) for ship in SMALL.fleet))
        if len(taken := set().union(*ships)) == SMALL.fleet_squares
        and all(answer(ships, shot.id) == (shot.result, shot.ship) for shot in fired)
    ]
    counted = {
        square: sum(square in taken for taken in fitting) / len(fitting)
        for square in SMALL.board.squares
        if square not in squares
    }
    assert hit_odds(Record(SMALL, shots=fired), 0) == pytest.approx(counted)


@pytest.mark.parametrize(
    ("side", "first"), [(6, "miss"), (8, "hit")], ids=["open water", "a wounded ship"]
)
def test_a_sample_agrees_with_the_full_count_in_the_middle_of_a_game(side, first):
    rules = replace(SMALL, board=Board(side + 1, side))
    fired = shots(("C3", first), ("D3", "miss"), ("E5", "miss"), ("B6", "miss"))
    sampled, counted = best_fitting(rules, fired, 200), best_fitting(rules, fired, 10**6)
    assert counted.exact and not sampled.exact
    assert sampled.odds == pytest.approx(counted.odds, abs=0.06)


def test_each_side_has_its_own_odds():
    record = Record(SMALL, shots=shots(("C3", "miss")))
    assert "C3" not in hit_odds(record, 0)
    assert hit_odds(record, 1) == hit_odds(Record(SMALL), 0)


def test_a_shot_with_no_answer_or_no_square_teaches_nothing():
    odds = hit_odds(Record(SMALL, shots=shots(("C3", None), (None, "hit"))), 0)
    assert odds == {square: p for square, p in hit_odds(Record(SMALL), 0).items() if square != "C3"}


def test_a_hit_on_an_unknown_square_can_complete_a_ship():
    assert (
        best_fitting(
            SMALL, shots((None, "hit"), ("A1", "sunk", "patrol boat")), 100
        ).answers.allowance
        == 0
    )


def test_one_wrong_answer_is_set_aside_and_the_rest_believed():
    misses = [(square, "miss") for square in ("A2", "B1", "A3", "C1", "B2")]
    found = best_fitting(SMALL, shots(("E5", "hit"), *misses, ("A1", "hit")), 100)
    assert found.answers.allowance == WRONG_ANSWER
    assert found.odds[SMALL.board.index["E5"]] == pytest.approx(1)


def test_an_unannounced_sinking_is_likelier_than_a_wrong_answer():
    fired = shots(("A1", "hit"), ("A2", "hit"), ("A3", "miss"), ("B1", "miss"))
    found = best_fitting(SMALL, fired, 100)
    assert found.answers.allowance == SLIP
    assert found.odds[SMALL.board.index["A3"]] == 0


@pytest.mark.parametrize("name", ["battleshots", "beer-sea,no-touching", "classic"])
@pytest.mark.parametrize("seed", range(3))
def test_any_answers_at_all_give_odds(name, seed):
    rules, random = load_rules(name), Random(seed)
    results, ships = [*RESULTS, "miss", "miss", None], [*rules.ship_names, "dinghy", None]
    squares = random.choices([*rules.board.squares, "K11", None], k=20)
    fired = shots(*((square, random.choice(results), random.choice(ships)) for square in squares))
    odds = hit_odds(Record(rules, shots=fired), 0)
    assert set(odds) == set(rules.board.squares) - set(squares)
    assert all(0 <= chance <= 1 for chance in odds.values())
