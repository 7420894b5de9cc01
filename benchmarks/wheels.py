"""Shows that a plain install needs no compiler on the systems that we claim. It needs uv.

An installer takes the newest release of each dependency, even one with no wheel for this system.
So each system is resolved twice, freely and from wheels alone, and the two must agree.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# uv's name for each system, and the oldest macOS to allow for.
SYSTEMS = {
    "Windows x86-64": ("x86_64-pc-windows-msvc", ""),
    "macOS 13, Intel": ("x86_64-apple-darwin", "13.0"),
    "macOS 14, Apple silicon": ("aarch64-apple-darwin", "14.0"),
    "Raspberry Pi OS 12, 64-bit": ("aarch64-manylinux_2_36", ""),
    "Linux x86-64": ("x86_64-manylinux_2_28", ""),
}
# Vosk depends on it. It is pure Python, and is published only as source.
SOURCE_ONLY = "srt"
# ONNX Runtime stopped building for Intel Macs before Python 3.14.
NOT_CLAIMED = {("macOS 13, Intel", "3.14")}


def resolved(system: str, python: str, *options: str) -> set[str]:
    """Pins such as "numpy==2.4.6"."""
    platform, macos = SYSTEMS[system]
    command = ["uv", "pip", "compile", str(PROJECT), "--quiet", "--no-header", "--no-annotate"]
    done = subprocess.run(
        [*command, "--python-platform", platform, "--python-version", python, *options],
        capture_output=True,
        text=True,
        env=os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {}),
    )
    if done.returncode:
        raise SystemExit(f"{system}, Python {python}: {done.stderr}")
    return set(done.stdout.split())


def lacking_wheels(system: str, python: str) -> list[str]:
    wheels = resolved(system, python, "--only-binary", ":all:", "--no-binary", SOURCE_ONLY)
    return sorted(resolved(system, python) - wheels)


def main() -> int:
    claimed = [pair for pair in product(SYSTEMS, PYTHONS) if pair not in NOT_CLAIMED]
    with ThreadPoolExecutor() as pool:
        lacking = list(pool.map(lambda pair: lacking_wheels(*pair), claimed))
    for (system, python), pins in zip(claimed, lacking, strict=True):
        print(f"{system:28}{python:6}{'no wheel of ' + ', '.join(pins) if pins else 'wheels'}")
    return int(any(lacking))


if __name__ == "__main__":
    sys.exit(main())
