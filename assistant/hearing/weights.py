"""Our own small weights in models/, and Whisper's with our tuning added."""

import zipfile
import zlib
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np

from assistant.audio.format import Samples
from assistant.downloads.sources import read_source
from assistant.errors import BattleshotsError

BASE = "whisper-base.en"
"""The download of models/sources.toml that we tune."""
TUNING = "whisper-tuning.npz"
"""For each tuned tensor, its difference from Whisper's in whole steps, and each row's step."""
HEADS = "whisper-heads.npz"
TRIGRAMS = "trigrams.npz"
DETECTOR = "voice-detector.npz"
VOICE_ENCODER = "voice-encoder.npz"

BASE_KEY = "base_sha256"
STEP_SUFFIX = ".step"
EMBEDDINGS = "decoder.embed_tokens.weight"

DAMAGED_ZIP = (
    OSError,
    EOFError,
    ValueError,
    KeyError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)
"""What reading one can raise, depending on which byte is wrong."""


def read_arrays(path: Path) -> dict[str, Samples]:
    try:
        with path.open("rb") as file, np.load(file) as stored:
            return dict(stored)
    except DAMAGED_ZIP as error:
        raise BattleshotsError(
            f"{path} is missing or damaged ({error}). Install Battleshots again."
        ) from None


def base_sha256() -> str:
    """The hash of the download that the tuning is a difference from."""
    files = read_source(BASE).files
    return next(file.sha256 for file in files if file.name == "model.safetensors")


def tuned_whisper(download: Path, tuning: Path, tokens: Mapping[str, int]) -> dict[str, Samples]:
    """Every tensor of the model, with embeddings for the kept tokens only."""
    from safetensors import safe_open

    difference = read_arrays(tuning)
    if str(difference.get(BASE_KEY)) != base_sha256():
        raise BattleshotsError(f"{tuning} was trained from another Whisper than the pinned one.")
    opened = partial(safe_open, download / "model.safetensors", "numpy")

    def tensor(name: str) -> Samples:
        with opened() as stored:  # or all that has been read of the file stays in memory
            found: Samples = stored.get_tensor(f"model.{name}")
        if name in difference:
            found += difference.pop(name) * difference[name + STEP_SUFFIX]
        return found

    with opened() as stored:
        names = {key.removeprefix("model.") for key in stored.keys()} - {EMBEDDINGS}  # noqa: SIM118
    # The largest comes first, so that it is let go before the rest are read.
    weights = {EMBEDDINGS: tensor(EMBEDDINGS)[list(tokens.values())]}
    return weights | {name: tensor(name) for name in names}
