"""Fills a drawn sentence's placeholders, adds slips of typing or hearing, and labels it."""

import random
import re
from dataclasses import dataclass

from assistant.language.grammar import Vocabulary
from assistant.language.words import spelled, words_of
from assistant.understanding.mentions import Item, items_of, shown
from assistant.understanding.network import ROLES
from assistant.wording import load_grammar
from training.reader import slips
from training.reader.templates import Drawn

_PLAYERS = ("Ana", "Ben", "Priya")
_TABLE = Vocabulary(names=_PLAYERS)
_SHIPS = ("battleship", "battleship", "destroyer", "patrol boat", "submarine", "carrier", "sub")
_STRANGERS = (
    "Eve, Finn, Bob, Sam, Zoe, Raj, Mia, Tom, Lucy, Omar, Kate, Dave, Nina, Josh, Aisha, Leo, Max, "
    "Chloe, Sofia, Arjun, Jess, Mike, Niamh, Carlos, Wei, Olga, Pete, Tash, Kev, Gaz, Benny, Jo, "
    "Annie, Will, Grace, Mark, Rose, Dmitri, Yuki, Siobhan, Kwame, Big Dave, Mary Jane, Sparky, "
    "Captain Jack, Uncle Rob, Tiny, Maverick, Al, Deepak, Fatima"
)
_SPELLINGS = {
    "A": ("alpha", "apple", "ay"),
    "B": ("bravo", "boy", "bee"),
    "C": ("charlie", "cat", "see"),
    "D": ("delta", "dog", "dee"),
    "E": ("echo", "elephant", "ee"),
}
_PLACES = ("top left", "top right", "bottom left", "bottom right", "upper left", "lower right")
_WAYS = (
    *("below", "above", "under", "down from", "up from", "to the left of", "to the right of"),
    *("left of", "right of", "right below", "just above", "underneath"),
)
_PLACEHOLDERS = {
    "square": ("s", "o", "xy"),
    "place": ("l", "", ""),
    "neighbour": ("j", "", ""),
    "player": ("p", "q", "n"),
    "stranger": ("u", "", "w"),
    "ship": ("b", "", "c"),
    "letter": ("a", "e", "f"),
    "row": ("r", "t", "v"),
}
"""For each thing, the `$` letters of the main one, the other one, and one that plays no part."""
_MEANT = {
    letter: (thing, role)
    for thing, by_role in _PLACEHOLDERS.items()
    for role, letters in zip(("main", "other", "none"), by_role, strict=True)
    for letter in letters
}
_PIECE = re.compile(r"\$\w(?:'s)?|[,?]|[^\s,?]+")
_HEARD_SHARE = 0.45


@dataclass(frozen=True)
class Example:
    shown: list[str]
    before: list[str]
    roles: list[int]
    label: str
    stance: str


def example(drawn: Drawn, rng: random.Random) -> Example:
    heard = rng.random() < _HEARD_SHARE and not drawn.keeps_marks
    items, roles = _items(drawn.text, heard, drawn.keeps_marks, rng)
    before = [item.shown for item in _items(drawn.before, heard, False, rng)[0]]
    words = shown(items, answer_due=drawn.due == "answer")
    return Example(words, before, [0, *roles], drawn.label, drawn.stance)


def _items(
    template: str, heard: bool, keeps_marks: bool, rng: random.Random
) -> tuple[list[Item], list[int]]:
    pieces = [_filled(piece, rng) for piece in _PIECE.findall(template)]
    pieces = slips.as_heard(pieces, rng) if heard else slips.as_typed(pieces, rng, keeps_marks)
    text, roles = "", {}
    for piece, role in pieces:
        if role != "none":
            start = len(words_of(text))
            roles |= dict.fromkeys(range(start, start + len(words_of(piece))), role)
        text += piece if piece in ",?" else f" {piece}"
    items, at, numbers = items_of(text, load_grammar(_TABLE), "C3"), 0, []
    for item in items:
        own = (roles[word] for word in range(at, at + len(item.words)) if word in roles)
        numbers.append(ROLES.index(next(own, "none")))
        at += len(item.words)
    return items, numbers


def _filled(piece: str, rng: random.Random) -> slips.Piece:
    """A word after `*` is the main one."""
    if not piece.startswith("$"):
        return piece.lstrip("*"), "main" if piece.startswith("*") else "none"
    thing, role = placeholder(piece)
    is_guest = thing == "player" and rng.random() < (0.35 if role == "none" else 0.06)
    return some("stranger" if is_guest else thing, rng) + piece[2:], role


def placeholder(piece: str) -> tuple[str, str]:
    """The thing and the role that a piece such as `$s` stands for."""
    return _MEANT[piece[1]]


def some(thing: str, rng: random.Random) -> str:
    letter, row = rng.choice(list(_SPELLINGS)), rng.randint(1, 5)
    nato, word, sound = _SPELLINGS[letter]
    match thing:
        case "square":
            return f"{letter}{row}" if rng.random() < 0.88 else _loosely(letter, row, rng)
        case "place":
            return rng.choice(_PLACES) + rng.choice(("", " corner"))
        case "neighbour":
            return f"{rng.choice(_WAYS)} {rng.choice(('that', 'it', 'there', 'that one'))}"
        case "letter":
            spelt = (f"{letter} {link} {rng.choice((word, nato))}" for link in ("as in", "for"))
            return rng.choice((letter, letter, letter, nato, sound, *spelt))
        case "row":
            return spelled(rng.randint(1, 10))
    names = {"player": _PLAYERS, "stranger": _STRANGERS.split(", "), "ship": _SHIPS}[thing]
    return rng.choice(names)


def _loosely(letter: str, row: int, rng: random.Random) -> str:
    """In words that may also mean something else."""
    sound = rng.choice(
        {"A": ["a", "a", "hey"], "B": ["be"], "C": ["see", "sea"]}.get(letter, ["the"])
    )
    number = {1: "won", 2: "to", 3: "tree", 4: "for"}.get(row, "five")
    ways = (f"{sound} {spelled(row)}", f"a {spelled(row)}", f"{letter} {number}", f"{row} {letter}")
    return rng.choices((*ways, "before"), (4, 2, 2, 1, 1))[0]
