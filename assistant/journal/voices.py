"""Voices that a soundcheck learnt: one small file a person, which holds no audio."""

import hashlib
import json
import math
import time
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

from assistant import places
from assistant.errors import BattleshotsError
from assistant.files import replace_file
from assistant.journal.folder import ONE_EVENING_S
from assistant.language.plain import is_plain
from assistant.language.utterances import Voiceprint

FORMAT = 1
_LARGEST_FILE = 100_000


def save_voice(name: str, voiceprints: list[Voiceprint], encoder: str) -> None:
    """`encoder` names the weights that made the prints, which mean nothing to any others."""
    digest = hashlib.sha256(_folded(name).encode()).hexdigest()[:16]
    path, prints = _folder() / f"{digest}.json", [[round(x, 4) for x in p] for p in voiceprints]
    saved = {"format": FORMAT, "name": name, "ear": encoder, "at": time.time(), "prints": prints}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, json.dumps(saved).encode())
    except OSError as error:
        raise BattleshotsError(f"Cannot save a voice in {path.parent}: {error.strerror}.") from None


def load_voices(encoder: str, width: int) -> dict[str, tuple[Voiceprint, ...]]:
    """By name. A file that cannot be used is passed over: play needs no learnt voice."""
    voices = {}
    for path in _files():
        with suppress(OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
            saved = _read(path)
            prints = tuple(tuple(map(float, one)) for one in saved["prints"])
            usable = all(len(one) == width and abs(math.hypot(*one) - 1) < 0.1 for one in prints)
            if usable and (saved["format"], saved["ear"]) == (FORMAT, encoder):
                # A print takes in the seat and the room, so on another night it is only a hint.
                tonight = time.time() - saved["at"] < ONE_EVENING_S
                voices[str(saved["name"])] = prints if tonight else prints[:1]
    return voices


def any_voices() -> bool:
    return bool(_files())


def delete_voice(name: str) -> str:
    """Gives the name as it was saved."""
    owners = {path: _owner(path) for path in _files()}
    theirs = [path for path, owner in owners.items() if _folded(owner) == _folded(name)]
    if not theirs:
        known = ", ".join(owners.values()) or "none"
        raise BattleshotsError(f"No voice was learnt for {name[:80]!r}. Learnt: {known}.")
    try:
        for path in theirs:
            path.unlink()
    except OSError as error:
        raise BattleshotsError(f"Cannot delete {error.filename}: {error.strerror}.") from error
    return owners[theirs[0]]


def _folder() -> Path:
    return places.home() / "voices"


def _files() -> list[Path]:
    try:
        return sorted(_folder().glob("*.json"))
    except OSError:
        return []


def _read(path: Path) -> Any:
    with path.open("rb") as file:
        return json.loads(file.read(_LARGEST_FILE))


def _owner(path: Path) -> str:
    """A damaged file goes by its own name, so that it can still be deleted."""
    try:
        name = str(_read(path)["name"])
        return name if is_plain(name) else path.stem
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return path.stem


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip()
