"""What the referee learns of the voices at its table, and how it uses the game to hear them."""

import numpy as np
import pytest

from tests.table import Table


def unit(*parts):
    return tuple(np.array(parts) / np.linalg.norm(parts))


# Two takes of one letter are alike but never the same.
ANAS_B, ANAS_OTHER_B = unit(1, 0.2, 0), unit(1, 0, 0.2)


def heard_as_d(row, chance=0.75):
    return {f"D{row}": chance, f"B{row}": 0.999 - chance}


def misheard_and_put_right(table, row):
    table.speak(heard_as_d(row, 0.9), after_s=3, letter_prints=(ANAS_B,))
    table.speak("miss")
    return table.speak(f"no, B{row}", after_s=2)


def bens_turn(table, square):
    table.speak(square, after_s=3)
    table.speak("miss")


@pytest.fixture
def table():
    """Ana's B has been taken for D once, and it is her turn again."""
    table = Table()
    misheard_and_put_right(table, 4)
    bens_turn(table, "A1")
    return table


def test_one_sides_accent_is_not_applied_to_the_other(table):
    bens_turn(table, "C5")
    table.speak(heard_as_d(2), after_s=3, letter_prints=(ANAS_OTHER_B,))
    table.speak("miss")

    assert table.shots[-1] == "Ben D2 miss"


def test_a_correction_is_never_what_was_just_read_back():
    table = Table()
    table.speak(heard_as_d(4, 0.9))
    table.speak("miss")

    table.speak({"no, D4": 0.9, "no, B4": 0.06, "no, E4": 0.03}, after_s=2)

    assert table.shots == ["Ana B4 miss"]


def test_a_doubtful_correction_is_not_taken_for_a_square_that_has_been_tried(table):
    table.speak({"E4": 0.9, "B4": 0.05, "D4": 0.04}, after_s=3)
    table.speak("miss")

    table.speak({"no, B4": 0.6, "no, D4": 0.35}, after_s=2)

    assert table.shots[-1] == "Ana D4 miss"


@pytest.mark.parametrize(
    ("again", "square"),
    [({"no, B3": 0.9, "no, D3": 0.06}, "D3"), ({"no, B3": 0.998, "no, D3": 0.001}, "B3")],
)
def test_a_second_correction_goes_back_to_a_refused_square_only_if_plainly_said(again, square):
    table = Table()
    table.speak({"B3": 0.5, "D3": 0.25, "C3": 0.2})
    table.speak("miss")
    table.speak({"no, C3": 0.9, "no, D3": 0.03}, after_s=2)

    table.speak(again, after_s=2)

    assert table.shots == [f"Ana {square} miss"]


def test_any_voice_that_objects_to_a_warning_changes_the_call_and_no_earlier_shot():
    table, ana, ben = Table(), unit(1, 0, 0), unit(0, 1, 0)
    for square, caller, defender in (("A1", ana, ben), ("C3", ben, ana)):
        table.speak(square, 3, caller)
        table.speak("miss", 1, defender)
    assert "already" in table.speak({"A1": 0.99, "E1": 0.005}, 3, ana)

    table.speak("no, E1", 2, ben)
    table.speak("miss", 1, ben)

    assert table.shots == ["Ana A1 miss", "Ben C3 miss", "Ana E1 miss"]


def test_a_caller_is_asked_between_two_letters_only_once():
    table, said = Table(), []
    for row, bens in ((2, "A1"), (4, "C3")):
        table.speak(heard_as_d(row, 0.45), after_s=3)
        said.append(table.speak("miss"))
        bens_turn(table, bens)

    assert said == ["B2, miss. Ben next. Bravo or delta?", "B4, miss. Ben next."]


NEAR = {"level_db": 20, "loudness_db": -20}


def test_a_faint_voice_does_not_answer_for_the_defender():
    table, ana, ben, television = Table(), unit(1, 0, 0), unit(0, 1, 0), unit(0, 0, 1)
    for square, caller, defender in (("A1", ana, ben), ("C3", ben, ana)):
        table.speak(square, 3, caller, **NEAR)
        table.speak("miss", 1, defender, **NEAR)

    table.speak("B4", 3, ana, **NEAR)
    said = table.speak("hit", 0.6, television, level_db=8, loudness_db=-32)
    table.speak("miss", 0.6, ben, **NEAR)

    assert not said
    assert table.shots[2:] == ["Ana B4 miss"]


@pytest.mark.parametrize("change", [{"level_db": 2}, {"loudness_db": -45}])
def test_louder_music_or_a_quieter_microphone_makes_no_player_a_bystander(change):
    table, ana, ben = Table(), unit(1, 0, 0), unit(0, 1, 0)
    table.speak("E3", 3, ana, **NEAR)
    table.speak("miss", 1, ben, **NEAR)
    for square, caller, defender in (("B5", ben, ana), ("A4", ana, ben)):
        table.speak({square: 0.9}, 5, caller, **NEAR | change)
        table.speak({"miss": 0.9}, 1, defender, **NEAR | change)

    assert table.shots == ["Ana E3 miss", "Ben B5 miss", "Ana A4 miss"]


def test_before_is_no_call_while_an_answer_is_due():
    table = Table()
    table.speak("C2")
    table.speak("B4", letter_prints=(ANAS_B,))
    table.speak("miss")

    assert table.shots == ["Ana C2 miss"]


def test_a_doubtful_lone_word_after_a_call_is_its_answer():
    table = Table()
    table.speak("C2")
    table.speak({"hit": 0.1})

    assert table.shots == ["Ana C2 hit"]


def test_a_typed_salvo_keeps_a_call_that_is_answered_late():
    table = Table("salvo")
    table.type("B2/E3/D3/hit")

    assert table.shots == ["Ana B2 hit"]


def test_a_sinking_shows_that_a_seeming_repeat_was_the_square_beside_it():
    table = Table()
    for square, result in (("D5", "hit"), ("A1", "miss"), ("A3", "miss"), ("C2", "miss")):
        table.speak(square, after_s=3)
        table.speak(result)

    table.speak({"D5": 0.997, "E5": 0.002}, after_s=3)
    table.speak("you sank my patrol boat")

    assert table.shots[-1] == "Ana E5 sunk patrol boat"
