"""What can be said at this table, and what it means. Engines and typed input share it."""

import heapq
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count

from assistant import thresholds
from assistant.errors import BattleshotsError
from assistant.game.board import Board
from assistant.game.rules import FAMOUS_SHIP
from assistant.language.meanings import TYPES, Meaning
from assistant.language.meanings.replies import LetterRun
from assistant.language.patterns import FREE_TEXT, Automaton, Capture
from assistant.language.spotting import Spotter
from assistant.language.words import spelled, words_of

State = frozenset[int]

_KIND = "kind"
_FILLER_COST = 1e-3
_LARGEST_NUMBER = 99
_SPOTTERS_CACHED = 128
_STATES_CACHED = 256
_CLOSURES_CACHED = 2048


@dataclass(frozen=True)
class Vocabulary:
    """What one table adds to the grammar. Nothing here ever removes a square."""

    board: Board = field(default_factory=lambda: Board(5, 5))
    ships: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    expecting: frozenset[str] = frozenset()
    """The kinds of reply that an open question makes worth listening for."""
    letters_down: bool = False
    """Whether the letters run down the side, which decides where "top right" is."""

    @property
    def without_replies(self) -> "Vocabulary":
        return replace(self, expecting=frozenset())


@dataclass(frozen=True, eq=False)
class Wordings:
    """The tables of grammars/*.toml, merged."""

    parts: Mapping[str, Sequence[str]]
    slots: Mapping[str, Mapping[str, Sequence[str]]]
    moves: Mapping[str, Sequence[str]]
    """Meanings that can follow one another in a breath."""
    commands: Mapping[str, Sequence[str]]
    replies: Mapping[str, Sequence[str]]
    """Meanings that are heard only while they are expected."""
    searches: Mapping[str, Sequence[str]]
    """Lists of parts that are looked for together."""
    examples: Mapping[str, Sequence[str]]

    def spotter(self, name: str, vocabulary: Vocabulary | None = None) -> Spotter:
        """For a part or a search. With no vocabulary it knows no names."""
        return _spotter(self, name, vocabulary.without_replies if vocabulary else None)


