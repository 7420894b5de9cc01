import random
from dataclasses import replace

import pytest

from assistant.evening import highlights
from assistant.evening.state import Game, Seat
from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.settings.rule_files import load_rules

RESULTS = {"h": ("hit", None), ".": ("miss", None)}
RESULTS |= {"B": ("sunk", "battleship"), "D": ("sunk", "destroyer"), "P": ("sunk", "patrol boat")}


def record(ana, ben, rules="battleshots"):
    """A letter for each shot of each side. They take turns, and Ana opens."""
    rules = load_rules(rules)
    turns = ((n, side, each) for side in (0, 1) for n, each in enumerate((ana, ben)[side]))
    shots = (Shot(2 * n + s, s, rules.board.squares[n], *RESULTS[x]) for n, s, x in sorted(turns))
    return Record(rules, 0, tuple(shots))


def topics(record):
    return [(remark.topic, remark.shot.id) for remark in highlights.remarks(record)]


@pytest.mark.parametrize(
    ("ana", "ben", "expected"),
    [
        (".hhD.h", "..h.P.", []),
        ("hhDh", "....", [("run", 6)]),
        ("hhD...", "...h.h", []),
        ("hhD....", "...h.hD", [("comeback", 13)]),
        ("..h.h.hB.h.hD.h", ".h.h.hB.h.h.Dh", [("lucky", 27), ("last_each", 28)]),
        (".h.hhB..h.hDh", "..h.h..D..h.", [("lucky", 24)]),
        ("........", ".h..P..", [("drought", 14)]),
    ],
)
def test_what_is_noticed(ana, ben, expected):
    assert topics(record(ana, ben)) == expected


def test_the_winning_shot_gets_no_remark():
    assert topics(record(".h.hhB.h.P.hhD", ".h.h.D.h.h.h.")) == []


def test_remarks_are_few_and_never_taken_back_as_a_game_goes_on():
    rng, seen = random.Random(0), set()
    for _ in range(60):
        fleets = (list("hPhhDhhhB" + "." * rng.randint(0, 12)) for _ in (0, 1))
        sides = ["".join(rng.sample(shots, len(shots))) for shots in fleets]
        whole, so_far = record(*sides), []
        for count in range(len(whole.shots) + 1):
            if (part := replace(whole, shots=whole.shots[:count])).winner is not None:
                break
            assert topics(part)[: len(so_far)] == so_far
            so_far = topics(part)
        assert len(so_far) == len(dict(so_far)) <= 3
        seen |= dict(so_far).keys()
    assert len(seen) >= 4


def test_the_shot_of_the_night_is_the_least_likely_hit():
    seats, rules = (Seat(0, ("Ana",), "Ana"), Seat(1, ("Ben",), "Ben")), load_rules()
    shots = [Shot(0, 0, "C3", "hit"), Shot(0, 0, "A1", "hit"), Shot(0, 0, "A1", "miss")]
    games = [Game(n, 1, 3, seats, Record(rules, 0, (shot,))) for n, shot in enumerate(shots, 1)]
    assert highlights.shot_of_the_night(games) == (games[1], 0)  # fewer ships reach a corner
    assert highlights.shot_of_the_night(games[1:]) is None  # one hit has nothing to beat
