import pytest

from assistant.journal.reading import read_evening
from assistant.journal.writing import Journal
from tests.party import Party, solo_party


def shots(party):
    return [f"{shot.square} {shot.result}" for shot in party.game.record.shots]


def test_a_game_given_up_by_mistake_comes_back_after_later_shots():
    party = Party()
    party.type("B4/hit/referee, new game/C1/miss")
    assert party.type("undo") == "C1 undone. Ana's turn."
    assert party.type("undo") == "New game undone. Ben's turn."
    assert (party.game.number, party.game.ending, shots(party)) == (1, None, ["B4 hit"])
    party.type("redo/redo")
    assert (party.game.number, shots(party)) == (2, ["C1 miss"])


@pytest.mark.parametrize("opening", ["ready/", ""])
def test_undo_goes_back_into_a_game_that_was_won(opening):
    party = Party()
    party.win("Ana")
    won = shots(party)
    party.type(f"{opening}E1/miss/undo/undo")
    assert (len(party.state.games), party.game.winner) == (1, 0)
    party.type("undo")
    assert (party.snapshot.phase, shots(party)) == ("playing", won[:-1])
    assert "Ana wins!" in party.type("redo")


def test_commands_corrections_and_shots_are_undone_in_the_order_that_they_came():
    party, seen = Party(), []

    def standing():
        return party.state.people, party.state.best_of, shots(party)

    for said in [
        "referee, Cy joins",
        "B4/miss",
        "referee, best of five",
        "that was a hit",
        "A1/hit",
    ]:
        seen.append(standing())
        party.type(said)
    for earlier in reversed(seen):
        party.type("undo")
        assert standing() == earlier
    assert party.type("undo") == "Nothing to undo."


@pytest.mark.parametrize(
    ("rules", "said", "kept", "calls"),
    [
        ("battleshots", "B4/miss, C2/undo", ["B4 miss"], ()),
        ("battleshots", "B4/miss, C2/hit/undo", ["B4 miss"], ()),
        ("battleshots", "B4/C4/undo", [], ()),
        ("salvo", "A1, B2, C3/undo", [], ("A1", "B2")),
        ("salvo", "A1, B2, C3/hit, miss/undo", ["A1 hit"], ("B2", "C3")),
        ("salvo", "A1, B2, C3/hit, miss, miss/undo", ["A1 hit", "B2 miss"], ()),
    ],
)
def test_undo_takes_back_one_move_however_many_came_in_a_breath(rules, said, kept, calls):
    party = Party(rules, journal=Journal.new())
    party.type(said)
    assert (shots(party), party.snapshot.calls) == (kept, calls)
    assert sum(party.game.glass_counts().values()) == sum("hit" in shot for shot in kept)
    assert read_evening(party.session.journal.path).state == party.state


def test_undoing_several_shots_takes_no_command_with_them():
    party = Party()
    party.type("B4/miss/referee, Cy joins/C2/hit")
    assert "one step at a time" in party.type("undo the last two shots")
    assert (len(shots(party)), len(party.state.people)) == (2, 3)


def test_undo_takes_somebody_off_water_only_after_a_yes():
    party = Party()
    party.type("B4/miss/referee, Ben is on water")
    assert party.type("undo") == "Ben is still on water. Take Ben off water?"
    assert (party.state.on_water, shots(party)) == ({"Ben"}, ["B4 miss"])
    assert party.type("yes") == "Ben is off water."


def test_undo_goes_on_past_somebody_who_stays_on_water():
    party = Party()
    party.type("referee, Cy joins/referee, Ben is on water/undo/undo")
    assert (party.state.people, party.state.on_water) == (("Ana", "Ben"), {"Ben"})


@pytest.mark.parametrize("slip", ["Ben is off water", "Ben is on wine"])
def test_undo_puts_somebody_back_on_water_and_redo_asks(slip):
    party = Party()
    party.type(f"referee, Ben is on water/referee, {slip}")
    assert party.type("undo").endswith(" undone. Ben is on water.")
    assert party.type("redo").endswith("Take Ben off water?")
    assert party.state.on_water == {"Ben"}


def test_a_new_game_can_be_undone_in_solo_while_the_admirals_call_waits():
    party = solo_party()
    party.type("B2")
    calls = party.snapshot.calls
    assert "New game undone." in party.type("referee, new game/undo")
    assert (party.game.number, len(shots(party)), party.snapshot.calls) == (1, 1, calls)


def test_a_command_that_is_revised_is_carried_out_once():
    party = Party(players="Ana+Cy,Ben", journal=Journal.new())
    party.speak("referee, someone joins")
    party.speak("referee, someone joins Ana's team", revises=True)
    assert [side.name for side in party.state.sides] == ["Ana+Cy+Red", "Ben"]
    assert read_evening(party.session.journal.path).state == party.state
    party.type("undo")
    assert party.state.people == ("Ana", "Cy", "Ben")


def test_an_undo_that_goes_on_to_name_its_shot_strikes_only_that():
    party = Party()
    party.type("B4/miss/C2/hit")
    party.speak("undo")
    party.speak("undo Ana's B4", revises=True)
    assert shots(party) == ["C2 hit"]


