"""A pour as people state it, anywhere in a sentence: "an ounce and a half of 80 proof vodka"."""

import re
from collections.abc import Mapping
from fractions import Fraction

from assistant.language.grammar import Vocabulary, Wordings
from assistant.language.meanings.drinks import StatedPour
from assistant.language.spotting import Spot, Spotter
from assistant.language.words import words_of

UNKNOWN_DRINK = "unknown"
"""Something was named whose strength we cannot tell."""

_SHOTS = {"shot": 1.0, "double": 2.0, "half": 0.5}
_FRACTIONS = {"½|1/2": "half", "¼|1/4": "quarter", "¾|3/4": "three quarters"}
_NOT_A_DRINK = frozenset({"it", "that", "this", "them", "those", "each", "drink", "liquid"})


class PourFinder:
    def __init__(self, wordings: Wordings) -> None:
        parts = ("measure", "potency", "a_drink", "a_half", "no_longer")
        self._spotter = Spotter(wordings, Vocabulary(), parts)

    def find(self, text: str) -> StatedPour | None:
        """Of two sizes, strengths or drinks the later counts, unless it is what was given up."""
        words = words_of(_with_fractions_in_words(text))
        found: dict[str, Spot] = {}
        given_up_until = -1
        for spot in self._spotter.spots(words):
            if spot.part == "no_longer":
                given_up_until = spot.end + 1  # past an article
            elif spot.start > given_up_until:
                found[spot.part] = spot
            else:
                given_up_until = -1
        if not found:
            return None
        measure, potency, named = map(found.get, ("measure", "potency", "a_drink"))
        glass_ml, shots = _size(measure.slots) if measure else (None, None)
        if not measure and "a_half" in found and found["a_half"].end == len(words):
            shots = _SHOTS["half"]
        drink = named.slots["drink"] if named else None
        if measure and not named and not potency and _names_a_drink(words[measure.end :]):
            drink = UNKNOWN_DRINK
        strength = _strength(potency.slots) if potency else None
        return StatedPour(glass_ml, drink, strength, " ".join(words), shots)


def _with_fractions_in_words(text: str) -> str:
    for written, spoken in _FRACTIONS.items():
        text = re.sub(rf"(?<=\d) ?(?:{written})", f" and {spoken} ", text)
        text = re.sub(written, f" {spoken} ", text)
    return re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)


def _amount(slots: Mapping[str, str]) -> float:
    decimals = slots.get("decimals", "") + slots.get("more_decimals", "")
    whole = int(slots.get("number", 0)) + int(slots.get("hundreds", "0").removesuffix("ml"))
    fraction = float(Fraction(slots.get("fraction", 0)))
    if "number" not in slots and "hundreds" not in slots and not decimals:
        return fraction or 1.0
    return float(f"{whole}.{decimals}0") + fraction


def _size(slots: Mapping[str, str]) -> tuple[int | None, float | None]:
    """In millilitres, or else in shots."""
    amount, unit = _amount(slots) + float(Fraction(slots.get("and_fraction", 0))), slots["unit"]
    return (None, amount * _SHOTS[unit]) if unit in _SHOTS else (round(amount * float(unit)), None)


def _strength(slots: Mapping[str, str]) -> float:
    return _amount(slots) / (2 if slots["scale"] == "proof" else 1)


def _names_a_drink(rest: list[str]) -> bool:
    return len(rest) > 1 and rest[0] == "of" and rest[1] not in _NOT_A_DRINK
