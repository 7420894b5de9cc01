"""The live terminal view. It draws in a thread of its own, so a slow terminal stalls nothing."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from types import FrameType
from typing import Self

from rich.console import Console
from rich.text import Text

from assistant.evening.snapshot import Snapshot
from assistant.screen.layout import METER_STEPS, Invitation, ScreenLayout, alert_page
from assistant.screen.window import TYPING_ROWS, Window

_METER_PERIOD_S = 0.125
_METER_FLOOR_DBFS = -66.0
_METER_TOP_DBFS = -6.0
_LONGEST_EXIT_S = 2.0
_LAST_PICTURE_ROWS = 18


class Terminal:
    """Use it as a context manager. It takes the window at the first `show`."""

    def __init__(
        self,
        console: Console,
        level_dbfs: Callable[[], float | None] = lambda: None,
        invitation: Invitation | None = None,
    ) -> None:
        """`level_dbfs` is asked a few times a second for the microphone. None hides the meter."""
        self._level_dbfs = level_dbfs
        self._console, self._invitation = console, invitation
        self._window = Window(console)
        self._snapshot: Snapshot | None = None
        self._lines: list[Text] = []
        self._basis: object = None
        self._changed, self._closing = threading.Event(), threading.Event()
        self._entered = threading.Event()
        self._drawing = threading.RLock()
        self._thread = threading.Thread(target=self._run, name="terminal", daemon=True)
        self._exits = contextlib.ExitStack()

    def __enter__(self) -> Self:
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGTSTP, self._suspend)
            self._exits.callback(signal.signal, signal.SIGTSTP, before)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._changed.set()
        self._thread.join(_LONGEST_EXIT_S)
        self._exits.close()

    def show(self, snapshot: Snapshot) -> None:
        """Returns at once. If snapshots come faster than they can be drawn, the latest wins."""
        self._snapshot = snapshot
        self._changed.set()

    def line_entered(self) -> None:
        """Any typed line may be a fleet, so each is wiped. The status line repeats the others."""
        self._entered.set()
        self._changed.set()

    def _run(self) -> None:
        # A terminal that has gone away takes the picture with it, and the game is still saved.
        with contextlib.suppress(OSError):
            try:
                while not self._closing.is_set():
                    self._changed.wait(_METER_PERIOD_S)
                    self._changed.clear()
                    with self._drawing:
                        self._draw()
            finally:
                self._window.release()
            self._leave_last_picture()

    def _draw(self) -> None:
        if self._entered.is_set():
            self._entered.clear()
            self._window.wipe_entered_line()
        if not (snapshot := self._snapshot):
            return
        columns, rows = self._console.size
        layout = ScreenLayout(
            self._console, columns, max(rows - TYPING_ROWS - 1, 0), self._invitation
        )
        # Most snapshots bring only a tick of the clock or some talk, which move no grid.
        basis = (
            layout,
            snapshot.water_in_minutes,
            alert_page(snapshot),
            replace(snapshot, now_s=0, heard="", outcome=""),
        )
        if basis != self._basis:
            self._basis, self._lines = basis, layout.lines(snapshot)
        status = layout.status(snapshot, _meter(self._level_dbfs()))
        self._window.paint([*self._lines, status], (columns, rows))

    def _leave_last_picture(self) -> None:
        """The final grids stay in the scrollback, for the argument afterwards."""
        if self._snapshot and self._snapshot.record.shots:
            layout = ScreenLayout(self._console, self._console.width, _LAST_PICTURE_ROWS)
            for line in layout.lines(replace(self._snapshot, said="", bracket=(), alert="")):
                self._console.print(line, soft_wrap=True)

    def _suspend(self, number: int, _: FrameType | None) -> None:
        """Ctrl-Z gives the shell an ordinary window, and `fg` brings the picture back."""
        with self._drawing:
            self._window.release()
            signal.signal(number, signal.SIG_DFL)
            os.kill(os.getpid(), number)
            signal.signal(number, self._suspend)


def _meter(level_dbfs: float | None) -> int | None:
    if level_dbfs is None:
        return None
    share = (level_dbfs - _METER_FLOOR_DBFS) / (_METER_TOP_DBFS - _METER_FLOOR_DBFS)
    return round(METER_STEPS * min(share, 1.0)) if share > 0 else 0
