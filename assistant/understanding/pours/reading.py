"""Pours as people state them: "the battleship has 25 ml of vodka, and the rest is beer"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from assistant.language.grammar import Vocabulary, Wordings
from assistant.language.meanings.drinks import Fill, StatedPour
from assistant.language.quantities import Quantity, as_servings, quantities_in
from assistant.understanding.pours.clauses import OF_A_POUR, UnclearError, clauses_of
from assistant.understanding.pours.pieces import PourPiece, pieces_of

_DIRECTIONS = {"less": -1, "reduce": -1, "more": 1, "increase": 1}
_BESIDE_AN_AMOUNT = ("less", "more")
_OF_A_SERVING = {"drink", "unknown_drink", "size"}
_EDGE = PourPiece("joint", "")


class _UnreadableError(ValueError):
    """Its argument is the words at fault."""


def any_pour(text: str, wordings: Wordings, names: tuple[str, ...] = ()) -> StatedPour | None:
    """The one pour in a text, whoever it is for. `names` are people, even Rose and Stella."""
    pieces = pieces_of(text, wordings.spotter("pours", Vocabulary(names=names)))
    pour = _pour(pieces)
    is_stated = any(each.kind in OF_A_POUR - {"number", "unreadable"} for each in pieces)
    return pour if pour and (is_stated or not pour.unreadable) else None


def fills(text: str, wordings: Wordings, vocabulary: Vocabulary) -> tuple[Fill, ...]:
    """All that a sentence pours, the widest first. Nothing if it is unclear where one goes.

    If an amount or a drink is the trouble, that pour comes alone, to be refused by name.
    """
    pieces = pieces_of(text, wordings.spotter("pours", vocabulary))
    try:
        clauses = clauses_of(pieces, vocabulary)
    except UnclearError:
        return ()
    recount = _recount(pieces)
    fills = [
        Fill(person, ship, pour, clause.alone, clause.for_speaker, recount)
        for clause in clauses
        if (pour := _pour(clause.pieces))
        for person in clause.people or (None,)
        for ship in clause.ships or (None,)
    ]
    refused = [fill for fill in fills if fill.pour.unreadable or fill.pour.unknown_drink]
    fills = refused[:1] or fills
    return tuple(
        replace(fill, more_follow=place < len(fills), is_one_of_several=len(fills) > 1)
        for place, fill in enumerate(fills, 1)
    )


def quantity(text: str, wordings: Wordings) -> Quantity | None:
    """Of a text that is one amount and nothing else."""
    own = [each for each in pieces_of(text, wordings.spotter("pours")) if each.written]
    is_one = len(own) == 1 and own[0].kind in ("size", "strength", "number")
    return next(quantities_in(own[0].values)) if is_one else None


def servings(text: str, wordings: Wordings, names: tuple[str, ...]) -> list[tuple[int, StatedPour]]:
    """How many were drunk, and of what, if the sentence says: "Ben had two more, of vodka"."""
    pieces = pieces_of(text, wordings.spotter("pours", Vocabulary(names=names)))
    return [*map(_serving, _by_serving(pieces))]


def _by_serving(pieces: Sequence[PourPiece]) -> list[list[PourPiece]]:
    """There are two in "a beer and a shot", but one in "a beer, 500 ml"."""
    groups: list[list[PourPiece]] = [[]]
    is_parted = is_added = False
    for piece in pieces:
        earlier = {each.kind for each in groups[-1]} & _OF_A_SERVING
        if piece.kind == "joint":
            is_parted, is_added = bool(earlier), is_added or bool(earlier and piece.written)
        elif piece.kind in ("correction", "now"):
            is_parted = is_added = False
        elif is_parted and piece.kind in _OF_A_SERVING | {"number"}:
            is_new = is_added or piece.kind in (*earlier, "number") or not _is_measured(piece)
            groups += [[]] * is_new
            is_parted = is_added = False
        groups[-1].append(piece)
    return groups


def _serving(pieces: Sequence[PourPiece]) -> tuple[int, StatedPour]:
    counts, own = [], []
    for piece in pieces:
        if piece.kind == "number" and len(piece.values) == 1:
            counts += [int(value) for value in piece.values if value.isdecimal()]
        elif piece.kind == "size":
            count, size = as_servings(piece.values)
            counts.append(count)
            own.append(piece._replace(values=tuple(size)))
        elif piece.kind not in _DIRECTIONS:
            own.append(piece)
    return max(counts, default=1), _pour(own) or StatedPour()


def _pour(pieces: Sequence[PourPiece]) -> StatedPour | None:
    """After "I mean" or "now", what is said replaces what came before."""
    said: dict[str, str] = {}
    try:
        for _, run in groupby(pieces, lambda piece: piece.kind in ("correction", "now")):
            later = _stated(list(run))
            if "drink" in later:
                said = {k: v for k, v in said.items() if k not in ("strength", "unknown_drink")}
            said |= later
    except _UnreadableError as error:
        return StatedPour(unreadable=str(error))
    if "unknown_drink" in said and "strength" not in said:
        return StatedPour(unknown_drink=said["unknown_drink"])
    symbols = f"{said.get('size', '')} {said.get('strength', '')}"
    return StatedPour.of(said | {"text": symbols}) if said else None


def _stated(pieces: Sequence[PourPiece]) -> dict[str, str]:
    """By slot. Two drinks are a mix of unknown strength, and two of anything else a muddle."""
    said: dict[str, str] = {}
    own = [at for at, piece in enumerate(pieces) if piece.kind in OF_A_POUR]
    whole = _written(pieces[own[0] : own[-1] + 1]) if own else ""
    is_measured = any(_is_measured(pieces[at]) for at in own)
    for at in own:
        if is_measured and pieces[at].values[0] == "a" and not _is_measured(pieces[at]):
            continue  # as in "doubles, 50 ml"
        for slot, value in _slots(pieces, at):
            if said.setdefault(slot, value) != value and slot == "drink":
                said["unknown_drink"] = whole
            elif said[slot] != value and slot != "unknown_drink":
                raise _UnreadableError(whole)
    if "direction" in said and "drink" in said:  # poured on top of what is there
        raise _UnreadableError(whole)
    return said


def _slots(pieces: Sequence[PourPiece], at: int) -> Iterator[tuple[str, str]]:
    piece = pieces[at]
    kind, value = piece.kind, " ".join(piece.values)
    after = [*(each for each in pieces[at + 1 : at + 3] if each.kind != "of"), _EDGE][0]
    direction = _direction(pieces, at) if kind in ("size", "strength", "number") else 0
    if kind == "number" and "/" in value and (direction or after.kind in ("joint", "filler")):
        (share,) = (each.amount or 0 for each in quantities_in(piece.values))
        yield "size_factor", str(1 + direction * share if direction else share)
    elif kind in ("number", "unreadable") or (kind == "strength" and direction):
        is_named = after.kind in ("word", "unreadable", *_DIRECTIONS)
        raise _UnreadableError(_written([piece, after] if is_named else [piece]))
    else:
        yield kind, piece.written if kind == "unknown_drink" else value
    if kind == "size" and direction:
        yield "direction", str(direction)
    if kind == "size" and after.kind == "word" and not any(p.kind == "drink" for p in pieces):
        yield "unknown_drink", after.written


def _direction(pieces: Sequence[PourPiece], at: int) -> int:
    """Whether an amount is so much more or less than before. It is 0 for the new amount itself."""
    start = max((n + 1 for n in range(at) if pieces[n].kind == "joint"), default=0)
    earlier = [piece.kind for piece in pieces[start:at] if piece.kind != "filler"]
    before, after = [_EDGE.kind, *earlier][-1], [*pieces[at + 1 :], _EDGE][0].kind
    beside = [kind for kind in (before, after) if kind in _BESIDE_AN_AMOUNT]
    verbs = [kind for kind in earlier if kind in _DIRECTIONS]
    if before == "to":
        return 0
    if beside or (before == "by" and verbs):
        return _DIRECTIONS[(beside or verbs)[-1]]
    if before == "by" or {*verbs} - {*_BESIDE_AN_AMOUNT}:  # "cut the pour 10 ml": by, or to?
        raise _UnreadableError(_written(pieces[start : at + 1]))
    return 0


def _recount(pieces: Sequence[PourPiece]) -> str | None:
    """In "those were beer, now it's wine" the past stands as it was counted."""
    said = {piece.kind: piece.values[0] for piece in pieces if piece.values}
    if "now" in said:
        return None
    is_past = "held" in said or "recount" in said
    return said.get("past_game", said.get("recount")) if is_past else None


def _is_measured(piece: PourPiece) -> bool:
    return piece.kind == "size" and any(symbol.endswith("ml") for symbol in piece.values)


def _written(pieces: Sequence[PourPiece]) -> str:
    return " ".join(piece.written for piece in pieces if piece.written)
