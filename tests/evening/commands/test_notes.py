import pytest

from tests.party import Party

HONEST = "battleship A1 to A4, destroyer B1 to B3, patrol boat C1 to C2"


@pytest.fixture
def party():
    party = Party()
    party.win("Ana")
    return party


def test_a_note_waits_for_the_end_of_the_game():
    party = Party()
    party.type("A1/hit")
    assert party.type(HONEST) == "I check notes once the game is over."
    assert len(party.game.record.shots) == 1


def test_a_note_can_still_be_read_once_the_next_game_is_set(party):
    party.type("ready")
    assert "Ben matches every answer" in party.type(HONEST)


def test_a_ship_can_be_read_again(party):
    party.type("Ben's note/battleship E1 to E4/destroyer B1 to B3/battleship A4 to A1")
    assert "matches" in party.type("patrol boat C1 to C2")


def test_the_winners_note_is_checked_too(party):
    said = party.type("Ana's note: battleship E2 to E5, destroyer A1 to A3, patrol boat B1 to B2")
    assert "differs on four answers" in said
    assert "E5: I have a miss, and the note makes it a hit on the battleship." in said


@pytest.mark.parametrize(
    ("note", "reply"),
    [
        ("battleship A1 to C1", "not a straight line of four"),
        ("battleship A1 to D4", "not a straight line of four"),
        ("carrier A1 to A5", "no carrier"),
        ("mines A1 and A2", "no mines"),
        ("battleship A1 to D1, destroyer B1 to B3, patrol boat E1 to E2", "overlap"),
    ],
)
def test_a_note_that_is_no_fleet(party, note, reply):
    assert reply in party.type(note)
