from dataclasses import replace

import numpy as np
import pytest

from assistant.game.shots import Shot
from assistant.language.lines import Fragment, Line
from assistant.voice.announcer import Announcer

STEP_S = 0.02


def line(text, kind="info", **more):
    return Line(kind, (Fragment(text, text),), **more)


READ_BACK = line("B4, hit.", "result", shot=Shot(1, 0, "B4", "hit"), fleeting=True)


COUNT = line("One. Two.", urgent=True, beat_s=0.5)


class Table:
    """Every line lasts a second. Its sound is its text, so that the log can name it."""

    def __init__(self, muting=False):
        self.now_s, self.until_s, self.log, self.muting = 0.0, 0.0, [], muting
        self.sounds = {}
        self.announcer = Announcer(self.sound_of, self)

    def sound_of(self, line):
        if not line.aloud:
            return np.array([f"({line.effect})"])
        return self.sounds.get(line.text, np.array([line.text]))

    @property
    def busy(self):
        return self.now_s < self.until_s

    def play(self, sound):
        self.log.append(str(sound[0]))
        self.until_s = self.now_s + 1

    def cut(self):
        if self.busy:
            self.log.append("cut")
            self.until_s = self.now_s

    def add(self, *lines, drop_stale=False):
        self.announcer.add(lines, self.now_s, drop_stale)
        return self

    def call(self):
        self.announcer.call_heard(self.now_s)

    def wait(self, seconds, voice=False):
        for _ in range(round(seconds / STEP_S)):
            self.announcer.step(self.now_s, voice, self.muting)
            self.now_s += STEP_S
        return self.log


def test_lines_sound_at_once_in_order_and_one_at_a_time():
    table = Table().add(line("one"), line("shown", aloud=False), line("two"))
    assert table.wait(STEP_S) == table.wait(0.9) == ["one"]
    assert table.wait(2) == ["one", "two"]
    assert table.announcer.idle


def test_a_line_waits_for_its_sound_and_one_that_has_none_is_passed_over():
    table = Table().add(line("slow"), line("mute"), line("last"))
    table.sounds = {"slow": None, "mute": np.array([])}
    assert table.wait(1) == []
    del table.sounds["slow"]
    assert table.wait(3) == ["slow", "last"]


def test_a_correction_drops_all_that_is_stale():
    table = Table().add(line("one"), line("two"))
    table.wait(0.5)
    assert table.add(line("mended"), drop_stale=True).wait(5) == ["one", "cut", "mended"]


def test_a_repeat_is_said_at_once_whoever_is_talking():
    table = Table().add(line("help"))
    table.wait(0.5)
    table.add(line("again", "repeat"))
    assert table.wait(STEP_S, voice=True) == ["help", "cut", "again"]


def test_a_sinking_replaces_the_read_back_of_its_hit():
    table = Table().add(READ_BACK)
    table.wait(0.5)
    table.add(line("sunk", "sunk", shot=READ_BACK.shot))
    assert table.wait(2) == ["B4, hit.", "cut", "sunk"]


@pytest.mark.parametrize(("muting", "log"), [(True, []), (False, ["B4, hit."])])
def test_a_sinking_is_waited_for_and_for_longer_while_muting(muting, log):
    table = Table(muting).add(replace(READ_BACK, sinking_may_follow=True))
    assert table.wait(0.1) == []
    assert table.wait(0.9) == log
    assert table.wait(1) == ["B4, hit."]


def test_the_tail_of_the_answer_only_delays_the_read_back():
    table = Table().add(READ_BACK)
    assert table.wait(0.3, voice=True) == []
    assert table.wait(2) == ["B4, hit."]


def test_the_next_call_drops_a_read_back_and_nothing_else():
    table = Table().add(READ_BACK, line("water"))
    table.wait(0.5, voice=True)
    table.call()
    assert table.wait(6) == ["water"]


