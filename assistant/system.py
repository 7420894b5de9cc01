"""What differs between systems: naming a missing package, and starting our child processes."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Literal

Package = Literal["portaudio", "espeak-ng", "libatomic"]

# By package manager: its command, and the packages that it calls something else.
_MANAGERS: dict[str, tuple[str, dict[Package, str]]] = {
    "apt-get": ("sudo apt install", {"portaudio": "libportaudio2", "libatomic": "libatomic1"}),
    "dnf": ("sudo dnf install", {}),
    "pacman": ("sudo pacman -S", {"libatomic": "gcc-libs"}),
    "zypper": ("sudo zypper install", {"portaudio": "libportaudio2", "libatomic": "libatomic1"}),
    "apk": ("sudo apk add", {}),
}


def how_to_install(package: Package) -> str:
    """A sentence with the command for this computer."""
    if sys.platform in ("darwin", "win32"):
        return "It should have come with Battleshots or the system: install Battleshots again."
    for manager, (command, names) in _MANAGERS.items():
        if shutil.which(manager):
            return f"Install it with: {command} {names.get(package, package)}"
    return f"Install {package} with your system's package manager."


def start_child(script: Path, *arguments: str) -> "subprocess.Popen[bytes]":
    """Run one of our scripts in a fresh interpreter, with pipes for its input and output.

    Sound libraries hang, abort and print. In a child, none of that can reach the game.
    """
    return subprocess.Popen(
        [sys.executable, "-P", str(script), *arguments],  # -P: our modules must not hide others
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def end_child(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()
    for pipe in (process.stdin, process.stdout):
        try:
            if pipe:
                pipe.close()
        except OSError:
            pass  # what was still unsent has nowhere to go
