"""Which number the referee names, and how the table tells it."""

import pytest

from assistant.journal.writing import Journal
from tests.host.first_aid.speech import aloud
from tests.party import Party


@pytest.mark.parametrize(
    ("words", "number"),
    [
        *(("113", "113"), ("one one three", "113"), ("one oh three", "103"), ("103", "103")),
        *(("000", "000"), ("triple zero", "000"), ("15", "15"), ("100", "100")),
        *(("one forty four", "144"), ("1 1 2 2", "1122")),
    ],
)
def test_the_table_can_say_the_number_during_set_up(words, number):
    party = Party(questions=["who"])
    assert aloud(party, f"referee, the emergency number is {words}").endswith(f"call {number}.")
    assert aloud(party, "emergency").startswith(f"Call {number} now")


def test_a_number_that_was_said_is_confirmed_if_unclear_and_kept_for_the_next_evening(home):
    (home / "settings.toml").unlink()
    party = Party(journal=Journal.new())
    assert party.speak("the emergency number is 113", 0.9) == "Is the emergency number 113?"
    assert party.type("no/emergency").count("Call your emergency number now") == 1
    party.speak("the emergency number is 113", 0.9)
    party.type("yes")
    party.session.close()
    assert aloud(Party(), "emergency").startswith("Call 113 now")


def test_a_choice_of_numbers_is_not_run_together(home):
    (home / "settings.toml").write_text('emergency_number = "999 or 112"')
    party = Party()
    party.type("emergency")
    spoken = [fragment.spoken for line in party.lines for fragment in line.fragments]
    assert "nine nine nine or one one two" in spoken
