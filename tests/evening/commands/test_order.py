"""Who plays when, in a bracket, and who takes a free place."""

import pytest

from assistant.journal.writing import Journal
from tests.party import Party, solo_party

FOUR, SIX = "Ana,Ben,Cy,Di", "Ana,Ben,Cy,Di,Eve,Fay"


def up_next(party):
    return " ".join(sorted(side.name for side in party.snapshot.table.due[0]))


@pytest.mark.parametrize(
    ("script", "reply"),
    [
        ("when is Ana up?", "Ana is on now, against Ben."),
        ("who does Eve play?", "Eve plays Fay in the semi-final, after Cy against Di."),
        ("who do I play?/Di", "Di plays Cy in the quarter-final, after Ana against Ben."),
        ("referee, Ben lost/when is Ana up", "and meets the winner of Cy against Di."),
        ("referee, Ben lost/when is Ben up", "Ben is out of this bracket."),
        ("referee, Ben lost/when is Cy up", "Cy is up next, against Di."),
        ("referee, Fay lost/when is Eve up", "Eve plays in the final."),
        ("referee, Eve leaves/when is Eve up", "Eve is not playing tonight."),
        ("show me the bracket", "Now: Ana against Ben. Then Cy against Di, Eve against Fay."),
    ],
)
def test_everyone_can_ask_when_they_play(script, reply):
    assert reply in Party(players=SIX).type(script)


@pytest.mark.parametrize(
    ("players", "contest", "reply"),
    [
        ("Ana,Ben", "bracket", ""),
        (
            "Ana,Ben,Cy",
            "bracket",
            " Cy plays in the final, and meets the winner of Ana against Ben.",
        ),
        (FOUR, "bracket", " Cy plays Di in the semi-final, after Ana against Ben."),
        (FOUR, "winner-stays-on", " Cy is next in line, after Ana against Ben."),
    ],
)
@pytest.mark.parametrize("asked", ["who's next?", "am I next?"])
def test_who_is_next_gets_the_turn_and_the_next_match(asked, players, contest, reply):
    assert Party(players=players, contest=contest).type(asked) == f"Ana's turn.{reply}"


@pytest.mark.parametrize(
    ("said", "pair"),
    [
        ("move Di to the front of the queue", "Ana Di"),
        ("put Di at the front", "Ana Di"),
        ("Ben wants to sit this one out", "Ana Cy"),
        ("Ben's popping out for a smoke", "Ana Cy"),
    ],
)
def test_a_queue_is_changed_and_nobody_leaves_it(said, pair):
    party = Party(players=FOUR, contest="winner-stays-on")
    party.type(f"referee, {said}")
    assert (up_next(party), len(party.state.people)) == (pair, 4)


@pytest.mark.parametrize("between", ["hello", "ready"])
def test_the_winner_of_a_series_game_stays_on_and_is_remembered(between):
    party = Party()
    party.type(f"referee, Ben won/{between}/referee, Cy joins/referee, winner stays on")
    assert up_next(party) == "Ben Cy"
    assert "Ben leads, one game to none." in party.type("goodnight")


def test_late_guests_hear_of_winner_stays_on_once():
    said = Party(players=FOUR).type("referee, Eve joins/referee, Fay joins")
    assert said.count("winner stays on") == 1


def test_a_place_that_is_taken_twice_has_not_gone():
    party = Party(players=FOUR)
    party.type("referee, Di leaves/referee, Nina takes Di's spot")
    assert party.type("referee, Nina takes Di's spot") == "Nina is playing already."


@pytest.mark.parametrize(
    "said", ["stop giving Mia hints", "Mia doesn't need hints any more", "hints off for Mia"]
)
def test_hints_are_turned_off(said):
    party = Party("classic", "Mia,Dad")
    party.type(f"Mia gets hints/referee, {said}")
    assert not party.state.hinted


def test_a_phone_is_told_what_the_voice_would_say():
    party = Party(players=SIX)
    party.type("referee, third place/referee, Ana beat Ben/referee, Eve beat Fay")
    shown = party.snapshot.next_matches
    assert [each.text for each in shown] == [party.type(f"when is {x.person} up") for x in shown]
    assert [each.person for each in shown if each.is_up] == ["Cy", "Di"]


@pytest.mark.parametrize("said", ["Cy and Di go first", "Di plays next", "skip us", "skip Ben"])
def test_another_match_can_go_first(said):
    party = Party(players=FOUR, journal=Journal.new())
    assert "Cy against Di" in party.type(f"referee, {said}")
    party = party.resumed()
    party.type("B4/hit")
    assert (party.game.names, len(party.game.record.shots)) == (("Cy", "Di"), 1)
    assert "Ana against Ben" in party.type("referee, Di concedes")


