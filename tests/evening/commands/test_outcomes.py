"""Results that the referee is told of, and putting them right."""

from collections import Counter

import pytest

from tests.party import Party
from tests.tapping import tap

FOUR = "Ana,Ben,Cy,Di"


def wins(party):
    return [f"{win.winner.name}>{win.loser.name}" for win in party.snapshot.table.wins]


def glasses(party):
    return Counter(glass.person for glass in party.state.glasses)


def still_in(party):
    return party.type("referee, standings")


@pytest.mark.parametrize("players", ["Ana,Ben", FOUR])
@pytest.mark.parametrize("said", ["Ana lost", "Ana lost this game", "Ben won", "Ana lost to Ben"])
def test_a_loser_alone_gives_the_other_side_the_win(players, said):
    party = Party(players=players)
    party.type(f"D3/miss/referee, {said}")
    assert wins(party) == ["Ben>Ana"]


@pytest.mark.parametrize("again", ["Ana won", "Ben lost", "Ana beat Ben"])
@pytest.mark.parametrize("contest", ["bracket", "winner-stays-on"])
def test_a_result_that_is_told_again_is_no_second_win(contest, again):
    party = Party(players="Ana,Ben,Cy", contest=contest)
    party.type("referee, Ana beat Ben")
    assert party.type(f"referee, {again}") == "I have that already: Ana beat Ben."


@pytest.mark.parametrize(
    ("script", "reply", "is_decided"),
    [
        ("referee, Ana beat Ben", "Ana beat Ben for the whole match.", True),
        ("A1/miss/referee, Ana beat Ben", "Ana beat Ben in one game. Ana leads", False),
        ("A1/miss/referee, Ana won the match", "Ana beat Ben for the whole match.", True),
        ("referee, Ana won a game", "Ana beat Ben in one game. Ana leads", False),
        ("referee, Ana beat Ben one nil", "Ana beat Ben in one game. Ana leads", False),
        ("A1/miss/referee, Ana beat Ben 2-1", "Ana beat Ben, two games to one.", True),
        ("referee, Ben lost one to two", "Ana beat Ben, two games to one.", True),
        ("referee, Ana concedes/referee, Ana won two nil", "That score does not fit", False),
        ("referee, Ana beat Ben two two", "That score does not fit", False),
    ],
)
def test_a_report_says_whether_it_was_a_game_or_the_match(script, reply, is_decided):
    party = Party(players=FOUR, best_of=3)
    assert reply in party.type(script)
    assert ("Ben" not in still_in(party)) == is_decided


@pytest.mark.parametrize("players", ["Ana,Ben", FOUR])
@pytest.mark.parametrize("before", ["ready", "A1/hit", "referee, Ben concedes/ready/A1/hit"])
def test_a_match_is_conceded_whole(players, before):
    party = Party(players=players, best_of=3)
    party.type(f"{before}/referee, Ben concedes the match")
    assert "Ben" not in still_in(party) and "leads" not in still_in(party)
    assert not party.state.open_game and glasses(party)["Ben"] <= 1


@pytest.mark.parametrize("contest", ["bracket", "winner-stays-on"])
def test_a_win_told_a_game_later_is_a_second_win(contest):
    party = Party(players="Ana,Ben,Cy", contest=contest)
    party.type("referee, Ana won")
    party.wait(1200)
    party.type("referee, Ana won")
    assert wins(party) == ["Ana>Ben", "Ana>Cy"]


def test_a_team_goes_by_any_of_its_people():
    party = Party(players="Ana+Cy,Ben+Di,Eve+Fay")
    party.type("referee, Di's team lost")
    assert still_in(party) == "Still in: Ana and Cy; Eve and Fay."
    party.type("referee, Eve's team won")
    assert party.type("who came second?").endswith("Ana and Cy came second.")


def test_a_match_elsewhere_can_be_told_game_by_game():
    party = Party(players=FOUR, best_of=3)
    party.type("A1/miss/referee, Cy won a game")
    assert "One game each." in party.type("referee, Di beat Cy")
    party.type("referee, Di beat Cy")
    assert still_in(party) == "Still in: Ana, Ben and Di."
    assert (glasses(party), party.game.names) == ({"Cy": 18, "Di": 9}, ("Ana", "Ben"))


