"""The thread between the microphone and the loop: echo removal, cutting and recognition."""

import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from assistant.audio.clipping import ClippingMeter
from assistant.audio.echo.remover import EchoRemover
from assistant.audio.format import RATE_HZ, Samples
from assistant.hearing.listener import Listener
from assistant.language.utterances import Utterance

_STALL_S = 1.0
_STALE_S = 4.0  # by then the table has moved on, and a late answer would only confuse it
_FRESH_S = 1.0
_QUIETEST_DBFS = -100.0
_LEVEL_FALL_DB = 50 / RATE_HZ  # for each sample


@dataclass(frozen=True, slots=True)
class _Block:
    samples: Samples
    at: float


class ListeningThread:
    """Any thread may call it. Utterances, and any fault on the way, go to `deliver`."""

    def __init__(
        self,
        listener: Listener,
        remover: EchoRemover,
        deliver: Callable[[Utterance | Exception], None],
    ) -> None:
        self.listener, self.remover, self._deliver = listener, remover, deliver
        self.level_dbfs: float | None = None
        self.clipping = ClippingMeter()
        # One queue keeps our own lines in order with the sound that they could be in.
        self._inbox: queue.SimpleQueue[_Block | Callable[[], None]] = queue.SimpleQueue()
        self._closed = False
        self._shed_s, self._last_block_at = 0.0, time.monotonic()
        self._thread = threading.Thread(target=self._run, name="listening", daemon=True)
        self._thread.start()

    def add_block(self, samples: Samples) -> None:
        self._inbox.put(_Block(samples, time.monotonic()))

    def expect(self, played: Samples) -> None:
        self._inbox.put(lambda: self.remover.expect(played))

    def cut_short(self, played: Samples) -> None:
        self._inbox.put(lambda: self.remover.cut_short(played))

    def close(self) -> None:
        self._closed = True
        self._inbox.put(lambda: None)
        self._thread.join(2)

    def _run(self) -> None:
        while not self._closed:
            try:
                self._take_next()
            except Exception as error:
                self.listener.skip(0.0)  # or the sound that caused it would be tried again
                self._deliver(error)

    def _take_next(self) -> None:
        try:
            item = self._inbox.get(timeout=_STALL_S)
        except queue.Empty:
            silent_since, self._last_block_at = self._last_block_at, time.monotonic()
            self._stall(min(self._last_block_at - silent_since, 2 * _STALL_S))
            return
        if isinstance(item, _Block):
            self._last_block_at = item.at
            self._hear(item)
        else:
            item()

    def _hear(self, block: _Block) -> None:
        level_dbfs = 10 * np.log10(np.mean(block.samples**2) + 10 ** (_QUIETEST_DBFS / 10))
        last_dbfs = _QUIETEST_DBFS if self.level_dbfs is None else self.level_dbfs
        self.level_dbfs = max(float(level_dbfs), last_dbfs - _LEVEL_FALL_DB * len(block.samples))
        samples = self.remover.process(block.samples)
        self.clipping.feed(samples)  # without our own voice, which is no fault of the players
        if time.monotonic() - block.at > (_FRESH_S if self._shed_s else _STALE_S):
            self._shed_s += len(samples) / RATE_HZ
            return
        if self._shed_s:
            self.listener.skip(self._shed_s)
            self._shed_s = 0.0
        for utterance in self.listener.feed(samples):
            self._deliver(utterance)

    def _stall(self, seconds: float) -> None:
        """No sound is coming, and the game's clock must go on without it."""
        self.level_dbfs = None
        for utterance in self.listener.flush():
            self._deliver(utterance)
        self.listener.skip(seconds)
