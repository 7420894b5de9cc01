import io
import queue
import re
import threading

import pyte
import pytest
from rich.console import Console

from assistant.screen.terminal import Terminal
from tests.snapshots import record_of, snapshot_of

OPENING = snapshot_of(record_of(""), said="Ana opens.")
AFTER_A_HIT = snapshot_of(record_of("0 B4 hit"), said="B4, hit. Ben next.")


class Emulator(io.TextIOBase):
    """A terminal that the test can read, type at and freeze."""

    encoding = "utf-8"

    def __init__(self):
        self.screen = pyte.Screen(80, 24)
        self.type = pyte.Stream(self.screen).feed
        self.writes, self.codes = queue.Queue(), ""
        self.flowing = threading.Event()
        self.flowing.set()

    def write(self, codes):
        self.flowing.wait()
        self.codes += codes
        self.writes.put(codes)

    def wait_for(self, words):
        while words not in "\n".join(self.screen.display):
            self.type(self.writes.get(timeout=20))

    def console(self, **options):
        return Console(file=self, force_terminal=True, width=80, height=24, **options)


def test_redrawing_leaves_a_half_typed_line_alone():
    emulator = Emulator()
    with Terminal(emulator.console()) as terminal:
        terminal.show(OPENING)
        emulator.wait_for("Ana opens.")
        emulator.type("bravo f")
        terminal.show(AFTER_A_HIT)
        emulator.wait_for("B4, hit. Ben next.")
        picture = emulator.screen.display[:22]
        emulator.type("our\r\nmi")
        assert [line.strip() for line in emulator.screen.display[22:]] == ["bravo four", "mi"]
        assert emulator.screen.display[:22] == picture


def test_a_moving_meter_rewrites_one_row():
    emulator, levels_dbfs = Emulator(), [-90.0]
    with Terminal(emulator.console(), lambda: levels_dbfs[-1]) as terminal:
        terminal.show(OPENING)
        emulator.wait_for("Ana opens.")
        emulator.codes = ""
        levels_dbfs.append(-36.0)
        emulator.wait_for("Mic █████░░░░░")
        assert re.findall(r"\[(\d+)H", emulator.codes) == ["22"]


def test_a_frozen_terminal_holds_up_nothing_and_catches_up():
    emulator = Emulator()
    emulator.flowing.clear()
    with Terminal(emulator.console()) as terminal:
        for snapshot in [OPENING] * 1000 + [AFTER_A_HIT]:
            terminal.show(snapshot)
        emulator.flowing.set()
        emulator.wait_for("B4, hit. Ben next.")


def test_the_window_is_handed_back_after_ctrl_c_with_the_last_picture():
    emulator = Emulator()
    with pytest.raises(KeyboardInterrupt), Terminal(emulator.console()) as terminal:
        terminal.show(AFTER_A_HIT)
        emulator.wait_for("B4, hit. Ben next.")
        raise KeyboardInterrupt
    _, afterwards = emulator.codes.split("\x1b[r\x1b[?1049l")
    assert "Glasses: Ben 1" in afterwards


def test_no_color_is_honoured():
    emulator = Emulator()
    with Terminal(emulator.console(_environ={"NO_COLOR": "1", "TERM": "xterm"})) as terminal:
        terminal.show(AFTER_A_HIT)
        emulator.wait_for("B4, hit. Ben next.")
    cells = [cell for row in emulator.screen.buffer.values() for cell in row.values()]
    assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}
    assert any(cell.reverse for cell in cells)
