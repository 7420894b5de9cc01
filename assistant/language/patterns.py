"""Compile the patterns in grammars/ to a nondeterministic automaton over words.

In a pattern, `(a | b)` is a choice, `[a | b]` an optional choice, `<part>` stands for a named list
of patterns, and `{slot}` for a named table of values, of which the one said is captured.
`{slot:alias}` captures it under another name, and `{slot:_}` not at all. In a part that is only
spotted, `*` is any one word, `b*` any that starts with a B, and `...` up to three.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from assistant.errors import BattleshotsError

Capture = tuple[str, str]
"""A slot's name and its value."""

FREE_TEXT = "text"
"""The slot that takes any words. They can be typed, but no engine listens for them.

`{text-things}` takes any but the words of the part `things`, and more parts can follow.
"""

ANY_WORD = "*"

_GAP = "[* [* [*]]]"
_TOKEN = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")
_CLOSER = {"(": ")", "[": "]"}


class FreeWord(NamedTuple):
    target: int
    barred: frozenset[str]


class Automaton:
    """Nodes are numbers. Word edges consume a word; jumps consume none and may capture."""

    def __init__(
        self,
        parts: Mapping[str, Sequence[str]],
        slots: Mapping[str, Mapping[str, Sequence[str]]],
    ) -> None:
        self.edges: list[dict[str, list[int]]] = []
        self.jumps: list[list[tuple[int, Capture | None]]] = []
        self.free: dict[int, list[FreeWord]] = defaultdict(list)
        self._parts, self._slots = parts, slots

    def node(self) -> int:
        self.edges.append(defaultdict(list))
        self.jumps.append([])
        return len(self.edges) - 1

    def jump(self, source: int, target: int, capture: Capture | None = None) -> None:
        self.jumps[source].append((target, capture))

    def add(self, patterns: Sequence[str], source: int, target: int) -> None:
        """Make each pattern a way from `source` to `target`."""
        for pattern in patterns:
            tokens = _TOKEN.findall(pattern.replace("...", _GAP))[::-1]
            try:
                self._add_choice(tokens, source, target, closer=None)
            except (KeyError, RecursionError) as error:
                cause = "refers to itself" if isinstance(error, RecursionError) else f"has {error}"
                raise BattleshotsError(
                    f'The grammar pattern "{pattern}" {cause}, which cannot be resolved.'
                ) from None

    def _add_choice(self, tokens: list[str], source: int, target: int, closer: str | None) -> None:
        at = source
        while tokens and tokens[-1] != closer:
            token = tokens.pop()
            if token == "|":
                if at != target:
                    self.jump(at, target)
                at = source
                continue
            is_last = token not in _CLOSER and (not tokens or tokens[-1] in ("|", closer))
            following = target if is_last else self.node()
            self._add_item(token, tokens, at, following)
            at = following
        if at != target:
            self.jump(at, target)
        if closer and not tokens:
            raise KeyError(f"no closing {closer}")

    def _add_item(self, token: str, tokens: list[str], source: int, target: int) -> None:
        if token in _CLOSER:
            self._add_choice(tokens, source, target, _CLOSER[token])
            tokens.pop()
            if token == "[":
                self.jump(source, target)
        elif token in _CLOSER.values():
            raise KeyError(token)
        elif token.startswith("<"):
            self.add(self._parts[token[1:-1]], source, target)
        elif token.startswith("{"):
            self._add_slot(token[1:-1], source, target)
        else:
            self.edges[source][token].append(target)

    def _add_slot(self, slot: str, source: int, target: int) -> None:
        table, *but = slot.split("-")
        if table == FREE_TEXT:
            inside = self.node()
            barred = [word for part in but for line in self._parts[part] for word in line.split()]
            for node in (source, inside):
                self.free[node].append(FreeWord(inside, frozenset(barred)))
            self.jump(inside, target)
            return
        table, _, alias = slot.partition(":")
        for value, patterns in self._slots[table].items():
            said = self.node()
            self.add(patterns, source, said)
            self.jump(said, target, None if alias == "_" else (alias or table, value))
