"""Open a recogniser by name. Each brings heavy libraries, so only the chosen one is imported."""

import warnings
from functools import cache
from importlib import import_module

from assistant import places
from assistant.errors import BattleshotsError
from assistant.hearing.engine import Engine
from assistant.system import load_failure

_RUNTIMES = {"whisper": "onnxruntime", "vosk": "vosk"}


def open_engine(name: str) -> Engine:
    check_runtime(name)  # before a download that would be of no use
    if name == "whisper":
        return _whisper()
    from assistant.downloads.folders import fetch
    from assistant.hearing.vosk.engine import VoskEngine

    return VoskEngine(fetch("vosk-english"))


@cache
def _whisper() -> Engine:
    from assistant.hearing.whisper.engine import WhisperEngine

    return WhisperEngine(places.shipped("models"))


def check_runtime(name: str) -> None:
    if name not in _RUNTIMES:
        raise BattleshotsError(f"There is no engine {name!r}. Choose {' or '.join(_RUNTIMES)}.")
    try:
        with warnings.catch_warnings(action="ignore"):  # ONNX Runtime warns, and then fails
            import_module(_RUNTIMES[name])
    except (ImportError, OSError) as error:
        raise load_failure(f"The library {_RUNTIMES[name]}", error) from None
