"""What the rest of the program counts on, from every engine. The voices are synthetic."""

import shutil
from types import SimpleNamespace

import numpy as np
import pytest

from assistant import thresholds
from assistant.audio.format import RATE_HZ, silence
from assistant.hearing.engines import open_engine
from assistant.language.grammar import Vocabulary
from assistant.wording import load_grammar
from tests import korean, rooms

GRAMMAR = load_grammar(Vocabulary())


@pytest.fixture(scope="module", params=["whisper", "vosk"])
def table(request):
    """An engine, a voice that it knows, and something to say that is no part of the game."""
    if request.param == "vosk":
        return SimpleNamespace(engine=korean.engine(), say=korean.spoken, talk=korean.TALK)
    if not shutil.which("flite"):
        pytest.skip("needs flite")
    return SimpleNamespace(
        engine=open_engine("whisper"),
        say=lambda text: np.pad(rooms.spoken(text, "rms"), RATE_HZ // 4),
        talk="we should eat before the film",
    )


def recognised(table, text, gain=1):
    found = table.engine.recognise(table.say(text) * np.float32(gain), GRAMMAR)
    chances = [reading.probability for reading in found.readings]
    assert chances == sorted(chances, reverse=True) and sum(chances) <= 1
    return found


@pytest.mark.parametrize(
    ("text", "meant", "gain", "least"),
    [
        ("delta two", "D2", 1, thresholds.CLEAR_MOVE),
        ("miss", "miss", 0.001, thresholds.SURE_PHRASE),
        ("undo", "undo", 1, thresholds.REQUEST),
    ],
)
def test_a_clear_phrase_is_sure_enough_to_act_on_at_any_gain(table, text, meant, gain, least):
    found = recognised(table, text, gain)
    best = found.readings[0]
    assert ([*map(str, best.meanings)], found.text) == ([meant], text)
    assert best.probability >= least


def test_two_moves_in_a_breath_keep_their_order(table):
    assert [*map(str, recognised(table, "miss delta two").readings[0].meanings)] == ["miss", "D2"]


def test_half_a_call_is_unfinished(table):
    found = recognised(table, "bravo")
    assert found.unfinished > 0.5 > found.understood


def test_talk_is_no_move_and_is_written_down_in_words_that_the_grammar_lacks(table):
    found = recognised(table, table.talk)
    transcripts = found.transcribe()
    assert found.understood < thresholds.POSSIBLE_REPEAT
    assert set(transcripts[0].text.lower().split()) - GRAMMAR.words
    assert sum(each.probability for each in transcripts) == pytest.approx(1)


def test_a_dead_microphone_means_nothing(table):
    assert table.engine.recognise(silence(RATE_HZ), GRAMMAR).understood < 0.01


def test_it_says_which_words_it_cannot_hear(table):
    assert table.engine.unknown_words(["bravo", "наташа", "miss"]) == {"наташа"}
