"""Rendered sentences, kept in the cache folder from one evening to the next."""

import hashlib
import io
import os
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path

import numpy as np

from assistant.audio.format import Samples
from assistant.files import replace_file

_FORMAT = 2
_MOST_UNSAVED = 600


class SentenceCache:
    """What a full or read-only disk refuses is kept in memory.

    So is an empty sound, as the synthesiser may do better another evening.
    """

    def __init__(self, folder: Path, key: str) -> None:
        self._folder, self._key = folder, key
        self._unsaved: OrderedDict[str, Samples] = OrderedDict()

    def __contains__(self, text: str) -> bool:
        return text in self._unsaved or os.path.exists(self._path(text))  # noqa: PTH110, never raises

    def get(self, text: str) -> Samples | None:
        try:
            return np.asarray(np.load(self._path(text)), np.float32)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, EOFError):
            with suppress(OSError):
                self._path(text).unlink()  # it is damaged, and will be rendered again
        return self._unsaved.get(text)

    def put(self, text: str, sound: Samples) -> None:
        if len(sound):
            with suppress(OSError):
                np.save(data := io.BytesIO(), sound.astype(np.float16))
                self._folder.mkdir(parents=True, exist_ok=True)
                replace_file(self._path(text), data.getvalue())
                return
        self._unsaved[text] = sound
        if len(self._unsaved) > _MOST_UNSAVED:
            self._unsaved.popitem(last=False)

    def _path(self, text: str) -> Path:
        key = ascii((_FORMAT, self._key, text))
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.npy"
