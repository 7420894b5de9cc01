"""A hand-written TOML file, however it was saved. A mistake is named with its key and line."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import voluptuous

from assistant import places
from assistant.errors import BattleshotsError
from assistant.settings.text import decoded
from assistant.settings.values import nearest, quotable

LARGEST_FILE_BYTES = 64_000

Keys = dict[Any, Any]
"""A voluptuous schema: for each key its check, a table of keys, or a list that holds one table."""

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("\u00a0\u2002\u2003\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u2060\x1a", "")
)
"""What word processors and chat programs put in place of plain quotes and spaces."""
_QUOTES = 'Words, units and names with spaces or accents need quotes, as in "40%" or "Zoë".'
_DEEPEST_KEY = 3
"""As in `ships`, its second entry, `name`."""


@dataclass(frozen=True)
class Document:
    file: Path
    source: str

    def checked(self, keys: Keys) -> dict[str, Any]:
        """What the file sets, as the checks give it back."""
        try:
            values: dict[str, Any] = voluptuous.Schema(keys)(self._folded(self._parsed(), ()))
        except voluptuous.MultipleInvalid as errors:
            error = errors.errors[0]
            raise self.mistake(error.path, _problem(error, keys)) from None
        return values

    def mistake(self, path: Sequence[Any], problem: str) -> BattleshotsError:
        """`path` leads to a key, through tables by name and through lists by position."""
        at, key = 0, ""
        for step in path:
            if isinstance(step, int):
                at = self._start_of_entry(key, step, at)
            else:
                at = self._start_of_key(key := str(step), at)
        line = self.source.count("\n", 0, at) + 1
        return BattleshotsError(f"{self.file}, line {line}: {quotable(key)} {problem}")

    def _parsed(self) -> dict[str, Any]:
        file, source = self.file, self.source
        if source.startswith("{\\rtf"):
            raise BattleshotsError(f"{file} was saved as rich text. Save it again as plain text.")
        for attempt in (str, _as_typed):
            try:
                return tomllib.loads(attempt(source))
            except (ValueError, RecursionError) as error:
                problem = str(error)
        if place := re.search(r" \(at line (\d+), column \d+\)", problem):
            line = source.split("\n")[int(place[1]) - 1].strip()
            cause = quotable(problem[: place.start()], 100)
            raise BattleshotsError(
                f'{file}, line {place[1]}: "{quotable(line)}" is not valid TOML. {cause}. {_QUOTES}'
            )
        raise BattleshotsError(f"{file} is not valid TOML. {quotable(problem, 100)}.")

    def _folded(self, value: Any, path: tuple[str | int, ...]) -> Any:
        """With keys as the schema spells them, whatever their case, hyphens and spaces."""
        if len(path) == _DEEPEST_KEY or not isinstance(value, dict | list):
            return value
        if isinstance(value, list):
            return [self._folded(item, (*path, at)) for at, item in enumerate(value)]
        table = {}
        for written, item in value.items():
            if (key := re.sub(r"[- ]", "_", written.strip().lower())) in table:
                raise self.mistake((*path, key), "is given twice.")
            table[key] = self._folded(item, (*path, key))
        return table

    def _start_of_key(self, key: str, start: int) -> int:
        name = "[-_ ]".join(map(re.escape, key.split("_")))
        written = re.compile(rf"""(?i)(?<![\w-]){name}["']?[ \t]*[=.\]]""")
        for match in written.finditer(self.source, start):
            line_start = self.source.rfind("\n", 0, match.start()) + 1
            if "#" not in self.source[line_start : match.start()]:
                return match.start()
        return start

    def _start_of_entry(self, key: str, position: int, start: int) -> int:
        opening = re.compile(rf"(?im)^[^#\n]*?(\[\[\s*{re.escape(key)}|\{{)")
        line_start = self.source.rfind("\n", 0, start) + 1
        starts = [match.start(1) for match in opening.finditer(self.source, line_start)]
        return starts[min(position, len(starts) - 1)] if starts else start


def read_document(file: Path) -> Document:
    if file.is_relative_to(places.shipped("config")):
        return Document(file, file.read_text("utf-8"))
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BattleshotsError(f"Cannot read {file}: {cause}.") from None
    if len(data) > LARGEST_FILE_BYTES:
        raise BattleshotsError(f"{file} is larger than the limit of {LARGEST_FILE_BYTES:,} bytes.")
    return Document(file, decoded(data))


def _problem(error: voluptuous.Invalid, keys: Keys) -> str:
    """In plain words. A check of ours has already put it so."""
    *tables, key = (str(step) for step in error.path if not isinstance(step, int))
    homes, here = dict[str, str](), keys
    for name, check in keys.items():
        table = check[0] if isinstance(check, list) else check
        if isinstance(table, dict):
            heading = f"[[{name}]]" if isinstance(check, list) else f"[{name}]"
            homes |= dict.fromkeys(map(str, table), f"under {heading}")
            here = table if tables == [name] else here
    homes |= dict.fromkeys(keys, "at the top of the file, above any [table]")
    if key not in here:
        return _unknown(key, [str(name) for name in here], homes)
    if isinstance(error, voluptuous.RequiredFieldInvalid):
        return f"is missing from this entry of [[{tables[0]}]]."
    if isinstance(here[key], list):
        return f"must be a list of tables: write [[{key}]] above each one."
    if isinstance(here[key], dict):
        return f"must be a table: write [{key}] on a line of its own."
    return "is too long." if isinstance(error, voluptuous.ValueInvalid) else str(error.msg)


def _unknown(key: str, here: list[str], homes: dict[str, str]) -> str:
    if key in homes:
        return f"belongs {homes[key]}."
    if meant := nearest(key, [*here, *homes]):
        where = "" if meant in here else f", {homes[meant]}"
        return f"is not a key. Did you mean {meant}{where}?"
    return f"is not a key. The keys here are {', '.join(here)}."


def _as_typed(source: str) -> str:
    """Without typography, or a chat's code fence. Lines keep their numbers."""
    lines = source.translate(_TYPOGRAPHY).split("\n")
    return "\n".join("" if line.startswith("```") else line for line in lines)
