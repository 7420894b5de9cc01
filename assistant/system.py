"""What differs between systems: advice on missing libraries, and starting child processes."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

from assistant.errors import BattleshotsError

Package = Literal["portaudio", "espeak-ng", "libatomic"]

_VISUAL_CPP = "https://aka.ms/vs/17/release/vc_redist.x64.exe"
_LONGEST_CAUSE = 200  # NumPy's is a page long, and ends with what matters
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


def load_failure(library: str, error: Exception) -> BattleshotsError:
    """For a library that is missing, or that the system cannot run."""
    if isinstance(error, ModuleNotFoundError):
        remedy = "Install Battleshots again."
    elif sys.platform == "win32":
        remedy = f"Install Microsoft's Visual C++ runtime, from {_VISUAL_CPP}"
    elif "libatomic" in str(error):
        remedy = how_to_install("libatomic")
    else:
        remedy = "The system may be too old for it. Update that, and install Battleshots again."
    cause = " ".join(str(error).split())[-_LONGEST_CAUSE:].rstrip(".")
    return BattleshotsError(f"{library} cannot be loaded ({cause}). {remedy}")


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
        if pipe:
            with suppress(OSError):  # what was still unsent has nowhere to go
                pipe.close()
