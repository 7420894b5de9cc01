import random
from dataclasses import replace

import pytest

from assistant.game.audit import differences
from assistant.game.fleet import Fleet
from assistant.game.shots import Shot
from assistant.settings.rule_files import load_rules
from tests.games import random_layout, true_answer

RULES = load_rules()
FLEET = Fleet(RULES, (("E1", "E2", "E3", "E4"), ("A1", "A2", "A3"), ("B4", "B5")))


@pytest.mark.parametrize("name", ["battleshots", "beer-sea", "classic,named-hits"])
def test_honest_answers_pass_and_one_false_answer_is_found(name):
    rules, rng = load_rules(name), random.Random(name)
    for _ in range(20):
        layout = random_layout(rules, rng)
        fleet = Fleet(rules, tuple(layout))
        order = rng.sample(rules.board.squares, len(rules.board.squares))
        shots = [
            Shot(n, 0, s, *true_answer(rules, layout, order[:n], s)) for n, s in enumerate(order)
        ]
        assert differences(fleet, shots) == ()

        true = rng.choice(shots)
        shots[true.id] = replace(true, result="miss" if true.struck else "hit", ship=None)
        (found,) = differences(fleet, shots)
        assert (found.shot.id, found.result) == (true.id, true.result)


def test_what_went_unheard_is_held_against_nobody():
    shots = [
        Shot(0, 0, None, "hit"),
        Shot(1, 0, "A2", None),
        Shot(2, 0, "A3", "sunk", "battleship"),
    ]
    assert differences(FLEET, shots) == ()


def test_a_sinking_under_the_wrong_name_differs():
    shots = [Shot(0, 0, "B4", "hit"), Shot(1, 0, "B5", "sunk", "destroyer")]
    assert [found.ship for found in differences(FLEET, shots)] == ["patrol boat"]
