"""One record of the evening, and the voice, the terminal, the page and the recap that read it."""

import json
import random
import re
from collections import Counter
from datetime import datetime

import pytest
from rich.console import Console

from assistant.app.saved_evenings import find_evening
from assistant.evening import results
from assistant.evening.seals import fleet_of
from assistant.evening.state import CONTEST_KINDS
from assistant.journal.reading import read_evening
from assistant.journal.summaries import Summary
from assistant.journal.writing import Journal
from assistant.screen.layout import ScreenLayout
from assistant.web.recap import recap_view
from assistant.web.views import scoreboard_json
from tests.party import Party, solo_party

FOUR = "Ana,Ben,Cy,Di"
TO_THE_FINAL = "referee, Ana beat Ben/referee, Di beat Cy/referee, Di beat Ana"


def recap_of(party):
    return recap_view(party.state, datetime(2026, 3, 14))


def told(party):
    return [
        (*each["sides"], each["winner"], each["decision"]) for each in recap_of(party)["series"]
    ]


def test_ready_for_another_game_keeps_the_champion():
    party = Party(best_of=1)
    party.win("Ben")
    party.type("ready/B4/miss")
    assert recap_of(party)["champion"] == party.snapshot.champion == "Ben"


@pytest.mark.parametrize("seed", range(6))
def test_a_final_that_is_reported_twice_is_one_final(seed):
    party = Party(players=FOUR, seed=seed)
    party.type(TO_THE_FINAL)
    before = party.state
    assert party.type("referee, Di beat Ana") == "I have that already: Di beat Ana."
    assert party.state == before
    assert recap_of(party)["champion"] == "Di"


@pytest.mark.parametrize("seed", range(6))
def test_a_final_that_is_reported_the_other_way_round_is_corrected(seed):
    party = Party(players=FOUR, seed=seed)
    party.type(TO_THE_FINAL)
    assert party.type("referee, Ana beat Di").startswith(
        "Corrected: Ana beat Di in the final. Ana won"
    )
    assert recap_of(party)["champion"] == "Ana"


def test_a_new_draw_keeps_the_last_bracket_in_the_recap():
    party = Party(players=FOUR)
    party.type(f"{TO_THE_FINAL}/ready")
    assert recap_of(party)["bracket"][-1][0]["winner"] == "Di"


def test_an_evening_of_reports_is_the_last_evening():
    for script in ("B4/miss", TO_THE_FINAL):
        party = Party(players=FOUR, journal=Journal.new())
        party.type(script)
        party.session.close()
    assert find_evening(None) == party.session.journal.path
    assert told(party) == [
        ("Ana", "Ben", 0, "reported"),
        ("Cy", "Di", 1, "reported"),
        ("Ana", "Di", 1, "reported"),
    ]


def test_a_reported_game_was_not_conceded():
    party = Party()
    party.type("referee, Ben beat Ana/referee, Ana concedes")
    assert [game["ending"] for game in recap_of(party)["games"]] == ["reported", "conceded"]


def test_a_score_names_all_who_played_for_it():
    party = Party()
    party.win("Ben")
    party.type("ready/B4/hit/referee, Eve subs in for Ben/C2/miss/B5/miss")
    recap = recap_of(party)
    assert told(party) == [("Ana", "Ben, then Eve", None, None)]
    assert recap["games"][1]["labels"] == ["Ana", "Ben, then Eve"]
    hits = {each["side"]: (each["hits"], each["shots"]) for each in recap["accuracy"]}
    assert (hits["Ben"], hits["Eve"]) == ((10, 10), (0, 1))


def test_goodnight_names_the_recaps_luckiest_shot():
    party = Party()
    said = party.type("C3/hit/B2/hit/A1/hit/B3/hit/referee, goodnight")
    assert "Shot of the night: {by}'s {square}".format(**recap_of(party)["luckiest"]) in said


@pytest.mark.parametrize(
    ("players", "script", "opening"),
    [
        ("Ana,Ben", "referee, Ana concedes", "No champion tonight. Ben leads, one game to none."),
        ("Ana,Ben", "referee, Ana concedes/referee, Ben concedes", "No champion tonight. One game"),
        (FOUR, "referee, Di beat Cy", "No champion tonight. Still in: Ana, Ben and Di."),
        ("Ana,Ben", "B4/miss", "Have some water"),
    ],
)
def test_goodnight_crowns_nobody_whom_the_recap_does_not(players, script, opening):
    party = Party(players=players)
    party.type(script)
    assert party.type("goodnight").startswith(f"That ends the evening. {opening}")
    assert recap_of(party)["champion"] is None


