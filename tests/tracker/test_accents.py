"""Ana's B sounds like a D to the recogniser. Her calls are grouped by sound, and named together."""

import numpy as np
import pytest

from tests.table import Table

_LETTERS = dict(zip("ABCDE", np.eye(64), strict=False))
_VOICES = dict(zip(("Ana", "Ben", "Cy"), map(tuple, np.eye(3)), strict=True))
_BENS = ("A1", "C1", "E1", "A3", "E3", "A5", "C5", "E5")


def letter_print(square):
    """As on real voices, two takes of a letter have a dot product of about 0.7."""
    take = _LETTERS[square[0]] + np.random.default_rng([*square.encode()]).normal(0, 0.08, 64)
    return tuple(take / np.linalg.norm(take))


def calls(table, square, heard, answer="miss", voice="Ana", then=None):
    """One round: `heard` gives the chance of each letter. Returns what was said to Ana's side."""
    readings = {letter + square[1]: chance for letter, chance in heard.items()}
    said = table.speak(readings, 3, _VOICES[voice], letter_prints=(letter_print(square),))
    said += table.speak(answer)
    said += table.speak(then, 2) if then else ""
    table.speak(_BENS[len(table.record.shots_by(1))], 4, _VOICES["Ben"])
    table.speak("miss")
    return said


def anas(table):
    return [shot.square for shot in table.record.shots_by(0)]


LIKE_D, PLAINLY_D = {"D": 0.95, "B": 0.04}, {"D": 0.998, "B": 0.001}


def test_a_corrected_letter_is_not_misheard_again_and_its_rival_is_still_heard():
    table = Table()
    calls(table, "B4", LIKE_D, then="no, B4")
    calls(table, "B2", LIKE_D)
    calls(table, "D5", LIKE_D)

    assert anas(table) == ["B4", "B2", "D5"]


def test_one_correction_puts_the_earlier_calls_of_its_group_right():
    table = Table()
    calls(table, "B1", LIKE_D)
    calls(table, "C3", {"C": 0.99})
    calls(table, "B5", LIKE_D)
    assert anas(table) == ["D1", "C3", "D5"]

    calls(table, "B3", LIKE_D, then="no, B3")

    assert anas(table) == ["B1", "C3", "B5", "B3"]


def test_two_groups_are_not_given_one_letter():
    table = Table()
    for square in ("B1", "D2", "B3", "D4", "B5"):
        calls(table, square, PLAINLY_D if square[0] == "D" else {"D": 0.8, "B": 0.19})

    assert anas(table) == ["B1", "D2", "B3", "D4", "B5"]


def test_a_ship_that_can_only_lie_one_way_names_a_whole_group():
    table = Table()
    calls(table, "B5", LIKE_D)
    calls(table, "A1", {"A": 0.99}, "hit")
    calls(table, "B1", LIKE_D, "you sank my patrol boat")

    assert anas(table) == ["B5", "A1", "B1"]


def test_one_catch_by_a_sealed_fleet_puts_the_earlier_calls_of_its_group_right():
    table = Table().sealed((("A2", "B2", "C2", "D2"), ("B3", "B4", "B5"), ("D4", "D5")), ["Ben"])
    calls(table, "B1", LIKE_D)
    calls(table, "B3", LIKE_D, "hit")

    assert anas(table) == ["B1", "B3"]


def test_a_doubtful_correction_gives_way_to_later_evidence():
    table = Table()
    unclear = {"no, D1": 0.9, "no, E1": 0.07, "no, B1": 0.02}
    calls(table, "B1", {"D": 0.9, "E": 0.06, "B": 0.04}, "hit", then=unclear)
    assert anas(table) == ["E1"]

    calls(table, "A1", {"A": 0.99}, "you sank my patrol boat")

    assert anas(table) == ["B1", "A1"]


def test_a_change_of_mind_teaches_nothing():
    table = Table()
    calls(table, "D1", LIKE_D)
    calls(table, "D3", LIKE_D, then="correction, B5")
    calls(table, "D4", LIKE_D)

    assert anas(table) == ["D1", "B5", "D4"]


def test_one_players_accent_is_not_applied_to_a_team_mate():
    table = Table()
    calls(table, "B4", LIKE_D, then="no, B4")
    calls(table, "B2", LIKE_D, voice="Cy")

    assert anas(table) == ["B4", "D2"]


def test_an_accent_carries_to_the_next_game():
    table = Table(players="Ana,Ben")
    calls(table, "B4", LIKE_D, then="no, B4")
    table.type("referee, new game/yes/Ana starts")
    calls(table, "B2", LIKE_D)

    assert anas(table) == ["B2"]


@pytest.mark.parametrize("is_known", [False, True])
def test_a_doubtful_letter_is_asked_about_only_in_a_new_voice(is_known):
    table = Table()
    if is_known:
        calls(table, "D5", PLAINLY_D)

    said = calls(table, "D2", {"D": 0.59, "B": 0.4})

    assert ("Delta or bravo?" in said) != is_known
