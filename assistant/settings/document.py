"""A hand-written TOML file, read forgivingly. Every mistake is reported with its key and line."""

import math
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process

from assistant.errors import BattleshotsError
from assistant.language.plain import is_plain
from assistant.settings.text import decoded

LARGEST_FILE_BYTES = 64_000

_LIKENESS = 60
_STRAIGHTENED = str.maketrans({**dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‘’‚", "'")})
# A value that TOML wants in quotes: 40%, 4,5, 6x6, True.
_BARE_VALUE = re.compile(r"""(?m)^([^=#\n{]+=[ \t]*)([^\s"'\[{#][^"#\n]*?)[ \t]*(#.*)?$""")
_BARE_INLINE = re.compile(r"""([{,] *[\w-]+ *= *)((?:\d,\d|[^\s"'\[{},#])(?:,\d|[^"},#\n])*)""")
_QUANTITY = re.compile(r"([+-]?(?:\d+(?:\.\d*|,\d{1,2})?|\.\d+))\s*(.*)")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def nearest(word: str, choices: Collection[str]) -> str | None:
    """A misspelling first, and then a name that the word is part of."""
    match = process.extractOne(word, list(choices), scorer=fuzz.ratio, score_cutoff=_LIKENESS)
    longer = (choice for choice in choices if len(word) > 2 and word in choice)
    return match[0] if match else next(longer, None)


def quotable(text: str, longest: int = 60) -> str:
    """A user's text, made fit to quote in a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text)
    return shown if len(shown) <= longest else f"{shown[:longest]}..."


@dataclass(frozen=True)
class Section:
    """One table of a file. A getter gives None for a key that is absent."""

    values: Mapping[str, Any]
    file: Path
    source: str
    start: int = 0
    """Where in `source` this table begins."""

    def mistake(self, key: str, problem: str) -> BattleshotsError:
        line = self.source.count("\n", 0, self._position(key)) + 1
        return BattleshotsError(f"{self.file}, line {line}: {quotable(key)} {problem}")

    def allow(self, keys: Collection[str], elsewhere: Mapping[str, str]) -> None:
        """`elsewhere` says where each of the file's other keys belongs."""
        for key in (key for key in self.values if key not in keys):
            if key in elsewhere:
                raise self.mistake(key, f"belongs {elsewhere[key]}.")
            if meant := nearest(key, [*keys, *elsewhere]):
                where = "" if meant in keys else f", {elsewhere[meant]}"
                raise self.mistake(key, f"is not a key. Did you mean {meant}{where}?")
            raise self.mistake(key, f"is not a key. The keys here are {', '.join(keys)}.")

    def section(self, key: str) -> "Section":
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            raise self.mistake(key, f"must be a table: write [{key}] on a line of its own.")
        return self._child(value, self._position(key))

    def sections(self, key: str) -> "list[Section] | None":
        if (value := self.values.get(key)) is None:
            return None
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            raise self.mistake(key, f"must be a list of tables: write [[{key}]] above each one.")
        opening = re.compile(rf"(?im)^[^#\n]*?(\[\[\s*{key}|\{{)")
        line_start = self.source.rfind("\n", 0, self._position(key)) + 1
        starts = [match.start(1) for match in opening.finditer(self.source, line_start)]
        starts += (starts[-1:] or [line_start]) * len(value)
        return [self._child(item, start) for item, start in zip(value, starts, strict=False)]

    def flag(self, key: str) -> bool | None:
        if (value := self.values.get(key)) is None:
            return None
        word = str(value).strip().lower()
        if (flag := {**_FLAGS, "1": True, "0": False}.get(word)) is None:
            meant = nearest(word, _FLAGS)
            hint = f" Did you mean {str(_FLAGS[meant]).lower()}?" if meant else ""
            raise self._wrong(key, f"It must be true or false.{hint}")
        return flag

    def text(self, key: str, longest: int) -> str | None:
        if (value := self.values.get(key)) is None:
            return None
        if isinstance(value, dict | list | bool) or not (text := " ".join(str(value).split())):
            raise self._wrong(key, "It must be some text in quotes.")
        if len(text) > longest:
            raise self._wrong(key, f"It can have at most {longest} characters.")
        if not is_plain(text):
            raise self._wrong(key, "It must not hold control characters.")
        return unicodedata.normalize("NFC", text)

    def choice(self, key: str, choices: Collection[str]) -> str | None:
        if (text := self.text(key, longest=60)) is None:
            return None
        word = unicodedata.normalize("NFKC", text).lower().rstrip(".")
        if word not in choices:
            meant = nearest(word, choices)
            hint = f" Did you mean {meant}?" if meant else ""
            raise self._wrong(key, f"It must be one of {', '.join(choices)}.{hint}")
        return word

    def number(
        self, key: str, least: float, most: float, units: Mapping[str, float] | None = None
    ) -> float | None:
        """`units` gives the factor for each unit that may follow the number."""
        if (value := self.values.get(key)) is None:
            return None
        factors = {"": 1.0, **(units or {})}
        match = _QUANTITY.fullmatch(unicodedata.normalize("NFKC", str(value)).strip().lower())
        if not match or match[2] not in factors:
            raise self._wrong(key, f"It must be a number from {least:g} to {most:g}.")
        number = float(match[1].replace(",", ".")) * factors[match[2]]
        if not least <= number <= most:
            valid = least if number < least else most
            raise self._wrong(key, f"It runs from {least:g} to {most:g}: the nearest is {valid:g}.")
        return number

    def count(self, key: str, least: int, most: int) -> int | None:
        if (number := self.number(key, least, most)) is None:
            return None
        if number != math.floor(number):
            raise self._wrong(key, f"It must be a whole number: the nearest is {round(number)}.")
        return int(number)

    def _wrong(self, key: str, rule: str) -> BattleshotsError:
        return self.mistake(key, f'cannot be "{quotable(str(self.values[key]))}". {rule}')

    def _child(self, values: Mapping[str, Any], start: int) -> "Section":
        child = Section(
            {_folded(key): value for key, value in values.items()}, self.file, self.source, start
        )
        if len(child.values) < len(values):
            keys = list(map(_folded, values))
            raise child.mistake(max(keys, key=keys.count), "is given twice.")
        return child

    def _position(self, key: str) -> int:
        name = "[-_ ]".join(map(re.escape, key.split("_")))
        written = re.compile(rf"""(?i)(?<![\w-]){name}["']?[ \t]*[=.\]]""")
        for match in written.finditer(self.source, self.start):
            line_start = self.source.rfind("\n", 0, match.start()) + 1
            if "#" not in self.source[line_start : match.start()]:
                return match.start()
        return self.start


def read_document(file: Path) -> Section:
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BattleshotsError(f"Cannot read {file}: {cause}.") from None
    if len(data) > LARGEST_FILE_BYTES:
        raise BattleshotsError(f"{file} is larger than the limit of {LARGEST_FILE_BYTES:,} bytes.")
    return _parsed(decoded(data), file)


def _parsed(source: str, file: Path) -> Section:
    if source.startswith("{\\rtf"):
        raise BattleshotsError(f"{file} was saved as rich text. Save it again as plain text.")
    problem = ""
    for attempt in (source, _mended(source)):
        try:
            return Section({}, file, source)._child(tomllib.loads(attempt), 0)
        except (ValueError, RecursionError) as error:
            problem = str(error)
    if place := re.search(r" \(at line (\d+), column \d+\)", problem):
        line = quotable(source.split("\n")[int(place[1]) - 1].strip())
        cause = quotable(problem[: place.start()], 100)
        raise BattleshotsError(f'{file}, line {place[1]}: "{line}" is not valid TOML. {cause}.')
    raise BattleshotsError(f"{file} is not valid TOML. {quotable(problem, 100)}.")


def _mended(source: str) -> str:
    """What word processors and people do to TOML, undone. Lines keep their numbers."""
    source = re.sub(r"[^\S\n\t]", " ", source.translate(_STRAIGHTENED))
    source = re.sub(r"(?m)^```\w*$", "", source)
    source = re.sub("[\u200b\u2060\x1a]", "", source)
    source = _BARE_INLINE.sub(lambda match: f'{match[1]}"{match[2].strip()}"', source)
    return _BARE_VALUE.sub(lambda match: f'{match[1]}"{match[2]}"', source)


def _folded(key: str) -> str:
    return re.sub(r"[- ]", "_", key.strip().lower())
