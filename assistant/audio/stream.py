"""One sound device, held open by a child process that is replaced whenever it fails.

A fresh process sees devices that were plugged in since, which PortAudio otherwise never does.
"""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from assistant.audio import stream_child
from assistant.system import end_child, how_to_install, start_child

Kind = Literal["input", "output"]

_SCRIPT = Path(stream_child.__file__)
_OPENING_S = 15.0
_STALL_S = 2.0
_RETRY_S = (0.2, 1.0, 1.0, 2.0, 3.0)  # the last is repeated
_WATCH_S = 0.25
_DEFAULT_CHECK_S = 10.0
_STAYS_ON_OLD_DEFAULT = sys.platform != "linux"  # there, the sound server moves the stream itself
_HOST_ERROR = "PaErrorCode -9999"


@dataclass(frozen=True, slots=True)
class StreamFormat:
    name: str
    rate_hz: float
    channels: int


class Stream:
    """Calls `on_data` from a thread of its own with whatever the child sends."""

    def __init__(
        self, kind: Kind, device: str, on_data: Callable[[bytes, StreamFormat], None]
    ) -> None:
        self.format: StreamFormat | None = None
        """None unless sound is flowing."""
        self.problem: str | None = None
        """Why the last try at opening failed, and what to do."""
        self._kind, self._device, self._on_data = kind, device, on_data
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline = float("inf")
        self._tried, self._closed = threading.Event(), threading.Event()
        self._reader = threading.Thread(target=self._keep_open, name=kind, daemon=True)
        self._reader.start()
        threading.Thread(target=self._watch, name=f"{kind} watchdog", daemon=True).start()
        if _STAYS_ON_OLD_DEFAULT and not device:
            threading.Thread(target=self._follow_default, name="default", daemon=True).start()

    @property
    def process_id(self) -> int | None:
        return self._process.pid if self._process else None

    def wait_until_tried(self) -> bool:
        """Whether the first try at opening it worked."""
        while not self._tried.wait(_WATCH_S):  # in steps, or Windows would hold back Ctrl-C
            pass
        return self.problem is None

    def send(self, data: bytes) -> None:
        if (process := self._process) and process.stdin:
            with suppress(OSError, ValueError):  # it has just died, and is being replaced
                process.stdin.write(data)
                process.stdin.flush()

    def reopen(self) -> None:
        if process := self._process:
            process.kill()

    def close(self) -> None:
        self._closed.set()
        self.reopen()
        self._reader.join(_STALL_S)

    def _keep_open(self) -> None:
        failures = 0
        while not self._closed.is_set():
            began = time.monotonic()
            try:
                self._run_child()
            except OSError as error:
                self.problem = f"Cannot start the sound process: {error}."
            self.format = None
            self._tried.set()
            failures = 0 if time.monotonic() - began > _OPENING_S else failures + 1
            self._closed.wait(_RETRY_S[min(failures, len(_RETRY_S) - 1)])

    def _run_child(self) -> None:
        self._deadline = time.monotonic() + _OPENING_S
        self._process = process = start_child(_SCRIPT, "open", self._kind, self._device)
        assert process.stdout is not None
        try:
            report = _report(process.stdout.readline())
            if "fault" in report:
                self.problem = _explained(report, self._kind, self._device)
                return
            found = StreamFormat(**report)
            self._device = self._device and found.name  # numbers change when things are replugged
            frames = round(found.rate_hz * stream_child.BLOCK_S["input"])
            size = 4 * found.channels * frames if self._kind == "input" else 1
            while len(data := process.stdout.read(size)) == size and not self._closed.is_set():
                self._deadline = time.monotonic() + _STALL_S
                self.format, self.problem = found, None
                self._tried.set()
                self._on_data(data, found)
            if self.format is None:
                self.problem = _explained({"fault": "hung"}, self._kind, self._device)
        finally:
            end_child(process)

    def _watch(self) -> None:
        was_overdue = False
        while not self._closed.wait(_WATCH_S):
            # Looking twice spares a child that was only frozen along with us.
            overdue = time.monotonic() > self._deadline
            if overdue and was_overdue:
                self.reopen()
            was_overdue = overdue

    def _follow_default(self) -> None:
        while not self._closed.wait(_DEFAULT_CHECK_S):
            with suppress(OSError):
                default, found = _survey(self._kind).get("name"), self.format
                if default and found and default != found.name:
                    self.reopen()


def list_microphones() -> list[str]:
    """Each as "number: name". Empty if the sound library fails."""
    return list(_survey("input").get("devices", ()))


def _survey(kind: Kind) -> dict[str, Any]:
    """The devices that there are now, and the name of the default one."""
    process = start_child(_SCRIPT, "list", kind)
    try:
        return _report(process.communicate(timeout=_OPENING_S)[0])
    except subprocess.TimeoutExpired:
        return {}
    finally:
        end_child(process)


def _report(line: bytes) -> dict[str, Any]:
    return dict(json.loads(line)) if line.endswith(b"\n") else {"fault": "hung"}


def _explained(report: dict[str, Any], kind: Kind, device: str) -> str:
    thing = "microphone" if kind == "input" else "speaker"
    forbidden = sys.platform == "win32" and _HOST_ERROR in report.get("detail", "")
    match report["fault"]:
        case "library":
            return f"The sound library PortAudio is missing. {how_to_install('portaudio')}"
        case "absent" if device and report["devices"]:
            return f"There is no {thing} {device!r}. There are: {'; '.join(report['devices'])}."
        case "absent":
            return f"No {thing} was found. Plug one in, or choose one in the system's settings."
        case "refused" if forbidden and kind == "input":
            return (
                "Windows would not open the microphone. Under Settings, Privacy, Microphone, let "
                "desktop apps use it. If they may already, close other programs that use it."
            )
        case "refused":
            return f"The {thing} would not open ({report['detail']}). Is another program using it?"
        case _:
            return f"The {thing} does not answer. Unplug it and plug it in again."
