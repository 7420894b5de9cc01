"""The speaker. Its stream stays open, because one that is waking up swallows the first word."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import soxr

from assistant.audio.format import RATE_HZ, Samples, silence
from assistant.audio.stream import Stream
from assistant.audio.stream_child import CLIP_HEADER

_NOTICE_S = 0.06  # how far ahead a cut must lie for the child to learn of it in time
_FADE = np.linspace(1, 0, RATE_HZ // 50, dtype=np.float32)


class Speaker:
    """No method blocks. With no device, sounds are dropped and it keeps looking for one."""

    def __init__(self) -> None:
        self.stream = Stream("output", "", lambda *_: None)
        self._sound = silence(0)
        self._began_at = 0.0
        self._sender = ThreadPoolExecutor(1, "speaker")

    @property
    def working(self) -> bool:
        return self.stream.format is not None

    @property
    def busy(self) -> bool:
        return time.monotonic() < self._began_at + len(self._sound) / RATE_HZ

    def play(self, sound: Samples) -> None:
        self._sound, self._began_at = sound, time.monotonic()
        self._sender.submit(self._send, sound, replaces=False)

    def cut(self) -> Samples:
        """Fade out at once. Returns all of the sound that will have been played."""
        end = int((time.monotonic() - self._began_at + _NOTICE_S) * RATE_HZ) + len(_FADE)
        if end < len(self._sound):
            self._sound = self._sound[:end].copy()
            self._sound[-len(_FADE) :] *= _FADE
            self._sender.submit(self._send, self._sound, replaces=True)
        return self._sound

    def close(self) -> None:
        self.stream.close()
        self._sender.shutdown(cancel_futures=True)

    def _send(self, sound: Samples, replaces: bool) -> None:
        if found := self.stream.format:
            frames = np.repeat(soxr.resample(sound, RATE_HZ, found.rate_hz), found.channels)
            self.stream.send(CLIP_HEADER.pack(replaces, frames.nbytes) + frames.tobytes())
