"""Cuts a free sentence into the pieces that matter to a pour: amounts, drinks, people and cues."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from assistant.language.quantities import quantities_in
from assistant.language.spotting import Phrase, Spotter
from assistant.language.words import Token, tokens_of

_QUANTITY_KINDS = {"": "number", "%": "strength"}
_UNITS_BEFORE = {"strength_is": "1%", "proof_is": "0.5%"}
_LISTED = ("person", "fleet", "ship")
_GIVEN_UP = ("size", "strength", "number", "drink", "unknown_drink")
_PASSED_OVER = ("filler", "table", "holds")


class PourPiece(NamedTuple):
    kind: str
    """A cue or a `pour_` part of grammars/pours.toml, "size", "strength", "number" or "word"."""
    written: str
    values: tuple[str, ...] = ()
    """The symbols of a quantity, the names in a list, or the key of a drink."""


def pieces_of(text: str, spotter: Spotter) -> list[PourPiece]:
    """Without what was given up, as the beer is in "wine, not beer"."""
    pause, tokens = Token(",", ""), []
    for token in tokens_of(text):  # "30, 5 percent" holds no thirty-five
        tokens += [token, pause] if token.mark else [token]
    pieces = list(map(_piece, spotter.phrases([*tokens, pause])))
    return _with_lists(_without_given_up(list(_with_quantities(pieces))))


def _piece(phrase: Phrase) -> PourPiece:
    if phrase.part is None:
        kind = "symbol" if phrase.written.isdecimal() else "word"
        return PourPiece(kind, phrase.written, (phrase.written,))
    *_, value = phrase.slots.values()
    kind = value if phrase.part == "pour_cue" else phrase.part.removeprefix("pour_")
    return PourPiece(kind, phrase.written, (phrase.slots.get("name", value),))


def _with_quantities(pieces: Sequence[PourPiece]) -> Iterator[PourPiece]:
    unit_before = None
    for is_symbol, run in groupby(pieces, lambda piece: piece.kind == "symbol"):
        own = list(run)
        yield from _quantities(own, unit_before) if is_symbol else own
        unit_before = _UNITS_BEFORE.get(own[-1].kind)


def _quantities(run: Sequence[PourPiece], unit_before: str | None) -> Iterator[PourPiece]:
    """Two figures never make one number, as "three thirty" does."""
    spelt: list[tuple[str, str]] = []
    for piece in run:
        follows_figure = spelt and spelt[-1][0].isdecimal() and piece.written[:1].isdecimal()
        first, *others = piece.values[0].split()
        spelt += [("-", "")] * bool(follows_figure)
        spelt += [(first, piece.written), *((symbol, "") for symbol in others)]
    spelt += [(unit_before, "")] if unit_before else []
    symbols = [symbol for symbol, _ in spelt]
    for amount, unit, start, end in quantities_in(symbols):
        written = " ".join(text for _, text in spelt[start:end] if text).replace(" %", "%")
        kind = "unreadable" if amount is None else _QUANTITY_KINDS.get(unit, "size")
        yield PourPiece(kind, written, tuple(symbols[start:end]))


def _without_given_up(pieces: Sequence[PourPiece]) -> list[PourPiece]:
    """Before a person or a ship, "not" makes an exception."""
    kept: list[PourPiece] = []
    giving_up = False
    for piece in pieces:
        if piece.kind == "gone" and kept and kept[-1].kind in _GIVEN_UP:
            kept.pop()
        elif giving_up and piece.kind in _LISTED:
            kept += [PourPiece("except", ""), piece]
        elif not (giving_up and piece.kind in (*_GIVEN_UP, "place")):
            kept.append(piece)
        goes_on = giving_up and piece.kind in (*_PASSED_OVER, "place")
        giving_up = goes_on or piece.kind == "no_longer"
    return kept


def _with_lists(pieces: Sequence[PourPiece]) -> list[PourPiece]:
    """Makes one piece of "Ana, Ben and Cy"."""
    kept: list[PourPiece] = []
    for piece in pieces:
        at = len(kept) - 1
        while at > 0 and kept[at].kind == "joint":
            at -= 1
        kinds = {kept[at].kind, piece.kind} if at < len(kept) - 1 else set()
        if kinds and (kinds == {"ship"} or kinds <= {"person", "fleet"}):
            kept[at:] = [piece._replace(values=kept[at].values + piece.values)]
        else:
            kept.append(piece)
    return kept
