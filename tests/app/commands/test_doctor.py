"""The doctor on stand-in devices. tests/app/live/test_loop.py has it on real ones."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.app.cli import main
from assistant.app.commands import doctor
from assistant.audio.format import RATE_HZ
from assistant.audio.stream import StreamFormat

NOISE = np.random.default_rng(0).normal(0, 0.1, 4 * RATE_HZ).astype(np.float32)


@pytest.fixture
def findings(monkeypatch, capsys, tmp_path):
    stream = SimpleNamespace(
        wait_until_tried=lambda: True, format=StreamFormat("Laptop", RATE_HZ, 1)
    )
    device = SimpleNamespace(stream=stream, play=len, close=list)
    monkeypatch.setenv("BATTLESHOTS_CACHE", str(tmp_path))
    monkeypatch.setattr(doctor, "Microphone", lambda *_: device)
    monkeypatch.setattr(doctor, "Speaker", lambda: device)
    monkeypatch.setattr(doctor, "list_microphones", list)

    def run(heard=NOISE):
        monkeypatch.setattr(doctor, "_record", lambda *_: heard)
        main(["doctor"])
        return {line.split()[1]: line for line in capsys.readouterr().out.splitlines()}

    return run


def test_it_shows_the_emergency_number_and_why(findings, home):
    (home / "settings.toml").write_text('emergency_number = "113"')
    assert "will say 113, because settings.toml sets" in findings()["emergency"]


def test_it_says_how_to_get_a_number_named(findings, monkeypatch):
    unknown = SimpleNamespace(number=None, reason="the clues disagree")
    monkeypatch.setattr(doctor, "load_emergency_number", lambda: unknown)
    assert "disagree. To have it named, set emergency_number in" in findings()["emergency"]


def test_broken_settings_do_not_hide_the_other_findings(findings, home):
    (home / "settings.toml").write_text("region = ")
    found = findings()
    assert (found["settings"][:3], found["microphone"][:2]) == ("FIX", "ok")


def test_it_shows_clipping_below_full_scale(findings):
    assert "overloaded" in findings(NOISE.clip(-0.1, 0.1))["microphone"]


def test_a_runtime_that_cannot_load_is_named_even_before_any_download(findings, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert "cannot be loaded" in findings()["model"]
