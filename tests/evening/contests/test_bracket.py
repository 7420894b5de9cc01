import random

import pytest

from assistant.evening.contests import schedule
from tests.party import Party

NAMES = [
    "Ana",
    "Ben",
    "Cy",
    "Di",
    "Eve",
    "Fay",
    "Gus",
    "Hal",
    "Ivy",
    "Jo",
    "Kim",
    "Lee",
    "Max",
    "Ned",
    "Oz",
    "Pam",
]


@pytest.mark.parametrize("size", range(3, 17))
def test_every_side_but_one_loses_exactly_once(size):
    rng = random.Random(size)
    party = Party(players=",".join(NAMES[:size]), first_side=size - 1)
    assert party.game.seats[party.game.record.first].people == (NAMES[size - 1],)
    assert all(match.sides[0] for match in party.snapshot.bracket[0])
    losers = []
    while matches := schedule.playable_matches(party.state):
        winner, loser = (NAMES[side] for side in rng.sample(rng.choice(matches).sides, 2))
        party.type(rng.choice([f"referee, {winner} beat {loser}", f"referee, {loser} concedes"]))
        losers.append(loser)
    assert sorted([*losers, winner]) == sorted(NAMES[:size])
    assert party.said("winner")[-1] == f"{winner} wins the final, and the bracket!"
    assert (party.snapshot.phase, party.snapshot.bracket[-1][0].winner) == ("over", winner)


def test_a_series_in_a_bracket_is_played_out_before_the_next_match():
    party = Party(players="Ana,Ben,Cy,Di", best_of=3)
    party.win("Ana")
    assert "Cy against Di" not in party.win("Ben")
    assert "Semi-final: Cy against Di." in party.win("Ben")


def test_a_side_that_leaves_forfeits_when_its_match_comes():
    party = Party(players="Ana,Ben,Cy")
    party.type("referee, Cy leaves")
    assert "and the bracket" in party.win("Ana")


def test_those_who_have_waited_longest_play_next():
    party = Party(players="Ana,Ben,Cy,Di,Eve,Fay")
    party.win("Ana")
    assert "Semi-final: Eve against Fay." in party.win("Cy")
    assert party.type("referee, Fay leaves").startswith("Fay leaves. Eve goes through. Semi")


def test_coin_flips_fall_both_ways():
    assert {Party(first_side=None, seed=seed).game.record.first for seed in range(12)} == {0, 1}
