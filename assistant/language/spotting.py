"""Finds a part of the grammar, such as a square or a strength, anywhere in a run of words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from assistant.language.patterns import ANY_WORD, Automaton, Capture
from assistant.language.words import Token

_WORDS_CACHED = 1024
_SHORTEST_BY_INITIAL = 3

_Reached = dict[int, tuple[Capture, ...]]
"""Nodes, each with what was captured on the way to it."""


class PartMatch(NamedTuple):
    part: str
    start: int
    end: int
    slots: dict[str, str]


class Phrase(NamedTuple):
    """A stretch of a sentence that a part matches, or a single word that none does."""

    part: str | None
    tokens: Sequence[Token]
    slots: Mapping[str, str]

    @property
    def written(self) -> str:
        return " ".join(token.written for token in self.tokens if token.written)


class Spotter:
    def __init__(self, automaton: Automaton, parts: Sequence[str]) -> None:
        """Of two parts that match the same words, the one listed first wins."""
        self._automaton, first = automaton, automaton.node()
        self._ends = {automaton.node(): part for part in parts}
        for end, part in self._ends.items():
            automaton.add([f"<{part}>"], first, end)
        start = self._closure({first: ()})
        self._after_first_word = lru_cache(_WORDS_CACHED)(partial(self._after, start))
        self.words = frozenset(word for edges in automaton.edges for word in edges)

    def is_in(self, words: Sequence[str]) -> bool:
        return any(self.spots(words))

    def covers(self, words: Sequence[str]) -> bool:
        return sum(spot.end - spot.start for spot in self.spots(words)) == len(words) > 0

    def phrases(self, tokens: Sequence[Token]) -> Iterator[Phrase]:
        """The whole sentence, cut up. A token that holds several words is never cut."""
        words = [token.word.split(" ") for token in tokens]
        token_at = {start: at for at, start in enumerate(accumulate(map(len, words), initial=0))}
        spots = {
            token_at[spot.start]: spot._replace(end=token_at[spot.end])
            for spot in self.spots([word for each in words for word in each])
            if spot.start in token_at and spot.end in token_at
        }
        at = 0
        while at < len(tokens):
            part, _, end, slots = spots.get(at) or (None, at, at + 1, {})
            yield Phrase(part, tokens[at:end], slots)
            at = end

    def spots(self, words: Sequence[str]) -> Iterator[PartMatch]:
        """From left to right, each as long as it can be, and none overlapping."""
        start = 0
        while start < len(words):
            spot = max(self._spots_from(start, words), key=lambda each: each.end, default=None)
            start = spot.end if spot else start + 1
            if spot:
                yield spot

    def all_spots(self, words: Sequence[str]) -> dict[str, list[PartMatch]]:
        """By part: every match, however they overlap. A part with none gives an empty list."""
        found = defaultdict(list)
        for start in range(len(words)):
            for spot in self._spots_from(start, words):
                found[spot.part].append(spot)
        return found

    def _spots_from(self, start: int, words: Sequence[str]) -> Iterator[PartMatch]:
        reached, end = self._after_first_word(words[start]), start + 1
        while reached:
            for node, part in self._ends.items():
                if node in reached:
                    yield PartMatch(part, start, end, dict(reached[node]))
            reached = self._after(reached, words[end]) if end < len(words) else {}
            end += 1

    def _after(self, reached: _Reached, word: str) -> _Reached:
        initial = word[:1] * (len(word) >= _SHORTEST_BY_INITIAL)
        labels = dict.fromkeys((word, ANY_WORD, initial + ANY_WORD))
        stepped = {
            target: captures
            for node, captures in reached.items()
            for label in labels
            for target in self._automaton.edges[node].get(label, ())
        }
        return self._closure(stepped)

    def _closure(self, nodes: _Reached) -> _Reached:
        reached, unvisited = dict(nodes), list(nodes)
        while unvisited:
            node = unvisited.pop()
            for target, capture in self._automaton.jumps[node]:
                if target not in reached:
                    reached[target] = (*reached[node], capture) if capture else reached[node]
                    unvisited.append(target)
        return reached
