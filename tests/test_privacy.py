"""The promise of docs/privacy.md: once the model is there, no network and no telemetry."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from assistant import places
from assistant.audio.format import RATE_HZ, silence
from assistant.hearing.engines import open_engine
from tests.rooms import spoken

ROOT = Path(__file__).parents[1]
OWN_NETWORK = ["unshare", "--map-root-user", "--net"]
# Python's hook sees only what Python does. The kernel's counters also see compiled libraries.
WATCHED = """
import os, sys
def refuse(event, details):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        print(event, details, file=sys.stderr, flush=True)
        os._exit(3)
sys.addaudithook(refuse)
from assistant.app.cli import main
sys.exit(main())
"""


def can_have_own_network():
    return shutil.which("unshare") and not subprocess.run([*OWN_NETWORK, "true"]).returncode


def packets_attempted(command, folder, **options):
    """In a namespace with no network at all, where every attempt counts as having no route."""
    report = folder / "counters"
    script = '"$@" || exit; cat /proc/net/snmp /proc/net/snmp6 > "$0" 2>/dev/null; true'
    done = subprocess.run([*OWN_NETWORK, "sh", "-c", script, report, *command], **options)
    assert done.returncode == 0, done.stderr
    names, values, *others = (line.split() for line in report.read_text().splitlines())
    counters = dict(zip(names, values, strict=True)) | dict(p for p in others if len(p) == 2)
    attempts = ("OutRequests", "OutNoRoutes", "Ip6OutRequests", "Ip6OutNoRoutes")
    return sum(int(counters.get(name, 0)) for name in attempts), done


@pytest.mark.skipif(not shutil.which("flite"), reason="needs flite")
def test_a_recorded_game_tries_no_connection_and_leaves_no_device_id(tmp_path):
    open_engine("whisper")  # the one download
    pause = silence(2 * RATE_HZ)
    sound = np.r_[pause, spoken("bravo four", "slt"), pause, spoken("that's a hit", "rms"), pause]
    hiss = np.random.default_rng(0).normal(0, 0.001, len(sound))
    soundfile.write(tmp_path / "game.wav", sound / 4 + hiss, RATE_HZ)
    (user := tmp_path / "user").mkdir()
    kept = {k: v for k, v in os.environ.items() if "TELEMETRY" not in k and "XDG_" not in k}
    env = kept | {"HOME": str(user), "BATTLESHOTS_CACHE": str(places.cache())}
    command = [sys.executable, "-c", WATCHED, "play", "--players", "Ana,Ben", "--first", "Ana"]
    command += ["--json", "--audio", tmp_path / "game.wav"]
    if can_have_own_network():
        attempts, done = packets_attempted(command, tmp_path, env=env, capture_output=True)
        assert attempts == 0
    else:
        done = subprocess.run(command, env=env, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads(done.stdout.splitlines()[-1])["shots"][0]["square"] == "B4"
    assert list(user.iterdir()) == []


@pytest.mark.skipif(not can_have_own_network(), reason="needs a network namespace")
def test_the_namespace_notices_an_attempt(tmp_path):
    attempt = "import socket; socket.socket().connect_ex(('127.0.0.1', 9))"
    assert packets_attempted([sys.executable, "-c", attempt], tmp_path)[0] > 0


@pytest.mark.parametrize("package", ["assistant", "training"])
def test_telemetry_is_off_before_any_library_loads(package):
    code = (
        f"import os, sys, {package};"
        "assert not {'onnxruntime', 'huggingface_hub'} & {*sys.modules};"
        "print(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    env = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, cwd=ROOT)
    assert printed.split() == [b"1"]
