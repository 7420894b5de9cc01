"""Plays one game on the Windows build, under Wine: typed, recorded and piped.

    python -m benchmarks.wine WORK

It needs wine, flite, micromamba, uv and GNU ld, and keeps over 1 GB in WORK for the next time.
docs/internals/testing.md says what this shows, and what it does not.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import numpy as np
import soundfile

from assistant.audio.format import RATE_HZ, Samples, silence, to_pcm16
from assistant.downloads.folders import fetch_source
from assistant.downloads.sources import source_of
from assistant.game.record import Record
from assistant.settings.rule_files import load_rules
from assistant.wording import load_phrasebook
from benchmarks.staging.scoring import final_record
from tests.games import answer_to, honest_game
from tests.rooms import spoken

PROJECT = Path(__file__).resolve().parents[1]
PYTHON = "3.11"  # 3.12 crashes in Wine's WMI
PLAYERS = "Zoë", "Ben"
SEED = 6
VOICES = "slt", "rms"
_IN_OWN_WORDS = {"miss": "nothing there I am afraid", "hit": "ouch, you got me with that one"}
# Wine 8 lacks the function from which libraries written in Rust take random bytes. This makes a
# library that passes the call on to an older one.
_RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Windows:
    def __init__(self, work: Path) -> None:
        self._python = work / "python"
        fetch_source(source_of("piper"))
        # With PYTHONPATH it could run the checkout, and not what was installed.
        self._variables = {name: os.environ[name] for name in os.environ.keys() - {"PYTHONPATH"}}
        self._variables |= {
            "WINEPREFIX": str(work / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
            "WINEPATH": _on_drive_z(self._python / "Library" / "bin"),
            "BATTLESHOTS_CACHE": _on_drive_z(work / "cache"),
            "BATTLESHOTS_MODELS": _on_drive_z(fetch_source(source_of("whisper")).parent),
        }

    def install(self) -> None:
        if not (self._python / "python.exe").exists():
            create = ["micromamba", "create", "-qy", "-p", self._python, "--platform", "win-64"]
            subprocess.run([*create, "-c", "conda-forge", f"python={PYTHON}"], check=True)
        install = ["uv", "pip", "install", "-q", "--reinstall-package", "battleshots", PROJECT]
        system = ["--python-platform", "windows", "--python-version", PYTHON]
        target = ["--target", self._python / "Lib" / "site-packages"]
        subprocess.run([*install, *system, *target], check=True)
        self._wine("winecfg", "-v", "win10")
        (definition := self._python / "bcryptprimitives.def").write_text(_RANDOM_BYTES)
        link = ["ld", "-m", "i386pep", "--shared", "-e", "0", definition]
        subprocess.run([*link, "-o", definition.with_suffix(".dll")], check=True)

    def play(self, *options: str, piped: bytes = b"") -> list[dict]:
        """The final record of a game."""
        table = ["play", "--json", "--players", ",".join(PLAYERS), "--first", PLAYERS[0], *options]
        printed = self._wine(self._python / "python.exe", "-m", "assistant", *table, piped=piped)
        return final_record([json.loads(line) for line in printed.splitlines()])

    def _wine(self, *command: str | Path, piped: bytes = b"") -> bytes:
        # All three streams must be pipes, and the checkout must not be the folder it starts in.
        with tempfile.TemporaryDirectory() as home:
            variables = self._variables | {"BATTLESHOTS_HOME": _on_drive_z(Path(home, "Zoë"))}
            done = subprocess.run(
                ["wine", *command], input=piped, capture_output=True, env=variables, cwd=home
            )
        sys.stderr.buffer.write(done.stderr)
        if done.returncode:
            sys.exit(f"It exited with {done.returncode}.")
        return done.stdout


def _on_drive_z(path: Path) -> str:
    return "Z:" + str(path.resolve()).replace("/", "\\")


def _script(game: Record) -> list[tuple[int, str]]:
    """Each line with the side that says it."""
    book = load_phrasebook()
    return [
        line
        for shot in game.shots
        for line in ((shot.side, book.nato(shot.square)), (1 - shot.side, answer_to(shot)))
    ]


def _recording(script: list[tuple[int, str]]) -> Samples:
    pause = silence(3 * RATE_HZ // 2)
    said = (np.r_[spoken(words, VOICES[side]), pause] for side, words in script)
    sound = np.concatenate([pause, *said]) / 4
    return sound + np.random.default_rng(0).normal(0, 0.001, len(sound))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for Windows' Python and Wine's files")
    work = parser.parse_args().work.resolve()
    if missing := [t for t in ("wine", "flite", "micromamba", "uv", "ld") if not shutil.which(t)]:
        sys.exit(f"Install {' and '.join(missing)} first.")
    work.mkdir(parents=True, exist_ok=True)
    windows, game = Windows(work), honest_game(load_rules(), Random(SEED))
    windows.install()
    truth = [
        {"by": PLAYERS[shot.side], "square": shot.square, "result": shot.result, "ship": shot.ship}
        for shot in game.shots
    ]
    script, speech = _script(game), work / "speech"
    typed = "\r\n".join(words for _, words in script).encode()
    wordy = "\n".join(_IN_OWN_WORDS.get(words, words) for _, words in script).encode()
    soundfile.write(work / "game.wav", sound := _recording(script), RATE_HZ)
    for rendered in (speech, work / "cache" / "speech"):
        shutil.rmtree(rendered, ignore_errors=True)
    games = {
        "typed, with the voice": (["--text", "--save-speech", _on_drive_z(speech)], typed),
        "typed, with the scoreboard": (["--text", "--web"], typed),
        "typed, in wordings for the reader": (["--text"], wordy),
        "recorded": (["--audio", _on_drive_z(work / "game.wav")], b""),
        "piped": (["--audio", "-"], to_pcm16(sound)),
    }
    all_right = True
    for name, (options, piped) in games.items():
        shots = windows.play(*options, piped=piped)
        right = sum(shot == true for shot, true in zip(shots, truth, strict=False))
        print(f"{name}: {right} of {len(truth)} shots right", flush=True)
        all_right &= shots == truth
    peaks = [np.abs(soundfile.read(file)[0]).max() for file in speech.glob("*.wav")]
    print(f"voice: {np.count_nonzero(peaks)} of {len(peaks)} lines have sound")
    return 0 if all_right and peaks and all(peaks) else 1


if __name__ == "__main__":
    sys.exit(main())
