"""The microphone, as blocks in our own format."""

import time
from collections.abc import Callable
from typing import Literal

import numpy as np

from assistant.audio.convert import Converter
from assistant.audio.format import RATE_HZ, Samples
from assistant.audio.monitor import MonitorWatch
from assistant.audio.stream import Stream, StreamFormat

Health = Literal["working", "lost", "silent"]

_LOST_S = 1.5
# Exact zeros mean a mute switch or a missing permission. A microphone that has worked gets longer,
# since some send zeros whenever the room is quiet.
_SILENT_AT_FIRST_S = 5.0
_SILENT_LATER_S = 20.0
_REOPEN_SILENT_S = 30.0
_OWN_SOUND_LAG_S = 1.0


class Microphone:
    """Calls `on_block` from a thread of its own, about every 10 ms. Opening does not block."""

    def __init__(self, device: str | None, on_block: Callable[[Samples], None]) -> None:
        self._on_block = on_block
        self._converter: tuple[StreamFormat, Converter] | None = None
        self._last_block_at = time.monotonic()
        self._zeros_s = 0.0
        self._patience_s = _SILENT_AT_FIRST_S
        self._reopen_at_s = _REOPEN_SILENT_S
        self._own_sound_until = 0.0
        self._monitor = MonitorWatch()
        self.stream = Stream("input", device or "", self._receive)
        self._monitor.start(self.stream)

    @property
    def health(self) -> Health:
        if time.monotonic() - self._last_block_at > _LOST_S:
            return "lost"
        return "silent" if self._zeros_s > self._patience_s else "working"

    def expect(self, played: Samples) -> None:
        """Hearing only our own voice proves nothing: we may be listening to the speaker's line."""
        self._own_sound_until = time.monotonic() + len(played) / RATE_HZ + _OWN_SOUND_LAG_S

    def close(self) -> None:
        self._monitor.close()
        self.stream.close()

    def _receive(self, data: bytes, found: StreamFormat) -> None:
        if self._monitor.moved:
            return
        self._last_block_at = time.monotonic()
        frames = np.frombuffer(data, np.float32).reshape(-1, found.channels)
        if not frames.any():
            self._zeros_s += len(frames) / found.rate_hz
        elif self._last_block_at > self._own_sound_until:
            self._zeros_s, self._patience_s = 0.0, _SILENT_LATER_S
            self._reopen_at_s = _REOPEN_SILENT_S
        elif self.health == "working":  # at least it is neither muted nor forbidden
            self._patience_s = _SILENT_LATER_S
        if self._zeros_s > self._reopen_at_s:  # we may be left on a stand-in for an unplugged one
            self._reopen_at_s += _REOPEN_SILENT_S / 3
            self.stream.reopen()
        if self._converter is None or self._converter[0] is not found:
            self._converter = found, Converter(found.rate_hz, found.channels)
        if len(block := self._converter[1].convert(frames)):
            self._on_block(block)
