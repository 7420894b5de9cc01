"""Cuts an answer to set-up into terms: phrases of grammars/line-up.toml, names and stray words."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from types import MappingProxyType
from typing import NamedTuple

from assistant.language.grammar import Wordings
from assistant.language.words import Token, words_of

SETTINGS = (
    *("no_drinking", "a_named_game", "a_series", "a_bracket", "a_queue", "in_teams"),
    *("head_count", "asking_again", "a_ships_glasses", "poured"),
)
PREDICATES = ("opening_the_game", "off_the_drink", "getting_hints", "leaving")
"""What is said of the person just named."""
LINKS = ("comma", "and_also", "versus", "teamed")
PEOPLE = ("name", "the_speaker")

_SIGNS = {"+": "with", "&": "and", "'s": "is", "’s": "is"}
"""As the grammar spells them."""
_PIECE = re.compile(r"(?:[^\s,;，、+&]|(?<=\d),(?=\d))+|\S")
_STOP = re.compile(r"(?<=\w)(?<!\.\w)[.!?:…]+(?=\s|$)")  # "J.R." keeps its stops
_POSSESSIVE = re.compile(r"(.+)(['’]s)")
_SHORTEST_STEM = 3
_MOST_WORDS_IN_A_NAME = 3


class SetupTerm(NamedTuple):
    part: str
    """Of grammars/line-up.toml, or else "name", "stray" or "comma"."""
    written: str
    slots: Mapping[str, str] = MappingProxyType({})
    guessed: bool = False
    """For a name that is also an everyday word."""


def terms_of(text: str, wordings: Wordings, typed: bool) -> list[SetupTerm]:
    terms = list(_spotted(text, wordings, typed))
    terms = _with_typed_names(terms) if typed else terms
    terms = [_settled(terms, at, wordings) for at in range(len(terms))]
    return [term._replace(part="stray") if term.part == "everyday" else term for term in terms]


def as_listed(text: str, wordings: Wordings) -> str:
    """Names from a form, with commas and pluses: "Ana & Cy vs Ben & Di" is "Ana+Cy,Ben+Di".

    Only a link between two names is one: "Sandy Anderson" and "V" are left as they are.
    """
    terms = list(_spotted(text, wordings, typed=True))
    inner = [term for term in terms[1:-1] if term.part in ("versus", "and_also")]
    both = "+" if any(term.part == "versus" for term in inner) else ","
    for link in inner:
        text = text.replace(f" {link.written} ", "," if link.part == "versus" else both)
    return text


def _spotted(text: str, wordings: Wordings, typed: bool) -> Iterator[SetupTerm]:
    spotter = wordings.spotter("setup")
    pieces = _pieces(text, spotter.words)
    tokens = [Token(" ".join(words_of(_SIGNS.get(each, each))) or each, each) for each in pieces]
    for phrase in spotter.phrases(tokens):
        part, written = phrase.part, phrase.written
        yield SetupTerm(part, written, phrase.slots) if part else _unknown(written, wordings, typed)


def _pieces(text: str, known: frozenset[str]) -> Iterator[str]:
    """Words as they were written, so that "R2D2" stays whole. "Tom's" is two."""
    for piece in _PIECE.findall(_STOP.sub(",", text)):
        owned = _POSSESSIVE.fullmatch(piece)
        yield from owned.groups() if owned and not known.issuperset(words_of(piece)) else (piece,)


def _unknown(piece: str, wordings: Wordings, typed: bool) -> SetupTerm:
    if all(unicodedata.category(sign)[0] == "P" for sign in piece):
        return SetupTerm("comma", piece)
    endings = tuple(wordings.spotter("endings").words)
    is_word = piece.islower() and piece[_SHORTEST_STEM:].endswith(endings)
    can_be_spoken = len(piece) > 1 and not any(map(str.isdigit, piece))
    if is_word or not (typed or can_be_spoken):
        return SetupTerm("stray", piece)
    return SetupTerm("name", piece, guessed=piece in wordings.spotter("setup").words)


def _settled(terms: Sequence[SetupTerm], at: int, wordings: Wordings) -> SetupTerm:
    """What a word is by its neighbours: "Rose and Will" are people, "the Zambonis" are not."""
    term, before = terms[at], near(terms, at - 1)
    if term.part == "name" and before.part == "determiner":
        is_a_team = "versus" in (near(terms, at - 2).part, near(terms, at + 1).part)
        return term._replace(guessed=True) if is_a_team else term._replace(part="stray")
    if term.part != "word_or_name":
        return term
    if _is_among_names(terms, at):
        return term._replace(part="name")
    is_drink = wordings.spotter("a_drink").is_in(words_of(term.written))
    return term._replace(part="poured" if is_drink else "idle")


def near(terms: Sequence[SetupTerm], at: int) -> SetupTerm:
    return terms[at] if 0 <= at < len(terms) else SetupTerm("comma", ",")


def as_written(terms: Sequence[SetupTerm]) -> str:
    text = " ".join(term.written for term in terms).replace("&", _SIGNS["&"])
    return re.sub(r" (?=['’]s\b|,)", "", text)


def _is_among_names(terms: Sequence[SetupTerm], at: int) -> bool:
    before, after = near(terms, at - 1).part, near(terms, at + 1).part
    if before in ("speaker_is", "a_companion") or after in PREDICATES:
        return before not in PEOPLE
    if before in ("having", "the_glasses", "determiner"):
        return False
    beyond = [
        near(terms, at + 2 * step).part for step in (-1, 1) if near(terms, at + step).part in LINKS
    ]
    is_in_a_row = before in PEOPLE and (after in PEOPLE or terms[at].written.istitle())
    return is_in_a_row or any(part in (*PEOPLE, "word_or_name") for part in beyond)


def _with_typed_names(terms: Sequence[SetupTerm]) -> list[SetupTerm]:
    """Between the links of a typed list, "Big Dave" and even "Dude" are names."""
    runs = [list(run) for _, run in groupby(terms, lambda term: term.part in LINKS)]
    entries = [run for run in runs if run[0].part not in LINKS]
    has_a_name = any(run[-1].part == "name" for run in entries)
    is_a_list = len(entries) > 1 and (has_a_name or all(map(_has_capitals, entries)))
    has_commas = any(term.part == "comma" for term in terms)
    kept: list[SetupTerm] = []
    for run in runs:
        if not (is_a_list and _may_be_one_name(run, has_a_name)):
            kept += run
            continue
        # The capital that opens a sentence shows nothing.
        is_opening = run is runs[0] and not (has_commas and " " in as_written(run))
        is_word = any(term.part != "name" for term in run) and not _has_capitals(run)
        is_word |= not has_commas and any(term.guessed for term in run)
        guessed = is_word or (is_opening and run[0].part != "name")
        kept.append(SetupTerm("name", as_written(run), guessed=guessed))
    return kept


def _may_be_one_name(run: Sequence[SetupTerm], beside_a_name: bool) -> bool:
    """There are two names in "So, Ana and Ben", and two in "Us vs Them"."""
    parts, count = {term.part for term in run}, len(as_written(run).split())
    if parts == {"name"}:
        return count < _MOST_WORDS_IN_A_NAME
    allowed = {"name", "stray", "everyday", "determiner"}
    if _has_capitals(run):
        allowed |= {"an_amount", "idle", "playing"} if count > 1 or not beside_a_name else set()
        if run[0].part == "idle" and "name" in parts:  # "Just Oscar"
            return False
        return parts <= allowed and count <= _MOST_WORDS_IN_A_NAME
    return parts <= allowed and count < _MOST_WORDS_IN_A_NAME


def _has_capitals(run: Sequence[SetupTerm]) -> bool:
    return not any(word[0].islower() for word in as_written(run).split())
