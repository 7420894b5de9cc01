import queue
import time
from contextlib import closing

import pytest

from assistant.app.live import listening
from assistant.app.live.listening import ListeningThread
from assistant.audio.echo.remover import EchoRemover
from assistant.audio.format import RATE_HZ, silence


class FakeListener:
    """Delivers a note of each call in place of utterances."""

    def __init__(self, on_feed=lambda: None):
        self.on_feed, self.skipped_s = on_feed, 0

    def feed(self, samples):
        self.on_feed()
        return [("fed", len(samples), self.skipped_s)]

    def flush(self):
        return [("flushed", self.skipped_s)]

    def skip(self, seconds):
        self.skipped_s += seconds


def opened(listener):
    notes = queue.SimpleQueue()
    return closing(ListeningThread(listener, EchoRemover("off", 0), notes.put)), lambda: notes.get(
        timeout=30
    )


def test_sound_that_has_gone_stale_is_skipped_and_still_counted(monkeypatch):
    clock, go = [0.0], queue.SimpleQueue()
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    thread, next_note = opened(FakeListener(on_feed=lambda: (go.put(None), slow.get())))
    slow = queue.SimpleQueue()
    with thread as listener:
        listener.add_block(silence(1))
        go.get()
        listener.add_block(silence(2 * RATE_HZ))
        clock[0] = 10
        listener.add_block(silence(3))
        slow.put(None)
        slow.put(None)
        assert [next_note(), next_note()] == [("fed", 1, 0), ("fed", 3, 2)]


def test_the_clock_runs_on_when_no_sound_comes(monkeypatch):
    monkeypatch.setattr(listening, "_STALL_S", 0.01)
    thread, next_note = opened(FakeListener())
    with thread as listener:
        assert next_note() == ("flushed", 0)
        assert next_note()[1] > 0
        assert listener.level_dbfs is None


def test_a_fault_reaches_the_loop_and_listening_goes_on():
    divisors = iter([0, 1])
    thread, next_note = opened(FakeListener(on_feed=lambda: 1 / next(divisors)))
    with thread as listener:
        listener.add_block(silence(320) + 0.1)
        assert isinstance(next_note(), ZeroDivisionError)
        assert listener.level_dbfs == pytest.approx(-20, abs=0.1)
        listener.add_block(silence(7))
        assert next_note() == ("fed", 7, 0)