def test_a_later_substitute_takes_no_earlier_win():
    party = Party(players=FOUR)
    party.type(f"{TO_THE_FINAL}/referee, Eve subs in for Di")
    assert results.champion(party.state).name == "Di"


def test_a_walkover_stands_when_its_winner_leaves_too():
    party = Party(players=FOUR)
    party.type("referee, Ben leaves/referee, Ana leaves")
    assert told(party) == [("Ana", "Ben", 0, "walkover")]


def goodnight_crowns(party):
    crowned = re.findall(r"champion is (\w+)", party.type("goodnight"))
    assert crowned == [*filter(None, [recap_of(party)["champion"]])]
    return crowned


@pytest.mark.parametrize(("winners", "crowned"), [("BBA", ["Ben"]), ("BA", []), ("ABA", ["Ana"])])
def test_the_champion_of_two_sides_has_won_most_often(winners, crowned):
    party = Party(best_of=1)
    for winner in winners:
        party.type("referee, Ana beat Ben" if winner == "A" else "referee, Ben beat Ana")
    assert goodnight_crowns(party) == crowned


def test_a_team_keeps_its_wins_as_it_grows():
    party = Party(best_of=1)
    party.type("referee, Ana won/referee, Ana won/referee, Cy joins Ana's team")
    party.type("referee, Ben won/referee, Ben won/referee, Ana won")
    assert party.snapshot.champion == "Ana+Cy"


def test_the_title_goes_when_its_holder_is_knocked_out_of_the_next_bracket():
    party = Party(players=FOUR)
    party.type(f"{TO_THE_FINAL}/ready")
    assert party.snapshot.champion == "Di"
    party.type("referee, Di lost")
    assert goodnight_crowns(party) == []


def test_a_game_against_a_revealed_fleet_counts_for_nothing():
    party = solo_party(journal=Journal.new())
    assert "practice" in party.type("referee, I give up/undo")
    party = party.resumed()
    fleet = fleet_of(party.state, party.game, 1)
    for square in (square for ship in fleet.ships for square in ship):
        said = party.type(square)
        party.type("miss" if party.state.open_game else "")
    assert "That was practice" in said
    assert (party.game.winner, goodnight_crowns(party)) == (0, [])
    assert recap_of(party)["games"][0]["practice"]
    party.session.close()
    summary = Summary.of(read_evening(party.session.journal.path))
    assert (summary.wins, summary.beaten, summary.champion) == ({}, (), None)


def test_a_solo_result_that_is_undone_and_put_back_still_counts():
    party = solo_party()
    party.type("referee, I give up/undo/redo")
    assert goodnight_crowns(party) == ["Admiral"]


def test_a_final_with_nobody_to_play_has_no_runner_up():
    party = Party(players=FOUR)
    said = party.type("referee, Cy leaves/referee, Di leaves/referee, Ben concedes")
    assert "no final is left to play" in said and "Runner-up" not in said


def test_each_result_is_labelled_by_contest_and_round():
    party = Party(players=FOUR)
    party.type("referee, third place/referee, Ana beat Ben/referee, Di beat Cy/referee, Cy won")
    assert party.type("ready") and party.snapshot.heading == "Final"
    party.type("referee, Di concedes/referee, winner stays on/referee, Ben concedes")
    rounds = ["semi-final", "semi-final", "third place", "final"]
    wheres = [*(f"Bracket, {name}" for name in rounds), "Winner stays on, match 1"]
    assert [win.where for win in party.snapshot.table.wins] == wheres
    assert sorted(each["where"] for each in recap_of(party)["series"]) == sorted(wheres)


