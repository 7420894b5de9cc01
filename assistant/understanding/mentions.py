"""A sentence as the network is shown it: squares, players and ships each become one stock word.

The network then cannot favour a square or a name. It only says which part each one plays.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from assistant.game.board import LETTERS
from assistant.game.rules import FAMOUS_SHIP
from assistant.language.grammar import Vocabulary, Wordings
from assistant.language.spotting import Spot, Spotter
from assistant.language.words import tokens_of

Thing = Literal["square", "person", "ship", "letter", "joint", "word"]
_Token = tuple[str, str]

_PARTS = (
    *("plain_square", "spelt_letter", "a_player", "a_players", "a_ship"),
    *("square_by_place", "square_by_neighbour", "loose_square", "a_clause_joint"),
    "a_decimal_size",
)
_STOCK = {"square": "a1", "person": "john", "ship": "destroyer", "size": "ml"}
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_STOP = re.compile(r"([,;:.!?…—]+)(?=\s|$)")
_ROW = r"(?:one|two|three|four|five|six|seven|eight|nine|ten)\b"
_SPELLINGS = (
    re.compile(r"(?<!\S)(?:(?:[a-j]|he|be|see) as|[b-h] is) in (?P<letter>[a-j])[a-z]{2,}(?!\S)"),
    re.compile(rf"(?<!\S)(?P<letter>[a-j]) (?:for|like|four(?= \w+ {_ROW})) \1[a-z]{{2,}}(?!\S)"),
)
_ALSO_WORDS = frozenset({"a", "i", "I"})
"""Before a number in words, as in "a two hour drive"."""


@dataclass(frozen=True)
class Item:
    """A word, or several that name one thing."""

    shown: str
    words: tuple[str, ...]
    written: str
    thing: Thing = "word"
    value: str = ""
    loose: bool = False
    """Its words may mean something else: "see two", "the middle"."""


class Mentions:
    def __init__(self, wordings: Wordings, vocabulary: Vocabulary) -> None:
        self._spotter = Spotter(wordings, vocabulary, _PARTS)
        self._vocabulary = vocabulary
        spellings = wordings.slots["by_a_word"].items()
        self._spelt_by = {letter.lower(): said[0].split()[0] for letter, said in spellings}

    def items(self, text: str, last_call: str | None = None) -> list[Item]:
        """Commas and question marks are kept, as items with no words.

        `last_call` is the square that "the one below that" starts from.
        """
        tokens, marks = _tokens(text)
        words = [word for word, _ in tokens]
        spots = {spot.start: spot for spot in self._spots(self._with_stock_spellings(words))}
        items, at = [], 0
        while at < len(tokens):
            item = self._item(spots[at], tokens, last_call) if at in spots else None
            items.append(item or Item(words[at], (words[at],), tokens[at][1]))
            at += len(items[-1].words)
            if at in marks:
                items.append(Item(marks[at], (), ""))
        return items

    def _with_stock_spellings(self, words: Sequence[str]) -> list[str]:
        """Any word spells its own first letter: "E for echidna" is spotted as "E for echo".

        The ear may have written "E four echidna, three", or "he as in echidna".
        """

        def stock(spelling: re.Match[str]) -> str:
            letter, link = spelling["letter"], "as in" if spelling[0].count(" ") == 3 else "for"
            return f"{letter} {link} {self._spelt_by[letter]}"

        spelt = " ".join(words)
        for pattern in _SPELLINGS:
            spelt = pattern.sub(stock, spelt)
        return spelt.split(" ") if words else []

    def _spots(self, words: Sequence[str]) -> Iterator[Spot]:
        """A loose match must not take a word from a plain one: "try one, B4" has no B1."""
        spots = list(self._spotter.spots(words))
        for at, spot in enumerate(spots):
            shifted = self._spotter.spots(words[spot.start + 1 :])
            rival = next(shifted, None) if spot.part == "loose_square" else None
            if rival and rival.part != "loose_square" and rival.start < spot.end - spot.start - 1:
                skipped = spot.start + 1
                yield from spots[:at]
                for later in self._spots(words[skipped:]):
                    yield later._replace(start=later.start + skipped, end=later.end + skipped)
                return
        yield from spots

    def _item(self, spot: Spot, tokens: Sequence[_Token], last_call: str | None) -> Item | None:
        own, slots = tokens[spot.start : spot.end], spot.slots
        words, written = tuple(word for word, _ in own), " ".join(text for _, text in own)
        said = " ".join(words)
        match spot.part:
            case "a_player":
                return Item(_STOCK["person"], words, written, "person", slots["name"])
            case "a_players":
                return Item(_STOCK["person"] + "'s", words, written, "person", slots["owner"])
            case "a_ship":
                shown = FAMOUS_SHIP if slots["ship"] == FAMOUS_SHIP else _STOCK["ship"]
                return Item(shown, words, written, "ship", slots["ship"])
            case "a_clause_joint":
                return Item(said, words, written, "joint")
            case "a_decimal_size":
                return Item(_STOCK["size"], words, written)
            case "spelt_letter":
                return Item(said, words, written, "letter", slots["letter"])
        square = self._beside(last_call, slots["way"]) if "way" in slots else self._square(slots)
        in_words = len(words) == 2 and own[0][1] in _ALSO_WORDS and not written[-1].isdecimal()
        if spot.part == "plain_square" and square and not in_words:
            return Item(_STOCK["square"], words, written, "square", square)
        if square is None or square not in self._vocabulary.board:
            return None
        return Item(said, words, written, "square", square, loose=True)

    def _beside(self, square: str | None, way: str) -> str | None:
        if square is None:
            return None
        across, down = _STEPS[way][:: -1 if self._vocabulary.letters_down else 1]
        return f"{chr(ord(square[0]) + across)}{int(square[1:]) + down}"

    def _square(self, slots: Mapping[str, str]) -> str | None:
        if "letter" in slots:
            return slots["letter"] + slots["row"]
        if "sounds_like_square" in slots:
            return slots["sounds_like_square"]
        board = self._vocabulary.board
        across, down = (slots.get(way, "middle") for way in ("across", "down"))
        if self._vocabulary.letters_down:
            across, down = down, across
        column, row = _index(across, board.columns), _index(down, board.rows)
        return None if column is None or row is None else f"{LETTERS[column]}{row + 1}"


def shown(items: Sequence[Item], *, answer_due: bool) -> list[str]:
    """The first word tells the network what the game is waiting for."""
    return ["awaiting" if answer_due else "idle", *(item.shown for item in items)]


def _index(place: str, size: int) -> int | None:
    """An even board has no middle."""
    return {"first": 0, "last": size - 1}.get(place, size // 2 if size % 2 else None)


def _tokens(text: str) -> tuple[list[_Token], dict[int, str]]:
    """Also gives each mark, by the number of words before it."""
    tokens: list[_Token] = []
    marks = {}
    pieces = _STOP.split(text)
    for piece, stop in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        tokens += tokens_of(piece)
        if stop:
            marks[len(tokens)] = "?" if "?" in stop else ","
    if marks.get(len(tokens)) == ",":
        del marks[len(tokens)]
    return tokens, marks
