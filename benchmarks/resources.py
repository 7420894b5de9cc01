"""Start-up time, memory and processor use over a long evening of staged games. Linux only.

python -m benchmarks.resources --hours 4 --corpus HELD_OUT
"""

import argparse
import json
import os
import resource
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import soundfile

from benchmarks.staging import corpus, scenes, score

DIFFERENT_GAMES = 6
HALF_HOUR_S = 1800


@contextmanager
def playing(command: str, recording: Path) -> Iterator[subprocess.Popen[str]]:
    with tempfile.TemporaryDirectory() as home:
        arguments = [*shlex.split(command), *score.PLAY, "--audio", str(recording)]
        environment = os.environ | {"BATTLESHOTS_HOME": home}
        with subprocess.Popen(arguments, env=environment, stdout=subprocess.PIPE, text=True) as run:
            yield run


def warm_start_s(command: str, recording: Path) -> float:
    """From launch to the `listening` event."""
    began = time.perf_counter()
    with playing(command, recording) as run:
        next(line for line in run.stdout if "listening" in line)
        waited_s = time.perf_counter() - began
        run.terminate()
        run.stdout.read()
    return waited_s


def stage_evening(voices: Path, hours: float, recording: Path) -> None:
    games = [scenes.game(corpus.Corpus(voices), "table", seed) for seed in range(DIFFERENT_GAMES)]
    with soundfile.SoundFile(recording, "w", corpus.RATE, 1) as file:
        for game in cycle(games):
            file.write(game.audio)
            if file.frames > hours * 3600 * corpus.RATE:
                return


def memory_mb(process_id: int, field: str) -> int:
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) // 1024


def evening_figures(command: str, recording: Path) -> dict[str, object]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    half_hourly, peak_mb = [], 0
    with playing(command, recording) as run:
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
    parser.add_argument("--command", default="battleshots")
    parser.add_argument("--corpus", type=Path, default=corpus.DEFAULT)
    parser.add_argument("--hours", type=float, default=4)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        recording = Path(scratch) / "evening.wav"
        stage_evening(options.corpus, options.hours, recording)
        starts = [warm_start_s(options.command, recording) for _ in range(6)][1:]
        figures = evening_figures(options.command, recording)
    print(json.dumps({"warm_start_s": round(statistics.median(starts), 2), **figures}))


if __name__ == "__main__":
    main()
