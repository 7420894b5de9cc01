"""No evening is lost behind a later one."""

import io
import time

import pytest

from assistant.app.cli import main

BRACKET = "play --text --players Ana,Ben,Cy,Di --first Ana"
FIRST_MATCH = "referee, Ana beat Ben"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(command, typed="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed.replace("/", "\n")))
        assert main(command.split()) == status
        return "".join(capsys.readouterr())

    return run


def test_running_the_command_again_mentions_the_bracket_and_does_not_hide_it(run):
    assert "--resume" not in run(BRACKET, FIRST_MATCH)
    for _ in range(2):
        assert "--resume 1." in run(BRACKET)
    assert "Still in: Ana, Cy and Di" in run("play --text --resume")


@pytest.mark.parametrize(
    "ending", ["referee, goodnight", "referee, Cy beat Di/referee, Ana beat Cy"]
)
def test_an_evening_that_is_over_is_not_mentioned(run, ending):
    run(BRACKET, f"{FIRST_MATCH}/{ending}")
    assert "--resume" not in run(BRACKET)


def test_an_evening_of_another_night_is_not_mentioned(run, monkeypatch):
    run(BRACKET, FIRST_MATCH)
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert "--resume" not in run(BRACKET)


def test_any_evening_is_opened_by_its_number(run):
    run("play --text --players Ana,Ben --first Ana", "A1/hit")
    run("solo --text --player Eve --seed 1", "A1")
    run("play --text --players Cy,Di --first Cy", "A1/hit")
    assert "Ben's turn" in run("play --text --resume 1")
    assert "Eve" in run("play --text --resume 2")
    assert "Di's turn" in run("play --text --resume 3")
    assert "There is no evening '4'" in run("play --text --resume 4", status=2)


@pytest.mark.parametrize("reply", ["yes", "y", ""])
def test_set_up_offers_the_unfinished_evening(run, reply):
    run("play --text --players Ana,Ben --first Ana", "A1/hit")
    said = run("play --text", f"{reply}/@5 E5/miss")
    assert said.index("unfinished evening, with Ana and Ben?") < said.index("E5, miss. Ana next.")
    assert len(run("history").splitlines()) == 1
    assert "Ana's turn" in run("play --text --resume")


@pytest.mark.parametrize("typed", ["no/yes/B2/miss", "B2/miss"])
def test_an_offer_that_is_passed_over_leaves_the_evening_as_it_was(run, typed):
    run("play --text --players Ana,Ben --first Ana", "A1/hit")
    run("play --text", typed)
    assert len(run("history").splitlines()) == 2
    assert "Ben's turn" in run("play --text --resume 1")


def test_winner_stays_on_is_unfinished_until_goodnight(run):
    assert "Semi-final" not in run(f"{BRACKET} --contest winner-stays-on", FIRST_MATCH)
    assert "--resume 1." in run(BRACKET)
