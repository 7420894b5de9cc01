import re

import pytest

from assistant.wording import load_wordings
from tests.party import Party
from tests.phrases import meanings_of

NAMES = ["Siobhan", "José", "Mary Jane", "O'Neil", "Anne-Marie", "J.R.", "李", "Will", "Charlie"]
ABOUT_BEN = [
    example
    for kind, examples in load_wordings().examples.items()
    for example in examples
    if "Ben" in example and kind != "emergency"
]


def test_any_name_works_in_every_command():
    party = Party(players=",".join(["Ana", "Ben", *NAMES]))
    for example in ABOUT_BEN:
        (plain,) = meanings_of(example, party.session.grammar)
        for name in NAMES:
            (typed,) = meanings_of(re.sub("Ben", name, example), party.session.grammar)
            assert str(typed) == str(plain).replace("Ben", name), (example, name)


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("Siobhan", ["siobhan", "Siobahn", "Shiobhan"]),
        ("José", ["Jose", "JOSÉ"]),
        ("Mary Jane", ["Maryjane", "mary-jane", "Mary", "Marry Jane"]),
        ("O'Neil", ["O’Neil", "ONeil", "O Neil", "O'Neill"]),
        ("Mohammed", ["Muhammad", "Mohamed"]),
        ("Jon", ["John"]),
        ("Stephen", ["Steven"]),
    ],
)
def test_a_name_that_is_spelt_another_way_is_matched(name, spellings):
    party = Party(players=f"Ana,{name}")
    for typed in spellings:
        assert party.type(f"how much has {typed} had") == f"{name}: no glasses.", typed


@pytest.mark.parametrize(
    ("reply", "on_water"),
    [("Jen", {"Jen"}), ("the first", {"Jan"}), ("second", {"Jen"}), ("no", set()), ("B4", set())],
)
def test_two_names_that_sound_alike_are_asked_about(reply, on_water):
    party = Party(players="Jan,Jen")
    assert party.mumble({"Jan is on water": 0.5, "Jen is on water": 0.45}) == "Jan or Jen?"
    party.speak(reply)
    assert party.state.on_water == on_water


def test_a_reply_as_unclear_as_the_command_is_asked_for_by_its_place():
    party = Party(players="Jan,Jen")
    party.mumble({"referee, Jan concedes": 0.5, "referee, Jen concedes": 0.45})
    assert '"the first" for Jen' in party.mumble({"Jen": 0.5, "Jan": 0.45})
    assert party.speak("the first").startswith("Jen concedes.")


def test_a_name_that_is_clear_enough_is_not_asked_about():
    party = Party(players="Jan,Jen")
    assert party.mumble({"Jan is on water": 0.9, "Jen is on water": 0.1}) == "Jan is on water."


def test_a_typed_name_between_two_is_asked_about_in_a_correction_too():
    party = Party(players="Jan,Jen")
    assert party.type("B4/miss/B4/miss/Jaen's B4 was a hit").endswith("Jan or Jen?")
    party.type("Jan")
    assert [shot.result for shot in party.game.record.shots] == ["hit", "miss"]


@pytest.mark.parametrize("typed", ["Hal subs in for Cy", "Hal joins Cy's team"])
def test_a_newcomer_cannot_go_by_somebody_who_is_not_here(typed):
    party = Party()
    assert party.type(f"referee, {typed}") == "Cy is not playing tonight."
    assert party.state.people == ("Ana", "Ben")
