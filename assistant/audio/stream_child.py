"""A script that holds one PortAudio stream open: `open|list input|output [DEVICE]`.

It prints one line of JSON that describes the stream or says why there is none. Then an input
sends float32 frames, and an output takes clips and sends a byte now and then as it plays.
It ends with its standard input, so it never outlives the game. It imports nothing of ours and
no NumPy, to start quickly and stay small.
"""

import faulthandler
import json
import os
import queue
import signal
import struct
import sys
import threading
from collections import deque
from typing import Any

CLIP_HEADER = struct.Struct("<?I")  # whether it replaces the last clip, and its size in bytes

BLOCK_S = {"input": 0.01, "output": 0.005}

# Every reply waits for these. A stream that stutters is opened again with twice as much.
_BUFFER_S = {"input": 0.03, "output": 0.02}
_MOST_DOUBLINGS = 2
_MOST_STUTTERS = 2
_BLOCKS_A_HEARTBEAT = 20
_MOST_BLOCKS_WAITING = 1500
_ORPHANED_S = 60


class Playlist:
    def __init__(self) -> None:
        self._clips: deque[bytes] = deque()
        self._played = 0
        self._lock = threading.Lock()

    def __bool__(self) -> bool:
        return bool(self._clips)

    def add(self, clip: bytes, replaces: bool) -> None:
        with self._lock:
            if not replaces:
                self._clips.append(clip)
            elif self._clips:
                self._clips[-1] = clip

    def take(self, size: int) -> bytes:
        with self._lock:
            block = self._clips[0][self._played : self._played + size] if self._clips else b""
            self._played += size
            if len(block) < size:
                self._played = 0
                if self._clips:
                    self._clips.popleft()
        return block.ljust(size, b"\0")


class StreamCallback:
    """PortAudio's callback. What it puts in `outbox` goes to the parent."""

    def __init__(self, kind: str) -> None:
        self.playlist = Playlist()
        self.outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.stutters = self.doublings = 0
        self._kind, self._blocks = kind, 0

    def __call__(self, buffer: Any, _frames: int, _times: object, lost_sound: object) -> None:
        if lost_sound and (self._kind == "input" or self.playlist):
            self.stutters += 1
        if self._kind == "output":
            buffer[:] = self.playlist.take(len(buffer))
            if self._blocks % _BLOCKS_A_HEARTBEAT == 0:
                self.outbox.put(b".")
            self._blocks += 1
        elif self.outbox.qsize() < _MOST_BLOCKS_WAITING:
            self.outbox.put(bytes(buffer))


def choose(devices: list[dict[str, Any]], wanted: str) -> dict[str, Any] | None:
    """By number, whole name or part of one. Of several that fit, as on Windows, the first."""
    if wanted.isdecimal():
        return next((d for d in devices if d["index"] == int(wanted)), None)
    partly = [d for d in devices if wanted.casefold() in d["name"].casefold()]
    return min(partly, key=lambda d: d["name"].casefold() != wanted.casefold(), default=None)


def open_stream(
    sounddevice: Any, kind: str, device: dict[str, Any], callback: StreamCallback
) -> Any:
    """A microphone is asked for our own rate first, since resampling it here would add delay."""
    most = device[f"max_{kind}_channels"]
    stream_type = sounddevice.RawInputStream if kind == "input" else sounddevice.RawOutputStream
    # Windows' usual interface needs 90 ms, and may stutter with less.
    latency_s = max(_BUFFER_S[kind] * 2**callback.doublings, device[f"default_low_{kind}_latency"])
    refusals = []
    rates_hz = [device["default_samplerate"], 48_000, 44_100]
    for rate_hz in dict.fromkeys([16_000, *rates_hz] if kind == "input" else rates_hz):
        for channels in dict.fromkeys([min(most, 2), 1, most]):
            try:
                return stream_type(
                    samplerate=rate_hz,
                    blocksize=round(rate_hz * BLOCK_S[kind]),
                    device=device["index"],
                    channels=channels,
                    dtype="float32",
                    latency=latency_s,
                    callback=callback,
                )
            except sounddevice.PortAudioError as error:
                refusals.append(error)
    raise refusals[0]


def start(kind: str, wanted: str, callback: StreamCallback | None) -> tuple[Any, dict[str, Any]]:
    """The running stream, if there is one, and what to tell the parent."""
    try:
        import sounddevice
    except (OSError, ImportError):
        return None, {"fault": "library"}
    except Exception as error:  # PortAudio's own, whose class the failed import hides
        return None, {"fault": "refused", "detail": str(error)}
    devices = [d for d in sounddevice.query_devices() if d[f"max_{kind}_channels"] > 0]
    default = sounddevice.default.device[0 if kind == "input" else 1]
    device = choose(devices, wanted or str(default))
    listing = {"devices": [f"{d['index']}: {d['name']}" for d in devices]}
    if device is None:
        return None, {"fault": "absent", **listing}
    if callback is None:
        return None, {"name": device["name"], **listing}
    try:
        stream = open_stream(sounddevice, kind, device, callback)
        stream.start()
    except sounddevice.PortAudioError as error:
        return None, {"fault": "refused", "detail": str(error)}
    return stream, {
        "name": device["name"],
        "rate_hz": stream.samplerate,
        "channels": stream.channels,
    }


def take_clips(playlist: Playlist) -> None:
    source = sys.stdin.buffer
    while len(header := source.read(CLIP_HEADER.size)) == CLIP_HEADER.size:
        replaces, size = CLIP_HEADER.unpack(header)
        playlist.add(source.read(size), replaces)
    os._exit(0)  # closing a stream politely can hang


def main(action: str, kind: str, wanted: str = "") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # drivers print
    callback = StreamCallback(kind)
    try:
        # Windows can hang in loading a library while a thread waits on standard input. So until
        # the stream is open we cannot see our parent go, and a deadline stands in for that.
        faulthandler.dump_traceback_later(_ORPHANED_S, exit=True)
        stream, report = start(kind, wanted, callback if action == "open" else None)
        faulthandler.cancel_dump_traceback_later()
        parent.write(json.dumps(report).encode() + b"\n")
        parent.flush()
        threading.Thread(target=take_clips, args=[callback.playlist], daemon=True).start()
        while stream is not None:
            parent.write(callback.outbox.get())
            parent.flush()
            may_reopen = callback.doublings < _MOST_DOUBLINGS and not callback.playlist
            if callback.stutters > _MOST_STUTTERS and may_reopen:
                stream.stop()
                stream.close()
                callback.stutters, callback.doublings = 0, callback.doublings + 1
                stream, _ = start(kind, wanted, callback)
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
