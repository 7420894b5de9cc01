from dataclasses import astuple

import numpy as np
import pytest

from assistant.errors import BattleshotsError
from assistant.hearing.weights import BASE_KEY, read_arrays, tuned_whisper
from assistant.hearing.whisper import compiled
from assistant.hearing.whisper.compiled import load_compiled

MODEL = b"encoder", b"decoder", [" ", " hit"]


def loaded(tuning):
    model = load_compiled(tuning)
    return model.encoder.read_bytes(), model.decoder.read_bytes(), model.tokens


@pytest.fixture
def tuning(tmp_path, monkeypatch):
    monkeypatch.setenv("BATTLESHOTS_CACHE", str(tmp_path / "cache"))
    (tmp_path / "tuning.npz").write_bytes(b"one tuning")
    return tmp_path / "tuning.npz"


@pytest.fixture
def builds(monkeypatch):
    built = []
    monkeypatch.setattr(compiled, "_build", lambda tuning: built.append(tuning) or MODEL)
    return built


def test_it_is_built_once_for_each_tuning(tuning, builds):
    assert loaded(tuning) == loaded(tuning) == MODEL
    assert len(builds) == 1
    tuning.write_bytes(b"another tuning")
    load_compiled(tuning)
    assert len(builds) == 2


def test_no_damage_to_the_cache_is_ever_used(tuning, builds):
    load_compiled(tuning)
    files = list((tuning.parent / "cache" / "recogniser").glob("*/*"))
    assert len(files) == 4
    for cached in files:
        whole = cached.read_bytes()
        for at in range(len(whole)):
            for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 8]) + whole[at + 1 :]):
                cached.write_bytes(damaged)
                assert loaded(tuning) == MODEL


def test_a_cache_that_cannot_be_written_only_slows_the_start(tuning, builds):
    (tuning.parent / "cache").write_text("a file in the folder's place")
    assert astuple(load_compiled(tuning)) == MODEL


def test_damaged_weights_get_a_plain_message(tuning):
    for path in (tuning, tuning.with_name("absent.npz")):
        with pytest.raises(BattleshotsError, match="missing or damaged"):
            read_arrays(path)


def test_a_tuning_of_another_whisper_is_refused(tuning):
    np.savez(tuning, **{BASE_KEY: "0" * 64})
    with pytest.raises(BattleshotsError, match="another Whisper"):
        tuned_whisper(tuning.parent, tuning, {})
