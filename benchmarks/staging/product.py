"""Run the `battleshots` command in this process, so that its models are loaded only once.

It gets the arguments and the standard input that a script would give it, and a home of its own.
"""

import io
import json
import os
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from unittest.mock import patch

import soundfile

from assistant.app import cli
from assistant.audio.format import RATE_HZ, Samples, to_pcm16

Event = dict[str, Any]

_BLOCK = RATE_HZ // 50  # less than the command reads at once, so that none of it waits in a buffer


def hear(recordings: Iterable[Samples], rules: str) -> list[list[str]]:
    """The meanings in each recording."""
    run = Run()
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for number, audio in enumerate(recordings):
            files.append(str(Path(folder, f"{number}.wav")))
            soundfile.write(files[-1], audio, RATE_HZ)
        run.command(["hear", *files, "--rules", rules])
    return [event["heard"] for event in run.events]


class Run:
    """One command, with its `events` so far.

    Input is drawn only as the command gets to it, so whoever supplies it can react to the events.
    A line gains the key `ready_at`: its `at`, plus the processor time by which a computer that
    got the sound in real time would then be behind.
    """

    def __init__(self) -> None:
        self.events: list[Event] = []
        self._processor_offset_s = -time.process_time()

    def play_sound(self, sounds: Iterable[Samples], arguments: Sequence[str]) -> list[Event]:
        return self.command(["play", "--audio", "-", *arguments], self._in_real_time(sounds))

    def play_text(self, lines: Iterable[str], arguments: Sequence[str]) -> list[Event]:
        typed = (f"{line}\n".encode() for line in lines)
        return self.command(["play", "--text", *arguments], typed)

    def command(self, arguments: Sequence[str], chunks: Iterable[bytes] = ()) -> list[Event]:
        source = _Input(iter(chunks))
        with (
            tempfile.TemporaryDirectory() as home,
            patch.dict(os.environ, BATTLESHOTS_HOME=home),
            patch("sys.stdin", io.TextIOWrapper(io.BufferedReader(source))),
            redirect_stdout(self),
        ):
            # Ctrl-C ends the command with status 0, and must not pass for the end of the game.
            if cli.main([*arguments, "--json"]) or source.read(1):
                raise SystemExit(f"`{arguments[0]}` stopped early.")
        return self.events

    def write(self, text: str) -> None:
        for event in map(json.loads, filter(None, text.splitlines())):
            if event.get("event") == "say":
                event["ready_at"] = time.process_time() + self._processor_offset_s
            self.events.append(event)

    def flush(self) -> None:
        """Standard output must have this, but nothing is held back."""

    def _in_real_time(self, sounds: Iterable[Samples]) -> Iterator[bytes]:
        now_s = sent_s = 0.0
        for sound in sounds:
            for start in range(0, len(sound), _BLOCK):
                block = sound[start : start + _BLOCK]
                sent_s += len(block) / RATE_HZ
                self._processor_offset_s = max(now_s, sent_s) - time.process_time()
                yield to_pcm16(block)
                now_s = time.process_time() + self._processor_offset_s


class _Input(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:
        chunk = next(self._chunks, b"")
        buffer[: len(chunk)] = chunk
        return len(chunk)
