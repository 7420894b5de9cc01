"""Reads typed lines from standard input, and feeds a session from them."""

import io
import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, Queue

from assistant.app.session import Session
from assistant.settings.text import lines_of

_CLOCK = re.compile(r"\s*@\s*(\d{1,9}(?:[.,]\d{0,9})?)s?(?:\s+|$)(.*)", re.DOTALL)
_POLL_S = 0.05
_MOST_LINES_WAITING = 100


def play_text(session: Session, lines: Iterable[str | None]) -> None:
    """The clock moves only when a line such as "@750 B4" sets it, and never goes back.

    None is no line, but a chance to answer taps.
    """
    now_s = 0.0
    session.output.event("listening")
    session.start(now_s)
    for line in lines:
        session.take_taps(now_s)
        if line is None:
            continue
        if timed := _CLOCK.fullmatch(line):
            now_s = max(now_s, float(timed[1].replace(",", ".")))
            session.type_at("" if timed[2].startswith("#") else timed[2], now_s)
        elif not line.lstrip().startswith("#"):
            session.type(line, now_s)
        if session.output.closed:
            return


def typed_lines() -> Iterable[str]:
    stream = getattr(sys.stdin, "buffer", None)
    return lines_of(stream) if isinstance(stream, io.BufferedReader) else sys.stdin or ()


def lines_and_taps(session: Session) -> Iterator[str | None]:
    """Each line until the input ends, and None whenever a tap may be waiting."""
    lines: Queue[str | None] = Queue(_MOST_LINES_WAITING)
    session.wake = partial(lines.put, None)
    reader = read_in_background(lines.put)
    while reader.is_alive() or not lines.empty():
        try:
            yield lines.get(timeout=_POLL_S)
        except Empty:
            yield None


def read_in_background(deliver: Callable[[str], None]) -> threading.Thread:
    def read() -> None:
        # Not sys.stdin's own buffer: Python aborts on exit if a thread is still waiting in that.
        with suppress(OSError, ValueError, AttributeError):
            for line in lines_of(open(sys.stdin.fileno(), "rb", closefd=False)):  # noqa: SIM115
                deliver(line)

    (reader := threading.Thread(target=read, name="keyboard", daemon=True)).start()
    return reader
