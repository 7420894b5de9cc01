"""Endpointing and joining, with a scripted engine: each word is a steady level of its own."""

import random
from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest

from assistant.audio.format import RATE_HZ, silence
from assistant.hearing.cutting.detector import HOP, LAG_FRAMES
from assistant.hearing.engine import Recognition, merge_readings
from assistant.hearing.listener import Listener, final
from assistant.language.grammar import Vocabulary
from assistant.wording import load_grammar

GRAMMAR = load_grammar(Vocabulary())
WORDS = "b four c two hit miss nope me up you sank sunk my destroyer pizza knock".split()  # noqa: SIM905
WORD_S = 0.3


class LevelDetector:
    def __init__(self):
        self.unread, self.late = silence(0), [0.0] * LAG_FRAMES

    def feed(self, samples):
        self.unread = np.concatenate([self.unread, samples])
        count = len(self.unread) // HOP
        self.late += [float(level != 0) for level in self.unread[: count * HOP : HOP]]
        self.unread = self.unread[count * HOP :]
        verdicts, self.late = self.late[:count], self.late[count:]
        return verdicts


class ScriptedEngine:
    """The second speaker's levels are negative."""

    def recognise(self, audio, grammar):
        levels = [round(level * 100) for level, _ in groupby(audio.tolist()) if level]
        words = [WORDS[abs(level) - 1] for level in levels]
        state = grammar.start
        for word in words:
            state = state and grammar.next_words(state).get(word)
        readings, text = merge_readings([(words, 0.99)], grammar)
        unfinished = float(bool(state) and not readings)
        voice = (1.0, 0.0) if levels[0] > 0 else (0.0, 1.0)
        return Recognition(readings, text, voice, unfinished, wordless=float(words == ["knock"]))


def sound(script):
    """Numbers are pauses in seconds, and capitals are the second speaker."""
    pieces = []
    for part in script.split():
        if part[0].isdigit():
            pieces.append(silence(round(float(part) * RATE_HZ)))
        else:
            level = (WORDS.index(part.lower()) + 1) / (-100 if part.isupper() else 100)
            pieces.append(np.full(round(WORD_S * RATE_HZ), level, np.float32))
    return np.concatenate(pieces)


def new_listener():
    return Listener(ScriptedEngine(), GRAMMAR, LevelDetector)


def listen(script, block=HOP):
    listener, audio = new_listener(), sound(script)
    fed = [listener.feed(audio[at : at + block]) for at in range(0, len(audio), block)]
    return [utterance for batch in fed for utterance in batch] + listener.flush()


def without_ids(utterances):
    places = {each.id: at for at, each in enumerate(utterances)}
    return [replace(each, replaces=places.get(each.replaces)) for each in utterances]


def said(utterances):
    return [" ".join(map(str, utterance.meanings)) for utterance in utterances]


@pytest.mark.parametrize(
    ("script", "meant"),
    [
        ("1 b four 1", ["B4"]),
        ("b four", ["B4"]),
        ("1 b 0.9 four 1", ["B4"]),
        ("1 b 1.5 four 1", ["B4"]),
        ("1 b 2.2 four 1", ["B4"]),
        ("1 b 3 four 1", ["", ""]),
        ("1 c two 1 hit 0.16 me up 1", ["C2", ""]),
        ("1 c two 1 hit 0.08 ME UP 1", ["C2", ""]),
        ("1 c two 1 hit 0.16 you sank my destroyer 1", ["C2", "hit sunk destroyer"]),
        ("1 c two 1 nope 0.3 miss 1", ["C2", "miss"]),
        ("1 you 0.4 sank my 0.8 destroyer 1", ["sunk destroyer"]),
        ("1 nope 0.3 miss 1", ["miss"]),
        ("1 hit 0.8 you sank my destroyer 1", ["hit", "sunk destroyer"]),
        ("1 miss 0.3 c 0.5 two 1", ["miss", "C2"]),
        ("1 MISS 0.3 c two 1", ["miss", "C2"]),
        ("1 hit 0.3 me up 1", [""]),
        ("1 pizza 0.3 b four 1", [""]),
        ("1 PIZZA 0.3 b four 1", ["", "B4"]),
        ("1 b four 0.3 PIZZA 1", ["B4", ""]),
        ("1 b four 0.8 pizza 1", ["B4", ""]),
        ("1 knock 0.3 b four 1", ["B4"]),
    ],
)
def test_what_is_left_once_revisions_are_dropped(script, meant):
    assert said(final(listen(script))) == meant


