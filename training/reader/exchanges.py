"""Reads exchanges/*.txt: all that a table says around one shot, with each line labelled.

`= hit` starts an exchange and gives its true result. A line is the silence before it in seconds,
the speaker (c caller, d defender, g guest), `content/stance:` and the words. Content `-` is talk,
and a stance that is left out is "asserts". `$s` is the square that is fired at, `$l` and `$r` its
letter and row, `$x` and `$y` other squares, `$b` the ship, and `$c`, `$d` and `$w` people. A call
settles on its last square, or on the one with a star.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("exchanges")
SQUARE = re.compile(r"\*?\$[sxy]\b")
ANSWERS = ("hit", "miss", "sunk")

_LINE = re.compile(r"([\d.]+) ([cdg]) ([\w-]+)(?:/(\w+))?: (.+)")
_HELD_OUT_EVERY = 12


class Turn(NamedTuple):
    gap_s: float
    speaker: str
    label: str
    stance: str
    text: str

    @property
    def main_square(self) -> re.Match[str] | None:
        squares = list(SQUARE.finditer(self.text)) if self.label == "call" else []
        return max(reversed(squares), key=lambda square: square[0][0] == "*", default=None)

    @property
    def is_call(self) -> bool:
        is_firm = self.stance in ("asserts", "wonders", "retracts")
        return self.speaker == "c" and self.label in ("call", "row") and is_firm

    @property
    def is_answer(self) -> bool:
        is_firm = self.stance in ("asserts", "retracts")
        return self.speaker == "d" and self.label in ANSWERS and is_firm


@dataclass(frozen=True)
class Exchange:
    result: str
    turns: tuple[Turn, ...]

    def awaits_answer(self, at: int) -> bool:
        """Just before this turn."""
        moves = [turn for turn in self.turns[:at] if turn.is_call or turn.is_answer]
        return bool(moves) and not any(turn.is_answer for turn in moves)


def load(*, held_out: bool) -> list[Exchange]:
    """The reader never learns from those held out, so its confidence can be set on them."""
    everything = enumerate(_exchanges())
    return [each for at, each in everything if (at % _HELD_OUT_EVERY == 0) == held_out]


def _exchanges() -> Iterator[Exchange]:
    for path in sorted(FOLDER.glob("*.txt")):
        for section in re.split(r"^= ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
            result, *lines = filter(None, section.splitlines())
            yield Exchange(result, tuple(map(_turn, lines)))


def _turn(line: str) -> Turn:
    if not (parts := _LINE.fullmatch(line)):
        raise ValueError(f"Not a line of an exchange: {line}")
    gap_s, speaker, label, stance, text = parts.groups()
    label = "talk" if label in ("-", "joking") else label
    return Turn(float(gap_s), speaker, label, stance or "asserts", text)
