"""The soundcheck through the real recogniser, on flite's synthetic voices."""

import json
import shutil
import subprocess

import numpy as np
import pytest
import soundfile

from assistant import api
from assistant.app import learnt_voices
from assistant.app.cli import main
from assistant.audio.files import read_all
from assistant.audio.format import RATE_HZ, silence
from assistant.journal.writing import Journal
from tests.party import Party

CALLS = ("bravo four", "delta two", "echo five", "charlie three")
IN_ONE_BREATH = ("ay B C D E",)


@pytest.fixture
def recorded(tmp_path):
    if not shutil.which("flite"):
        pytest.skip("needs flite")

    def record(*voices, gain=1, said=IN_ONE_BREATH):
        file, sounds = tmp_path / "speech.wav", [silence(RATE_HZ)]
        for voice in voices:
            for words in said:
                subprocess.run(["flite", "-voice", voice, "-t", words, "-o", file], check=True)
                sounds += [read_all(file), silence(RATE_HZ)]
        audio = (np.concatenate(sounds) * gain).clip(-0.9, 0.9)
        soundfile.write(
            file, audio + np.random.default_rng(0).normal(0, 0.003, len(audio)), RATE_HZ
        )
        return str(file)

    return record


def test_each_player_is_learnt_from_letters_or_calls_and_can_be_forgotten(recorded, capsys):
    for players, said in [("Ana,../李", IN_ONE_BREATH), ("Cy,Di", CALLS)]:
        recording = recorded("slt", "rms", said=said)
        assert main(["soundcheck", "--players", players, "--audio", recording]) == 0
    assert capsys.readouterr().out.count("The laptop is close enough.") == 4
    voices = {name: np.mean(prints, axis=0) for name, prints in learnt_voices.recall().items()}
    assert voices["Ana"] @ voices["Cy"] > voices["Ana"] @ voices["Di"]
    assert main(["forget", "voice", "ana"]) == 0
    assert learnt_voices.recall().keys() == {"../李", "Cy", "Di"}


def test_the_chosen_engine_is_the_only_one_opened(recorded, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("BATTLESHOTS_MODELS", str(tmp_path))
    assert main(["soundcheck", "--engine", "vosk", "--audio", recorded()]) == 2
    assert "vosk-model" in capsys.readouterr().err


def test_a_silent_player_is_not_learnt(recorded, capsys):
    main(["soundcheck", "--players", "Ana,Ben", "--audio", recorded("slt")])
    assert "I heard no letters" in capsys.readouterr().out
    assert list(learnt_voices.recall()) == ["Ana"]


def test_a_clipping_microphone_is_named_and_teaches_no_voice(recorded, capsys):
    main(["soundcheck", "--players", "Ana,Ben", "--audio", recorded("slt", gain=8, said=CALLS)])
    assert "overloaded" in capsys.readouterr().out
    assert learnt_voices.recall() == {}


def test_a_recorded_game_is_told_once_of_clipping(recorded, capsys):
    main(["play", "--players", "Ana,Ben", "--audio", recorded("slt", "rms", gain=8, said=CALLS)])
    assert capsys.readouterr().out.count("Turn its level down") == 1


def test_the_api_hears_a_recording(recorded):
    assert api.hear(recorded("rms", said=CALLS)) == ["B4", "D2", "E5", "C3"]


def test_a_recorded_game_has_a_soundcheck_only_if_it_is_asked_for(recorded, capsys):
    play = ["play", "--players", "Ana,Ben", "--first", "Ana", "--audio", recorded("slt", "rms")]
    main(play)
    assert "letters" not in capsys.readouterr().out
    unfinished = Party(journal=Journal.new())  # it must not be offered in the soundcheck's place
    unfinished.type("B4/hit")
    unfinished.session.close()
    main([*play, "--soundcheck"])
    assert capsys.readouterr().out.count("Loud and clear") == 2
    assert learnt_voices.recall() == {}


@pytest.mark.parametrize(
    "damage", [{"ear": "other weights"}, {"format": 2}, {"prints": [[1.0]]}, {"at": "noon"}]
)
def test_a_voice_that_cannot_be_used_is_passed_over(recorded, home, damage):
    main(["soundcheck", "--audio", recorded("slt")])
    [file] = (home / "voices").iterdir()
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    assert learnt_voices.recall() == {}
