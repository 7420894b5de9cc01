"""The natural voice as the commands use it. The first run here downloads it."""

import io
import json
import shutil
from contextlib import closing

import numpy as np
import pytest
import soundfile

from assistant.app import voice_setup
from assistant.app.cli import main
from assistant.audio.format import RATE_HZ
from assistant.downloads.sources import read_source
from assistant.errors import BattleshotsError
from assistant.voice.natural.piper import MODEL, Piper
from assistant.voice.synthesiser import VoiceError


def saved(monkeypatch, capsys, folder, typed, *options):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    table = ["--players", "Ana,Ben", "--first", "Ana", "--seed", "0", "--text", "--json"]
    assert main(["play", *table, "--save-speech", str(folder), *options]) == 0
    events = (json.loads(line) for line in capsys.readouterr().out.splitlines())
    return [event for event in events if event["event"] == "say"]


def test_each_spoken_line_is_saved_as_the_voice_alone(monkeypatch, capsys, tmp_path):
    said = saved(monkeypatch, capsys, tmp_path, "B4\nmiss\nreferee, quiet\nC2\nhit\n")
    assert ["file" in event for event in said] == [True, True, True, True, False]
    sound, rate_hz = soundfile.read(said[2]["file"])
    assert said[2]["text"] == "B4, miss. Ben next." and 1 < len(sound) / rate_hz < 2.2

    again = saved(monkeypatch, capsys, tmp_path, "referee, effects off\nB4\nmiss\n")[-1]
    assert again["file"] != said[2]["file"]
    assert np.array_equal(soundfile.read(again["file"])[0], sound)
    nato = saved(monkeypatch, capsys, tmp_path, "B4\nmiss\n", "--letters", "nato")[-1]
    assert nato["text"] == again["text"] and len(soundfile.read(nato["file"])[0]) != len(sound)


def test_a_folder_that_cannot_be_used_is_refused(capsys, tmp_path):
    (tmp_path / "speech").touch()
    assert main(["play", "--text", "--save-speech", str(tmp_path / "speech")]) == 2
    assert "it is a file" in capsys.readouterr().err


@pytest.mark.parametrize("arrives", [True, False])
def test_a_first_game_is_told_how_the_download_goes(monkeypatch, tmp_path, arrives):
    def fetch(source, progress):
        for share in (0.1, 0.25, 0.3, 0.9):
            progress(share, 0)
        if not arrives:
            raise BattleshotsError("Cannot download it: there is no connection. Try again.")
        return tmp_path

    monkeypatch.setenv("BATTLESHOTS_CACHE", str(tmp_path))
    monkeypatch.setattr(voice_setup, "fetch_source", fetch)
    with closing(voice_setup.open_voice("")) as voice:
        voice_setup.download_voice(voice, "", (news := []).append)
    assert "25%" in news[0] and "90%" in news[1] and bool(voice.natural) == arrives
    assert ("is ready" if arrives else "no connection. The system's voice stands in") in news[2]


def test_a_system_voice_that_is_asked_for_fetches_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("BATTLESHOTS_CACHE", str(tmp_path))
    monkeypatch.setattr(voice_setup, "fetch_source", lambda *_: pytest.fail("It went online."))
    for name in ("system", "Zira"):
        with closing(voice_setup.open_voice(name)) as voice:
            voice_setup.download_voice(voice, name)


def test_a_killed_or_damaged_model_is_replaced_or_named(tmp_path):
    folder = voice_setup.fetch_source(read_source(voice_setup.SOURCE))
    with closing(Piper(folder)) as piper:
        (child := piper.process.start()).kill()
        child.wait()
        long, nothing = (piper.render(text, "later") for text in ("Ben and Ana, " * 8, "?!"))
    assert len(long) > 4 * RATE_HZ and len(nothing) == 0

    (tmp_path / MODEL).write_bytes(b"half a model")
    shutil.copy(folder / f"{MODEL}.json", tmp_path)
    with closing(Piper(tmp_path)) as piper, pytest.raises(VoiceError, match="rotobuf"):
        piper.render("Ben.", "now")
