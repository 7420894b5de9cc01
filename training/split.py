"""Split the corpus by speaker, room and noise into three corpora of the same layout.

`train` is learnt from, `dev` steers and calibrates, and `heldout` is only ever scored.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import soundfile

from training.alignment import read_transcripts
from training.corpus import RATE_HZ, Row, read_index, read_sound, track_path, write_index

PARTS = ("train", "dev", "heldout")
HELD_OUT = {
    # Callers of every 5x5 square, then other real speakers, then synthetic answerers.
    *("allison", "fejs", "fvap", "mdmc", "miry", "mjgm", "mrab"),
    *("art4apps", "fjlp", "fwxs", "mjhp", "mmxg", "msmn"),
    *("af_sarah", "am_michael", "bf_emma", "em_alex"),
    *("measured-living-room", "simulated-2", "simulated-5"),
    *("music-strings", "room-coffee-shop", "event-laugh", "event-dog"),
}
DEV = {"flrp", "mmdg", "mnjl", "fkdo", "af_kore", "am_puck", "simulated-7"}
# There are too few recordings of noise to give `dev` its own.
SHARED_WITH_DEV = ("music", "room", "event")
# These tracks hold many unnamed speakers, so their sound is cut.
POOLED = ("orders", "commands")
TEST_ONLY = frozenset({"grid-s1"})
HELD_OUT_GROUPS = ("learner-adult-0", "learner-child-5")
"""Whole series of readers, by how their names begin."""
READ_SPEECH = "read-speech.json"
"""Where the real speech is, and which of its speakers belong to each part."""


def split(corpus: Path, speech: Path, work: Path) -> None:
    _split_speakers(speech, work)
    for part in PARTS:
        shutil.rmtree(work / part, ignore_errors=True)
        for folder in ("voices", "rooms", "noise"):
            (work / part / folder).mkdir(parents=True)
    for path in [*corpus.glob("rooms/*"), *corpus.glob("noise/*")]:
        part = _part_of(path.stem)
        shared = part == "train" and path.stem.startswith(SHARED_WITH_DEV)
        for each in ("train", "dev") if shared else (part,):
            shutil.copyfile(path, work / each / path.parent.name / path.name)
    for index in corpus.glob("voices/*.tsv"):
        rows = read_index(index)
        for part in PARTS:
            kept = _named_rows(rows, part)
            for speaker in {row.speaker for row in kept}:
                track = track_path(corpus, speaker)
                shutil.copyfile(track, work / part / "voices" / track.name)
            for speaker in POOLED:
                pooled = [row for row in rows if row.speaker == speaker]
                kept += _cut_track(corpus, work / part, _share(pooled, part))
            write_index(work / part / "voices" / index.name, kept)


def _split_speakers(speech: Path, work: Path) -> None:
    """Whoever says "hit" or "miss" is held out: they are our only real takes of those words."""
    speakers: dict[str, list[str]] = {part: [] for part in PARTS}
    for number, (speaker, rows) in enumerate(sorted(read_transcripts(speech).items())):
        answers = any({"hit", "miss"} & {*row["text"].split()} for row in rows)
        is_held_out = answers or speaker.startswith(HELD_OUT_GROUPS)
        if speaker not in TEST_ONLY:
            part = "heldout" if is_held_out else "dev" if number % 16 == 15 else "train"
            speakers[part].append(speaker)
    work.mkdir(parents=True, exist_ok=True)
    (work / READ_SPEECH).write_text(
        json.dumps({"folder": str(speech.resolve()), **speakers}), "utf-8"
    )


def _part_of(name: str) -> str:
    return "heldout" if name in HELD_OUT else "dev" if name in DEV else "train"


def _named_rows(rows: list[Row], part: str) -> list[Row]:
    """Scripted talk is never learnt from: held-out voices say the same sentences."""
    named = [row for row in rows if row.speaker not in POOLED and _part_of(row.speaker) == part]
    return [row for row in named if part != "train" or row.means != "chatter"]


def _share(rows: list[Row], part: str) -> list[Row]:
    """Of each meaning, unbroken runs of 65%, 10% and 25%, to keep a speaker's takes together."""
    first, last = {"train": (0, 65), "dev": (65, 75), "heldout": (75, 100)}[part]
    kept = []
    for means in sorted({row.means for row in rows}):
        alike = [row for row in rows if row.means == means]
        kept += alike[len(alike) * first // 100 : len(alike) * last // 100]
    return kept


def _cut_track(corpus: Path, folder: Path, rows: list[Row]) -> list[Row]:
    """Write a track of only these rows, and give their new places."""
    if not rows:
        return []
    sound = read_sound(track_path(corpus, rows[0].speaker))
    moved = []
    path = folder / "voices" / f"{rows[0].speaker}.flac"
    with soundfile.SoundFile(path, "w", RATE_HZ, 1) as track:
        for row in rows:
            moved.append(replace(row, start=track.frames, end=track.frames + row.end - row.start))
            track.write(sound[row.start : row.end].clip(-1, 1))
    return moved
