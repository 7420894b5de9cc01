"""Reads standard input in a thread, for a loop that has other things to attend to."""

import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue

from assistant.settings.text import lines_of

_PAUSE_S = 0.05


def lines_and_pauses() -> Iterator[str | None]:
    """Each line until the input ends, and None whenever a moment passes without one."""
    lines: Queue[str | None] = Queue(maxsize=1)
    threading.Thread(target=_read_into, args=[lines], name="keyboard", daemon=True).start()
    while True:
        try:
            line = lines.get(timeout=_PAUSE_S)
        except Empty:
            yield None
            continue
        if line is None:
            return
        yield line


def _read_into(lines: "Queue[str | None]") -> None:
    # Not sys.stdin's own buffer: Python aborts on exit if a thread is still waiting in that.
    with suppress(OSError, ValueError, AttributeError):
        for line in lines_of(open(sys.stdin.fileno(), "rb", closefd=False)):  # noqa: SIM115
            lines.put(line)
    lines.put(None)
