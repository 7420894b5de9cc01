"""Read a corpus folder: indexed clips of voices, room responses and noise, all 16 kHz mono."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE_HZ = 16_000
COLUMNS = ("speaker", "start", "end", "means", "text")


@dataclass(frozen=True)
class Row:
    """A line of an index: a range of samples in the speaker's track."""

    speaker: str
    start: int
    end: int
    means: str
    text: str


@cache
def read_sound(path: Path) -> Samples:
    samples: Samples = soundfile.read(path, dtype="float32")[0]
    return samples


def read_index(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8") as file:
        lines = list(csv.reader(file, delimiter="\t"))[1:]
    return [Row(who, int(start), int(end), means, text) for who, start, end, means, text in lines]


def write_index(path: Path, rows: list[Row]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(COLUMNS)
        writer.writerows((row.speaker, row.start, row.end, row.means, row.text) for row in rows)


@cache
def track_path(corpus: Path, speaker: str) -> Path:
    return next((corpus / "voices").glob(f"{speaker}.*"))


def read_row(corpus: Path, row: Row) -> Samples:
    return read_sound(track_path(corpus, row.speaker))[row.start : row.end]
