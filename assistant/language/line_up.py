"""Set-up in one breath: "me and Ben against Cy and Di, classic, best of five"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from types import MappingProxyType
from typing import NamedTuple

from assistant.language.grammar import Vocabulary, Wordings
from assistant.language.meanings.replies import LineUp
from assistant.language.pours import PourFinder
from assistant.language.spotting import Spot, Spotter
from assistant.language.words import tokens_of

SPEAKER = ""
"""Stands for "me" among the names."""

_OF_A_POUR = ("measure", "potency", "a_drink")
_OF_INTRODUCTIONS = ("greeting", "a_companion")
_NO_NAMES = (*_OF_INTRODUCTIONS, "no_name")
_PRESENTING = ("it's", "its", "it is", "this is")
_PARTS = (
    "a_game",
    "series_length",
    *_OF_A_POUR,
    "versus",
    "opening_the_game",
    *_NO_NAMES,
    "the_speaker",
)
_MOST_STRAY_WORDS = 1


class _Term(NamedTuple):
    part: str
    """Of grammars/line-up.toml, or else "name", "stray" or "comma"."""
    written: str = ""
    slots: Mapping[str, str] = MappingProxyType({})


class LineUpFinder:
    def __init__(self, wordings: Wordings, pours: PourFinder) -> None:
        self._spotter, self._pours = Spotter(wordings, Vocabulary(), _PARTS), pours

    def find(self, text: str, *, typed: bool) -> LineUp | None:
        """None for mere talk, and for a bare list of typed names, which may be any words."""
        terms = list(self._terms(text))
        sides, opener = _sides(_without_named_speaker(terms), typed)
        rules = tuple(dict.fromkeys(t.slots["rules"] for t in terms if t.part == "a_game"))
        games = next((series_length(t.slots) for t in terms if t.part == "series_length"), None)
        names = tuple(name for side in sides for name in side)
        pour = self._pours.find(text, names) if any(t.part in _OF_A_POUR for t in terms) else None
        loose = [t for t in terms if t.part == "stray" or (t.part == "name" and not sides)]
        stated = sum(map(bool, (sides, rules, games, pour, opener is not None)))
        allowed = (
            len(terms)
            if typed and (pour or sides or stated > 1)
            else _MOST_STRAY_WORDS * (stated > 1)
        )
        if not stated or len(loose) > allowed or (typed and _is_bare_list(terms)):
            return None
        return LineUp(sides, opener, rules, games, pour)

    def _terms(self, text: str) -> Iterator[_Term]:
        """Where any name has a capital, a word without one is no name."""
        has_capitals = any(
            written.istitle() for _, written in tokens_of(text)[1:] if written != "I"
        )
        for clause in re.split(r"[,;:]\s|[.!?](?:\s|$)|,(?!\d)", re.sub(r"[&+]", " and ", text)):
            tokens = tokens_of(clause)
            spots = {spot.start: spot for spot in self._spotter.spots([word for word, _ in tokens])}
            at = 0
            while at < len(tokens):
                written, spot = tokens[at][1], spots.get(at)
                if spot and not _is_a_name(spot, written):
                    yield _Term(spot.part, written.lower(), spot.slots)
                    at = spot.end
                    continue
                is_name = written[:1].isalpha() and not (written[0].islower() and has_capitals)
                yield _Term("name" if is_name else "stray", re.sub("'s$", "", written))
                at += 1
            yield _Term("comma")


def series_length(slots: Mapping[str, str]) -> int:
    return 2 * int(slots["wins"]) - 1 if "wins" in slots else int(slots["number"])


def _is_bare_list(terms: Sequence[_Term]) -> bool:
    """Between commas even "Dude" is a name."""
    runs = groupby(terms, lambda term: term.part in ("comma", "versus") or term.written == "and")
    entries = [[term.part for term in run] for is_joint, run in runs if not is_joint]
    return all(
        entry in (["no_name"], ["greeting"]) or {*entry} <= {"name", "stray"} for entry in entries
    )


def _without_named_speaker(terms: Sequence[_Term]) -> list[_Term]:
    """In "hi, it's me, Ana" the two are one person. "It's me, Ana and Ben" alone is three."""
    spoken = [term for term in terms if term.part != "comma"]
    is_introduction = any(term.part in _OF_INTRODUCTIONS for term in terms)
    is_named = any(
        before.written in _PRESENTING and (term.part, after.part) == ("the_speaker", "name")
        for before, term, after in zip(spoken, spoken[1:], spoken[2:], strict=False)
    )
    return [t for t in terms if not (is_introduction and is_named and t.part == "the_speaker")]


def _is_a_name(spot: Spot, written: str) -> bool:
    """As with Rose, Stella or Will."""
    is_one_word = spot.end - spot.start == 1 and written.istitle()
    return is_one_word and (spot.part == "a_drink" or written == "Will")


def _sides(terms: Sequence[_Term], typed: bool) -> tuple[tuple[tuple[str, ...], ...], str | None]:
    """Also gives who opens. Without "against", each person is a side."""
    teams: list[list[str]] = [[]]
    latest = opener = None
    for part, run in groupby(terms, lambda term: term.part):
        words = [term.written.title() if term.written.islower() else term.written for term in run]
        if part == "versus":
            teams.append([])
        elif part == "opening_the_game":
            opener = latest
        elif part in ("name", "the_speaker"):
            # The ear writes no commas, so it cannot show that two words are one name.
            named = [SPEAKER] if part == "the_speaker" else [" ".join(words)] if typed else words
            teams[-1] += (name for name in named if all(name not in team for team in teams))
            latest = named[-1]
    sides = [tuple(team) for team in teams if team] if teams[1:] else [(n,) for n in teams[0]]
    return (tuple(sides), opener) if len(sides) > 1 else ((), None)
