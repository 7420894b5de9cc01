"""Putting right what happened several shots, or games, ago."""

import pytest

from assistant.language.meanings.game import AddShotAt, DeleteShot, EditShot
from assistant.language.utterances import Utterance
from tests.party import Party
from tests.table import Table


@pytest.mark.parametrize(
    ("script", "shots"),
    [
        ("B4/miss/D1/hit/add Ben's C3, miss", "Ana B4 miss, Ben C3 miss, Ana D1 hit"),
        ("B4/miss/C2/hit/Ben went first", "Ben B4 miss, Ana C2 hit"),
        ("B4/miss/C2/hit/Ana went first", "Ana B4 miss, Ben C2 hit"),
        ("B4/miss/C2/hit/D1/miss/undo the last two shots", "Ana B4 miss"),
        ("B4/miss/C2/hit/undo the last two shots/redo", "Ana B4 miss, Ben C2 hit"),
        ("B4/miss/undo the last three shots", "Ana B4 miss"),
        ("B4/miss/C2/hit/Ben went first/undo", "Ana B4 miss, Ben C2 hit"),
    ],
)
def test_the_order_of_shots_is_put_right(script, shots):
    table = Table()
    table.type(script)
    assert ", ".join(table.shots) == shots


def test_any_shot_can_be_given_erased_or_inserted_by_its_id():
    table = Table()
    table.type("B4/miss/C2/hit")
    first, second = (shot.id for shot in table.record.shots)
    for meaning in (
        EditShot(second, side=0),
        DeleteShot(first),
        AddShotAt(1, second, "E5", "miss"),
    ):
        table.session.hear(Utterance.of_tap((meaning,), 0), 0)
    assert table.shots == ["Ben E5 miss", "Ana C2 hit"]


def test_the_bracket_follows_a_winner_that_is_put_right():
    party = Party(players="Ana,Ben,Cy,Di")
    party.type("referee, Cy beat Di/B4/miss/referee, correction, Di beat Cy")
    assert "Ana against Di" in party.type("referee, Ben concedes")


def test_the_series_follows_a_winner_that_is_put_right():
    party = Party()
    party.type("B4/miss/referee, Ana beat Ben/ready/E1/miss")
    assert "Ben leads" in party.type("referee, correction, Ben won the last game")
    assert len(party.game.record.shots) == 1


def test_a_new_name_takes_the_old_ones_glasses():
    party = Party()
    party.type("B4/hit/referee, rename Ben to Bob")
    assert party.game.glass_counts() == {"Ana": 0, "Bob": 1}
    assert party.type("whose turn?") == "Bob's turn."


def test_a_call_too_many_is_left_out_with_a_warning():
    table = Table("salvo")
    assert "I left out D4" in table.type("A1, B2, C3, D4")
    table.type("miss, miss, hit")
    assert table.shots == ["Ana A1 miss", "Ana B2 miss", "Ana C3 hit"]


def test_two_earlier_answers_are_corrected_in_one_breath():
    table = Table()
    table.type("A1/miss/E5/miss/B1/miss/E4/miss")
    assert table.type("A1 and B1 were both misses") == ""
    table.type("A1 and B1 were both hits/yes")
    assert table.shots == ["Ana A1 hit", "Ben E5 miss", "Ana B1 hit", "Ben E4 miss"]
