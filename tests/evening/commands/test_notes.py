import pytest

from tests.party import Party

HONEST = "battleship A1 to A4, destroyer B1 to B3, patrol boat C1 to C2"
DENIED_HIT = "battleship A1 to A4, destroyer B1 to B3, patrol boat D5 to E5"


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
    note = "battleship E2 to E5, destroyer A1 to A3, patrol boat B1 to B2"
    said = party.type(f"referee, check Ana's note: {note}")
    assert "differs on four answers" in said
    assert "E5: I have a miss, and the note makes it a hit on the battleship." in said


@pytest.mark.parametrize(
    ("note", "reply"),
    [
        ("battleship A1 to C1", "The battleship must cover four squares."),
        ("battleship A1 to D4", "The battleship must lie in one straight line"),
        ("battleship C1 to F1", "The battleship runs off the board."),
        ("A1 across, destroyer A3 down", "its name, or both of its ends"),
        ("carrier A1 to A5", "no carrier"),
        ("mines A1 and A2", "no mines"),
        ("A1 to E1, A2 to C2", "not the length of any ship"),
        ("A1 to D1, A2 to C2, A3 to B3, A4 to B4", "A fleet has three ships."),
        ("battleship A1 to D1, destroyer B1 to B3, patrol boat E1 to E2", "overlap"),
    ],
)
def test_a_note_that_is_no_fleet(party, note, reply):
    assert reply in party.type(note)


@pytest.mark.parametrize(
    "breaths",
    [
        "my big one was A1 down to A4/B1 B2 B3/patrol boat C1 and C2",
        "battleship/A1/to A4/the destroyer/B1 to B3/the little one/C1/C2",
        "well I had stuck it from A1 to A4/then B1 going down, destroyer/C1, C2",
    ],
)
def test_a_note_in_ones_own_words_starts_no_game(party, breaths):
    assert "Ben matches every answer" in party.type(f"referee, audit/{breaths}/that's everything")
    assert (len(party.state.games), party.state.calls) == (1, ())
    assert [fleet.fired_at_by for fleet in party.snapshot.reveal] == [0]


@pytest.mark.parametrize(
    "talk",
    ["was your destroyer B1 to B3?", "I should have gone for the battleship at A1 or A2 sooner"],
)
def test_talk_about_where_ships_lay_is_no_note(party, talk):
    assert party.type(talk) == ""


def test_a_remark_about_one_ship_does_not_cost_the_next_game_its_first_shot(party):
    party.type("my destroyer was at A3 to A5/B4/miss")
    assert [shot.square for shot in party.game.record.shots] == ["B4"]


def test_the_next_game_can_begin_in_the_middle_of_a_note(party):
    party.type("referee, audit/battleship A1 to A4/ready/B4/hit")
    assert [shot.square for shot in party.game.record.shots] == ["B4"]


def test_the_check_is_offered_once_an_evening():
    party = Party(best_of=5)
    assert ["paper note" in party.win("Ana") for _ in range(2)] == [True, False]


@pytest.mark.parametrize(("reply", "winner"), [("it stands", 0), ("forfeit", 1), ("no", 0)])
def test_the_table_rules_on_a_wrong_answer_that_favoured_the_winner(party, reply, winner):
    said = party.type(f"Ana's note: {DENIED_HIT}")
    assert "E5: I have a miss" in said
    assert said.endswith("That favoured Ana. Does the result stand, or is it forfeit?")
    party.type(reply)
    assert party.game.winner == winner


def test_the_table_is_asked_only_once(party):
    party.type(f"Ana's note: {DENIED_HIT}/let it stand")
    said = party.type(f"Ana's note: {DENIED_HIT}")
    assert "E5" in said
    assert "forfeit" not in said


def test_a_wrong_answer_that_hurt_the_winner_is_only_named():
    party = Party()
    party.type("C1/miss/referee, Ben concedes")
    said = party.type(f"Ben's note: {HONEST}")
    assert "C1: I have a miss" in said
    assert "forfeit" not in said


def test_a_fleet_for_the_next_game_is_not_read_back_against_the_last(party):
    said = party.type("Ben: battleship E1 to E4, destroyer D1 to D3, patrol boat A5 to B5")
    assert said == "That is far from the last game's answers. Shall I seal it for the next game?"
    assert party.type("yes") == "The fleet for Ben is sealed."
    assert party.snapshot.reveal == ()
