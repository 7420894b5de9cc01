import shutil
import sys
import threading
from contextlib import closing
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from assistant.audio.format import RATE_HZ
from assistant.audio.speed import at_pace
from assistant.evening.state import Delivery
from assistant.language.lines import Fragment, Line, SoundEffect
from assistant.voice.natural.piper import Piper
from assistant.voice.render_queue import RenderQueue
from assistant.voice.system_voice import SystemVoice
from assistant.voice.voice import Voice, speakable
from tests.pulse import PATIENCE_S, wait_until

needs_engine = pytest.mark.skipif(
    sys.platform == "linux" and not shutil.which("espeak-ng"), reason="espeak-ng is not installed"
)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BATTLESHOTS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def pyttsx3(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return (tmp_path / "pyttsx3.py").write_text


def line(*texts):
    return Line("info", tuple(Fragment(text, text) for text in texts))


class Tones:
    """A tenth of a second for each text."""

    cache_key = "tones"

    def __init__(self):
        self.rendered = []

    def render(self, text, _priority):
        self.rendered.append(text)
        return np.full(RATE_HZ // 10, 0.5, np.float32)

    def close(self):
        pass

    def voice(self):
        return closing(Voice(self))


@needs_engine
def test_the_real_engine_renders_each_text_with_no_silence_around_it():
    with closing(SystemVoice()) as system:
        short, long = (system.render(text, "now") for text in ("hit.", "You sank my destroyer!"))
    assert 0.1 * RATE_HZ < len(short) < len(long) / 2 < 1.5 * RATE_HZ
    assert min(np.abs(long[:400]).max(), np.abs(long[-400:]).max()) > 0.003


@needs_engine
def test_a_later_evening_speaks_from_the_cache_at_once(pyttsx3):
    with closing(Voice(SystemVoice())) as voice:
        first = voice.wait_for(line("B four,", "hit.", "Zoë."))
    pyttsx3("raise RuntimeError")
    with closing(Voice(SystemVoice())) as voice:
        assert np.array_equal(voice.sound_of(line("B four,", "hit.", "Zoë.")), first)
    assert len(first) > RATE_HZ / 2


def test_with_no_engine_lines_are_empty_and_the_cause_is_known(pyttsx3):
    pyttsx3("raise RuntimeError('This means you probably do not have eSpeak installed!')")
    with closing(Voice(SystemVoice())) as voice:
        assert len(voice.wait_for(line("hit."))) == 0
        assert "espeak" in voice.problem.lower()


def test_nobody_waits_for_the_engine_to_load():
    tones, loading, may_finish = Tones(), threading.Event(), threading.Event()
    tones.load = lambda: (loading.set(), may_finish.wait(PATIENCE_S), loading.clear())
    with tones.voice() as voice:
        voice.load_in_background()
        assert loading.wait(PATIENCE_S)
        may_finish.set()


def test_sentences_are_rendered_ahead_in_order_and_once_each():
    tones = Tones()
    with tones.voice() as voice:
        voice.render_later(line("a.", "b.", "a.", "...", "c.").fragments)
        wait_until(lambda: len(tones.rendered) == 3)
    assert tones.rendered == ["a.", "b.", "c."]


def test_the_fragments_of_a_sentence_are_rendered_as_one():
    tones = Tones()
    with tones.voice() as voice:
        voice.wait_for(line("You called", "bee four", "already,", "a miss.", 'Say "yes." Go'))
    assert tones.rendered == ["You called bee four already, a miss.", "Say yes.", "Go"]


def test_volume_and_pace_change_the_sound_with_nothing_rendered_again():
    tones = Tones()
    with tones.voice() as voice:
        sounds = {}
        for step in (-2, 0, 2):
            voice.delivery = Delivery(volume=step, pace=step)
            sounds[step] = voice.wait_for(line("a."))
    assert len(sounds[-2]) > len(sounds[0]) > len(sounds[2])
    assert sounds[-2].max() < sounds[0].max() < sounds[2].max() < 1
    assert tones.rendered == ["a."]


@pytest.mark.parametrize("pace", [0.75, 1.33])
def test_pace_leaves_the_pitch_alone(pace):
    tone = np.sin(2 * np.pi * 200 * np.arange(RATE_HZ) / RATE_HZ).astype(np.float32)
    paced = at_pace(tone, pace)
    assert len(paced) == round(RATE_HZ / pace)
    assert np.abs(np.fft.rfft(paced, RATE_HZ)).argmax() == pytest.approx(200, abs=2)
    assert paced.std() == pytest.approx(tone.std(), rel=0.05)


@pytest.mark.parametrize("effect", get_args(SoundEffect))
def test_an_effect_sounds_at_once_and_neither_delays_nor_lengthens_its_line(effect):
    with Tones().voice() as voice:
        plain, mixed = (voice.wait_for(replace(line("a. " * 4), effect=e)) for e in (None, effect))
        alone = voice.wait_for(replace(line("a."), effect=effect, aloud=False))
    assert len(mixed) == len(plain) and 0.01 < np.abs(mixed - plain).max() < 0.3
    assert np.abs(alone[: RATE_HZ // 50]).max() > 0.02 and len(alone) < 3 * RATE_HZ


def test_the_systems_voice_stands_in_for_a_natural_one_that_fails(tmp_path):
    with Tones().voice() as voice:
        voice.natural = RenderQueue(Piper(tmp_path))
        assert len(voice.wait_for(line("Ben."))) == RATE_HZ // 10
        assert "natural voice failed" in voice.natural_problem and voice.problem is None


def test_a_damaged_fragment_is_rendered_again(cache):
    with Tones().voice() as voice:
        whole = voice.wait_for(line("a"))
        [path] = (cache / "speech").iterdir()
        path.write_bytes(path.read_bytes()[:200])
        assert np.array_equal(voice.wait_for(line("a")), whole)


def test_it_speaks_though_the_cache_cannot_be_written(cache):
    cache.write_text("not a folder")
    with Tones().voice() as voice:
        assert len(voice.wait_for(line("a"))) == RATE_HZ // 10


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[[volm 0]]Ana", "volm 0 Ana"),
        ("<silence msec='9000'/>", "silence msec '9000'"),
        ("\x0150SBen\n", "50SBen"),
        ("Zoe\u0308 O’Brien, 李!", "Zoë O'Brien, 李!"),
        ("?! 🍺", ""),
    ],
)
def test_no_markup_reaches_an_engine(text, said):
    assert speakable(text) == said


@pytest.mark.parametrize("beat_s", [0.05, 0.5])
def test_a_count_keeps_its_beat_however_long_its_words_are(beat_s):
    with Tones().voice() as voice:
        sound = voice.wait_for(replace(line("One.", "Two.", "Three."), beat_s=beat_s))
    beats = sound.reshape(3, round(beat_s * RATE_HZ))
    assert beats[:, 0].all() and beats[:, -1].any() == (beat_s < 0.1)
