import random
from dataclasses import replace

import pytest

from assistant.game.audit import Note, differences, touching_square
from assistant.game.shots import Shot
from assistant.settings.rule_files import load_rules
from tests.games import random_layout, true_answer

RULES = load_rules()
NOTE = Note((("destroyer", ("A1", "A2", "A3")), ("patrol boat", ("B4", "B5"))))


@pytest.mark.parametrize("name", ["battleshots", "beer-sea", "classic,named-hits"])
def test_honest_answers_pass_and_one_false_answer_is_found(name):
    rules, rng = load_rules(name), random.Random(name)
    for _ in range(20):
        layout = random_layout(rules, rng)
        note = Note(tuple(zip((ship.name for ship in rules.fleet), layout, strict=True)))
        order = rng.sample(rules.board.squares, len(rules.board.squares))
        shots = [
            Shot(n, 0, s, *true_answer(rules, layout, order[:n], s)) for n, s in enumerate(order)
        ]
        assert differences(rules, note, shots) == ()

        true = rng.choice(shots)
        shots[true.id] = replace(true, result="miss" if true.struck else "hit", ship=None)
        (found,) = differences(rules, note, shots)
        assert (found.shot.id, found.result) == (true.id, true.result)


def test_what_went_unheard_is_held_against_nobody():
    shots = [
        Shot(0, 0, None, "hit"),
        Shot(1, 0, "A2", None),
        Shot(2, 0, "A3", "sunk", "battleship"),
    ]
    assert differences(RULES, NOTE, shots) == ()


def test_a_sinking_under_the_wrong_name_differs():
    shots = [Shot(0, 0, "B4", "hit"), Shot(1, 0, "B5", "sunk", "destroyer")]
    assert [found.ship for found in differences(RULES, NOTE, shots)] == ["patrol boat"]


def test_corners_touch():
    assert touching_square(RULES.board, NOTE) == "A3"
