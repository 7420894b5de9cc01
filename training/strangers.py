"""Make a corpus of strangers: callers who were never trained on.

It has the held-out rooms, noise, talk and synthetic answerers. The callers are held-out learners,
whose letters and digits are spliced from their own words, GRID's speaker, and any alphabets given.
`unspliced.tsv` adds squares said in one breath, and `answers.tsv` real "hit" and "miss".
With `--dev` the callers are the learners of `dev` and the alphabets given, which should be others.
"""

import argparse
import shutil
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import soundfile

from assistant.audio.files import read_all
from training.acoustics import loudness
from training.alignment import read_transcripts, track_of
from training.clips import Clip, trimmed
from training.corpus import RATE_HZ, Row, read_index, read_row, track_path, write_index
from training.read_speech import ReadSpeech
from training.sentences import DIGITS
from training.speech import LETTERS
from training.split import POOLED, TEST_ONLY

LENDS_DIGITS = "allison"
"""To those of whom we have only letters."""
SPLICES = 5
GRID_SQUARE = slice(3, 5)
"""Its sentences run "bin blue at F two now"."""


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.strangers", description=__doc__)
    parser.add_argument("work", type=Path, help="the work folder of a training run")
    parser.add_argument("speech", type=Path, help="a folder of real speech, with index.tsv")
    parser.add_argument("alphabets", type=Path, nargs="*", help="folders with a.ogg to j.ogg")
    parser.add_argument("--dev", action="store_true", help="make dev-strangers, to fit things to")
    options = parser.parse_args()
    heldout = options.work / "heldout"
    folder = options.work / ("dev-strangers" if options.dev else "strangers")
    shutil.rmtree(folder, ignore_errors=True)
    for part in ("rooms", "noise"):
        shutil.copytree(heldout / part, folder / part)
    (folder / "voices").mkdir()

    rows = [row for index in heldout.glob("voices/real*.tsv") for row in read_index(index)]
    kept_speakers = POOLED if options.dev else (*POOLED, LENDS_DIGITS)
    kept = [row for row in rows if row.speaker in kept_speakers]
    synthetic = read_index(heldout / "voices/synthetic.tsv")
    for speaker in {row.speaker for row in kept + synthetic}:
        shutil.copy(track_path(heldout, speaker), folder / "voices")
    words = [Clip(r.speaker, r.means, r.text, read_row(heldout, r)) for r in rows]
    digits = [word for word in words if word.voice == LENDS_DIGITS and word.text in DIGITS]
    grid = [] if options.dev else list(_grid(options.speech))
    callers = [clip for clip in grid if clip.kind == "word"]
    for number, alphabet in enumerate(options.alphabets, 1):
        callers += _alphabet(alphabet, f"alphabet-{number}", digits)
    learners = "dev" if options.dev else "heldout"
    read_speech = ReadSpeech(options.work, learners, np.random.default_rng(0))
    callers += _spliced(read_speech, digits)
    answers = [
        *read_speech.taken("hit"),
        *read_speech.taken("miss"),
        *(w for w in words if w.text == "hit"),
    ]
    indexes = {
        "real": kept + _written(folder, callers),
        "synthetic": synthetic,
        "unspliced": _written(folder, [clip for clip in grid if clip.kind != "word"]),
        "answers": _written(folder, [Clip("learners", a.text, a.text, a.sound) for a in answers]),
    }
    for name, index in indexes.items():
        write_index(folder / "voices" / f"{name}.tsv", index)


def _grid(speech: Path) -> Iterator[Clip]:
    """Each letter and digit by itself, and the two together where they make a square."""
    (speaker,) = TEST_ONLY
    track = track_of(speech, speaker)
    for row in read_transcripts(speech)[speaker]:
        sound, words = track[int(row["start"]) :], row["text"].split()[GRID_SQUARE]
        bounds = [[*map(int, pair.split("-"))] for pair in row["words"].split()[GRID_SQUARE]]
        if words[0] in LETTERS and words[1] in DIGITS:
            square = f"{words[0].upper()}{DIGITS.index(words[1]) + 1}"
            yield Clip("grid-squares", square, " ".join(words), sound[bounds[0][0] : bounds[1][1]])
            for word, (start, end) in zip(words, bounds, strict=True):
                yield Clip("grid", "word", word, sound[start:end])


def _spliced(read_speech: ReadSpeech, lent: list[Clip]) -> Iterator[Clip]:
    """The letters and digits of a small board, as far as each speaker said their sounds.

    Whoever lacks the sounds of a letter's English name gives it a foreign one, such as "ah".
    """

    def takes(speaker: str, word: str, foreign: bool) -> list[Clip]:
        tries = (read_speech.spliced(word, speaker, foreign) for _ in range(SPLICES))
        return [take for take in tries if take and take.voice == speaker]

    for speaker, word in product(read_speech.speakers, (*"ABCDE", *DIGITS[:5])):
        own = takes(speaker, word, False) or (word not in DIGITS and takes(speaker, word, True))
        for take in own or [digit for digit in lent if digit.text == word]:
            sound = take.sound * loudness(lent[0].sound) / loudness(take.sound)
            yield Clip(speaker, "word", word.lower(), sound)


def _alphabet(folder: Path, voice: str, digits: list[Clip]) -> Iterator[Clip]:
    for path in sorted(folder.iterdir()):
        if path.stem.lower() in LETTERS:
            sound = trimmed(read_all(path), 30)
            level = np.abs(digits[0].sound).max() / np.abs(sound).max()
            yield Clip(voice, "word", path.stem.lower(), sound * level)
    yield from (Clip(voice, "word", digit.text, digit.sound) for digit in digits)


def _written(folder: Path, clips: list[Clip]) -> list[Row]:
    """Write a track for each voice, and give the clips' places."""
    by_voice, rows = defaultdict(list), []
    for clip in clips:
        by_voice[clip.voice].append(clip)
    for voice, own in by_voice.items():
        with soundfile.SoundFile(folder / "voices" / f"{voice}.flac", "w", RATE_HZ, 1) as track:
            for clip in own:
                end = track.frames + len(clip.sound)
                rows.append(Row(voice, track.frames, end, clip.kind, clip.text))
                track.write(clip.sound.clip(-1, 1))
    return rows


if __name__ == "__main__":
    main()
