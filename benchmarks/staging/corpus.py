"""Draw voices, rooms and noise from a corpus."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np

from assistant.audio.format import RATE_HZ, Samples, silence
from assistant.language.words import spelled
from training.clips import faded
from training.corpus import Row, read_index, read_row

_SHORTEST_WORD_S = 0.18  # shorter ones were mostly cut in the wrong place
_HESITANT_SHARE = 0.1


class Corpus:
    def __init__(self, folder: str | Path) -> None:
        self._folder = Path(folder)
        self.real: list[Row] = []
        self.synthetic: list[Row] = []
        for index in self.files("voices/*.tsv"):
            (self.synthetic if index.stem == "synthetic" else self.real).extend(read_index(index))
        self._takes: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for row in self.real:
            if row.means == "word" and row.end - row.start >= _SHORTEST_WORD_S * RATE_HZ:
                self._takes[row.speaker][row.text].append(row)

    def sound(self, row: Row) -> Samples:
        return faded(read_row(self._folder, row))

    def files(self, pattern: str) -> list[Path]:
        return self._some(sorted(self._folder.glob(pattern)), pattern)

    def callers(self, squares: Iterable[str]) -> list[str]:
        """The real speakers who have every word of these squares."""
        words = {word for square in squares for word in _words(square)}
        return sorted(name for name, takes in self._takes.items() if all(map(takes.get, words)))

    def call(self, square: str, rng: Random, caller: str | None = None) -> Samples:
        """One person's letter and number, spliced."""
        takes = self._takes[caller or rng.choice(self._some(self.callers([square]), square))]
        letter, number = (self.sound(rng.choice(takes[word])) for word in _words(square))
        gap_s = rng.uniform(0.25, 0.5) if rng.random() < _HESITANT_SHARE else rng.uniform(0, 0.1)
        return np.concatenate([letter, silence(int(gap_s * RATE_HZ)), number])

    def set_aside(self, letters: Sequence[str]) -> dict[str, list[Samples]]:
        """Each speaker's last take of each letter, which no call will use from now on.

        Whoever had only one take of a letter is then no longer a caller.
        """
        return {
            name: [self.sound(takes[letter].pop()) for letter in letters if takes[letter]]
            for name, takes in self._takes.items()
        }

    def answerers(self) -> list[str]:
        return self._some(sorted({row.speaker for row in self.synthetic}), "synthetic voice")

    def answer(self, means: str, speaker: str, rng: Random) -> Samples:
        rows = [row for row in self.synthetic if (row.means, row.speaker) == (means, speaker)]
        return self.sound(rng.choice(self._some(rows, f"{means!r} by {speaker}")))

    def chatter(self, like_a_move: bool = False) -> list[Row]:
        """Real talk, or synthetic talk that was written to be mistaken for a move."""
        rows = self.synthetic if like_a_move else self.real
        return self._some([row for row in rows if row.means == "chatter"], "chatter")

    def _some(self, found: list, what: str) -> list:
        if not found:
            raise SystemExit(f"The corpus {self._folder} has no {what}. See benchmarks/staging.")
        return found


def _words(square: str) -> tuple[str, str]:
    return square[0].lower(), spelled(int(square[1:]))
