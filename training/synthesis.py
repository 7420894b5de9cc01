"""Have the speech engines say made-up sentences, a hundred to a file."""

import random
from collections.abc import Callable
from pathlib import Path

from training.clips import Clip, save_clips, trimmed
from training.sentences import for_speaking, transcript
from training.speakers import Kokoro, Speaker

CLIPS_A_FILE = 100
RECITED_LETTERS = "aaabbbbcccddddeeeefgghij"
LETTERS_A_BREATH = 10
# The slow, lifelike engine is spent on what matters most.
KINDS = {
    "kokoro": {"answer": 34, "call": 20, "command": 12, "fragment": 4, "talk": 26, "words": 4},
    "piper": {"answer": 14, "call": 14, "command": 12, "fragment": 4, "talk": 32, "words": 24},
    "robots": {"answer": 12, "call": 14, "command": 12, "fragment": 4, "talk": 30, "words": 28},
    "kokoro-brief": {"plain": 40, "curt": 35, "rhyme": 25},
    "kokoro-results": {"result": 1},
    "piper-brief": {"plain": 35, "curt": 15, "rhyme": 50},
    "robots-brief": {"plain": 35, "curt": 15, "rhyme": 50},
    "piper-grammar": {"grammar": 1},
    "robots-grammar": {"grammar": 1},
}


def synthesise(
    folder: Path,
    batch: str,
    files: int,
    speaker: Speaker,
    invent: Callable[[str, random.Random], str],
) -> None:
    """Write the files of one batch of KINDS that are not there yet."""
    for number in range(files):
        path = folder / f"{batch}-{number:03}.npz"
        if path.exists():
            continue
        rng, clips = random.Random(path.stem), []
        for kind in rng.choices(list(KINDS[batch]), list(KINDS[batch].values()), k=CLIPS_A_FILE):
            sentence = invent(kind, rng)
            voice, sound = speaker.say(for_speaking(sentence, rng), rng)
            clips.append(Clip(voice, kind, transcript(sentence), trimmed(sound)))
        save_clips(path, clips)


def recite_letters(folder: Path, files: int, speaker: Kokoro) -> None:
    """Single letters, of which the corpus has only a few dozen takes each."""
    for number in range(files):
        path = folder / f"recited-letters-{number:03}.npz"
        if path.exists():
            continue
        rng, clips = random.Random(path.stem), []
        while len(clips) < CLIPS_A_FILE:
            letters = rng.choices(RECITED_LETTERS, k=LETTERS_A_BREATH)
            voice, sounds = speaker.recite(["eigh" if x == "a" else x for x in letters], rng)
            takes = zip(letters, sounds, strict=True)
            clips += [Clip(voice, "word", letter, trimmed(sound)) for letter, sound in takes]
        save_clips(path, clips)
