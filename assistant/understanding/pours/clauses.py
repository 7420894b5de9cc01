"""Which glasses each pour of a sentence is for: whose, in which ships, and with what exceptions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from assistant.language.grammar import Vocabulary
from assistant.understanding.pours.pieces import PourPiece

OF_A_POUR = frozenset(
    {"size", "strength", "number", "drink", "unknown_drink", "unreadable"}
    | {"size_factor", "strength_factor"}
)
_SPEAKER = frozenset({"speaker", "speakers_fleet"})
_PEOPLE = frozenset({"person", "fleet"})
_TARGETS = _PEOPLE | _SPEAKER | {"ship", "rest"}
"""Kinds of piece that pick out some of the glasses."""
_EXCEPTING = frozenset({"except", "but"})
_VERBS = frozenset({"holds", "held"})
_IDLE = frozenset({"filler", "correction", "now", "no_longer"})

_Pieces = list[PourPiece]


class UnclearError(ValueError):
    """A pour might go into the wrong glasses."""


@dataclass(frozen=True)
class Clause:
    """With no people it is for everyone, and with no ships for them all."""

    pieces: Sequence[PourPiece]
    people: tuple[str, ...] = ()
    ships: tuple[str, ...] = ()
    alone: bool = False
    for_speaker: bool = False


def clauses_of(pieces: _Pieces, vocabulary: Vocabulary) -> list[Clause]:
    """One for each pour, the widest first, so that a narrower one has the last word."""
    groups = _joined(each for each in _stretches(pieces) if not _has(each, {"unchanged"}))
    clauses = [_clause(group, vocabulary) for group in groups]
    rest = [n for n, group in enumerate(groups) if _has(group, {"rest"})]
    named = [clause for n, clause in enumerate(clauses) if n not in rest]
    _require(len(clauses) == 1 or not any(clause.for_speaker for clause in clauses))
    _require(len(rest) <= 1)
    named.sort(key=lambda clause: bool(clause.people) + bool(clause.ships) + clause.alone)
    return [*(_the_rest(clauses[n], named, vocabulary) for n in rest), *named]


def _stretches(pieces: _Pieces) -> Iterator[_Pieces]:
    """Cut at each joint and, since speech has no commas, wherever a second pour must begin."""
    stretch: _Pieces = []
    for at, piece in enumerate(pieces):
        if _begins_anew(stretch, piece, pieces[at + 1 :]):
            yield stretch
            stretch = []
        stretch.append(piece)
    yield stretch


def _begins_anew(stretch: _Pieces, piece: PourPiece, later: _Pieces) -> bool:
    kinds = [each.kind for each in stretch if each.kind not in _IDLE]
    if piece.kind == "joint" or not _has(stretch, OF_A_POUR):
        return piece.kind == "joint"
    if piece.kind in OF_A_POUR:
        return kinds[-1] in _TARGETS  # "vodka in the battleship | beer in the rest"
    if piece.kind in _TARGETS and kinds[-1] not in _TARGETS | {"place"}:
        return _has(stretch, _TARGETS) or _has(later[:1], _VERBS)
    return piece.kind in (*_EXCEPTING, "unchanged")


def _joined(stretches: Iterator[_Pieces]) -> list[_Pieces]:
    """A stretch that lacks a pour or glasses of its own completes its neighbour."""
    groups: list[_Pieces] = []
    for stretch in stretches:
        has_pour, has_glasses = _has(stretch, OF_A_POUR), _has(stretch, _TARGETS | {"table"})
        _require(not has_pour or _is_of_known_glasses(stretch))
        if not (has_pour or _has(stretch, _TARGETS | {"except", "vague", "correction", "now"})):
            continue
        if groups and not _has(groups[-1], OF_A_POUR) and has_glasses:
            if len(groups) > 1:  # an exception, which has no pour of its own after all
                groups[-2:] = [groups[-2] + groups[-1], stretch]
                continue
            _require(not _has(_split_at_exception(groups[-1])[0], _TARGETS))
            groups[-1] = stretch + groups[-1]
        elif groups and not (has_glasses and (has_pour or _has(stretch, _EXCEPTING))):
            groups[-1] += stretch
        else:
            groups.append(stretch)
    if len(groups) > 1 and not _has(groups[-1], OF_A_POUR):
        groups[-2:] = [groups[-2] + groups[-1]]
    return groups


def _is_of_known_glasses(stretch: _Pieces) -> bool:
    """Not so in "Eve is on wine" or "vodka in the frigate", where the table has neither."""
    if _has(stretch, _TARGETS):
        return True
    own = [piece for piece in stretch if piece.written.lower() != "the"]
    for before, after in pairwise(own):
        is_owner = before.written.endswith("'s") and after.kind in ("table", "filler")
        is_subject = after.kind in _VERBS and not _has(stretch, {"table"})
        if before.kind == "word" and (is_owner or is_subject):
            return False
        is_name = after.written.istitle() and before.kind not in ("joint", "of")
        if after.kind == "word" and (before.kind in ("place", "but") or is_name):
            return False
    return True


def _clause(pieces: _Pieces, vocabulary: Vocabulary) -> Clause:
    own, excepted = _split_at_exception(pieces)
    people = [piece for piece in own if piece.kind in _PEOPLE | _SPEAKER]
    ships = [piece for piece in own if piece.kind == "ship"]
    _require(len(people) <= 1 and len(ships) <= 1 and not _has(pieces, {"vague"}))
    _require(bool(people) or not _has(pieces, {"pronoun", "own_fleet"}))
    _require(_targets_are_in_place(own))
    clause = Clause(
        pieces,
        people=people[0].values if _has(people, _PEOPLE) else (),
        ships=ships[0].values if ships else (),
        alone=_has(people, {"person", "speaker"}) and not (ships or _has(own, {"own_fleet"})),
        for_speaker=_has(people, _SPEAKER),
    )
    for piece in excepted:
        clause = _without(clause, piece, vocabulary)
    return clause


def _split_at_exception(pieces: _Pieces) -> tuple[_Pieces, _Pieces]:
    """Sets apart the lists after "except". One that opens a clause has that clause's pour."""
    own: _Pieces = []
    excepted: _Pieces = []
    cue = None
    for piece in pieces:
        if piece.kind in _EXCEPTING and _has(own, OF_A_POUR | _TARGETS | {"table"}):
            cue = piece.kind
        elif cue and piece.kind in _TARGETS:
            excepted.append(piece)
            cue = "but"
        else:
            own.append(piece)
            if piece.kind not in _IDLE | {"place"}:
                _require(cue != "except")
                cue = None
    return own, excepted


