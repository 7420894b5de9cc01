"""The house rule by which the referee answers each call itself."""

from random import Random

import pytest

from assistant.game.fleet import hide_fleet
from assistant.journal.writing import Journal
from tests.table import SHIPS, Table
from tests.tapping import tap

WATER = ["A2", "B2", "C2", "D2", "E2", "B3", "C3", "D3", "E3"]
HITS = [square for ship in SHIPS for square in ship]
WIN = "/".join(square for pair in zip(HITS, WATER, strict=True) for square in pair)[:-3]


@pytest.fixture
def table():
    return Table("referee-answers", "Ana,Ben").sealed()


def test_a_call_is_answered_whether_typed_spoken_or_tapped(table):
    assert table.type("E4") == "E4, hit. Ben next."
    assert table.speak("B2", after_s=4) == "B2, miss. Ana next."
    tap(table, "square", square="E5")
    assert table.shots == ["Ana E4 hit", "Ben B2 miss", "Ana E5 sunk patrol boat"]


def test_nothing_is_played_until_both_have_sealed():
    table = Table("referee-answers").sealed(sides=["Ana"])
    assert table.type("B2") == "First, Ben must seal a fleet."
    assert table.type("miss") == ""
    assert table.sealed(sides=["Ben"]).type("B2") == "B2, miss. Ben next."


def test_what_people_answer_changes_nothing(table):
    assert table.type("B2/hit") == ""
    assert table.type("that was a hit") == "I checked the fleet: B2 is a miss. Ben's turn."
    assert table.shots == ["Ana B2 miss"]


@pytest.mark.parametrize("reply", ["echo", "E1", "no, E1"])
def test_an_unclear_square_is_asked_about_first(table, reply):
    assert table.speak({"B1": 0.6, "E1": 0.39}) == "Bravo or echo?"
    assert table.speak(reply) == "E1, miss. Ben next."
    assert table.type("undo") == "E1 undone. Ana's turn."


def test_the_question_does_not_depend_on_the_fleet(table):
    assert table.speak({"B2": 0.6, "E2": 0.39}) == "Bravo or echo?"


def test_thinking_aloud_is_not_answered(table):
    assert table.speak("B1 or C1") == ""
    assert table.wait(4) == "Is C1 your shot, Ana?"
    table.speak("no")
    assert table.speak("D1") == "D1, hit. Ben next."


def test_an_unclear_call_is_still_unanswered_after_a_restart():
    table = Table("referee-answers", journal=Journal.new()).sealed()
    table.speak({"B1": 0.6, "E1": 0.39})
    party = table.resumed()
    assert party.game.record.shots == ()
    assert party.type("bravo") == "B1, hit. Ben next."


def test_a_repeat_or_a_square_off_the_board_is_not_answered(table):
    assert table.type("B2/C2/B2") == "You called B2 already, a miss. Call again."
    assert table.type("G7") == "G7 is off the board. Again?"
    assert table.type("B1") == "B1, hit. Ben next."


def test_another_square_is_answered_only_once_the_table_agrees(table):
    assert table.type("B2/no, I said B1") == "Change Ana's B2 to B1?"
    assert table.type("yes") == "Ana's B1, hit. Your shot, Ben."


def test_a_salvo_is_answered_once_it_is_whole():
    table = Table("salvo,referee-answers").sealed()
    assert table.type("E4") == "Two more."
    assert table.type("E5, B2").endswith("B2, miss. Two hits. Ben next, two shots.")


def test_its_answers_are_spoken_at_a_table_that_asked_for_less_talk(table):
    table.type("referee, talk less/B2")
    assert table.lines[-1].aloud and not table.lines[-1].fleeting


def test_a_rematch_begins_with_its_first_call_once_both_have_sealed(table):
    table.type(WIN)
    assert table.game.winner == 0
    assert table.type("B2") == "The next game begins once both fleets are sealed."
    assert table.sealed().type("B2") == "B2, miss. Ben next."


@pytest.mark.parametrize("rules", ["battleshots", "salvo,bonus-shot", "extra-shot,strict-repeats"])
def test_whatever_is_said_every_answer_is_true(rules):
    table, random = Table(f"{rules},referee-answers", "Ana,Ben"), Random(rules)
    fleet = hide_fleet(table.rules, random)
    table.sealed(fleet.ships)
    forms = ["{0}"] * 6 + ["hit", "miss", "yes", "undo", "redo", "I said {0}", "{0} or {1}"]
    forms += ["{0} was a hit", "{0} should be {1}", "{0}, hit", "it's Ben's turn", "add {0}, hit"]
    for _ in range(80):
        table.type(random.choice(forms).format(*random.choices(table.rules.board.squares, k=2)))
        for shots in map(table.record.shots_by, (0, 1)):
            for at, shot in enumerate(shots):
                earlier = [each.square for each in shots[:at]]
                assert (shot.result, shot.ship) == fleet.answer(shot.square, earlier)
    assert table.record.shots
