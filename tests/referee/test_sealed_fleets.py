"""A sealed fleet as evidence, at a table where people answer."""

from random import Random

import pytest

from assistant.game.fleet import hide_fleet
from assistant.journal.writing import Journal
from tests.referee.test_learning import ANAS_B, ANAS_OTHER_B
from tests.table import SHIPS, Table
from tests.tapping import tap

ASK_SQUARE, ASK_ANSWER = "Which square was that, Ana?", "And the answer, Ben?"


@pytest.fixture
def table():
    return Table().sealed()


def test_a_bare_hit_is_named_as_the_sinking_that_it_is(table):
    assert table.type("E4/hit/B2/miss/E5/hit").startswith("E5. You sank my patrol boat!")
    assert table.type("you sank my patrol boat") == ""
    assert table.shots == ["Ana E4 hit", "Ben B2 miss", "Ana E5 sunk patrol boat"]


def test_a_tapped_or_corrected_hit_is_named_too(table):
    table.type("E4/hit/B2/miss/E5")
    tap(table, "hit")
    table.type("E4/hit/C2/miss/E5/miss/that was a hit")
    assert table.shots[2::3] == ["Ana E5 sunk patrol boat", "Ben E5 sunk patrol boat"]


def test_a_square_that_sounded_nearly_as_likely_and_fits_is_taken(table):
    table.speak({"B1": 0.85, "E1": 0.1})
    assert table.speak("miss") == "E1, miss. Ben next."


def test_an_answer_that_sounded_nearly_as_likely_and_fits_is_taken(table):
    table.speak("B1")
    assert table.speak({"miss": 0.8, "hit": 0.19}) == "B1, hit. Ben next."


def test_with_no_such_square_it_asks_for_one(table):
    table.speak("B1")
    assert [table.speak("miss"), table.wait(2)] == ["", ASK_SQUARE]
    assert table.speak("E1") == "E1, miss. Ben next."
    table.speak("C3", after_s=3)
    assert table.speak("miss") == "C3, miss. Ana next."


def test_a_spoken_correction_is_held_against_the_fleet_too(table):
    table.speak("A1")
    table.speak("hit")
    assert table.speak({"no, I said B2": 0.8, "no, I said B1": 0.19}).startswith("Ana's B1, hit.")
    assert table.speak("no, I said C2") == ASK_SQUARE
    assert table.speak("C1").startswith("C1, hit.")


def test_a_typed_square_can_be_put_right(table):
    assert table.type("B1/miss") == ASK_SQUARE
    assert table.type("B2") == "B2, miss. Ben next."


def test_if_the_square_was_right_it_asks_for_the_answer(table):
    assert table.type("B1/miss/B1") == ASK_ANSWER
    assert table.type("hit") == "Ana's B1, hit. Your shot, Ben."
    assert not table.game.set_aside


def test_a_tapped_answer_needs_no_question_about_its_square(table):
    table.type("B1")
    tap(table, "miss")
    assert table.said("question") == [ASK_ANSWER]


def test_a_table_that_insists_is_right_until_that_is_undone(table):
    assert table.type("B1/miss/B1/miss") == "Ana's B1, miss. Your shot, Ben."
    assert table.game.set_aside == {1}
    assert table.type("B2/miss/C1/miss") == "C1, miss. Ben next."
    table.type("referee, B1 was a hit/yes")
    assert not table.game.set_aside


def test_a_sinking_that_was_announced_stands_once_the_fleet_is_overruled(table):
    table.type("E4/hit/B2/miss/E5/hit/C2/miss/B1/miss/B1/miss")
    assert table.game.set_aside == {1}
    assert table.shots[2] == "Ana E5 sunk patrol boat"


