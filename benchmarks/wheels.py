"""Shows that a plain install needs no compiler on the systems that we claim. It needs uv.

An installer takes the newest release of each dependency, even one with no wheel for this system.
So each system is resolved twice, freely and from wheels alone, and the two must agree.
"""

import os
import subprocess
import sys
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


def main() -> int:
    faults = 0
    for system in SYSTEMS:
        for python in PYTHONS:
            pins = resolved(system, python)
            wheels = resolved(system, python, "--only-binary", ":all:", "--no-binary", SOURCE_ONLY)
            unbuilt = sorted(pins - wheels)
            faults += len(unbuilt)
            runtime = next(pin for pin in pins if pin.startswith("onnxruntime=="))
            verdict = f"no wheel of {', '.join(unbuilt)}" if unbuilt else "wheels"
            print(f"{system:28}{python:6}{len(pins)} packages, {runtime}: {verdict}", flush=True)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
