"""The one reader of amounts. It works on the symbols that grammars/quantities.toml gives words.

"An ounce and a half" is `a 29.57ml +1/2`, and "660 ml" is `6 x100 60 1ml`.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

_UNIT = re.compile(r"(?P<factor>[\d.]+)(?P<name>[a-z%]+)")
_NUMERAL = re.compile(r"x?\d+|[.-]|\d/\d")
_SHAPE = re.compile(r"(?:(?P<number>[n+]+)a*|a+)(?P<unit>u)(?P<more>\+(?!u))?|[n+]+")
"""Over a letter for each symbol, as `_letter` gives them."""
_POWERS = ("x1000", "x100")
_VESSELS = ("shot", "pint")
_LONGEST_NUMBER = 12


class Quantity(NamedTuple):
    amount: float | None
    """None where the symbols make no number: "five six ml"."""
    unit: str
    """Either "ml", "shot", "pint", "%" or "min". It is empty for a bare number."""
    start: int
    end: int


def quantities_in(symbols: Sequence[str]) -> Iterator[Quantity]:
    """Anything that is no symbol parts one quantity from the next."""
    for shape in _SHAPE.finditer("".join(map(_letter, symbols))):
        unit = _UNIT.fullmatch(symbols[shape.start("unit")]) if shape["unit"] else None
        factor, name = unit.groups() if unit else ("1", "")
        numerals = symbols[slice(*shape.span("number" if unit else 0))] or ["1"]
        try:
            amount = _amount([*numerals, *symbols[slice(*shape.span("more"))]], factor, name)
        except ValueError:
            amount = None
        yield Quantity(amount, name, *shape.span())


def as_servings(symbols: Sequence[str]) -> tuple[int, Sequence[str]]:
    """How many, and the size of each: "two pints" is two of a pint, but "50 ml" is one."""
    match symbols:
        case [count, unit] | [count, "a", unit] if count.isdecimal() and unit.endswith(_VESSELS):
            return int(count), ("a", unit)
    return 1, symbols


def _letter(symbol: str) -> str:
    if _UNIT.fullmatch(symbol):
        return "u"
    if _NUMERAL.fullmatch(symbol):
        return "n"
    return symbol[0] if symbol == "a" or symbol.startswith("+") else " "


def _amount(numerals: Sequence[str], factor: str, unit: str) -> float:
    """Ounces come to whole millilitres, since their factor is only approximate."""
    if (factor, unit) == ("1", "ml") and "." in numerals[-4:-3]:
        raise ValueError(numerals)  # "1.000 ml" is a litre in much of Europe
    amount = _number(numerals) * Fraction(factor)
    is_approximate = Fraction(factor).denominator > 2
    return float(round(amount, 0 if is_approximate else 3))


def _number(symbols: Sequence[str]) -> Fraction:
    *before, last = symbols
    if last.startswith("+"):
        return _number(before) + Fraction(last)
    if "/" in last and not before:
        return Fraction(last)
    if "." not in symbols:
        return Fraction(_whole(symbols))
    point = symbols.index(".")
    decimals = "".join(symbols[point + 1 :])
    return _whole(symbols[:point] or ["0"]) + Fraction(_whole([decimals]), 10 ** len(decimals))


def _whole(symbols: Sequence[str]) -> int:
    for power in (power for power in _POWERS if power in symbols):
        at, size = symbols.index(power), int(power[1:])
        if (rest := _whole(symbols[at + 1 :] or ["0"])) < size:
            return _whole(symbols[:at] or ["1"]) * size + rest
    digits = "".join(symbols)
    is_one_number = len(symbols) == 1 or [*map(len, symbols)] == [1, 2]  # "three thirty"
    if not (is_one_number and digits.isdecimal() and len(digits) <= _LONGEST_NUMBER):
        raise ValueError(symbols)
    return int(digits)