class Grammar:
    """An automaton over words, made deterministic only where it is walked."""

    def __init__(self, wordings: Wordings, vocabulary: Vocabulary) -> None:
        self.wordings, self.vocabulary = wordings, vocabulary
        parts = {**wordings.parts, "player": _safe_to_address(wordings, vocabulary.names)}
        self._automaton = automaton = Automaton(parts, _slots(wordings, vocabulary))
        self._first, between, self._last = automaton.node(), automaton.node(), automaton.node()
        self._entries: dict[str, int] = {}
        moves = automaton.node()
        automaton.jump(self._first, moves)
        self._add_meanings(wordings.moves, moves, between)
        self._add_meanings(wordings.commands, self._first, self._last)
        loops = {self._first: "<opening>", between: "<aside>", self._last: "<aside>"}
        self._after_filler = {self._add_loop(node, pattern) for node, pattern in loops.items()}
        automaton.add(["[<joint>]"], between, moves)
        automaton.jump(between, self._last)

        self._usual_words = self._words_from(0)
        self._reply_words: dict[str, frozenset[str]] = {}
        for kind, patterns in wordings.replies.items():
            self._add_meanings({kind: patterns}, self._first, self._last)
            self._reply_words[kind] = self._words_from(self._entries[kind])
        self._expect(vocabulary.expecting)

    def expecting(self, kinds: frozenset[str]) -> "Grammar":
        """The same table's grammar with other replies open, without compiling it again."""
        grammar = copy(self)
        grammar._expect(kinds)
        return grammar

    def spotter(self, name: str) -> Spotter:
        return self.wordings.spotter(name, self.vocabulary)

    def next_words(self, state: State) -> Mapping[str, State]:
        """The words that can be heard next, and where each leads."""
        return self._following(state)

    def is_complete(self, state: State) -> bool:
        return self._last in state

    def meanings(self, words: Sequence[str], written: Sequence[str] = ()) -> tuple[Meaning, ...]:
        """The simplest parse, or nothing for mere talk. Free text is taken from `written`.

        It has the fewest meanings, and then passes over the fewest fillers.
        """
        order = count()
        queue: list[tuple[float, int, int, int, tuple[Capture, ...]]] = [(0, 0, 0, self._first, ())]
        seen = set()
        while queue:
            cost, _, position, node, captures = heapq.heappop(queue)
            if (position, node) in seen or node in self._closed:
                continue
            seen.add((position, node))
            if node == self._last and position == len(words):
                return tuple(_assembled(captures))
            cost += _FILLER_COST * (node in self._after_filler)
            for target, capture in self._automaton.jumps[node]:
                extra = capture is not None and capture[0] == _KIND
                kept = (*captures, capture) if capture else captures
                heapq.heappush(queue, (cost + extra, next(order), position, target, kept))
            edges = self._automaton.edges[node] if position < len(words) else {}
            for target in edges.get(words[position], ()) if edges else ():
                heapq.heappush(queue, (cost, next(order), position + 1, target, captures))
            for free in self._automaton.free.get(node, ()) if position < len(written) else ():
                if words[position] not in free.barred:
                    kept = (*captures, (FREE_TEXT, written[position]))
                    heapq.heappush(queue, (cost + 2, next(order), position + 1, free.target, kept))
        return ()

    def prior(self, meanings: Sequence[Meaning]) -> float:
        """A factor for a reading's probability, from what any game on this board makes likely."""
        board, fleet = self.vocabulary.board, self.vocabulary.ships
        said = [meaning.slots for meaning in meanings]
        off_board = sum("square" in slots and slots["square"] not in board for slots in said)
        ships = [slots["ship"] for slots in said if "ship" in slots and fleet]
        strange = sum(ship not in (FAMOUS_SHIP, *fleet) for ship in ships)
        runs = [each.letters for each in meanings if isinstance(each, LetterRun)]
        whole_runs = sum(len(letters) == board.columns for letters in runs)
        return (
            thresholds.OFF_BOARD_PRIOR**off_board
            * thresholds.STRANGE_SHIP_PRIOR**strange
            * thresholds.WHOLE_RUN_PRIOR**whole_runs
        )

    def sample(self, rng: random.Random, kind: str | None = None) -> list[str]:
        """One random way to say one meaning, with no fillers around it."""
        entries = {each: node for each, node in self._entries.items() if node not in self._closed}
        while True:
            node, words = entries[kind or rng.choice(sorted(entries))], []
            while ways := self._ways_on(node):
                word, node = rng.choice(ways)
                words += [word] if word else []
            if self.meanings(words):
                return words

    def _expect(self, kinds: frozenset[str]) -> None:
        self.vocabulary = replace(self.vocabulary, expecting=kinds)
        self._closed = {self._entries[kind] for kind in self._reply_words.keys() - kinds}
        # Talk wanders through ever new states, so these must have a limit.
        self._following = lru_cache(_STATES_CACHED)(self._steps_from)
        self._closure = lru_cache(_CLOSURES_CACHED)(self._reached_from)
        self.start = self._closure(frozenset({self._first}))
        self.words = self._usual_words.union(*(self._reply_words.get(kind, ()) for kind in kinds))

    def _words_from(self, node: int) -> frozenset[str]:
        return frozenset(word for edges in self._automaton.edges[node:] for word in edges)

    def _ways_on(self, node: int) -> list[tuple[str, int]]:
        edges, jumps = self._automaton.edges[node], self._automaton.jumps[node]
        ways = [(word, target) for word, targets in edges.items() for target in targets]
        return ways + [("", to) for to, capture in jumps if not capture or capture[0] != _KIND]

    def _add_meanings(self, meanings: Mapping[str, Sequence[str]], source: int, end: int) -> None:
        for kind, patterns in meanings.items():
            if kind not in TYPES:
                raise BattleshotsError(f'The grammar has "{kind}", but no meaning has that kind.')
            self._entries[kind], said = self._automaton.node(), self._automaton.node()
            self._automaton.jump(source, self._entries[kind])
            self._automaton.add(patterns, self._entries[kind], said)
            self._automaton.jump(said, end, (_KIND, kind))

    def _add_loop(self, node: int, pattern: str) -> int:
        said = self._automaton.node()
        self._automaton.add([pattern], node, said)
        self._automaton.jump(said, node)
        return said

    def _steps_from(self, state: State) -> dict[str, State]:
        targets: dict[str, set[int]] = defaultdict(set)
        for node in state:
            for word, reached in self._automaton.edges[node].items():
                targets[word].update(reached)
        return {word: self._closure(frozenset(targets[word])) for word in sorted(targets)}

    def _reached_from(self, nodes: frozenset[int]) -> State:
        reached, unvisited = set(nodes), list(nodes)
        while unvisited:
            for target, _ in self._automaton.jumps[unvisited.pop()]:
                if target not in reached and target not in self._closed:
                    reached.add(target)
                    unvisited.append(target)
        return frozenset(n for n in reached if self._automaton.edges[n] or n == self._last)


