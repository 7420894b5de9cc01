"""Reads sentences/*.txt, and draws sentences from them with their placeholders still in.

`## label/stance: call 3, answer 1; weight 2; referee 0.3` starts a group. It gives the stance;
how often a call or an answer is due, or a square has just been mused over; the group's share of
all sentences; and how often a sentence starts or ends with "referee". `Group` has the defaults.

`## <part>` starts a list that others can name. In a line, `(a|b)` is a choice and `[a|b]` an
optional one. A line that starts with `@` is always addressed to the referee, and one with `!`
keeps its question mark. What stands before ` >> ` was said just before.

The lines of a group labelled `any` are frames, which give their stance to any request. `{}` stands
for a whole request. `{who}` and the forms `{do}`, `{does}`, `{doing}`, `{did}` and `{done}` are
filled from a line of a `label/verbs` group, such as "$q give up".
"""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path

FOLDER = Path(__file__).with_name("sentences")

_TOKEN = re.compile(r"[()\[\]|]|<\w+>|[^()\[\]|<]+")
_SHORTEST_COUNTED = 150
"""A longer line holds more wordings, so it is drawn more often."""
_WEIGHT_A_LINE = 0.025
_WITH_OPENING, _WITH_CLOSING = 0.22, 0.14
_WITH_REASON, _WITH_BYSTANDER = 0.12, 0.08
_FRAME, _VERBS = "any", "verbs"
_FORMS = ("do", "does", "doing", "did", "done")
_ABOUT_LATER = {"choose", "snooze", "skip_match", "play_next", "winner_stays_on", "knockout"}
"""To put one of these off is still to ask for it."""

_Choice = list[list["str | _Choice"]]


@dataclass
class Group:
    label: str
    stance: str
    lines: list[str]
    due: dict[str, float] = field(default_factory=lambda: {"call": 3, "answer": 1})
    weight: float | None = None
    """With none, it goes by the number of lines."""
    referee: float = 0.6

    def line(self, rng: random.Random) -> str:
        return rng.choices(self.lines, cum_weights=self._line_weights)[0]

    @cached_property
    def _line_weights(self) -> list[int]:
        return list(accumulate(max(len(line), _SHORTEST_COUNTED) for line in self.lines))


class _Pool:
    def __init__(self, groups: Sequence[Group]) -> None:
        weights = (each.weight or _WEIGHT_A_LINE * len(each.lines) for each in groups)
        self._groups, self._weights = groups, list(accumulate(weights))

    def group(self, rng: random.Random) -> Group:
        return rng.choices(self._groups, cum_weights=self._weights)[0]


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
        texts = (path.read_text("utf-8") for path in sorted(folder.glob("*.txt")))
        groups = [_group(section) for text in texts for section in text.split("\n## ")[1:]]
        self._parts = {each.label: each for each in groups if each.label.startswith("<")}
        self._forms = {line.split()[0]: line.split() for line in self._parts["<verbs>"].lines}
        groups = [each for each in groups if each.label not in self._parts]
        self.labels = sorted({each.label for each in groups} - {_FRAME})
        self._framed = {each.label for each in groups if each.stance == "defers"} - {_FRAME}
        asserted = [each for each in groups if each.stance == "asserts"]
        self._requests = _Pool([each for each in asserted if each.label in self._framed])
        self._verbs = _Pool([each for each in groups if each.stance == _VERBS])
        self._sentences = _Pool([each for each in groups if each.stance != _VERBS])

    def draw(self, rng: random.Random) -> Drawn:
        group = self._sentences.group(rng)
        line = group.line(rng)
        text, label = self.expanded(line.lstrip("@!"), rng).strip(), group.label
        if label == _FRAME:
            text, label = self._filled_frame(text, group.stance, rng)
        before, _, text = text.rpartition(" >> ")
        text = self._padded(text, label, rng)
        if line.startswith("@") or rng.random() < group.referee:
            first = self.expanded("<to_referee>, ", rng) + text
            last = re.sub(r"\??$", rng.choice([r", ref\g<0>", r", referee\g<0>"]), text, count=1)
            text = first if rng.random() < 0.8 else last
        due = rng.choices(list(group.due), list(group.due.values()))[0]
        return Drawn(text, label, group.stance, due, line.startswith("!"), before)

    def _filled_frame(self, frame: str, stance: str, rng: random.Random) -> tuple[str, str]:
        """With the label of the request that was put in."""
        while True:
            request = (self._requests if "{}" in frame else self._verbs).group(rng)
            words = self.expanded(request.line(rng).lstrip("@!"), rng).replace("?", "").split()
            if stance == "defers" and request.label in _ABOUT_LATER:
                continue
            if "{}" in frame:
                return frame.format(" ".join(words)), request.label
            who = words.pop(0) if words[0].startswith("$") else None
            if bool(who) == ("{who}" in frame):
                forms = (" ".join((form, *words[1:])) for form in self._forms[words[0]])
                return frame.format(who=who, **dict(zip(_FORMS, forms, strict=True))), request.label

    def _padded(self, text: str, label: str, rng: random.Random) -> str:
        """People give reasons for a request, and mention others whom it does not concern."""
        if label in self._framed and not text.endswith("?"):
            for part, share in (("<because>", _WITH_REASON), ("<bystander>", _WITH_BYSTANDER)):
                if rng.random() < share:
                    text = ", ".join(rng.sample([text, self.expanded(part, rng)], 2))
        if rng.random() < _WITH_CLOSING and not text.endswith("?"):
            text += self.expanded("[,|,] <closing>", rng)
        if rng.random() < _WITH_OPENING:
            text = self.expanded("<opening>[,|,|,] ", rng) + text
        return text

    def expanded(self, line: str, rng: random.Random) -> str:
        return "".join(self._chosen(_parsed(line), rng))

    def _chosen(self, choice: _Choice, rng: random.Random) -> Iterator[str]:
        for item in rng.choice(choice):
            if not isinstance(item, str):
                yield from self._chosen(item, rng)
            elif item.startswith("<"):
                yield self.expanded(self._parts[item].line(rng), rng)
            else:
                yield item


def _group(section: str) -> Group:
    heading, *lines = filter(None, section.splitlines())
    name, _, settings = heading.partition(": ")
    label, _, stance = name.partition("/")
    group = Group(label, stance or "asserts", lines)
    for setting in filter(None, settings.split("; ")):
        key, _, value = setting.partition(" ")
        if key in ("weight", "referee"):
            setattr(group, key, float(value))
        else:
            shares = (each.partition(" ") for each in setting.split(", "))
            group.due = {move: float(share or 1) for move, _, share in shares}
    return group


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
