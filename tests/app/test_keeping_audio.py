"""`--keep-audio`, on flite's synthetic voices."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile

from assistant.app.cli import main
from assistant.audio.files import read_all
from assistant.audio.format import RATE_HZ, silence
from assistant.audio.recorder import Recorder
from assistant.journal.folder import list_evenings
from assistant.journal.reading import read_evening
from assistant.web.server import Scoreboard
from benchmarks.real_game import measure
from tests.rooms import spoken

TABLE = ["play", "--players", "Ana,Ben", "--first", "Ana", "--json"]


@pytest.fixture
def game(tmp_path):
    if not shutil.which("flite"):
        pytest.skip("needs flite")
    pause = silence(2 * RATE_HZ)
    sound = np.r_[pause, spoken("bravo four", "slt"), pause, spoken("that's a hit", "rms"), pause]
    hiss = np.random.default_rng(0).normal(0, 0.001, len(sound))
    soundfile.write(tmp_path / "game.wav", sound / 4 + hiss, RATE_HZ)
    return str(tmp_path / "game.wav")


@pytest.fixture
def play(capsys):
    def play(*options):
        assert main([*TABLE, *options]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return play


def test_what_is_kept_is_announced_replayed_and_measured(game, play, tmp_path):
    kept = str(tmp_path / "kept.wav")
    events = play("--audio", game, "--keep-audio", kept)
    assert "I am recording" in events[1]["text"]
    assert play("--audio", kept)[-1] == events[-1]
    figures = measure(kept, read_evening(list_evenings()[0]).state, "whisper")
    all_right = {"in_record": 1, "heard_right": 1, "other_hearings": 0}
    assert figures["calls"] == figures["answers"] == all_right


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a file that is always full")
def test_a_full_disk_stops_the_recording_and_not_the_game(game, play, monkeypatch):
    shown = []
    monkeypatch.setattr(Scoreboard, "show", lambda _, snapshot: shown.append(snapshot.recording))
    printed = play("--audio", game, "--keep-audio", "/dev/full", "--port", "0")
    events = {event["event"]: event for event in printed}
    assert (shown[0], shown[-1]) == (True, False)
    assert "No space left" in events["fault"]["message"]
    assert len(events["summary"]["shots"]) == 1


def test_an_earlier_recording_is_left_alone(game, capsys):
    before = Path(game).read_bytes()
    assert main([*TABLE, "--audio", game, "--keep-audio", game]) == 2
    assert "left alone" in capsys.readouterr().err
    assert Path(game).read_bytes() == before


def test_the_file_is_whole_before_it_is_closed_and_keeps_the_clock(tmp_path):
    recorder = Recorder(tmp_path / "kept.wav")
    recorder.add(silence(100) + 0.5, 0)
    recorder.add(silence(100) + 0.5, 1000)
    assert np.flatnonzero(read_all(recorder.path)).tolist() == [*range(100), *range(1000, 1100)]
    recorder.close()
