"""Lines that no corpus has, in Kokoro's voices. Each is rendered once and kept in the cache."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random

import soundfile

from assistant import places
from assistant.audio.format import RATE_HZ, Samples
from assistant.language.words import spelled
from training.clips import trimmed
from training.corpus import read_sound

VOICES_HELP = "Kokoro's voice files, and training's libraries, for lines that are not yet cached"
_LINES_AT_ONCE = 5  # much quicker than one by one, and within the longest text that Kokoro takes


def render(lines: Iterable[tuple[str, str]], voices: Path | None) -> None:
    """Each line is the name of a voice, and a text."""
    missing: dict[str, list[str]] = defaultdict(list)
    for voice, text in dict.fromkeys(lines):
        if not _path(voice, text).exists():
            missing[voice].append(text)
    if missing and not voices:
        raise SystemExit("Some lines have never been rendered. Give --voices.")
    for voice, texts in missing.items():
        from training.synthesisers import Kokoro

        speaker = Kokoro(voices, only=[voice])
        for start in range(0, len(texts), _LINES_AT_ONCE):
            batch = texts[start : start + _LINES_AT_ONCE]
            _, sounds = speaker.say([_pronounceable(text) for text in batch], Random(batch[0]))
            for text, sound in zip(batch, sounds, strict=True):
                _path(voice, text).parent.mkdir(parents=True, exist_ok=True)
                soundfile.write(_path(voice, text), trimmed(sound), RATE_HZ)


def rendered(voice: str, text: str) -> Samples:
    return read_sound(_path(voice, text))


def _path(voice: str, text: str) -> Path:
    name = hashlib.sha256(text.encode()).hexdigest()[:16]
    return places.cache() / "benchmark-lines" / voice / f"{name}.flac"


def _pronounceable(text: str) -> str:
    """Kokoro reads the letter A as "uh", and pauses between lines only after a full stop."""
    text = re.sub(
        r"\b([A-J])(\d+)\b", lambda square: f"{square[1]} {spelled(int(square[2]))}", text
    )
    return re.sub(r"\bA\b", "eigh", text).rstrip(",.") + "."