def _targets_are_in_place(pieces: _Pieces) -> bool:
    """Not so in "it's wine, Ben" or "Ben says the glasses hold wine", nor if a list may be two."""
    kinds = ["joint", *(each.kind for each in pieces if each.kind not in _IDLE), "joint"]
    if "person" in kinds and "table" in kinds[kinds.index("person") :] and "ship" not in kinds:
        return False
    first_pour = next((at for at, kind in enumerate(kinds) if kind in OF_A_POUR), len(kinds))
    return all(
        kinds[at - 1] in _TARGETS | {"place", "to", "size_factor"} and kinds[at + 1] not in _VERBS
        for at in range(first_pour, len(kinds))
        if kinds[at] in _TARGETS - {"rest"}
    )


def _without(clause: Clause, excepted: PourPiece, vocabulary: Vocabulary) -> Clause:
    """Who shares a fleet is not known here, so only a fleet of one can be left out."""
    if excepted.kind == "ship":
        return replace(clause, ships=_others(clause.ships or vocabulary.ships, excepted.values))
    _require(excepted.kind == "person" or (excepted.kind == "fleet" and len(vocabulary.names) == 2))
    _require(not _has(clause.pieces[clause.pieces.index(excepted) + 1 :][:1], {"ship"}))
    people = _others(clause.people or vocabulary.names, excepted.values)
    return replace(clause, people=people, alone=clause.alone or not clause.people)


def _the_rest(clause: Clause, named: Sequence[Clause], vocabulary: Vocabulary) -> Clause:
    """After "Ben's battleship" it is the rest of Ben's fleet."""
    ships = [ship for each in named for ship in each.ships]
    people = {each.people for each in named}
    if ships:
        _require(len(people) == 1)
        others = _others(vocabulary.ships, ships)
        return replace(clause, people=clause.people or people.pop(), ships=others, alone=False)
    _require(bool(named) and all(people))
    return replace(clause, people=_others(vocabulary.names, sum(people, ())), alone=True)


def _others(everything: Sequence[str], left_out: Sequence[str]) -> tuple[str, ...]:
    others = tuple(each for each in everything if each not in left_out)
    _require(bool(others))
    return others


def _has(pieces: Sequence[PourPiece], kinds: frozenset[str] | set[str]) -> bool:
    return any(piece.kind in kinds for piece in pieces)


def _require(is_clear: bool) -> None:
    if not is_clear:
        raise UnclearError
