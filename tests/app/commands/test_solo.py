import hashlib
import io
import json
import re
from random import Random

import pytest

from assistant.app.cli import main
from assistant.app.events import Output
from assistant.app.opening import resumed_session
from assistant.evening.seals import fleet_of
from assistant.game.fleet import hide_fleet
from assistant.settings.rule_files import load_rules

FLEET = hide_fleet(load_rules("battleshots"), Random("1 fleet 1"))
SINK_IT_ALL = "/miss/".join(square for ship in FLEET.ships for square in ship)
DRINK = re.compile("drink|drunk|glass|refill|water|pour|food", re.IGNORECASE)


@pytest.fixture
def run(monkeypatch, capsys):
    def command(arguments, script="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(script.replace("/", "\n")))
        assert main(arguments.split()) == status
        return capsys.readouterr()[bool(status)]

    return command


@pytest.fixture
def solo(run):
    return lambda script, options="--seed 1": run(f"solo --text --level easy {options}", script)


def hashes(text):
    return re.findall(r"Hash \(SHA-256\): (\w{64})", text)


def proofs(text):
    return re.findall(r'The proof "(.*)"', text)


def test_the_fleet_is_sealed_before_the_first_shot_and_revealed_after_the_last(solo):
    during, after = solo(SINK_IT_ALL).split("Captain wins!")
    assert during.index("Hash") < during.index("Your shot.")
    assert proofs(during) == []
    assert hashes(during) == [hashlib.sha256(proof.encode()).hexdigest() for proof in proofs(after)]


def test_events_follow_the_interface(solo):
    events = [json.loads(line) for line in solo(SINK_IT_ALL, "--seed 1 --json").splitlines()]
    (summary,) = (event for event in events if event["event"] == "summary")
    assert (summary["winner"], summary["glasses"]) == ("Captain", {})
    assert [event["shot"] for event in events if "shot" in event] == summary["shots"]


@pytest.mark.parametrize("rules", ["battleshots", "beer-sea", "fleet-command", "minefield"])
def test_nothing_is_said_about_drink(solo, rules):
    asked = "what are the rules/help/how much have I had/@4000 B2/hit/@9000 referee, I give up"
    assert not DRINK.search(
        solo(f"{asked}/referee, play salvo/what are the rules", f"--rules {rules}")
    )


@pytest.mark.parametrize("words", ["referee, new game", "referee, I give up"])
def test_a_game_given_up_is_revealed(solo, words):
    assert proofs(solo(f"B2/{words}")) == [FLEET.proof]


def test_undoing_the_end_of_a_game_does_not_pretend_that_the_fleet_is_secret(solo):
    assert "You have seen my fleet" in solo(f"{SINK_IT_ALL}/undo")


def test_a_rematch_waits_for_ready_and_has_a_new_fleet(solo):
    said = solo(f"{SINK_IT_ALL}/B2/ready/B2")
    assert 'Say "ready" first' in said
    assert len(set(hashes(said))) == 2
    assert "Game 2, unfinished" in said


def test_resume_keeps_the_fleet_the_level_and_the_waiting_call(run, solo):
    first = solo("B2/miss/B3", options="")
    run("play --text --players Ana,Ben", "B4/hit")
    second = run("solo --text --resume")
    assert hashes(second) == hashes(first)
    assert re.findall("I fire at .*", second) == re.findall("I fire at .*", first)[-1:]
    assert proofs(first + second) == []
    assert "Ana" in run("play --text --resume")


def test_starting_afresh_reveals_the_game_that_was_left(solo):
    solo("B2")
    assert proofs(solo("B2")) == []  # the same seed: that fleet is in play again
    assert proofs(solo("", "--seed 2")) == [FLEET.proof]
    assert proofs(solo("", "--seed 3")) == []


def test_nothing_shown_or_exported_during_a_game_depends_on_the_fleet(run, solo):
    solo("B2", options="")
    session = resumed_session(Output(False), solo=True)
    session.start(0.0)
    state, snapshot = session.host.state, session.host.snapshot()
    session.close()
    shown = repr(snapshot) + run("recap --json") + run("recap --output -")
    fleet = fleet_of(state, state.last_game, 1)
    hidden = [state.opponent.secret, fleet.salt, *fleet.proof.split()[:3], repr(fleet.ships[0])]
    assert [secret for secret in hidden if secret in shown] == []


def test_say_again_and_other_commands_leave_the_waiting_call_last(solo):
    for words in ("say again", "help", "score", "referee, Eve joins", "referee, pause/resume"):
        said = solo(f"B2/{words}".replace("/resume", "/referee, resume")).splitlines()
        calls = [line for line in said if line.startswith("I fire at")]
        assert calls == [said[-3]] * 2


@pytest.mark.parametrize("name", ["", "Captain:"])
def test_a_fleet_that_is_given_is_answered_for_from_the_first_shot(solo, name):
    said = solo("", f"--first admiral --fleet {name}A1-D1,A3-A5,D4-E4")
    assert re.search(r"Hash .*\n[A-E][1-5], (hit|miss)\. Your shot\.", said)


def test_the_admiral_can_open(solo):
    assert "I fire at" in solo("", "--first admiral --player Zoë")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--resume", "battleshots solo"),
        ("--level hard", "hard"),
        ("--player admiral", "sound like one person"),
        ("--first Ben", "not playing"),
    ],
)
def test_a_bad_option_is_explained(run, options, cause):
    assert cause in run(f"solo --text {options}", status=2)
