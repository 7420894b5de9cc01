"""A sentence as the network is shown it: squares, players and ships each become one stock word.

The network then cannot favour a square or a name. It only says which part each one plays.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from assistant.game.board import LETTERS
from assistant.game.rules import FAMOUS_SHIP
from assistant.language.grammar import Grammar, Vocabulary
from assistant.language.spotting import Phrase
from assistant.language.words import tokens_of

Thing = Literal["square", "person", "ship", "letter", "joint", "word"]

_STOCK_SQUARE, _STOCK_PERSON, _STOCK_SHIP = "a1", "john", "destroyer"


@dataclass(frozen=True)
class Item:
    """A word, or several that name one thing. A comma or a question mark has no words."""

    shown: str
    words: tuple[str, ...] = ()
    written: str = ""
    thing: Thing = "word"
    value: str = ""
    loose: bool = False
    """Its words may mean something else: "see two", "the middle"."""


def items_of(text: str, grammar: Grammar, last_call: str | None = None) -> list[Item]:
    """`last_call` is the square that "the one below that" starts from."""
    items = []
    for phrase in _phrases(text, grammar):
        thing = _thing(phrase, grammar, last_call)
        items += [thing] if thing else [Item(t.word, (t.word,), t.written) for t in phrase.tokens]
        items += map(Item, phrase.tokens[-1].mark)
    return items[:-1] if items[-1:] == [Item(",")] else items


def shown(items: Sequence[Item], *, answer_due: bool) -> list[str]:
    """The first word tells the network what the game is waiting for."""
    return ["awaiting" if answer_due else "idle", *(item.shown for item in items)]


def _phrases(text: str, grammar: Grammar) -> Iterator[Phrase]:
    """A loose square must not take a word from anything plainer: "try one, B4" has no B1."""
    plain = grammar.spotter("mentions").phrases(tokens_of(text))
    for is_left_over, run in groupby(plain, lambda phrase: phrase.part is None):
        if is_left_over:
            yield from grammar.spotter("loose_square").phrases([each.tokens[0] for each in run])
        else:
            yield from run


def _thing(phrase: Phrase, grammar: Grammar, last_call: str | None) -> Item | None:
    slots, words = phrase.slots, tuple(token.word for token in phrase.tokens)
    item = Item(" ".join(words), words, phrase.written)
    match phrase.part:
        case None:
            return None
        case "a_player":
            return replace(item, shown=_STOCK_PERSON, thing="person", value=slots["name"])
        case "a_players":
            return replace(item, shown=f"{_STOCK_PERSON}'s", thing="person", value=slots["owner"])
        case "a_ship":
            stock = FAMOUS_SHIP if slots["ship"] == FAMOUS_SHIP else _STOCK_SHIP
            return replace(item, shown=stock, thing="ship", value=slots["ship"])
        case "a_clause_joint":
            return replace(item, thing="joint")
        case "spelt_letter" if "row" not in slots:
            return replace(item, thing="letter", value=slots["letter"])
    square = _square(slots, grammar.vocabulary, last_call)
    is_plain = phrase.part in ("plain_square", "spelt_letter")
    if square and is_plain and not _may_be_words(phrase, grammar):
        return replace(item, shown=_STOCK_SQUARE, thing="square", value=square)
    is_on_board = square and square in grammar.vocabulary.board
    return replace(item, thing="square", value=str(square), loose=True) if is_on_board else None


def _may_be_words(square: Phrase, grammar: Grammar) -> bool:
    """As in "a two hour drive", but neither "A two" nor "a 2"."""
    letter, row, *more = square.tokens
    is_a_word = letter.written != "A" and grammar.spotter("also_a_word").covers([letter.word])
    return is_a_word and not more and not row.written.isdecimal()


def _square(slots: Mapping[str, str], table: Vocabulary, last_call: str | None) -> str | None:
    if "letter" in slots:
        return slots["letter"] + slots["row"]
    if "sounds_like_square" in slots:
        return slots["sounds_like_square"]
    if "way" in slots:
        return last_call and moved(last_call, slots["way"], 1, table.letters_down)
    ways = ("down", "across") if table.letters_down else ("across", "down")
    sizes = table.board.columns, table.board.rows
    column, row = (_index(slots.get(way), size) for way, size in zip(ways, sizes, strict=True))
    return None if column is None or row is None else f"{LETTERS[column]}{row + 1}"


def moved(square: str, way: str, steps: int, letters_down: bool) -> str:
    """It may end off the board."""
    step = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}[way]
    across, down = reversed(step) if letters_down else step
    return f"{chr(ord(square[0]) + across * steps)}{int(square[1:]) + down * steps}"


def _index(edge: str | None, size: int) -> int | None:
    """With no edge it is the middle, which an even board lacks."""
    return {"first": 0, "last": size - 1}.get(edge or "", size // 2 if size % 2 else None)