def test_sinkings_left_to_the_referee_cast_no_doubt_on_whose_shots_they_were():
    bens = ("B1", "B2", "B3", "B4"), ("E1", "E2", "E3"), ("D5", "E5")
    table = Table().sealed((*SHIPS[:2], ("D4", "E4")), ["Ana"]).sealed(bens, ["Ben"])
    script = "B1/hit/D4/hit/B2/hit/E4/hit/B3/hit/A1/miss/A1/miss/B4/hit/C5/miss/E1/hit/C4/miss/"
    for line in f"{script}E2/hit/C3/miss/E3/hit/C2/miss/D5/hit".split("/"):
        table.wait(7)
        table.type(line)
    assert table.game.glass_counts() == {"Ana": 2, "Ben": 8}


def test_a_table_that_ignores_the_question_keeps_its_shots(table):
    table.type("B1/miss/C3/miss")
    assert table.shots == ["Ana B1 miss", "Ben C3 miss"]


def test_a_fleet_that_is_contradicted_again_and_again_is_set_aside():
    table = Table().sealed(sides=["Ben"])
    table.type("A1 miss/B2 miss/B1 miss/C2 miss/C1 miss/D2 miss")
    assert table.type("D1/miss") == "D1, miss. Ben next."


@pytest.mark.parametrize("bluff", ["miss", "you sank my destroyer"])
def test_a_bluff_is_neither_read_back_nor_questioned(table, bluff):
    table.speak("B1")
    assert table.speak(bluff) == ""
    assert table.speak("hit", after_s=0.8) == "B1, hit. Ben next."
    assert table.wait(10) == ""


def test_a_typed_bluff_gets_the_time_that_it_takes_to_type_the_truth(table):
    table.type("B1")
    assert [table.wait(2), table.type("miss"), table.wait(3)] == ["", "", ""]
    assert table.type("hit") == "B1, hit. Ben next."


def test_a_false_last_hit_crowns_nobody(table):
    hits = [square for ship in SHIPS for square in ship][:-1]
    water = ["A2", "B2", "C2", "D2", "E2", "B3", "C3", "D3"]
    table.type("/".join(f"{hit} hit/{miss} miss" for hit, miss in zip(hits, water, strict=True)))
    assert table.type("E3/hit") == ASK_SQUARE
    assert table.game.winner is None
    assert "Ana" in table.type("E5") and table.game.winner == 0


def test_in_a_salvo_the_shot_is_named_by_its_place():
    table = Table("salvo").sealed()
    said = table.type("B2 B1 C3/miss/miss/miss")
    assert said.endswith("Which square was shot 2 of that salvo, Ana?")
    table.type("E1")
    assert table.shots == ["Ana B2 miss", "Ana E1 miss", "Ana C3 miss"]


def test_a_catch_teaches_the_accent(table):
    table.speak({"D1": 0.9, "E1": 0.09}, letter_prints=(ANAS_B,))
    table.speak("miss")
    table.type("B2/miss")
    table.speak({"D3": 0.75, "E3": 0.24}, after_s=3, letter_prints=(ANAS_OTHER_B,))
    assert table.speak("miss") == "E3, miss. Ben next."


def test_an_open_dispute_and_an_overruled_fleet_survive_a_restart():
    table = Table(journal=Journal.new()).sealed()
    table.type("B1/miss/B1")
    party = table.resumed()
    party.type("miss")
    assert party.resumed().game.set_aside == {1}


@pytest.mark.parametrize("seed", range(4))
def test_fleets_that_give_the_same_answers_draw_the_same_words(seed):
    """The calls are unclear, so that a referee which looked at their rivals would show it."""
    random, rules = Random(seed), Table().rules
    one, other = (hide_fleet(rules, random) for _ in range(2))
    water = [s for s in rules.board.squares if not one.ship_at(s) and not other.ship_at(s)]
    calls = []
    for square in random.sample(water, 3):
        rival = random.choice([s for s in rules.board.squares if s not in water])
        calls.append({square: 0.64, rival: 0.35})

    def transcript(fleet):
        table = Table().sealed(fleet.ships)
        for call in [*calls, *calls]:
            table.speak(call, after_s=4)
            table.speak("miss")
        table.speak(calls[0], after_s=4)
        return table.lines, table.record, table.snapshot.odds

    assert transcript(one) == transcript(other)
