"""Guests see no shell command, and none of the laptop's paths."""

import json
import re

import pytest

from assistant.journal.writing import Journal
from assistant.web.views import scoreboard_json
from tests.party import Party, solo_party


def shown(party):
    return json.loads(scoreboard_json(party.snapshot))["said"]


@pytest.mark.parametrize(
    "advice",
    [
        "Later, run: battleshots doctor",
        "To go on with it, start me with --resume.",
        "Recap: /Users/Ana B/Library/Application Support/battleshots/recap.html",
        "Recap: ~/recap.html",
        r"Recap: C:\Users\Ana\AppData\recap.html",
        r"Recap: \\server\home\recap.html",
        "Permission denied: '/home/ana/evenings'.",
    ],
)
def test_advice_for_the_laptop_stays_on_the_laptop(advice):
    party = Party()
    party.session.notice(f"Something failed. {advice}", 0)
    assert shown(party) == "Something failed."
    assert advice in party.snapshot.said


def test_names_and_fractions_are_no_paths():
    party = Party(players="AC/DC,Jean--Luc")
    party.session.notice(said := "Battleshots: AC/DC v Jean--Luc. That is 1/2 of 3/4.", 0)
    assert shown(party) == said


def test_goodnight_names_no_file():
    party = Party(journal=Journal.new())
    party.type("B4/hit/referee, goodnight")
    assert "Goodnight" in shown(party) and ".html" not in shown(party)


def test_the_admirals_seal_and_salt_are_left_to_the_recap():
    party = solo_party()
    opening = shown(party)
    party.type("B4/miss/referee, I concede")
    assert "sealed" in opening and "battleship" in shown(party).lower()
    assert not re.search("[0-9a-f]{8}|salt|SHA", opening + shown(party))


def test_set_up_says_nothing_of_the_keyboard():
    party = Party(questions=["rules"])
    assert "Enter" in party.snapshot.said
    assert shown(party).endswith(party.snapshot.question.text)