def test_a_complete_move_comes_out_at_the_first_short_pause():
    listener = new_listener()
    assert listener.feed(sound("1 b four")) == []
    assert listener.voice_active
    (call,) = listener.feed(sound("0.26"))
    assert (call.start_s, call.end_s) == pytest.approx((1.0, 1.6))
    assert not listener.voice_active


def test_an_answer_that_is_due_comes_out_sooner_still_and_only_once():
    listener = new_listener()
    assert listener.feed(sound("1 miss 0.12")) == []
    assert said(listener.feed(sound("1 b four 1 miss 0.12"))) == ["miss", "B4", "miss"]
    assert not listener.voice_active  # or the read-back would wait for the rest of the pause
    assert listener.feed(sound("3")) == []


def test_a_sinking_waits_for_the_name_of_its_ship():
    assert said(listen("1 b four 1 sunk 0.16 my destroyer 1")) == ["B4", "sunk destroyer"]


def test_an_answer_is_recognised_once_and_before_its_pause_is_long_enough(monkeypatch):
    listener, recognise, runs = new_listener(), ScriptedEngine.recognise, []
    listener.feed(sound("1 b four 1"))
    monkeypatch.setattr(ScriptedEngine, "recognise", lambda *a: runs.append(1) or recognise(*a))
    assert (listener.feed(sound("miss 0.06")), len(runs)) == ([], 1)
    assert (said(listener.feed(sound("2"))), len(runs)) == (["miss"], 1)


def test_an_unfinished_phrase_is_held_back_and_then_given_up_on():
    listener = new_listener()
    assert listener.feed(sound("1 b 2.3")) == []
    assert said(listener.feed(sound("0.4"))) == [""]


def test_a_free_wording_waits_for_the_rest_of_its_sentence():
    (sentence,) = listen("1 pizza 0.5 pizza 1")
    assert sentence.end_s - sentence.start_s == pytest.approx(1.1)
    assert len(listen("1 pizza 0.5 PIZZA 1")) == len(listen("1 pizza 0.7 pizza 1")) == 2


def test_only_what_was_already_given_out_is_revised():
    heard = listen("1 nope 0.3 miss 2 b 0.5 four 1")
    assert [u.replaces for u in heard] == [None, heard[0].id, None]


def test_a_move_inside_a_sentence_stays_as_a_weak_reading():
    (sentence,) = final(listen("1 hit 0.3 me up 1"))
    assert [str(reading.meanings[0]) for reading in sentence.readings] == ["hit"]


def test_long_speech_is_cut_into_windows_with_nothing_lost():
    windows = listen("1 " + "pizza up " * 40 + "1")
    assert len(windows) > 2
    assert [w.start_s for w in windows[1:]] == [w.end_s for w in windows[:-1]]
    assert windows[-1].end_s == pytest.approx(1 + 80 * WORD_S)


@pytest.mark.parametrize("seed", range(8))
def test_the_size_of_blocks_changes_nothing(seed):
    rng = random.Random(seed)
    script = " ".join(rng.choices([*WORDS, "0.1", "0.3", "0.5", "0.9", "2"], k=40))
    in_blocks, in_frames = listen(script, block=rng.randrange(50, 50_000)), listen(script)
    assert without_ids(in_blocks) == without_ids(in_frames)


def test_skipping_moves_the_clock_and_joins_nothing_across_the_gap():
    listener = new_listener()
    listener.feed(sound("1 b 0.3"))
    listener.skip(10)
    after = listener.feed(sound("four 2 c two 1"))
    assert said(after) == ["", "C2"]
    assert after[1].start_s == pytest.approx(13.9)


def test_nothing_piles_up_while_the_room_is_quiet():
    listener = new_listener()
    listener.feed(silence(120 * RATE_HZ))
    assert len(listener._cutter._audio) < 2 * RATE_HZ


class DeafToTheSecondSpeaker(LevelDetector):
    def feed(self, samples):
        return super().feed(samples.clip(min=0))


@pytest.mark.parametrize(
    ("script", "meant"),
    [
        ("1 b four 1.5 MISS 3", ["B4", "miss"]),
        ("1 b four 1.5 PIZZA 3", ["B4"]),
        ("1 b four 1 hit 1.5 MISS 3", ["B4", "hit"]),
        ("1 MISS 3", []),
    ],
)
def test_a_loud_word_that_the_detector_missed_counts_only_as_an_answer_that_is_due(script, meant):
    listener = Listener(ScriptedEngine(), GRAMMAR, DeafToTheSecondSpeaker)
    assert said(final(listener.feed(sound(script)) + listener.flush())) == meant
