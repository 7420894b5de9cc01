"""The shipped weights on flite, whose voices they were trained on: no test of accuracy."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from assistant import places
from assistant.app import learnt_voices
from assistant.audio.files import read_all
from assistant.audio.format import RATE_HZ, silence
from assistant.errors import BattleshotsError
from assistant.hearing.cutting.detector import VoiceDetector
from assistant.hearing.cutting.joining import SAME_VOICE
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener, final
from assistant.hearing.weights import DETECTOR, read_arrays
from assistant.language.grammar import Vocabulary
from assistant.language.words import words_of
from assistant.tracker.voices import Voices, VoiceSample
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


def heard(engine, audio, grammar=GRAMMAR):
    listener = Listener(engine, grammar)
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
    assert np.dot(one, again) > max(SAME_VOICE, np.dot(one, other))


@pytest.mark.parametrize("release", ["581fd99", "6add9d3"])
def test_voices_that_a_release_learnt_are_still_told_apart(engine, say, home, monkeypatch, release):
    folder = shutil.copytree(Path(__file__).with_name(f"voices-{release}"), home / "voices")
    learnt_at = json.loads((folder / "rms.json").read_bytes())["at"]
    monkeypatch.setattr("time.time", lambda: learnt_at + 60)
    recalled, names, voices = learnt_voices.recall(), ("rms", "slt"), Voices()
    for side, name in enumerate(names):
        for voiceprint in recalled[name]:
            voices = voices.learning(side, "call", VoiceSample(np.array(voiceprint)))
    for side, name in enumerate(names):
        speech = say("charlie three", name)
        voiceprint = engine.recognise(speech + hiss(len(speech)), GRAMMAR).voiceprint
        assert np.argmax(voices.fits("call", VoiceSample(np.array(voiceprint)))) == side


def test_a_click_has_no_voice(engine):
    assert engine.recognise(hiss(RATE_HZ // 100), GRAMMAR).voiceprint is None


def test_the_detector_gives_the_same_verdicts_in_blocks_of_any_size(say):
    audio = np.tile(in_a_room(say("C three")), 3)
    weights = read_arrays(places.shipped("models") / DETECTOR)
    detector = VoiceDetector(weights)
    in_blocks = [p for block in np.array_split(audio, 777) for p in detector.feed(block)]
    assert in_blocks == pytest.approx(VoiceDetector(weights).feed(audio), abs=1e-3)


def test_our_weights_stay_small():
    assert sum(file.stat().st_size for file in places.shipped("models").iterdir()) < 40e6


def test_an_unknown_engine_is_named():
    with pytest.raises(BattleshotsError, match="siri"):
        open_engine("siri")


def test_what_the_grammar_lacks_is_written_down(engine, say):
    listener = Listener(engine, GRAMMAR)
    [utterance] = final(listener.feed(in_a_room(say("I think my little boat is going down"))))
    assert utterance.transcript.lower() == "i think my little boat is going down"


@pytest.mark.parametrize("name", ["Priya", "Mohammed", "Siobhan", "José"])
def test_a_name_that_was_never_trained_on_is_heard(engine, say, name):
    grammar = load_grammar(Vocabulary(names=("Priya", "Mohammed", "Siobhan", "José")))
    spoken = {"Siobhan": "shivawn", "José": "hosay"}.get(name, name)
    listener = Listener(engine, grammar)
    [utterance] = final(listener.feed(in_a_room(say(f"referee, {spoken} is on water"))))
    [meant] = grammar.meanings(words_of(f"referee {name} is on water"))
    assert utterance.meanings == (meant,)


def test_a_pause_for_thought_inside_a_call_is_bridged(engine, say):
    thinking = np.concatenate([say("bravo"), silence(3 * RATE_HZ // 2), say("four")])
    assert heard(engine, in_a_room(thinking)) == ["B4"]
