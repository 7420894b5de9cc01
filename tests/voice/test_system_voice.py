"""What the speech engines of macOS and Windows are known to do, with stand-ins for them."""

import os
import subprocess
import sys
import tempfile
from contextlib import closing
from types import SimpleNamespace

import pytest

from assistant.voice import system_voice
from assistant.voice.sentence_cache import SentenceCache
from assistant.voice.synthesiser import VoiceError
from assistant.voice.system_child import choose_voice
from assistant.voice.system_voice import SystemVoice
from tests.pulse import wait_until

ALBERT, ANNA, SAMANTHA = MAC = (
    "com.apple.speech.synthesis.voice.Albert",
    "com.apple.voice.compact.de-DE.Anna",
    "com.apple.voice.compact.en-US.Samantha",
)
SILENT_ENGINE = """
import time, wave

class Engine:
    getProperty = lambda self, name: "english"
    setProperty = runAndWait = lambda *_: time.sleep(0.05)

    def save_to_file(self, text, path):
        with wave.open(path, "wb") as file:
            file.setparams((1, 2, 22050, 0, "NONE", ""))
            file.writeframes(bytes(5000))
"""


class Engine:
    def __init__(self, voice, voices):
        self.voice, self.voices = voice, voices

    def getProperty(self, name):  # noqa: N802
        if name == "voice":
            return self.voice
        if self.voices is None:
            raise ValueError("invalid literal for int() with base 16: '409;9'")
        return [
            SimpleNamespace(id=each, name="", languages=["de_DE" if each == ANNA else "en_US"])
            for each in self.voices
        ]

    def setProperty(self, _, voice):  # noqa: N802
        self.voice = voice


def chosen(current, voices, wanted=""):
    choose_voice(engine := Engine(current, voices), wanted)
    return engine.voice


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text(SILENT_ENGINE)
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return folder


@pytest.mark.parametrize(
    ("current", "voices", "wanted", "expected"),
    [
        ("", MAC, "", SAMANTHA),
        (None, MAC, "nobody", SAMANTHA),
        ("", MAC[:2], "", ""),
        (ANNA, MAC, "", SAMANTHA),
        (ALBERT, MAC, "", ALBERT),
        ("", MAC, "albert", ALBERT),
    ],
)
def test_a_mac_never_gets_a_novelty_voice_unasked(current, voices, wanted, expected):
    assert chosen(current, voices, wanted) == expected


def test_a_windows_voice_with_two_languages_does_not_lose_us_the_others(monkeypatch):
    monkeypatch.setitem(sys.modules, "comtypes.client", None)
    assert chosen("Hedda", None) == "Hedda"
    zira = SimpleNamespace(Id="ZIRA_11", GetDescription=lambda: "Zira - English (United States)")
    sapi = SimpleNamespace(CreateObject=lambda _: SimpleNamespace(GetVoices=lambda: [zira]))
    monkeypatch.setitem(sys.modules, "comtypes.client", sapi)
    assert chosen("Hedda", None) == chosen("english", None, "zira") == "ZIRA_11"


def rendered(*texts):
    with closing(SystemVoice()) as voice:
        return [voice.render(text, "now") for text in texts]


def test_a_file_without_sound_is_a_fault_and_is_never_cached(temporary):
    with pytest.raises(VoiceError, match="no sound"):
        rendered("hit.")
    [unsayable] = rendered("李")
    SentenceCache(temporary, "").put("李", unsayable)
    assert (len(unsayable), list(temporary.iterdir())) == (0, [])


def test_an_engine_that_speaks_only_once_in_a_process_gets_a_new_one(temporary):
    once = SILENT_ENGINE.replace("bytes(5000)", "next(sounds, bytes(5000))")
    (temporary.parent / "pyttsx3.py").write_text(f"{once}sounds = iter([bytes(range(250)) * 20])")
    assert all(map(len, rendered("One.", "Two.", "Three.")))


def test_a_hung_engine_is_killed(temporary, monkeypatch):
    (temporary.parent / "pyttsx3.py").write_text("import time; time.sleep(600)")
    monkeypatch.setattr(system_voice, "_TIMEOUT_S", 0.2)
    with pytest.raises(VoiceError, match="hung"):
        rendered("hit.")


def test_a_killed_run_leaves_no_folder(temporary):
    code = "from assistant.voice.system_voice import *; voice = SystemVoice()\n"
    code += "while True: voice.render('李', 'now')"
    with subprocess.Popen([sys.executable, "-c", code]) as run:
        wait_until(lambda: list(temporary.glob("*/speech.wav")))
        run.kill()
    wait_until(lambda: not list(temporary.iterdir()))


def test_a_folder_whose_child_was_killed_too_is_swept_up_later(temporary):
    for name in ("battleshots-speech-old", "battleshots-speech-in-use", "another-program"):
        (temporary / name).mkdir()
        if "in-use" not in name:
            os.utime(temporary / name, (0, 0))
    rendered("李")
    assert {f.name for f in temporary.iterdir()} == {"battleshots-speech-in-use", "another-program"}
