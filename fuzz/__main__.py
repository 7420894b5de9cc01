"""Fuzzes one of our parsers with atheris: python -m fuzz TARGET [libFuzzer's options]."""

import os
import sys
import tempfile
from pathlib import Path

import atheris

# Watching these inner loops would cost most of the speed, and they read no input themselves.
_UNWATCHED = ["assistant.language.patterns", "assistant.language.grammar", "assistant.admiral.aim"]

with atheris.instrument_imports(include=["assistant"], exclude=_UNWATCHED):
    from fuzz.targets import TARGETS


def main() -> None:
    name, *options = sys.argv[1:] or [""]
    if name not in TARGETS:
        raise SystemExit(f"Name a target: {', '.join(TARGETS)}.")
    # libFuzzer ends the process itself, so this is left for the system to clear.
    scratch = Path(tempfile.mkdtemp(prefix="battleshots-fuzz-"))
    os.environ["BATTLESHOTS_HOME"] = str(scratch / "home")
    (corpus := scratch / "corpus").mkdir()
    for number, seed in enumerate(TARGETS[name].seeds()):
        (corpus / str(number)).write_bytes(seed)
    defaults = ["-max_total_time=60", "-timeout=20", f"-artifact_prefix={scratch}{os.sep}"]
    atheris.Setup([sys.argv[0], *defaults, *options, str(corpus)], TARGETS[name].run)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
