"""The shipped weights on flite, whose voices they were trained on: no test of accuracy."""

import shutil
import subprocess

import numpy as np
import pytest

from assistant import places
from assistant.audio.files import read_all
from assistant.audio.format import RATE_HZ, silence
from assistant.errors import BattleshotsError
from assistant.hearing.detector import VoiceDetector
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener, final
from assistant.hearing.search import Found
from assistant.hearing.weights import DETECTOR, read_arrays
from assistant.language.grammar import Vocabulary
from assistant.wording import load_grammar

GRAMMAR = load_grammar(Vocabulary(ships=("kayak",)))


@pytest.fixture(scope="module")
def engine():
    return open_engine("whisper")


@pytest.fixture
def say(tmp_path):
    if not shutil.which("flite"):
        pytest.skip("needs flite")

    def spoken(text, voice="rms"):
        file = tmp_path / "speech.wav"
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", file], check=True)
        return read_all(file)

    return spoken


def hiss(length):
    return np.random.default_rng(0).normal(0, 0.003, length).astype(np.float32)


def in_a_room(speech):
    padded = np.concatenate([silence(RATE_HZ), speech, silence(RATE_HZ)])
    return padded + hiss(len(padded))


def heard(engine, audio):
    listener = Listener(engine, GRAMMAR)
    utterances = final(listener.feed(audio) + listener.flush())
    return [str(meaning) for utterance in utterances for meaning in utterance.meanings]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("um, let's go delta two", ["D2"]),
        ("that's a miss", ["miss"]),
        ("miss, C two", ["miss", "C2"]),
        ("you sank my destroyer", ["sunk destroyer"]),
        ("you sank my kayak", ["sunk kayak"]),
        ("whose turn is it", ["turn"]),
        ("I miss my old bicycle", []),
        ("we should eat before the film", []),
    ],
)
def test_moves_are_heard_and_talk_is_not(engine, say, text, meant):
    assert heard(engine, in_a_room(say(text))) == meant


@pytest.mark.parametrize("gain", [0.003, 1, 8])
def test_any_microphone_gain_will_do(engine, say, gain):
    assert heard(engine, (in_a_room(say("C three")) * gain).clip(-1, 1)) == ["C3"]


def test_speech_with_no_room_around_it_is_heard(engine, say):
    assert heard(engine, say("C three")) == ["C3"]
    assert heard(engine, np.concatenate([silence(RATE_HZ), say("C three")])) == ["C3"]


@pytest.mark.parametrize("value", [0, 1, np.nan, np.inf])
def test_a_dead_microphone_says_nothing(engine, value):
    assert heard(engine, np.full(2 * RATE_HZ, value, np.float32)) == []


def test_noise_that_sets_in_says_nothing(engine):
    assert heard(engine, np.concatenate([silence(RATE_HZ), 30 * hiss(5 * RATE_HZ)])) == []


def test_a_voice_is_more_like_itself_than_like_another(engine, say):
    one, again, other = (
        engine.recognise(say(text, voice), GRAMMAR).voiceprint
        for text, voice in (("C three", "rms"), ("that's a miss", "rms"), ("C three", "slt"))
    )
    assert np.linalg.norm(one) == pytest.approx(1, abs=1e-5)
    assert np.dot(one, again) > np.dot(one, other)


def test_the_detector_gives_the_same_verdicts_in_blocks_of_any_size(say):
    audio = np.tile(in_a_room(say("C three")), 3)
    weights = read_arrays(places.shipped("models") / DETECTOR)
    detector = VoiceDetector(weights)
    in_blocks = [p for block in np.array_split(audio, 777) for p in detector.feed(block)]
    assert in_blocks == pytest.approx(VoiceDetector(weights).feed(audio), abs=1e-3)


def test_our_weights_stay_small():
    assert sum(file.stat().st_size for file in places.shipped("models").iterdir()) < 20e6


def test_an_unknown_engine_is_named():
    with pytest.raises(BattleshotsError, match="siri"):
        open_engine("siri")


@pytest.mark.parametrize(
    ("hearings", "best", "probability"),
    [
        ([{"b four": 0.99}], "B4", 0.99),
        ([{"hit": 0.6, "miss": 0.3}], "hit", 0.6),
        ([{"b four": 0.6, "d four": 0.3}, {"d four": 0.9}, {"d four": 0.6}], "D4", 0.6),
    ],
)
def test_only_a_doubtful_call_is_heard_again(engine, monkeypatch, hearings, best, probability):
    _, voice = engine._listen(hiss(RATE_HZ), GRAMMAR)
    found = (Found({tuple(text.split()): p for text, p in each.items()}) for each in hearings)
    monkeypatch.setattr(engine, "_listen", lambda *_: (next(found), voice))
    reading = engine.recognise(hiss(RATE_HZ), GRAMMAR).readings[0]
    assert (str(reading.meanings[0]), reading.probability) == (best, pytest.approx(probability))
