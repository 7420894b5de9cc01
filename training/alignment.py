"""Find the words and phones in transcribed real speech. The boundaries are model-labelled."""

import csv
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from pocketsphinx import Decoder

from training.clips import FRAME
from training.corpus import RATE_HZ, Samples, read_sound

_PADDING = 10 * FRAME  # the aligner expects silence at both ends
_PRONUNCIATION = re.compile(r"\(\d+\)$")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    phones: list[str]
    bounds: list[int]
    """The sample of the speaker's track at which each phone starts, and the last one ends."""

    @property
    def start(self) -> int:
        return self.bounds[0]

    @property
    def end(self) -> int:
        return self.bounds[-1]


def read_transcripts(speech: Path) -> dict[str, list[dict[str, str]]]:
    """The rows of the index, by speaker."""
    by_speaker = defaultdict(list)
    with (speech / "index.tsv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            by_speaker[row["speaker"]].append(row)
    return by_speaker


@cache
def track_of(speech: Path, speaker: str) -> Samples:
    return read_sound(next(speech.glob(f"{speaker}.*")))


def align(speech: Path, folder: Path, speakers: list[str]) -> None:
    """Write a file for each speaker who has none yet. Sentences that do not align are left out."""
    folder.mkdir(parents=True, exist_ok=True)
    decoder = Decoder(samprate=RATE_HZ, lm=None, bestpath=False, loglevel="FATAL")
    transcripts = read_transcripts(speech)
    for speaker in speakers:
        path = folder / f"{speaker}.json"
        if path.exists():
            continue
        track, sentences = track_of(speech, speaker), []
        for row in transcripts[speaker]:
            start, end = int(row["start"]), int(row["end"])
            if words := _aligned(decoder, track[start:end], row["text"], start):
                sentences.append([(word.text, word.phones, word.bounds) for word in words])
        path.with_suffix(".partial").write_text(json.dumps(sentences), encoding="utf-8")
        path.with_suffix(".partial").replace(path)


def read_alignment(path: Path) -> list[list[Word]]:
    sentences = json.loads(path.read_text(encoding="utf-8"))
    return [[Word(*word) for word in sentence] for sentence in sentences]


def _aligned(decoder: Decoder, sound: Samples, text: str, offset: int) -> list[Word]:
    hiss = np.random.default_rng(0).normal(0, 3, len(sound) + 2 * _PADDING)
    pcm = (np.pad(sound, _PADDING).clip(-1, 1) * 32000 + hiss).astype(np.int16).tobytes()
    try:
        # The first pass finds the words, and the second the phones in them.
        for prepare in (lambda: decoder.set_align_text(text), decoder.set_alignment):
            prepare()
            decoder.start_utt()
            decoder.process_raw(pcm, full_utt=True)
            decoder.end_utt()
    except RuntimeError:  # a word that its dictionary lacks, or speech that is not the text
        return []
    words = []
    for word in decoder.get_alignment():
        if word.name[0] not in "<[":
            names, starts = zip(*((phone.name, phone.start) for phone in word), strict=True)
            places = np.array([*starts, word.start + word.duration]) * FRAME + FRAME // 2 - _PADDING
            bounds = (places.clip(0, len(sound)) + offset).tolist()
            words.append(Word(_PRONUNCIATION.sub("", word.name), list(names), bounds))
    return words if [word.text for word in words] == text.split() else []