@lru_cache(maxsize=_SPOTTERS_CACHED)
def _spotter(wordings: Wordings, name: str, vocabulary: Vocabulary | None) -> Spotter:
    automaton = Automaton(wordings.parts, _slots(wordings, vocabulary or Vocabulary()))
    return Spotter(automaton, wordings.searches.get(name, [name]))


def _slots(wordings: Wordings, vocabulary: Vocabulary) -> dict[str, Mapping[str, Sequence[str]]]:
    """The stock slots, with this table's ships and names."""
    ships = dict(wordings.slots["ship"])
    own_ships = {ship: " ".join(words) for ship in vocabulary.ships if (words := words_of(ship))}
    for ship, spoken in own_ships.items():
        # The table's own name for a ship wins over a stock nickname that sounds the same.
        ships = {name: [p for p in said if p != spoken] for name, said in ships.items()}
        ships[ship] = [spoken, *ships.get(ship, ())]
    names = {name: " ".join(words) for name in vocabulary.names if (words := words_of(name))}
    return {
        **wordings.slots,
        "ship": ships,
        "ship_with_s": {ship: [f"{said}s", f"{said}'s"] for ship, said in own_ships.items()},
        "name": {name: [spoken] for name, spoken in names.items()},
        "owner": {name: [f"{said}'s", f"{said}s", f"{said} 's"] for name, said in names.items()},
        "number": {str(number): [spelled(number)] for number in range(_LARGEST_NUMBER + 1)},
    }


def _safe_to_address(wordings: Wordings, names: Sequence[str]) -> list[str]:
    """Names that can be passed over beside a move. A player called "Miss" must not hide one."""
    patterns = [*wordings.moves.values(), *(p for s in wordings.slots.values() for p in s.values())]
    taken = {word for group in patterns for pattern in group for word in words_of(pattern)}
    spoken = (words_of(name) for name in names)
    return [" ".join(words) for words in spoken if words and taken.isdisjoint(words)]


def _assembled(captures: Sequence[Capture]) -> Iterable[Meaning]:
    """A slot said twice keeps its last value ("B4, no wait, B5"), but free text adds up."""
    slots: dict[str, str] = {}
    for slot, value in captures:
        if slot == _KIND:
            yield TYPES[value].of(value, _with_squares(slots))
            slots = {}
        elif slot == FREE_TEXT:
            slots[slot] = f"{slots.get(slot, '')} {value}".strip()
        else:
            slots["person" if slot in ("name", "owner") else slot] = value


def _with_squares(slots: dict[str, str]) -> dict[str, str]:
    """`letter` and `row` make `square`, `old_letter` and `old_row` make `old_square`, and so on."""
    prefixes = (slot.removesuffix("letter") for slot in slots if slot.endswith("letter"))
    pairs = (prefix for prefix in prefixes if f"{prefix}row" in slots)
    return slots | {f"{p}square": slots[f"{p}letter"] + slots[f"{p}row"] for p in pairs}
