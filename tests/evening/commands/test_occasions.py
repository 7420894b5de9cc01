import pytest

from assistant.evening import results
from assistant.evening.state import Delivery
from assistant.journal.writing import Journal
from tests.party import Party

SEMI_FINALS = "referee, Ana beat Ben/referee, Cy beat Di"


def four(**more):
    return Party(players="Ana,Ben,Cy,Di", **more)


def third(party):
    return party.snapshot.third_place.winner


def test_third_place_is_played_before_the_final():
    party = four()
    assert "losers of the semi-finals" in party.type("referee, a match for third place")
    assert "For third place: Ben against Di." in party.type(SEMI_FINALS)
    said = party.win("Di")
    assert "Di wins, and takes third place!" in said
    assert "The final: Ana against Cy." in said
    assert "Cy wins the final" in party.win("Cy")
    assert (results.champion(party.state).name, third(party)) == ("Cy", "Di")
    assert party.type("referee, third place") == "Di is third."


@pytest.mark.parametrize("opened", ["", "/ready"])
def test_third_place_goes_ahead_of_a_final_with_no_shot(opened):
    party = four()
    party.type(SEMI_FINALS + opened)
    assert "For third place: Ben against Di." in party.type("referee, third place")
    party.type("ready")
    assert party.game.names == ("Ben", "Di")


def test_third_place_waits_for_a_final_that_has_begun():
    party = four()
    party.type(f"{SEMI_FINALS}/ready/E5/miss")
    assert "after this match" in party.type("referee, play for third place")
    assert "For third place" in party.type("referee, Cy concedes")
    said = party.win("Ben")
    assert "takes third place" in said and "wins the final" not in said
    assert (results.champion(party.state).name, third(party)) == ("Ana", "Ben")


def test_third_place_can_be_asked_for_after_the_final_and_reported():
    party = four(journal=Journal.new())
    party.type(f"{SEMI_FINALS}/referee, Ana beat Cy/referee, third place match")
    assert "Ben wins, and takes third place!" in party.type("referee, Ben beat Di")
    assert third(party.resumed()) == "Ben"


def test_third_place_can_be_undone():
    party = four()
    party.type(f"{SEMI_FINALS}/referee, third place/undo")
    assert party.snapshot.third_place is None


@pytest.mark.parametrize("players", ["Ana,Ben", "Ana,Ben,Cy"])
def test_third_place_needs_two_semi_finals(players):
    assert "four or more" in Party(players=players).type("referee, third place")


def test_a_spilled_glass_is_not_counted_and_its_shot_stands():
    party = Party(journal=Journal.new())
    party.type("A1/hit/E5/hit/A2/hit")
    assert party.type("Ben spilled that one") == "Spilled, so not counted for Ben."
    party.type("E4/miss/A3/miss")
    assert party.game.glass_counts() == {"Ana": 1, "Ben": 1}
    assert [shot.result for shot in party.game.record.shots].count("hit") == 3
    assert party.resumed().game.glass_counts() == {"Ana": 1, "Ben": 1}


def test_a_spill_that_is_only_remarked_on_leaves_the_count():
    party = Party()
    party.type("A1/hit/I spilled my drink")
    assert party.game.glass_counts() == {"Ana": 0, "Ben": 1}


def test_a_spill_with_no_name_is_the_last_glass_and_can_be_undone():
    party = Party()
    party.type("A1/hit/E5/hit/referee, I spilled it")
    assert party.game.glass_counts() == {"Ana": 0, "Ben": 1}
    party.type("undo")
    assert party.game.glass_counts() == {"Ana": 1, "Ben": 1}


def test_the_last_glass_of_a_game_can_be_spilled_once_the_next_has_opened():
    party = Party()
    party.win("Ana")
    party.type("ready/Ben spilled his glass")
    assert party.state.games[0].glass_counts() == {"Ana": 0, "Ben": 8}


def test_a_spill_that_is_told_twice_takes_off_one_glass():
    party = Party()
    party.type("A1/hit/E5/hit/A2/hit/Ben spilled that one/Ben spilled that one")
    party.type("Ana spilled that one")
    assert party.game.glass_counts() == {"Ana": 0, "Ben": 1}


def test_a_spill_needs_a_glass():
    assert Party().type("A1/hit/Ana spilled that one").endswith("I have no glass to take off.")
    assert "pill" not in Party("classic").type("A1/hit/Ben spilled that one")


def test_volume_and_pace_move_in_steps_up_to_a_limit():
    party = Party()
    assert party.type("louder/referee, speak up/louder").startswith("Louder. Louder. That is my")
    party.type("slower/referee, slow down/faster/referee, no sound effects")
    assert party.state.delivery == Delivery(volume=2, pace=-1, effects=False)


def test_undo_leaves_the_volume_alone():
    party = Party()
    party.type("referee, best of five/quieter/undo")
    assert (party.state.best_of, party.state.delivery.volume) == (3, -1)
