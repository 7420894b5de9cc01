"""Have the speech engines say made-up sentences, a hundred to a file."""

import random
from collections.abc import Callable
from pathlib import Path

from training.clips import Clip, save_clips, trimmed
from training.sentences import for_speaking, transcript
from training.speakers import Speaker

CLIPS_A_FILE = 100
# The slow, lifelike engine is spent on what matters most.
KINDS = {
    "kokoro": {"answer": 34, "call": 20, "command": 12, "fragment": 4, "talk": 26, "words": 4},
    "piper": {"answer": 14, "call": 14, "command": 12, "fragment": 4, "talk": 32, "words": 24},
    "robots": {"answer": 12, "call": 14, "command": 12, "fragment": 4, "talk": 30, "words": 28},
    "kokoro-brief": {"plain": 45, "curt": 25, "rhyme": 30},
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
