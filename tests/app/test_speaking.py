"""The natural voice as the commands use it. The first run here downloads it."""

import io
import json
import shutil
from contextlib import closing

import numpy as np
import pytest
import soundfile

from assistant.app import speaking
from assistant.app.cli import main
from assistant.audio.format import RATE_HZ
from assistant.downloads.sources import read_source
from assistant.errors import BattleshotsError
from assistant.voice.natural.model import Model
from assistant.voice.natural.piper import Piper
from assistant.voice.renderer import VoiceError
from tests.pulse import wait_until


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
    monkeypatch.setattr(speaking, "fetch_source", fetch)
    with closing(speaking.Speaking("")) as opened:
        used, news = [], []
        monkeypatch.setattr(opened.voice, "use_natural", used.append)
        opened.fetch_on_the_side()
        wait_until(lambda: news.extend(opened.news()) or len(news) == 3)
    assert "25%" in news[0] and "90%" in news[1] and len(used) == arrives
    assert ("is ready" if arrives else "no connection. The system's voice stands in") in news[2]


def test_a_system_voice_that_is_asked_for_fetches_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("BATTLESHOTS_CACHE", str(tmp_path))
    monkeypatch.setattr(speaking, "fetch_source", lambda *_: pytest.fail("It went online."))
    for name in ("system", "Zira"):
        with closing(speaking.Speaking(name)) as opened:
            opened.fetch_now()


def test_a_killed_or_damaged_model_is_replaced_or_named(tmp_path):
    source = read_source(speaking.SOURCE)
    path = speaking.fetch_source(source) / source.files[0].name
    with closing(Model(path)) as model:
        (process := model.start().process).kill()
        process.wait()
        long, nothing = Piper(model, background=True).render(["Ben and Ana, " * 8, "?!"])
    assert len(long) > 4 * RATE_HZ and len(nothing) == 0

    (tmp_path / "cut.onnx").write_bytes(b"half a model")
    shutil.copy(f"{path}.json", tmp_path / "cut.onnx.json")
    with closing(Model(tmp_path / "cut.onnx")) as model, pytest.raises(VoiceError, match="rotobuf"):
        list(Piper(model).render(["Ben."]))