@pytest.mark.parametrize("players", ["Ana,Ben", FOUR])
def test_a_score_is_kept_with_its_glasses_and_turns_round_whole(players):
    party = Party(players=players, best_of=3)
    party.type("referee, Ana beat Ben two games to one")
    assert (party.state.reports[0].score, glasses(party)) == ((2, 1), {"Ana": 9, "Ben": 18})
    party.type("referee, correction, Ben beat Ana")
    assert (wins(party), glasses(party)) == (["Ben>Ana"], {"Ana": 18, "Ben": 9})


def test_a_score_stands_over_the_games_that_were_followed():
    party = Party()
    party.type("referee, Ben concedes/ready/A1/miss/referee, Ana won two to one")
    assert [side.games_won for side in party.snapshot.sides] == [2, 1]
    assert party.type("referee, standings") == "Ana took the series, two games to one."


def test_a_match_from_another_board_brings_its_water_round():
    party = Party(players=FOUR)
    party.type("A1/miss/referee, Cy beat Di")
    assert party.said("pacing") and party.snapshot.water_round_s is not None


def test_only_the_final_is_made_longer():
    party = Party(players=FOUR)
    assert party.type("referee, make the final best of three") == "The final is best of three."
    party.type("referee, Ben concedes/referee, Di concedes")
    assert still_in(party) == "Still in: Ana and Cy."
    assert "Ana leads, one game to none" in party.type("referee, Cy concedes")
    assert "wins the final" in party.type("referee, Cy concedes")


def test_a_final_that_has_just_ended_can_be_stretched():
    party = Party(players="Ana,Ben,Cy")
    party.type("referee, Ben concedes/referee, Cy concedes/referee, the final is best of three")
    assert party.snapshot.champion is None
    assert party.type("ready") and party.snapshot.heading == "Final, game 2"


@pytest.mark.parametrize("row", range(3))
def test_a_tap_corrects_the_result_that_it_names(row):
    party = Party(best_of=3)
    party.type("referee, Ana beat Ben two nil/ready/referee, Ben concedes/referee, Ana won 2-1")
    shown = party.snapshot.table.wins
    assert [win.where for win in shown] == ["Series 1", "Series 2, game 1", "Series 2"]
    tap(party, "overturn", person="Ben", loser="Ana", win=shown[row].id)
    assert wins(party) == ["Ben>Ana" if n == row else "Ana>Ben" for n in range(3)]


def test_a_correction_by_voice_takes_the_latest_result_or_the_round_named():
    party = Party(players=FOUR)
    party.type("referee, Ben concedes/referee, Cy beat Di/referee, Ana beat Cy")
    assert "Cy beat Ana in the final." in party.type("referee, correction, Ana lost")
    assert "Di beat Cy in the semi" in party.type("referee, correction, Cy lost the semi-final")
    assert still_in(party) == "Still in: Ana and Di."


def test_somebody_who_was_not_out_after_all_has_one_place():
    party = Party(players=FOUR)
    party.type("referee, Ana beat Ben/referee, Ben subs in for Cy")
    assert "Ben and Cy are back in their own" in party.type("referee, correction, Ben beat Ana")
    assert [m.sides for matches in party.snapshot.bracket for m in matches] == [
        ("Ana", "Ben"),
        ("Cy", "Di"),
        ("Ben", None),
    ]
    assert still_in(party) == "Still in: Ben, Cy and Di."


def test_a_game_under_way_begins_the_next_series_when_a_correction_ends_its_own():
    party = Party()
    party.type("referee, Ana concedes/referee, Ben concedes/ready/A1/miss")
    assert "Ben took the series" in party.type("referee, correction, Ben won the last game")
    assert (len(party.game.record.shots), party.game.contest) == (1, 2)
    party.type("referee, correction, Ana won the last game")
    assert party.game.contest == 1
