import random

import pytest

from assistant.journal.writing import Journal
from tests.party import Party

NAMES = ["Ana", "Ben", "Cy", "Di", "Eve", "Fay"]


def table(size=4, **more):
    return Party(players=",".join(NAMES[:size]), contest="winner-stays-on", **more)


def queue(party):
    return [place.name for place in party.snapshot.queue]


@pytest.mark.parametrize("seed", range(5))
def test_the_queue_moves_as_it_would_on_paper(seed):
    rng, party = random.Random(seed), table(2 + seed, seed=seed)
    line, run, guests = NAMES[: 2 + seed], 0, iter(["Kim", "Lee", "Max", "Ned"])
    for _ in range(20):
        if rng.random() < 0.15 and (guest := next(guests, None)):
            party.type(f"referee, {guest} joins")
            line.append(guest)
        holds = rng.random() < 0.7
        winner, loser = line[:2] if holds else line[1::-1]
        party.type(rng.choice([f"referee, {loser} concedes", f"referee, {winner} beat {loser}"]))
        run = (run + 1) % 3 if holds else 1
        line = [winner, *line[2:], loser] if run else [*line[2:], loser, winner]
        assert queue(party) == line


def test_the_winner_rests_after_three_wins_and_is_champion():
    party = table()
    assert "Up next: Ana against Cy." in party.win("Ana")
    said = party.type("referee, Cy concedes/referee, Di concedes")
    assert "so Ana rests." in said and "Up next: Ben against Cy." in said
    party.type("referee, Ben concedes")
    assert party.type("referee, standings") == "Wins: Ana three and Cy one."
    assert "champion is Ana." in party.type("goodnight")


def test_a_tie_crowns_nobody():
    party = table()
    party.type("referee, Ben concedes/referee, Ana concedes")
    assert "No champion tonight. Wins: Ana one and Cy one." in party.type("goodnight")


def test_a_newcomer_waits_ahead_of_the_game_that_was_on():
    party = table(3)
    assert "Eve is in line after Cy" in party.type("A1/miss/referee, Eve joins")
    party.type("referee, Ben concedes")
    assert queue(party) == ["Ana", "Cy", "Eve", "Ben"]


@pytest.mark.parametrize(
    ("script", "order"),
    [
        ("referee, skip Ben", "Ana Cy Di Eve Ben"),
        ("referee, skip us", "Cy Di Eve Ana Ben"),
        ("referee, skip Cy", "Ana Ben Di Eve Cy"),
        ("referee, Eve plays next", "Ana Eve Ben Cy Di"),
        ("referee, Di and Eve go first", "Di Eve Ana Ben Cy"),
        ("A1/miss/referee, Eve plays next/referee, Ana concedes", "Ben Eve Cy Di Ana"),
        ("A1/miss/referee, Di and Eve go next/referee, Ana concedes", "Di Eve Ben Cy Ana"),
        ("referee, Ben leaves", "Ana Cy Di Eve"),
        ("A1/miss/referee, Ana leaves", "Ben Cy Di Eve"),
        ("referee, Cy leaves/referee, Nina takes Cy's spot", "Ana Ben Nina Di Eve"),
        ("A1/miss/referee, Eve subs in for Ben", "Ana Eve Cy Di"),
        ("A1/miss/referee, new game", "Ana Ben Cy Di Eve"),
        ("referee, Ben concedes/ready/referee, correction, Ben won", "Ben Cy Di Eve Ana"),
        ("referee, Ben concedes/undo", "Ana Ben Cy Di Eve"),
    ],
)
def test_the_table_changes_the_queue(script, order):
    party = table(5, journal=Journal.new())
    party.type(script)
    party = party.resumed()
    assert queue(party) == order.split()
    party.type("ready")
    assert {*party.game.names} == {*order.split()[:2]}


def test_a_match_can_be_a_series():
    party = table(3, best_of=3)
    party.type("referee, Ben concedes/referee, Ana concedes")
    assert queue(party)[2] == "Cy"
    assert "Ana against Cy" in party.type("referee, Ben concedes")
    assert "Cy against Ben" in party.type("referee, Cy beat Ana two to one")


def test_it_can_take_over_from_a_bracket_in_the_middle_of_a_game_and_hand_back():
    party = Party(players=",".join(NAMES[:4]), best_of=3)
    party.type("referee, Cy beat Di/B4/miss")
    assert "ends unfinished" in party.type("referee, winner stays on")
    assert "Up next: Ana against Di." in party.type("referee, Ben concedes")
    assert "Up next: Ana against Di. Then Cy against Ben." in party.type("referee, knockout")
    assert party.type("undo") and queue(party) == ["Ana", "Di", "Cy", "Ben"]
