from random import Random

import numpy as np
import pytest

from assistant.admiral.aim import LEVELS, Gunner
from assistant.admiral.lookahead import misses_after
from assistant.game.fleet import hide_fleet
from assistant.game.possible_fleets import every_fleet
from assistant.game.shots import Shot
from assistant.settings.rule_files import load_rules

SMALL = load_rules("battleshots")


def play(gunner, fleet, size=1):
    shots = []
    while sum(shot.struck for shot in shots) < gunner.rules.fleet_squares:
        squares = gunner.salvo(shots, size)
        assert squares
        for square in squares:
            earlier = [shot.square for shot in shots]
            assert square not in earlier
            shots.append(Shot(len(shots), 0, square, *fleet.answer(square, earlier)))
    return shots


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "name", ["minefield", "salvo,named-hits", "beer-sea,no-touching", "classic,salvo"]
)
def test_it_sinks_the_fleet_without_a_repeat_or_searching_the_whole_board(name, level):
    rules = load_rules(name)
    shots = play(Gunner(rules, level, 1), hide_fleet(rules, Random(1)), 3 if rules.salvo else 1)
    assert len(shots) < len(rules.board.squares)


def test_playing_out_gives_the_published_figure_for_likeliest_square_play():
    layouts = every_fleet(SMALL).every_layout()
    centre = np.array([SMALL.board.index["C3"]])
    (misses,) = misses_after(SMALL, layouts, np.arange(25), centre)
    assert SMALL.fleet_squares + misses == pytest.approx(14.49, abs=0.005)


def test_best_needs_fewer_shots_than_easy():
    rules = load_rules("classic")
    fleets = [hide_fleet(rules, Random(seed)) for seed in range(4)]
    easy, best = (sum(len(play(Gunner(rules, lvl, 0), f)) for f in fleets) for lvl in LEVELS)
    assert best < easy


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["battleshots", "classic"])
def test_it_fires_beside_a_wounded_ship(name, level):
    gunner = Gunner(load_rules(name), level, 3)
    assert gunner.salvo([Shot(0, 0, "A1", "hit")], 1)[0] in ("A2", "B1", "A3", "C1")


@pytest.mark.parametrize("level", LEVELS)
def test_against_nothing_but_misses_it_goes_on_until_the_board_runs_out(level):
    gunner = Gunner(SMALL, level, 0)
    shots = [Shot(n, 0, square, "miss") for n, square in enumerate(SMALL.board.squares)]
    assert sorted(gunner.salvo(shots[:-2], 3)) == ["E4", "E5"]
    assert gunner.salvo(shots, 1) == ()


def test_the_seed_varies_the_play_and_repeats_it():
    shots = [Shot(0, 0, "C3", "miss"), Shot(1, 0, "B2", "miss"), Shot(2, 0, "D4", "miss")]
    calls = [Gunner(SMALL, "best", seed).salvo(shots, 1) for seed in (0, 1, 2, 3, 0)]
    assert calls[0] == calls[-1]
    assert len(set(calls)) > 1
