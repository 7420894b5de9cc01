"""An alarm gets through in any phase, and holds the game until the table ends it."""

import pytest

from assistant.journal.writing import Journal
from tests.host.first_aid.speech import aloud
from tests.party import Party, solo_party


@pytest.mark.parametrize("words", ["Red, Blue, Green", "Red Blue and Green", "Ana, Blue, Grey"])
def test_colours_can_be_names(words):
    party = Party(players="Red,Blue", questions=["who"])
    party.type(words)
    assert not any(line.urgent for line in party.lines)


def test_a_player_called_blue_hides_no_sign():
    assert aloud(Party(players="Red,Blue"), "oh no he's gone all blue").startswith("Call 911")


def test_a_figure_of_speech_does_not_hold_up_a_table_that_plays_on():
    party = Party()
    party.type("C3/miss")
    assert party.type("Ana's having a fit about it").endswith("Do you need first aid?")
    assert party.type("B2/hit") == "B2, hit. Ana next."


@pytest.mark.parametrize("questions", [["who"], ["rules"], ["pour"]])
def test_no_question_of_set_up_takes_a_sign_for_its_answer(questions):
    for words in ("he's choking do something", "Tom collapsed", "Tom and Sue are unconscious"):
        assert "Call 911" in aloud(Party(questions=questions), words)


@pytest.mark.parametrize(
    "table",
    [
        lambda: (Party(), "referee, quiet/referee, talk less/referee, pause"),
        lambda: (Party(questions=["who", "rules"]), "referee, quiet"),
        lambda: (solo_party(), "referee, quiet/B2"),
    ],
    ids=["paused", "set-up", "solo"],
)
def test_nothing_silences_it(table):
    party, script = table()
    party.type(script)
    assert aloud(party, "Ana is throwing up").startswith("Sit them up")
    assert "Start CPR" in aloud(party, "she won't wake up/no")
    assert "Start CPR" in aloud(party, "say again")
    assert "One. Two." in aloud(party, "yes")
    spoken = [fragment.spoken for line in party.lines for fragment in line.fragments]
    assert "nine one one" in spoken
    party.type("false alarm")
    assert party.snapshot.alert == "" and party.snapshot.phase != "paused"


def test_an_emergency_holds_the_game_and_is_never_revised_away():
    party = Party(journal=Journal.new())
    party.speak("Ben stopped breathing")
    party.speak("score", revises=True)
    party.type("B4/hit")
    party = party.resumed()
    assert "An emergency has paused the game." in party.welcome
    assert "CPR" in party.snapshot.alert and not party.game.record.shots


def test_a_table_that_plays_on_is_told_how_to_end_the_alarm_but_not_at_every_call():
    party = Party()
    party.type("Ben fainted/yes")
    assert party.type("B4").endswith('or "false alarm" to play on.')
    assert party.type("C2") == ""
    party.wait(30)
    assert party.type("C2").startswith("An emergency has paused the game.")


def test_the_next_emergency_starts_afresh():
    party = Party()
    party.type("Ben stopped breathing/yes/false alarm")
    assert party.type("emergency").endswith("Are they breathing normally?")