def test_undoing_a_correction_first_heard_as_a_call_leaves_no_call():
    party = Party()
    party.type("B4/miss/C2/miss")
    party.speak("B4")
    party.speak("B4 was a hit", revises=True)
    party.type("undo")
    assert (shots(party), party.snapshot.calls) == (["B4 miss", "C2 miss"], ())


def test_a_command_stands_when_the_speaker_only_talks_on():
    party = Party()
    party.speak("Ben is on water")
    assert not party.speak("Ben is on water because he is driving", revises=True)
    assert party.state.on_water == {"Ben"}


def test_a_command_that_turns_out_to_be_a_call_is_taken_back_aloud():
    party = Party()
    party.speak("referee, pause")
    assert party.speak("referee, B4", revises=True) == "Never mind."
    assert party.snapshot.calls == ("B4",)


def test_a_revised_answer_to_set_up_answers_the_same_question():
    party = Party(questions=["rules", "pour"])
    party.speak("salvo")

    assert "pour_reply" in party.session.grammar.vocabulary.expecting
    party.speak("help", revises=True)
    assert "rules_reply" in party.session.grammar.vocabulary.expecting


def test_a_waiting_call_is_still_waiting_after_a_resume():
    party = Party(journal=Journal.new())
    party.type("B4/miss/C2")
    party = party.resumed()
    assert party.welcome.endswith("Ben called C2. Waiting for Ana.")
    party.type("hit")
    assert shots(party) == ["B4 miss", "C2 hit"]


def test_a_correction_can_be_undone_and_redone_across_resumes():
    party = Party(journal=Journal.new())
    party.type("B4/miss/C2/hit/correction, D2")
    party = party.resumed()
    assert party.type("undo") == "Correction undone. Ana's turn."
    assert shots(party) == ["B4 miss", "C2 hit"]
    party = party.resumed()
    party.type("redo")
    assert shots(party) == ["B4 miss", "D2 hit"]


def test_a_resumed_solo_game_repeats_its_call_and_can_be_undone():
    party = solo_party(journal=Journal.new())
    party.type("B2")
    calls, party = party.snapshot.calls, party.resumed()
    assert party.snapshot.calls == calls
    assert party.type("undo") == "Your B2 is undone. Your shot."


def test_an_undo_whose_point_was_lost_from_the_journal_loses_no_shots():
    party = Party(journal=Journal.new())
    party.type("referee, best of five/B4/miss/referee, Cy joins/undo")
    party.session.close()
    path = party.session.journal.path
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(line for line in lines if b'"Cy"' not in line))
    assert len(read_evening(path).state.games[0].record.shots) == 1


@pytest.mark.parametrize(
    ("command", "what"),
    [
        ("Ben concedes", "Result"),
        ("Cy beat Di", "Result"),
        ("Ben leaves", "Change of players"),
        ("let's play salvo", "Change of game"),
        ("Cy and Di go first", "Change of order"),
        ("winner stays on", "Change of contest"),
        ("the glasses hold wine", "Pour"),
        ("Ben had an extra one", "Change of count"),
        ("new game", "New game"),
    ],
)
def test_undo_and_redo_name_the_command_that_they_cross(command, what):
    party = Party(players="Ana,Ben,Cy,Di")
    party.type(f"B4/hit/referee, {command}")
    assert party.type("undo") == f"{what} undone. Ben's turn."
    assert party.type("redo").startswith(f"{what} put back.")


@pytest.mark.parametrize("asking", ["referee, Ben concedes", "Ana's B4 was a miss"])
def test_undo_declines_a_proposal_and_leaves_the_record_alone(asking):
    party = Party()
    party.type("B4/hit/C1/miss")
    assert party.speak(asking, 0.8).endswith("?")
    party.type("undo")
    assert (shots(party), party.game.winner) == (["B4 hit", "C1 miss"], None)


@pytest.mark.parametrize("answer", ["hit", "miss"])
def test_an_answer_just_after_an_undo_is_for_the_square_that_was_undone(answer):
    party = Party()
    party.type(f"A1/miss/B2/miss/undo/{answer}/C3/miss")
    assert shots(party) == ["A1 miss", f"B2 {answer}", "C3 miss"]


def test_a_pause_is_a_good_time_to_sort_out_the_record_with_the_referee():
    party = Party()
    party.type("A1/hit/B2/miss/C3/miss/referee, pause/undo/that was a hit")
    assert shots(party) == ["A1 hit", "B2 miss", "C3 miss"]
    party.type("referee, undo/referee, Ana's A1 was a miss/D4/hit")
    assert (shots(party), party.snapshot.phase) == (["A1 miss", "B2 miss"], "paused")
    assert "three ships left" in party.type("referee, what's the score")


@pytest.mark.parametrize("musing", ["maybe D4", "D4?"])
def test_after_an_undo_an_answer_is_for_a_square_that_was_mused_over_since(musing):
    party = Party()
    party.type(f"B4/hit/C2/miss/undo/{musing}/miss")
    assert [shot.square for shot in party.game.record.shots] == ["B4", "D4"]
