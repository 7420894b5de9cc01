"""A bug of ours costs one step, and never the evening. Each test plants one."""

import io
import json
from types import SimpleNamespace

import pytest
import soundfile

from assistant.app.cli import main
from assistant.app.faults import STRICT
from assistant.audio.format import RATE_HZ, silence
from assistant.hearing.listener import Listener
from assistant.host.host import Host
from assistant.host.taps import Tap
from assistant.journal.reading import read_evening
from assistant.journal.writing import Journal
from assistant.language.meanings.moves import Call
from tests.party import Party

TABLE = ["play", "--players", "Ana,Ben", "--first", "Ana", "--json"]


@pytest.fixture(autouse=True)
def as_at_a_party(monkeypatch):
    monkeypatch.delenv(STRICT, raising=False)


@pytest.fixture
def plant(monkeypatch):
    """The method does all its work first, so that there is something to take back."""

    def plant(method, when=lambda *_: True, owner=Host):
        sound, faults = getattr(owner, method), []

        def faulty(self, *arguments):
            result = sound(self, *arguments)
            if when(*arguments):
                faults.append(method)
                raise KeyError("no")
            return result

        monkeypatch.setattr(owner, method, faulty)
        return faults

    return plant


def events_in(printed, kind):
    return [event for event in map(json.loads, printed.out.splitlines()) if event["event"] == kind]


def says_hit(utterance, _now_s):
    return utterance.text.strip() == "hit"


def test_a_step_is_dropped_and_scripts_can_tell(plant, monkeypatch, capsys, home):
    plant("hear", says_hit)
    monkeypatch.setattr("sys.stdin", io.StringIO("B4\nhit\nhit\nmiss\nC2\nmiss\n"))
    assert main([*TABLE, "--text"]) == 0
    printed = capsys.readouterr()
    [summary] = events_in(printed, "summary")
    assert [(s["square"], s["result"]) for s in summary["shots"]] == [
        ("B4", "miss"),
        ("C2", "miss"),
    ]
    assert set(summary["glasses"].values()) == {0}
    assert sum("I missed that" in said["text"] for said in events_in(printed, "say")) == 2
    assert len(events_in(printed, "fault")) == printed.err.count("KeyError('no')") == 2
    assert (home / "faults.log").read_text().count("Traceback") == 1


def test_tests_and_benchmarks_still_fail(plant, monkeypatch):
    monkeypatch.setenv(STRICT, "1")
    plant("hear", says_hit)
    with pytest.raises(KeyError):
        Party().type("B4/hit")


def test_the_journal_and_the_open_question_outlast_a_fault(plant):
    party = Party(journal=Journal.new())
    party.type("A1/hit/referee, I concede")
    asked = party.session.host.dialogue.asked
    plant("hear", lambda utterance, _: utterance.text == "Ana")
    party.type("Ana")
    assert asked and party.session.host.dialogue.asked == asked
    party.type("Ben")
    assert party.game.winner == 0
    assert read_evening(party.session.journal.path).state == party.state


def test_a_fault_on_mere_talk_is_told_once(plant):
    party = Party()
    plant("hear")
    assert [bool(party.speak("lovely weather")) for _ in range(3)] == [True, False, False]


def test_a_tap_is_refused_and_can_be_sent_again(plant):
    party, outcomes = Party(), iter([True, False])
    plant("hear", lambda *_: next(outcomes))
    for calls in (0, 1):
        verdict = party.session.submit(Tap(Call("B4"), game=1, id="one"))
        party.session.take_taps(1.0)
        assert (len(party.state.calls), bool(verdict.result(0).refusal)) == (calls, not calls)


def test_a_fault_on_every_tick_is_told_once_and_play_goes_on(plant):
    party = Party()
    faults = plant("tick")
    party.type("B4")
    assert sum(bool(party.wait(0.1)) for _ in range(300)) == 1
    assert len(faults) == 2
    assert party.type("hit").startswith("B4, hit")


def test_a_screen_that_cannot_be_drawn_costs_no_step(plant):
    class Screen:
        def show(self, snapshot):
            pass

    party = Party()
    party.session.add_view(lambda snapshot: Screen().show(snapshot))
    plant("show", owner=Screen)
    assert party.type("B4/hit").startswith("B4, hit")


def test_a_recording_goes_on_after_a_fault_in_hearing(plant, monkeypatch, capsys, tmp_path):
    soundfile.write(tmp_path / "game.wav", silence(30 * RATE_HZ), RATE_HZ)
    engine = SimpleNamespace(unknown_words=lambda _: set())
    monkeypatch.setattr("assistant.app.recorded_input.open_engine", lambda _: engine)
    faults = plant("feed", owner=Listener)
    assert main([*TABLE, "--audio", str(tmp_path / "game.wav")]) == 0
    assert len(faults) >= 300
    assert [round(event["at"]) for event in events_in(capsys.readouterr(), "fault")] == [0, 20]
