"""A private PulseAudio server as the room: whatever is played in it reaches the microphone."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from array import array
from contextlib import contextmanager
from ctypes.util import find_library
from pathlib import Path

import pytest

PATIENCE_S = 90  # only so that a failure ends: no test depends on speed
_RAW_SOUND = ("--format=float32le", "--rate=16000", "--channels=1")
_REFEREES_LEAST_PEAK = 0.25  # players are played more softly
_END_OF_SPEECH_S = 1.2

needs_pulse = pytest.mark.skipif(
    not (
        all(map(shutil.which, ("pulseaudio", "pactl", "espeak-ng"))) and find_library("portaudio")
    ),
    reason="needs pulseaudio, pulseaudio-utils, libasound2-plugins, libportaudio2 and espeak-ng",
)


def wait_until(condition, complaint=lambda: "it never happened"):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, complaint()
        time.sleep(0.05)


class PulseRoom:
    def __init__(self, folder):
        self._socket = folder / "socket"
        self.server = None
        self.quiet_s = None
        """Since the referee was last heard. None while its latest line has yet to sound."""
        (folder / "alsa.conf").write_text("pcm.default { type pulse }\n")
        (folder / "client.conf").write_text("autospawn = no\n")
        self.variables = {
            "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
            "PULSE_CLIENTCONFIG": str(folder / "client.conf"),
            "PULSE_COOKIE": str(folder / "cookie"),
            "PULSE_RUNTIME_PATH": str(folder / "run"),
            "PULSE_STATE_PATH": str(folder / "state"),
            "PULSE_SERVER": f"unix:{self._socket}",
            "WAKEPY_FAKE_SUCCESS": "1",  # the desktop that runs the tests is left alone
        }

    def start(self):
        modules = (
            "module-null-sink sink_name=room rate=44100 channels=2 norewinds=1",
            "module-remap-source source_name=microphone master=room.monitor",
            f"module-native-protocol-unix socket={self._socket} auth-anonymous=1",
        )
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"]
        command += [f"--load={module}" for module in modules]
        self._socket.unlink(missing_ok=True)
        self.server = subprocess.Popen(command, env=self._env, stderr=subprocess.DEVNULL)
        wait_until(self._socket.exists)
        threading.Thread(target=self._listen, daemon=True).start()

    def stop(self):
        self.server.kill()
        self.server.wait()

    def run(self, *command, **options):
        subprocess.run(command, env=self._env, check=True, timeout=PATIENCE_S, **options)

    def play(self, sound):
        """Returns when it has been played."""
        self.run("pacat", *_RAW_SOUND, input=sound.tobytes())

    def let_the_referee_finish(self, quiet_s=_END_OF_SPEECH_S):
        wait_until(lambda: (self.quiet_s or 0) > quiet_s)

    def _listen(self):
        """For as long as the server runs, so that no line can sound before somebody listens."""
        command = ["parec", "--device=room.monitor", "--latency-msec=100", *_RAW_SOUND]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=self._env, **pipes) as recorder:
            while tenth := recorder.stdout.read(4 * 1600):
                if max(array("f", tenth)) > _REFEREES_LEAST_PEAK:
                    self.quiet_s = 0
                elif self.quiet_s is not None:
                    self.quiet_s += 0.1

    @property
    def _env(self):
        return os.environ | self.variables


@contextmanager
def pulse_room(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # short, as a socket's path must be
        room = PulseRoom(Path(folder))
        for name, value in room.variables.items():
            monkeypatch.setenv(name, value)
        room.start()
        try:
            yield room
        finally:
            room.stop()


class LiveGame:
    """The real command, with Ana against Ben."""

    def __init__(self, room):
        command = [sys.executable, "-m", "assistant", "play", "--json"]
        command += ["--players", "Ana,Ben", "--first", "Ana"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(command, text=True, **pipes)
        self.events = []
        self._room, self._passed = room, 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def expect(self, words, meanwhile=lambda: None):
        """The next event with these words in it."""

        def has_come():
            has_ended = not self._reader.is_alive()
            for event in self.events[self._passed :]:
                self._passed += 1
                if words in json.dumps(event):
                    return True
            assert not has_ended, f"it ended before {words!r}: {self.process.stderr.read()}"
            meanwhile()
            return False

        wait_until(has_come, lambda: f"it never said {words!r}: {self.events}")
        return self.events[self._passed - 1]

    def count(self, words):
        return sum(words in event.get("text", "") for event in self.events)

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def stop(self, with_signal=signal.SIGINT):
        """The shots of the summary, having checked that it left cleanly."""
        self.process.send_signal(with_signal)
        shots = self.expect('"summary"')["shots"]
        assert self.process.wait(PATIENCE_S) == 0
        assert "Traceback" not in self.process.stderr.read()
        return [(shot["by"], shot["square"], shot["result"]) for shot in shots]

    def close(self):
        self.process.kill()
        self.process.wait()

    def _read(self):
        for event in map(json.loads, self.process.stdout):
            if event["event"] == "say" and event.get("aloud", True):
                self._room.quiet_s = None
            self.events.append(event)
