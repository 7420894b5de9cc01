"""Reads sentences/*.txt, and draws sentences from them with their placeholders still in.

`## label/stance: call 3, answer 1; weight 2; referee 0.3` starts a group. It gives the stance,
unless that is "asserts"; how often a call or an answer is due, or a square has just been mused
over; the group's share of all sentences; and how often a sentence starts or ends with "referee".

`## <part>` starts a list that others can name. In a line, `(a|b)` is a choice and `[a|b]` an
optional one. A line that starts with `@` is always addressed to the referee, and one
with `!` keeps its question mark. What stands before ` >> ` was said just before.
 The lines of a group labelled `any` are frames: `{}` stands for a
request that is asserted, and whose label the sentence then has.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("sentences")

_TOKEN = re.compile(r"[()\[\]|]|<\w+>|[^()\[\]|<]+")
_SHORTEST_COUNTED = 150
"""A longer line holds more wordings, so it is drawn more often."""
_WITH_OPENING, _WITH_CLOSING = 0.22, 0.14
_FRAME = "any"
_NEVER_FRAMED = {
    _FRAME,
    "choose",
    "snooze",
    "skip_match",
    "play_next",
    "winner_stays_on",
    "knockout",
}
"""These are about later anyway."""

_Choice = list[list["str | _Choice"]]


@dataclass
class Group:
    label: str
    stance: str
    due: dict[str, float]
    weight: float = 1.0
    referee: float = 0.0
    lines: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Drawn:
    text: str
    label: str
    stance: str
    due: str
    keeps_marks: bool = False
    before: str = ""
    """The sentence that was said before it."""


class Templates:
    def __init__(self, folder: Path = FOLDER) -> None:
        self.groups: list[Group] = []
        self._parts: dict[str, list[str]] = {}
        for path in sorted(folder.glob("*.txt")):
            for section in path.read_text("utf-8").split("\n## ")[1:]:
                heading, *lines = filter(None, section.splitlines())
                if heading.startswith("<"):
                    self._parts[heading] = lines
                else:
                    self.groups.append(_group(heading, lines))
        self.labels = sorted({group.label for group in self.groups} - {_FRAME})
        framed = {each.label for each in self.groups if each.stance == "defers"} - _NEVER_FRAMED
        self._requests = [g for g in self.groups if g.label in framed and g.stance == "asserts"]

    def draw(self, rng: random.Random, group: Group | None = None) -> Drawn:
        group = group or _weighted(self.groups, rng)
        line, label = _one_of(group.lines, rng), group.label
        if label == _FRAME:
            request = _weighted(self._requests, rng)
            inner = _one_of(request.lines, rng).lstrip("@!").replace("?", "")
            line, label = line.replace("{}", inner), request.label
        before, _, text = self.expanded(line.lstrip("@!"), rng).strip().rpartition(" >> ")
        if rng.random() < _WITH_CLOSING and not text.endswith("?"):
            text += self.expanded("[,|,] <closing>", rng)
        if rng.random() < _WITH_OPENING:
            text = self.expanded("<opening>[,|,|,] ", rng) + text
        if line.startswith("@") or rng.random() < group.referee:
            first = self.expanded("<to_referee>, ", rng) + text
            last = re.sub(r"\??$", rng.choice([r", ref\g<0>", r", referee\g<0>"]), text, count=1)
            text = first if rng.random() < 0.8 else last
        due = rng.choices(list(group.due), list(group.due.values()))[0]
        return Drawn(text, label, group.stance, due, line.startswith("!"), before)

    def expanded(self, line: str, rng: random.Random) -> str:
        return "".join(self._chosen(_parsed(line), rng))

    def _chosen(self, choice: _Choice, rng: random.Random) -> Iterator[str]:
        for item in rng.choice(choice):
            if not isinstance(item, str):
                yield from self._chosen(item, rng)
            elif item.startswith("<"):
                yield self.expanded(_one_of(self._parts[item], rng), rng)
            else:
                yield item


def _group(heading: str, lines: list[str]) -> Group:
    name, settings = heading.split(": ")
    label, _, stance = name.partition("/")
    due, *numbers = settings.split("; ")
    shares = (each.partition(" ") for each in due.split(", "))
    values = {name: float(value) for name, value in map(str.split, numbers)}
    moves = {move: float(n or 1) for move, _, n in shares}
    return Group(label, stance or "asserts", moves, lines=lines, **values)


def _weighted(groups: list[Group], rng: random.Random) -> Group:
    return rng.choices(groups, [each.weight for each in groups])[0]


def _one_of(lines: list[str], rng: random.Random) -> str:
    return rng.choices(lines, [max(len(line), _SHORTEST_COUNTED) for line in lines])[0]


@cache
def _parsed(line: str) -> _Choice:
    opened: list[_Choice] = [[[]]]
    for token in _TOKEN.findall(line):
        if token in "([":
            opened.append([[]])
        elif token in ")]":
            inner = opened.pop()
            opened[-1][-1].append(inner if token == ")" else [[inner], []])
        elif token == "|":
            opened[-1].append([])
        else:
            opened[-1][-1].append(token)
    (whole,) = opened
    return whole