def test_a_match_that_is_moved_up_waits_for_the_game_that_is_on():
    party = Party(players=SIX)
    assert "after this game" in party.type("A1/miss/referee, Eve and Fay go next")
    assert up_next(party) == "Ana Ben"
    assert "Eve against Fay" in party.type("referee, Ben concedes")


@pytest.mark.parametrize(
    ("players", "script", "reply"),
    [
        (FOUR, "A1/miss/referee, skip us", "That game has begun."),
        (FOUR, "referee, Ana and Cy go first", "no match that is ready for Ana and Cy."),
        ("Ana,Ben,Cy", "referee, skip us", "No other match"),
        ("Ana,Ben,Cy", "referee, skip Cy", "no such match"),
    ],
)
def test_an_order_that_cannot_be_is_refused(players, script, reply):
    party = Party(players=players)
    assert reply in party.type(script)
    assert up_next(party) == "Ana Ben"


def test_the_final_can_go_before_third_place():
    party = Party(players=FOUR)
    party.type("referee, third place/referee, Ana beat Ben/referee, Cy beat Di")
    assert "The final: Ana against Cy." in party.type("referee, skip us")


@pytest.mark.parametrize(
    "script",
    [
        "referee, Nina takes Di's spot",
        "referee, Di leaves/referee, Nina takes Di's spot",
        "referee, Di leaves/referee, Nina joins",
        "referee, Di leaves/referee, Ana beat Ben/ready/referee, Nina takes Di's place",
    ],
)
def test_a_late_guest_takes_a_free_place(script):
    party = Party(players=FOUR)
    assert "Nina is in for Di." in party.type(script)
    assert party.snapshot.bracket[0][1].sides == ("Cy", "Nina")
    assert "Nina" in party.type("referee, standings")
    assert not party.state.open_game or party.game.names == ("Ana", "Ben")


def test_a_game_that_was_left_goes_on_with_whoever_takes_the_place():
    party = Party(players=FOUR)
    party.type("A1/hit/referee, Ben leaves")
    assert party.snapshot.table.free_places == ("Ben",)
    party.type("referee, Nina takes Ben's spot/E5/miss")
    assert (party.game.names, len(party.state.open_game.record.shots)) == (("Ana", "Nina"), 2)


def test_a_place_is_gone_once_play_has_moved_past_it():
    party = Party(players=FOUR)
    party.type("referee, Di leaves/referee, Ana beat Ben/ready/A1/miss")
    assert "place has gone" in party.type("referee, Nina takes Di's spot")
    assert "winner stays on" in party.type("referee, Nina joins")


def test_a_place_in_a_team_can_be_taken_after_its_holder_has_left():
    party = Party(players="Ana+Cy,Ben+Di")
    party.type("referee, Di leaves/referee, Nina takes Di's spot")
    assert party.game.names == ("Ana+Cy", "Ben+Nina")


def test_only_those_who_are_not_playing_are_offered_as_substitutes():
    party = Party(players=SIX)
    party.type("referee, Cy beat Di/referee, Gus subs in for Eve")
    assert party.snapshot.table.substitutes == ("Di", "Eve")


def test_an_evening_that_is_resumed_after_goodnight_goes_on():
    party = Party(players=FOUR, journal=Journal.new())
    party.type("referee, Ben concedes/goodnight")
    assert not party.resumed().snapshot.table.said_goodnight


def test_a_family_game_is_one_game_with_a_kind_word_for_the_loser():
    party = Party("classic", "Mia,Dad")
    assert party.welcome.startswith("Classic Battleship: Mia against Dad. ")
    assert "Dad wins! Well played, Mia." in party.type("referee, Mia concedes")
    assert party.snapshot.champion == "Dad"


def test_the_usual_length_follows_a_change_of_game():
    party = Party()
    party.type("referee, let's play classic")
    assert party.game.best_of == 1
    party.type("referee, best of five/referee, let's play battleshots")
    assert party.game.best_of == 5


def test_one_player_gets_hints_from_the_moment_they_are_asked_for():
    party = Party("classic", "Mia,Dad", journal=Journal.new())
    party.type("A1/miss/A1/miss/Mia gets hints/referee, rename Mia to Mimi")
    party = party.resumed()
    assert party.type("hint").startswith("Try") and party.snapshot.odds
    assert "only for Mimi" in party.type("B2/miss/hint") and not party.snapshot.odds
    assert "Hints are off" in party.type("B2/miss/referee, no more hints for Mimi/hint")


def test_the_admiral_takes_good_game_graciously_and_a_table_is_left_alone():
    assert "Thank you." in solo_party().type("referee, I give up/good game")
    assert Party().type("good game") == ""
