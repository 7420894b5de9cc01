"""Obey, confirm or ignore: what becomes of a request, through the door and with the real reader."""

import pytest

from tests.party import Party, solo_party
from tests.table import Table


def in_play(players="Ana,Ben"):
    party = Party(players=players)
    party.type("C3/hit/A5/miss/D3/miss")
    return party


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("referee, don't start a new game", "I have changed nothing."),
        ("referee, Ana isn't leaving", "I have changed nothing."),
        ("referee, last week Ben conceded after two shots", "I have changed nothing."),
        ("what happens if Ben concedes?", ""),
        ("you should just give up, Ben", ""),
        ("Ana leaves after this game", ""),
        ("referee, Ana leaves after this game", "Tell me then."),
        ("referee, pause when this game is over", "Tell me then."),
    ],
)
def test_a_command_that_is_not_asserted_changes_nothing(said, reply):
    party = in_play("Ana,Ben,Cy,Di")
    before = party.state
    assert (party.type(said), party.state) == (reply, before)


@pytest.mark.parametrize(
    ("said", "effect"),
    [
        ("ref, Ben's had enough of this game and throws in the towel", "Ben concedes."),
        ("referee, Ana concedes, I mean Ben", "Ana wins!"),
        ("ref, looks like Ana has lost this one", "Ben beat Ana"),
        ("ref, Ben is switching over to lemonade", "Ben is on water."),
        ("referee, we're pouring 20 ml of wine now", "20 ml at 12%"),
        ("ref, let's scrap this one and start from scratch", "Start a new game?"),
        ("ref, put the game on hold", "Pause the game?"),
        ("Ana's first shot was actually a miss", "Ana's C3"),
    ],
)
def test_a_loose_wording_of_anything_drastic_proposes_and_a_yes_decides(said, effect):
    declined, agreed = in_play(), in_play()
    before = declined.state
    assert effect in declined.type(said)
    assert declined.lines[-1].kind == "question"
    declined.type("nope")
    assert declined.state == before
    agreed.type(f"{said}/yeah, go on")
    assert agreed.state != before


def test_the_grammars_own_wording_needs_a_yes_only_if_it_was_unclear():
    assert in_play().speak("referee, Ben concedes", 0.95).startswith("Ben concedes.")
    assert in_play().speak("referee, Ben concedes", 0.8).startswith("To check: Ben concedes.")


def test_it_says_that_it_did_not_follow_only_when_it_was_spoken_to():
    table = Table()
    assert table.type("the wombat is purple") == table.type("the referee was blind") == ""
    assert "did not follow" in table.type("the wombat is purple, ref") and table.lines[-1].aloud
    assert "did not follow" in solo_party().type("the wombat is purple")


def test_a_question_is_overheard_in_play_but_a_doubtful_one_not_after_a_lull():
    table, doubtful = Table(), {"which of us goes now": 0.9, "mitch of a snow": 0.1}
    table.type("B4/miss")
    assert table.transcribed(doubtful) == "Ben's turn."
    table.wait(60)
    assert table.transcribed(doubtful) == ""


def test_a_slip_of_the_finger_is_asked_about_and_no_leaves_the_call_waiting():
    table = Table()
    assert table.type("B4/hti") == "Did you mean hit?"
    assert "Waiting for Ben" in table.type("no")
    table.type("hti/yes")
    assert table.shots == ["Ana B4 hit"]


def test_a_doubt_changes_nothing_and_is_read_back_only_to_whoever_asks_the_referee():
    party = in_play()
    before = party.state
    assert party.type("you lied about D3") == ""
    assert "D3, a miss" in party.type("referee, I think he lied about D3")
    assert party.state == before


def test_them_is_whatever_was_switched_off():
    party = Party()
    party.type("referee, reminders off/referee, turn them back on")
    assert not party.state.switches


def test_a_pause_ends_in_the_tables_own_words():
    party = Party()
    party.type("referee, pause/right, let's carry on/B2/hit")
    assert len(party.game.record.shots) == 1


def test_shots_during_a_pause_draw_one_question_and_a_yes_plays_on_with_them():
    table = Table()
    table.type("referee, pause/B2/hit/C3/miss")
    asked = [line.text for line in table.lines if line.kind == "question" and line.aloud]
    assert (asked, table.shots) == (["We are paused. Play on, with B2, hit?"], [])
    table.type("yes")
    assert table.shots == ["Ana B2 hit", "Ben C3 miss"]


def test_my_turn_from_nobody_in_particular_cannot_swap_the_sides():
    table = Table()
    table.type("B4/miss/oh, it's my turn/C2/hit")
    assert table.shots == ["Ana B4 miss", "Ben C2 hit"]


@pytest.mark.parametrize(
    ("said", "shots"),
    [
        ("correction, B4 was a hit", ["Ana B4 hit", "Ben C4 miss"]),
        ("correction, D4 was a hit", ["Ana B4 miss", "Ben D4 hit"]),
        ("correction, B4, miss", ["Ana B4 miss", "Ben B4 miss"]),
    ],
)
def test_a_corrected_result_goes_to_the_shot_that_it_would_change(said, shots):
    table = Table()
    table.type(f"B4/miss/C4/miss/referee, {said}")
    assert table.shots == shots


def test_a_side_drink_that_it_does_not_know_is_not_counted_as_a_weak_one():
    party = Party()
    party.type("referee, Ben just downed a negroni/yes")
    assert not party.state.glasses


@pytest.mark.parametrize("said", ["referee, Ben concedes", "referee, Ben had an extra shot"])
def test_a_command_that_is_heard_twice_is_done_again_only_after_a_yes(said):
    party = in_play()
    party.speak(said)
    once = party.state
    assert party.speak(said).endswith("?")
    assert party.state == once
    party.speak("yes")
    assert party.state != once


@pytest.mark.parametrize("said", ["referee, pause", "referee, Ben is on water", "referee, quiet"])
def test_a_command_that_does_nothing_more_the_second_time_draws_no_question(said):
    party = in_play()
    party.speak(said)
    assert "?" not in party.speak(said)


def test_asking_the_other_side_for_a_shot_back_undoes_nothing():
    party = in_play()
    before = party.state
    assert (party.type("can I take that back?"), party.state) == ("", before)


@pytest.mark.parametrize(
    "said", ["almost hit me", "so close to a hit", "you nearly got me", "hit... just kidding"]
)
def test_a_hit_in_jest_is_a_miss(said):
    table = Table()
    table.type(f"B4/{said}/C2/miss")
    assert table.shots == ["Ana B4 miss", "Ben C2 miss"]
