"""Keep the computer and its display awake, where the system lets us."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def kept_awake() -> Iterator[None]:
    """Asking the desktop can be slow, so it is done in a thread of its own."""
    over = threading.Event()
    thread = threading.Thread(target=_hold, args=(over,), name="awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join(1)


def _hold(over: threading.Event) -> None:
    logging.getLogger("wakepy").addHandler(logging.NullHandler())
    with suppress(Exception):  # no failure of a desktop's services is worth a game
        from wakepy import keep

        with keep.presenting(on_fail="pass"):
            over.wait()
