import random

import numpy as np
import pytest

from assistant.game.board import Board
from assistant.language.grammar import Vocabulary
from assistant.language.meanings import TYPES
from assistant.understanding.mentions import items_of
from assistant.understanding.reader import FILLERS
from assistant.understanding.situation import Situation
from assistant.wording import load_grammar, load_reader, reader_weights
from training.reader.drawing import Drawing
from training.reader.examples import example
from training.reader.templates import Templates

TABLE = Vocabulary(names=("Ana", "Ben", "Priya"))


def things(text, vocabulary=TABLE):
    return [item.value for item in items_of(text, load_grammar(vocabulary)) if item.value]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("row 2, column D", ["D2"]),
        ("C for Canada, five", ["C5"]),
        ("number five in the A column", ["A5"]),
        ("B for boy", ["B"]),
        ("he as in eel", ["E"]),
        ("B four dogs five", ["B4"]),
        ("try the one B4", ["D1", "B4"]),
        ("Ana's sub, dead centre", ["Ana", "submarine", "C3"]),
    ],
)
def test_squares_players_and_ships_are_picked_out(text, named):
    assert things(text) == named


@pytest.mark.parametrize(
    ("text", "last_call", "named"),
    [("the one below that", "A1", ["A2"]), ("one to the left", "C3", ["B3"]), ("one up", "B1", [])],
)
def test_a_square_by_its_neighbour(text, last_call, named):
    items = items_of(text, load_grammar(TABLE), last_call)
    assert [item.value for item in items if item.value] == named


def test_a_corner_depends_on_the_board():
    assert things("top right") == ["E1"]
    assert things("top right", Vocabulary(letters_down=True)) == ["A5"]
    assert things("the middle", Vocabulary(Board(10, 10))) == []


def test_the_weights_are_small_and_have_the_labels_of_the_sentences():
    assert reader_weights().stat().st_size < 15_000_000
    with np.load(reader_weights()) as stored:
        assert stored["labels"].tolist() == Drawing().labels


def test_every_label_has_a_meaning():
    assert {*Drawing().labels} <= {*FILLERS, *TYPES}


def test_a_training_example_has_a_role_for_each_word():
    drawing, rng = Drawing(), random.Random(0)
    examples = [example(drawing.draw(rng), rng) for _ in range(300)]
    assert all(len(each.shown) == len(each.roles) for each in examples)
    assert not any({*"$<>()[]|*"} & {*"".join(each.shown)} for each in examples)


def test_any_jumble_of_words_is_read_as_probabilities():
    templates, rng = Templates(), random.Random(1)
    words = [word for _ in range(60) for word in example(templates.draw(rng), rng).shown[1:]]
    words += ["Ana", "Ben's", "C3", "J10", "🦜", "李", "99", "referee"]
    for length in (*range(1, 16), 40, 200):
        waiting = rng.choice([(), ("C3",), ("A1", "B2", "C3")])
        situation = Situation(
            "playing", rng.choice(["call", "answer", "either"]), waiting, salvo=True
        )
        heard = load_reader().read(
            " ".join(rng.choices(words, k=length)), load_grammar(TABLE), situation
        )
        assert all(reading.meanings for reading in heard)
        assert 0 <= sum(reading.probability for reading in heard) <= 1 + 1e-6
