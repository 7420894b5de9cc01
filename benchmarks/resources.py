"""Start-up time, memory and processor use over a long evening of staged games. Linux only.

python -m benchmarks.resources CORPUS --hours 4
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import soundfile

from assistant.audio.format import RATE_HZ
from assistant.settings.rule_files import DEFAULT_GAME
from benchmarks.staging.corpus import Corpus
from benchmarks.staging.games import deal, play_arguments
from benchmarks.staging.mixing import record
from benchmarks.staging.players import Players

HALF_HOUR_S = 1800


@contextmanager
def playing(recording: Path) -> Iterator[subprocess.Popen[bytes]]:
    """In a process of its own, with nothing saved or learnt by any other run."""
    command = [sys.executable, "-m", "assistant", "play", "--json", "--audio", recording]
    command += play_arguments(DEFAULT_GAME)
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"BATTLESHOTS_HOME": home}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
            yield process


def warm_start_s(recording: Path) -> float:
    """From launch to the `listening` event."""
    began = time.perf_counter()
    with playing(recording) as run:
        next(line for line in run.stdout if b"listening" in line)
        waited_s = time.perf_counter() - began
        run.terminate()
        run.stdout.read()
    return waited_s


def stage_evening(corpus: Corpus, seed: int, hours: float, recording: Path) -> None:
    with soundfile.SoundFile(recording, "w", RATE_HZ, 1) as file:
        for game in (deal(DEFAULT_GAME, seed, number) for number in count()):
            cues = list(Players(corpus, game).cues())
            file.write(record(cues, corpus, "table", game.random("room")).audio)
            if file.frames > hours * 3600 * RATE_HZ:
                return


def memory_mb(process_id: int, field: str) -> int:
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) // 1024


def evening_figures(recording: Path) -> dict[str, object]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    half_hourly, peak_mb = [], 0
    with playing(recording) as run:
        for event in map(json.loads, run.stdout):
            if event.get("at", 0) >= (len(half_hourly) + 1) * HALF_HOUR_S - 120:
                half_hourly.append(memory_mb(run.pid, "VmRSS"))
                peak_mb = memory_mb(run.pid, "VmHWM")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    busy_s = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return {
        "mb_each_half_hour": half_hourly,
        "peak_mb": peak_mb,
        "percent_of_a_core": round(100 * busy_s / soundfile.info(recording).duration, 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Corpus)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--hours", type=float, default=4)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        recording = Path(scratch) / "evening.wav"
        stage_evening(options.corpus, options.seed, options.hours, recording)
        starts = [warm_start_s(recording) for _ in range(6)][1:]
        figures = evening_figures(recording)
    print(json.dumps({"warm_start_s": round(statistics.median(starts), 2), **figures}))


if __name__ == "__main__":
    main()
