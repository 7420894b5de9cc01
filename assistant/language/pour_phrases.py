"""Cuts a free sentence into the phrases that matter to a pour: amounts, drinks, people and cues."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from assistant.language.grammar import Vocabulary, Wordings
from assistant.language.quantities import quantities_in
from assistant.language.spotting import Spotter
from assistant.language.words import tokens_of, words_of

_KINDS = {
    "a_fleet": "fleet",
    "a_drinker": "person",
    "a_poured_ship": "ship",
    "a_drink": "drink",
    "size_times": "size_factor",
    "strength_times": "strength_factor",
    "a_recount": "recount",
    "a_past_game": "past_game",
    "a_symbol": "symbol",
    "pour_cue": "",
}
"""For each part of grammars/pours.toml. A cue is of the kind that its key there gives."""
_PAUSE = re.compile(r"[;!?—&]|(?<=\S)[,.](?!\d)|(?<=[^\d\s.]),")
_QUANTITY_KINDS = {"": "number", "%": "strength"}
_UNITS_BEFORE = {"strength_is": "1%", "proof_is": "0.5%"}
_LISTED = ("person", "fleet", "ship")
_OF_A_POUR = ("size", "strength", "number", "drink", "unknown_drink")
_PASSED_OVER = ("filler", "table", "holds")


class Phrase(NamedTuple):
    kind: str
    """One of `_KINDS`, a cue, "size", "strength", "number", or "word" for any other."""
    written: str
    values: tuple[str, ...] = ()
    """The symbols of a quantity, the names in a list, or the key of a drink."""


class Phraser:
    def __init__(self, wordings: Wordings, vocabulary: Vocabulary) -> None:
        spoken = {ship: " ".join(words_of(ship)) for ship in vocabulary.ships}
        with_s = {ship: [f"{said}s | {said}'s"] for ship, said in spoken.items()}
        wordings = replace(wordings, slots={**wordings.slots, "ship_with_s": with_s})
        self._spotter = Spotter(wordings, vocabulary, tuple(_KINDS))

    def phrases(self, text: str) -> list[Phrase]:
        """Without what was given up, as the beer is in "wine, not beer"."""
        phrases = []
        for stretch in _PAUSE.split(text):
            phrases += [*_with_quantities(list(self._spotted(stretch))), Phrase("joint", "")]
        return _with_lists(_without_given_up(phrases))

    def _spotted(self, text: str) -> Iterator[Phrase]:
        tokens = tokens_of(text)
        spots = {spot.start: spot for spot in self._spotter.spots([word for word, _ in tokens])}
        at = 0
        while at < len(tokens):
            spot = spots.get(at)
            end = spot.end if spot else at + 1
            written = " ".join(filter(None, (written for _, written in tokens[at:end])))
            if spot:
                *_, value = spot.slots.values()
                value = spot.slots.get("name", value)
                yield Phrase(_KINDS[spot.part] or value, written, (value,))
            else:
                yield Phrase("symbol" if written.isdecimal() else "word", written, (written,))
            at = end


def _with_quantities(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    unit_before = None
    for is_symbol, run in groupby(phrases, lambda phrase: phrase.kind == "symbol"):
        own = list(run)
        yield from _quantities(own, unit_before) if is_symbol else own
        unit_before = _UNITS_BEFORE.get(own[-1].kind)


def _quantities(run: Sequence[Phrase], unit_before: str | None) -> Iterator[Phrase]:
    """Two figures never make one number, as "three thirty" does."""
    spelt: list[tuple[str, str]] = []
    for phrase in run:
        follows_figure = spelt and spelt[-1][0].isdecimal() and phrase.written[:1].isdecimal()
        first, *others = phrase.values[0].split()
        spelt += [("-", "")] * bool(follows_figure)
        spelt += [(first, phrase.written), *((symbol, "") for symbol in others)]
    spelt += [(unit_before, "")] if unit_before else []
    symbols = [symbol for symbol, _ in spelt]
    for amount, unit, start, end in quantities_in(symbols):
        written = " ".join(text for _, text in spelt[start:end] if text).replace(" %", "%")
        kind = "unreadable" if amount is None else _QUANTITY_KINDS.get(unit, "size")
        yield Phrase(kind, written, tuple(symbols[start:end]))


def _without_given_up(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Before a person or a ship, "not" makes an exception."""
    kept: list[Phrase] = []
    giving_up = False
    for phrase in phrases:
        if phrase.kind == "gone" and kept and kept[-1].kind in _OF_A_POUR:
            kept.pop()
        elif giving_up and phrase.kind in _LISTED:
            kept += [Phrase("except", ""), phrase]
        elif not (giving_up and phrase.kind in (*_OF_A_POUR, "place")):
            kept.append(phrase)
        goes_on = giving_up and phrase.kind in (*_PASSED_OVER, "place")
        giving_up = goes_on or phrase.kind == "no_longer"
    return kept


def _with_lists(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Makes one phrase of "Ana, Ben and Cy"."""
    kept: list[Phrase] = []
    for phrase in phrases:
        at = len(kept) - 1
        while at > 0 and kept[at].kind == "joint":
            at -= 1
        kinds = {kept[at].kind, phrase.kind} if at < len(kept) - 1 else set()
        if kinds and (kinds == {"ship"} or kinds <= {"person", "fleet"}):
            kept[at:] = [phrase._replace(values=kept[at].values + phrase.values)]
        else:
            kept.append(phrase)
    return kept
