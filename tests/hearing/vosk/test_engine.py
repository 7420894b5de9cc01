"""Real libvosk, through the commands. tests/hearing/test_engines.py has what every engine does."""

from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from assistant.app.cli import main
from assistant.app.commands import demo, doctor
from assistant.audio.format import RATE_HZ, silence
from assistant.errors import BattleshotsError
from assistant.hearing.vosk.decoder import Decoder
from assistant.hearing.vosk.engine import VoskEngine
from assistant.hearing.vosk.model import load_model
from assistant.hearing.vosk.phrases import phrases_of
from assistant.language.grammar import Vocabulary
from assistant.language.words import NUMBER_WORDS
from assistant.wording import load_grammar
from tests import korean

NO_DEVICE = SimpleNamespace(
    stream=SimpleNamespace(wait_until_tried=lambda: False, format=None, problem="None here."),
    play=len,
    close=list,
)


@pytest.fixture
def run(monkeypatch, tmp_path, capsys):
    """A command, on a computer that has no model but Vosk's and may download none."""
    engine = korean.engine()
    (tmp_path / "vosk-model-small-en-us-0.15").mkdir()
    monkeypatch.setenv("BATTLESHOTS_MODELS", str(tmp_path))
    monkeypatch.setattr("assistant.hearing.vosk.engine.VoskEngine", lambda _: engine)

    def command(*arguments):
        assert main([*arguments, "--engine", "vosk"]) != 2
        return capsys.readouterr().out

    return command


@pytest.fixture
def recording(tmp_path):
    def record(*texts):
        pause = silence(RATE_HZ)
        audio = np.concatenate(
            [pause, *(s for text in texts for s in (korean.spoken(text), pause))]
        )
        hiss = np.random.default_rng(0).normal(0, 0.0003, len(audio))
        soundfile.write(tmp_path / "table.wav", audio / 2 + hiss, RATE_HZ)
        return str(tmp_path / "table.wav")

    return record


@pytest.fixture
def model_files(tmp_path, monkeypatch):
    monkeypatch.setenv("BATTLESHOTS_CACHE", str(tmp_path / "cache"))
    for part in (
        "am/final.mdl",
        "conf/model.conf",
        "conf/mfcc.conf",
        "graph/HCLr.fst",
        "graph/Gr.fst",
    ):
        (tmp_path / "model" / part).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "model" / part).touch()
    return tmp_path / "model"


def test_play_shows_once_a_name_that_the_model_lacks(run, recording):
    out = run("play", "--players", "Ana,Siobhan", "--audio", recording())
    assert out.count("no word for") == out.count("no word for Siobhan") == 1


def test_soundcheck(run, recording):
    out = run("soundcheck", "--players", "Ana,Siobhan", "--audio", recording("delta two"))
    assert "I heard D2." in out and "no word for Siobhan." in out


def test_demo(run, monkeypatch):
    monkeypatch.setattr(demo, "Speaker", lambda: NO_DEVICE)
    monkeypatch.setattr(demo, "SCRIPT", ())  # its players speak English
    assert "That was a demo" in run("demo")


def test_doctor_lists_the_words_that_the_model_lacks(run, monkeypatch):
    monkeypatch.setattr(doctor, "Microphone", lambda *_: NO_DEVICE)
    monkeypatch.setattr(doctor, "Speaker", lambda: NO_DEVICE)
    monkeypatch.setattr(doctor, "list_microphones", list)
    monkeypatch.setattr(doctor, "_record", lambda *_: silence(0))
    model, words, *_ = run("doctor", "--voice", "system").splitlines()
    assert model.startswith("ok") and "cannot hear" in words and "aircraft" in words


def test_runners_up_are_kept_beyond_the_models_own_lattice_beam_of_2():
    decoder = Decoder(korean.model(), list(korean.HOMOPHONES.values()))
    best, *_, last = decoder.decode(korean.spoken("ana"))
    assert best.score - last.score > 3


def test_the_same_sound_gets_the_same_score_and_times_again():
    decoder, sound = Decoder(korean.model(), [korean.HOMOPHONES["miss"]]), korean.spoken("miss")
    first, again = (decoder.decode(sound)[0] for _ in range(2))
    assert again.score == pytest.approx(first.score, abs=0.01)
    assert again.words[0].middle_s == pytest.approx(first.words[0].middle_s, abs=0.01)


def test_a_model_for_another_language_is_refused_before_libvosk_sees_a_grammar(
    model_files, monkeypatch
):
    monkeypatch.setattr("vosk.Model", lambda _: SimpleNamespace(vosk_model_find_word=lambda _: -1))
    monkeypatch.setattr("assistant.hearing.vosk.engine.Decoder", lambda _: None)
    with pytest.raises(BattleshotsError, match="none of our words"):
        VoskEngine(model_files).recognise(silence(100), load_grammar(Vocabulary()))


def test_a_damaged_model_is_named_and_neither_changed_nor_left_in_the_cache(model_files):
    with pytest.raises(BattleshotsError, match="model is damaged"):
        load_model(model_files)
    assert (model_files / "conf" / "model.conf").read_text() == ""
    assert list(model_files.with_name("cache").iterdir()) == []


def test_a_cache_that_cannot_be_written_is_named(model_files):
    model_files.with_name("cache").touch()
    with pytest.raises(BattleshotsError, match="BATTLESHOTS_CACHE"):
        load_model(model_files)


def test_a_model_that_would_ignore_the_grammar_is_refused(model_files):
    (model_files / "graph" / "Gr.fst").unlink()
    with pytest.raises(BattleshotsError, match="not a whole Vosk model"):
        load_model(model_files)
    (model_files / "graph" / "HCLG.fst").touch()
    with pytest.raises(BattleshotsError, match="ignore our grammar"):
        load_model(model_files)


def test_the_phrases_have_every_word_and_every_square():
    grammar = load_grammar(Vocabulary(names=("Ana", "Ben")))
    phrases = set(map(tuple, phrases_of(grammar)))
    assert grammar.words <= {word for phrase in phrases for word in phrase}
    assert {(letter, row) for letter in "abcdefghij" for row in NUMBER_WORDS[1:11]} <= phrases
