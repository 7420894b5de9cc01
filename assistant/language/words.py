"""Text as the grammar's words: lower case, no accents or punctuation, numbers spelled out."""

import re
import unicodedata
from typing import NamedTuple

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'"))
_SIGNS = {"%": "percent", "-": "dash", "–": "dash", "−": "dash"}
_FRACTIONS = {
    "1/2": "a half",
    "1/3": "a third",
    "1/4": "a quarter",
    "2/3": "two thirds",
    "3/4": "three quarters",
}
_THOUSANDS = r"[1-9]\d{0,2} (?:,\d{3})+ (?!\d)"
_TOKEN = re.compile(
    rf"""( (?<![\w.,/]) (?:  # a figure, and no part of a square or a list
        (?:\d+\ )? \d+/\d+ (?=\ ?[^\W\d]|\ ?%)
        | (?:{_THOUSANDS} (?:\.\d+)? | \d*[.,]\d+) (?![.,]?\d) )
    | \d+ | [^\W\d_]+ (?:'[^\W\d_]+)* | (?<=\d)'s\b | %
    | (?<!\S) (?<!\b\w\ ) [-−] (?=\.?\d)  # a minus sign
    | (?:(?<=\d)|(?<=\d\ )) [-–] (?=\ ?[A-Ja-j]\d)  # between two squares
    )""",
    re.VERBOSE,
)
_FRACTION_SIGN = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_PAUSE = re.compile(r"[,;.!—&/\n]")
_LONGEST_SPELT_FIGURE = 6


class Token(NamedTuple):
    word: str
    written: str
    """The text that it came from. Where a figure gave several words, only the first has it."""
    mark: str = ""
    """A question mark after it, or a comma for any other pause."""


def spelled(number: int) -> str:
    """In words up to 99, and in digits beyond."""
    if 0 <= number < len(NUMBER_WORDS):
        return NUMBER_WORDS[number]
    if not 0 <= number < 100:
        return str(number)
    tens, units = divmod(number, 10)
    return f"{_TENS[tens - 2]} {NUMBER_WORDS[units]}" if units else _TENS[tens - 2]


def tokens_of(text: str) -> list[Token]:
    text = unicodedata.normalize("NFKC", _FRACTION_SIGN.sub(" ", text.translate(_APOSTROPHES)))
    _, *pieces = _TOKEN.split(text.replace("\N{FRACTION SLASH}", "/"))
    tokens = []
    for written, gap in zip(pieces[::2], pieces[1::2], strict=True):
        first, *rest = _folded(written).split() or [written]
        tokens += [Token(first, written), *(Token(word, "") for word in rest)]
        tokens[-1] = tokens[-1]._replace(mark="?" if "?" in gap else "," * bool(_PAUSE.search(gap)))
    return tokens


def words_of(text: str) -> list[str]:
    return [token.word for token in tokens_of(text)]


def _folded(written: str) -> str:
    if written in _SIGNS:
        return _SIGNS[written]
    if written[-1].isdecimal():
        return _figure_in_words(written)
    decomposed = unicodedata.normalize("NFKD", written.casefold())
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def _figure_in_words(figure: str) -> str:
    """Nothing of its value is lost: ".05" is "point zero five"."""
    if "/" in figure:
        *whole, fraction = figure.split()
        part = _FRACTIONS.get(fraction) or " over ".join(map(_whole_in_words, fraction.split("/")))
        return " and ".join((*map(_whole_in_words, whole), part))
    comma = "" if re.match(_THOUSANDS, figure, re.VERBOSE) else "."
    whole_part, point, decimals = figure.replace(",", comma).partition(".")
    after = ["point", *(spelled(int(digit)) for digit in decimals)] if point else []
    return " ".join((_whole_in_words(whole_part) if whole_part else "", *after))


def _whole_in_words(digits: str) -> str:
    """A code such as 000 stays in digits, as does a very long number."""
    if len(digits) > _LONGEST_SPELT_FIGURE or (len(digits) > 2 and not int(digits[0])):
        return digits
    for size, name in ((1000, "thousand"), (100, "hundred")):
        count, rest = divmod(int(digits), size)
        if count:
            after = _whole_in_words(str(rest)) if rest else ""
            return f"{_whole_in_words(str(count))} {name} {after}"
    return spelled(int(digits))