def next_line(party, rng, newcomers):
    anyone, other = rng.sample(party.state.people, 2)
    one = anyone
    if pairs := party.snapshot.table.due:
        one, other = (side.name for side in rng.sample(rng.choice(pairs), 2))
    lines = [f"{one} beat {other}", f"{one} beat {other} two to one", f"{other} lost the match"] * 3
    lines += [f"{one} concedes", f"{anyone} leaves", f"{next(newcomers)} subs in for {one}"]
    lines += [f"{next(newcomers)} joins", f"skip {anyone}", f"{anyone} plays next", "new game"]
    return rng.choice([*(f"referee, {line}" for line in lines), "ready", "ready/A1/miss"])


def check_the_screens(party):
    """The terminal, the page and the recap show the same matches, and the same pair up next."""
    snapshot, recap = party.snapshot, recap_of(party)
    page = json.loads(scoreboard_json(snapshot))
    assert page["champion"] == recap["champion"]
    if snapshot.phase not in ("between", "over"):
        return
    terminal = " ".join(line.plain for line in ScreenLayout(Console(), 400, 60).lines(snapshot))
    assert page["heading"] in terminal
    for match in (m for each in page["bracket"] for m in each if m["winner"] and all(m["sides"])):
        (loser,) = set(match["sides"]) - {match["winner"]}
        assert f"{match['winner']} beat {loser}" in terminal
        assert [*match["sides"]] in [each["sides"] for each in recap["series"]]
    if queue := page["queue"]:
        tally = {each["side"]: each["wins"] for each in recap["contests"][-1]["tally"]}
        assert [tally.get(each["name"], 0) for each in queue] == [each["wins"] for each in queue]
        shown = re.findall(
            r"(\w+)(?: \((\d+) won\))?(?: v | \| |  )", terminal.split("stays on: ")[1]
        )
        assert [(name, int(won or 0)) for name, won in shown[: len(queue)]] == [
            (each["name"], each["wins"]) for each in queue
        ]
        assert {each["name"] for each in queue[:2]} == {s.name for s in snapshot.table.due[0]}


@pytest.mark.parametrize("contest", CONTEST_KINDS)
@pytest.mark.parametrize("seed", range(4))
def test_every_screen_agrees_with_what_the_table_was_told(seed, contest):
    rng = random.Random(seed)
    names = ["Ana", "Ben", "Cy", "Di", "Eve", "Fay", "Gus"][: (3, 4, 6, 7)[seed]]
    newcomers = (f"{a}{b}{c}o" for a in "KLMPRT" for b in "aiu" for c in "xzvg")
    table = {"seed": seed, "best_of": 1 + seed % 2 * 2, "contest": contest}
    party = Party(players=",".join(names), journal=Journal.new(), **table)
    for _ in range(24):
        known = len(party.snapshot.table.wins)
        said = party.type(next_line(party, rng, newcomers))
        table = party.snapshot.table
        if beat := re.match(r"(\w+) beat (\w+)", said):
            assert {(w.winner.name, w.loser.name) for w in table.wins[known:]} == {beat.groups()}
        if crowned := re.search(r"(\w+) wins(?: the final|, and the bracket)", said):
            assert party.snapshot.champion == crowned[1]
        if pairing := re.search(r"(?:Up next|final): (\w+) against (\w+)\.", said):
            assert {*pairing.groups()} == {side.name for side in table.due[0]}
        check_the_screens(party)
    recap, crowned = recap_of(party), goodnight_crowns(party)
    if contest == "winner-stays-on":
        winners = (each["sides"][each["winner"]] for each in recap["series"] if each["decision"])
        wins = Counter(label.split(", then ")[-1] for label in winners)
        leaders = [name for name in wins if wins[name] == max(wins.values())]
        assert crowned == leaders * (len(leaders) == 1)
    party.session.close()
    saved = read_evening(party.session.journal.path)
    assert recap_view(saved.state, datetime(2026, 3, 14)) == recap
    assert [*filter(None, [Summary.of(saved).champion])] == crowned


@pytest.mark.parametrize("said", ["Ana won", "Ana beat Ben", "Ben lost"])
def test_a_series_game_that_is_told_again_is_counted_once(said):
    played, reported = Party(), Party()
    played.win("Ana")
    reported.type("referee, Ana won")
    for party in (played, reported):
        party.wait(30)
        before = party.state
        party.type(f"referee, {said}")
        assert party.state == before
        party.wait(300)
        assert "two games to none" in party.type(f"referee, {said}")