def test_news_that_a_call_overtook_waits_for_the_answer_unless_it_cannot():
    table = Table().add(line("mended"), line("which?", "question"), line("Push.", urgent=True))
    table.call()
    assert table.wait(3) == ["which?", "Push."]
    assert table.add(READ_BACK).wait(0.5)[2:] == [READ_BACK.text]
    table.call()
    assert table.wait(2)[3:] == ["cut", "mended"]
    table.add(line("stale")).call()
    assert table.add(line("undone"), drop_stale=True).wait(6)[5:] == ["undone"]


def test_a_muting_referee_never_reads_back_over_a_player():
    table = Table(muting=True).add(READ_BACK)
    assert table.wait(6, voice=True) == table.wait(2) == []


def test_endless_talk_does_not_hold_back_a_question():
    assert Table(muting=True).add(line("which?", "question")).wait(3, voice=True) == ["which?"]


def test_read_backs_yield_to_voices_only_while_those_turn_out_to_be_calls():
    table = Table()

    def is_cut(by_a_call):
        table.add(READ_BACK).wait(0.3)
        cut = table.wait(0.4, voice=True)[-1] == "cut"
        if by_a_call:
            table.call()
        table.wait(5)
        return cut

    voices = [True, True, False, False, False, True, True]
    assert list(map(is_cut, voices)) == [True, True, True, True, False, False, True]


def test_a_count_goes_round_without_a_gap_over_any_voices_until_it_is_stale():
    table = Table().add(line("Push.", urgent=True), COUNT)
    table.wait(2.5, voice=True)
    table.add(line("Signs.", urgent=True), COUNT).wait(2, voice=True)
    table.add(line("Stopped."), drop_stale=True).wait(5)
    assert table.log == ["Push.", *[COUNT.text] * 2, "Signs.", COUNT.text, "cut", "Stopped."]


def test_an_effect_fills_the_wait_for_a_line_and_gives_way_to_it():
    table = Table()
    table.sounds[READ_BACK.text] = None
    assert table.add(replace(READ_BACK, effect="hit")).wait(0.2) == ["(hit)"]
    table.sounds.clear()
    assert table.wait(STEP_S) == ["(hit)", "cut", READ_BACK.text]


@pytest.mark.parametrize(
    ("muting", "voice", "heard"), [(False, False, ["(hit)"]), (True, False, []), (False, True, [])]
)
def test_an_effect_sounds_alone_only_where_it_cannot_cost_a_call(muting, voice, heard):
    table = Table(muting).add(replace(READ_BACK, effect="hit", aloud=False))
    table.wait(1, voice)
    assert table.wait(2) == heard and table.announcer.idle


def test_a_long_line_begins_with_the_sentence_that_is_ready():
    table, whole = Table(), Line("info", tuple(Fragment(x, x) for x in ("Call.", "Then", "push.")))
    table.sounds[whole.text] = None
    assert table.add(whole).wait(3) == ["Call.", "Then push."]


def test_a_remark_outlasts_a_long_line_but_not_the_next_call():
    lines = [*(line(text) for text in "abc"), line("Lucky!", fleeting=True)]
    assert Table().add(*lines).wait(6)[-1] == "Lucky!"
    table = Table().add(*lines)
    table.call()
    assert table.wait(10)[-1] == "c"


def test_a_sinking_is_always_told_and_what_follows_gives_way_to_a_call_but_not_a_cheer():
    words = ("B4.", "You sank my", "destroyer!", "Your shot,", "Ben.")
    sinking = Line("sunk", tuple(Fragment(x, x) for x in words), Shot(1, 0, "B4", "sunk"))
    cheered, called = Table().add(sinking), Table().add(sinking)
    cheered.wait(0.5), called.wait(0.5)
    called.call()
    assert cheered.wait(4, voice=True) == ["B4. You sank my destroyer!", "Your shot, Ben."]
    assert called.wait(4) == ["B4. You sank my destroyer!"]
