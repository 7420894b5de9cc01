import random
from dataclasses import replace
from itertools import product

import pytest

from assistant.game.board import Board
from assistant.game.possible_fleets import every_fleet
from assistant.game.rules import Rules, Ship
from assistant.game.shots import Shot
from assistant.game.solver import answers as solver
from assistant.game.wrong_answers import doubtful_answers
from assistant.settings.rule_files import load_rules
from tests.games import honest_game, is_legal, random_layout, true_answer

SMALL = load_rules("battleshots")


def after(rules, *answers):
    fleets = every_fleet(rules)
    for answer in answers:
        fleets = fleets.after(*answer)
    return fleets


def weight_by_hand(rules, layout, answers):
    weight, fired = 1.0, []
    for square, result, ship in answers:
        truth, true_ship = true_answer(rules, layout, fired, square)
        fired.append(square)
        if (result, truth) == ("hit", "sunk"):
            weight *= solver.UNANNOUNCED_SINKING
        elif result not in (truth, None):
            return 0.0
        elif ship and ship != true_ship:
            famous = ship == "battleship"
            weight *= solver.BATTLESHIP_FOR_ANY_SHIP if famous else solver.OTHER_WRONG_NAME
    return weight


@pytest.mark.parametrize(("side", "layouts"), [(5, 9_024), (6, 53_624)])
def test_layouts_on_an_empty_board(side, layouts):
    fleets = every_fleet(replace(SMALL, board=Board(side, side)))
    assert (fleets.exact, fleets.total) == (True, layouts)


def test_beer_sea_is_exact_too():
    assert every_fleet(load_rules("beer-sea")).exact


@pytest.mark.parametrize(
    "rules",
    [SMALL, replace(SMALL, ships_may_not_touch=True), replace(SMALL, board=Board(6, 6))],
    ids=["5x5", "no touching", "6x6"],
)
def test_weights_match_a_count_by_hand(rules):
    rng = random.Random(1)
    runs = (rules.board.placements(ship.length) for ship in rules.fleet)
    layouts = [layout for layout in product(*runs) if is_legal(rules, layout)]
    hidden, answers = random_layout(rules, rng), []
    for square in rng.sample(rules.board.squares, 20):
        said = true_answer(rules, hidden, [answer[0] for answer in answers], square)
        answers.append((square, *(said if rng.random() < 0.85 else (None, None))))
        weights = {layout: weight_by_hand(rules, layout, answers) for layout in layouts}
        layouts = [layout for layout, weight in weights.items() if weight]
        assert after(rules, *answers).total == pytest.approx(sum(weights.values()), rel=1e-5)


def test_odds_add_up_to_the_glasses():
    assert after(SMALL, ("C3", "hit"), ("A1", "miss")).odds.sum() == pytest.approx(9)


def test_a_nameless_sinking_is_named_by_the_hits_before_it():
    fleets = after(SMALL, ("A1", "hit"), ("A2", "sunk"))
    assert fleets.sinkings == {"A2": {"patrol boat": pytest.approx(1)}}
    assert not fleets.wounded


@pytest.mark.parametrize("seed", range(4))
def test_honest_classic_answers_are_never_doubted_even_when_aim_is_random(seed):
    rules, rng = load_rules("classic"), random.Random(seed)
    hidden, shots = random_layout(rules, rng), []
    for square in rng.sample(rules.board.squares, 100):
        said = true_answer(rules, hidden, [shot.square for shot in shots], square)
        shots.append(Shot(len(shots), 0, square, *said))
        if len(shots) % 20 == 0:
            assert doubtful_answers(rules, shots) == ()
    assert after(rules, *((s.square, s.result, s.ship) for s in shots)).total > 0


def test_the_answer_that_walls_a_hit_in_is_doubted():
    answers = [("C3", "miss"), ("A1", "hit"), ("A2", "miss"), ("B1", "miss")]
    shots = [Shot(at, 0, *answer) for at, answer in enumerate(answers)]
    assert [shot.square for shot in doubtful_answers(SMALL, shots)] == ["A1"]


def test_a_lost_call_is_not_held_against_the_defender():
    shots = [Shot(1, 0, None, "hit"), Shot(2, 0, "A1", "sunk", "patrol boat")]
    assert doubtful_answers(SMALL, shots) == ()


@pytest.mark.parametrize("seed", range(5))
def test_an_honest_game_raises_no_doubt(seed):
    record = honest_game(SMALL, random.Random(seed))
    assert doubtful_answers(SMALL, record.shots_by(0)) == ()


def test_one_glass_ships_are_counted_once():
    assert every_fleet(Rules("Dinghies", Board(3, 2), (Ship("dinghy", 1),) * 2)).total == 30


def test_a_miss_is_doubted_before_the_sinking_that_it_contradicts():
    answers = [("A1", "hit"), ("A2", "miss"), ("A3", "sunk", "destroyer")]
    shots = [Shot(n, 0, *answer) for n, answer in enumerate(answers)]
    assert [shot.square for shot in doubtful_answers(SMALL, shots)] == ["A2"]
