"""Load a Vosk model with our own settings, or say why it cannot be loaded."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import vosk

from assistant import places
from assistant.errors import BattleshotsError

_SETTINGS = {
    "conf/model.conf": "--lattice-beam=6",  # the small models' own 2 keeps only ties
    "conf/mfcc.conf": "--dither=0",  # it is random, so two decodings would hear different sound
}
_PARTS = ("am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst", *_SETTINGS)


def load_model(folder: Path) -> vosk.Model:
    """Vosk reads its settings only from the model's folder, which may be the user's: so a copy."""
    _check_layout(folder)
    try:
        places.cache().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="vosk-", dir=places.cache()) as copy:
            shutil.copytree(folder, copy, copy_function=shutil.copyfile, dirs_exist_ok=True)
            for name, setting in _SETTINGS.items():
                with Path(copy, name).open("a") as file:
                    file.write(f"\n{setting}\n")  # the last value stands
            return _loaded(copy, folder)
    except OSError:
        raise BattleshotsError(
            f"Cannot copy the Vosk model from {folder} to {places.cache()} to load it. "
            "Free some space, or set BATTLESHOTS_CACHE to another folder."
        ) from None


def _check_layout(folder: Path) -> None:
    if (folder / "graph" / "HCLG.fst").exists():
        raise BattleshotsError(
            f"The Vosk model in {folder} has a fixed graph and would ignore our grammar. "
            "Use a small model, such as vosk-model-small-en-us-0.15."
        )
    for part in _PARTS:
        if not (folder / part).is_file():
            raise BattleshotsError(f"{folder} is not a whole Vosk model: it lacks {part}.")


def _loaded(copy: str, original: Path) -> vosk.Model:
    vosk.SetLogLevel(-1)
    try:
        return vosk.Model(copy)  # given anything but a path, it goes online
    except Exception:  # it raises nothing more exact
        if sys.platform == "win32" and not copy.isascii():
            raise BattleshotsError(
                f"Vosk cannot read {places.cache()}, as on Windows it needs a path in plain "
                r"English letters. Set BATTLESHOTS_CACHE to a folder such as C:\battleshots."
            ) from None
        raise BattleshotsError(
            f"The Vosk model in {original} is damaged. Delete the folder and try again."
        ) from None
