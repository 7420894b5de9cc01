"""What every speech synthesiser offers, and the child process that each one runs in."""

import json
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Literal, Protocol

from assistant.audio.format import Samples
from assistant.errors import BattleshotsError
from assistant.system import end_child, start_child

Priority = Literal["now", "later"]
"""A sentence is needed for a reply, or is rendered ahead in idle time. Each has one thread."""


class VoiceError(BattleshotsError):
    """The synthesiser is missing, broken or hung."""


class Synthesiser(Protocol):
    cache_key: str
    """Stands for all but the text that decides the sound."""

    def load(self) -> None:
        """Do now what the first sentence would otherwise wait for."""

    def render(self, text: str, priority: Priority) -> Samples:
        """With no silence around it. It raises `VoiceError` if it cannot."""

    def close(self) -> None:
        """Any render that is under way fails at once."""


class RenderProcess:
    """A script that is started again if it dies, and killed if it hangs.

    Each line of its input is a job, as JSON. It answers with a line that gives the job's priority
    and a size, and then that many bytes. Any other line is the reason that it failed.
    """

    def __init__(self, script: Path, *arguments: str, timeout_s: float) -> None:
        self._script, self._arguments = script, arguments
        self._timeouts_s = {"now": timeout_s, "later": 10 * timeout_s}
        self._child: subprocess.Popen[bytes] | None = None
        self._answers: dict[str, SimpleQueue[bytes | str]] = {}
        """For each priority: what the child sent, or why it will send no more."""
        self._lock, self._closed = threading.RLock(), False

    @property
    def running(self) -> bool:
        return (child := self._child) is not None and child.poll() is None

    def start(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._closed:
                raise OSError("it was closed")
            if self._child is None or not self.running:
                self.stop()
                self._child = start_child(self._script, *self._arguments)
                self._answers = {name: SimpleQueue() for name in self._timeouts_s}
                reading = self._child, self._answers
                threading.Thread(target=_read_answers, args=reading, daemon=True).start()
            return self._child

    def run(self, priority: Priority, **job: object) -> bytes:
        """It raises `OSError` with the cause if there is no answer."""
        with self._lock:
            child, answers = self.start(), self._answers[priority]
            assert child.stdin is not None
            with suppress(OSError):  # it has died, and its answer will say why
                child.stdin.write(json.dumps({"priority": priority, **job}).encode() + b"\n")
                child.stdin.flush()
        try:
            answer = answers.get(timeout=self._timeouts_s[priority])
        except Empty:
            answer = "it hung"
        if isinstance(answer, str):
            child.kill()
            child.wait()
            raise OSError(answer)
        return answer

    def stop(self) -> None:
        with self._lock:
            if self._child:
                end_child(self._child)
                self._child = None

    def close(self) -> None:
        self._closed = True
        self.stop()


def _read_answers(
    child: "subprocess.Popen[bytes]", answers: Mapping[str, SimpleQueue[bytes | str]]
) -> None:
    assert child.stdout is not None
    cause = "it crashed"
    with suppress(OSError, ValueError):
        while line := child.stdout.readline().decode(errors="replace").strip():
            priority, _, size = line.partition(" ")
            if priority not in answers:
                cause = line
            elif len(data := child.stdout.read(int(size))) == int(size):
                answers[priority].put(data)
    for waiting in answers.values():
        waiting.put(cause)
