"""A hand-written TOML file, however it was saved. A mistake is named with its key and line."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from assistant import places
from assistant.errors import BattleshotsError
from assistant.settings.text import decoded
from assistant.settings.values import BadValueError, nearest, quotable

LARGEST_FILE_BYTES = 64_000

Schema = dict[str, Any]
"""For each key: a function that checks its value, a schema, or a list that holds one schema."""
ANY_KEY = "*"

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("\u00a0\u2002\u2003\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u2060\x1a", "")
)
"""What word processors and chat programs put in place of plain quotes and spaces."""
_QUOTES = 'Words, units and names with spaces or accents need quotes, as in "40%" or "Zoë".'


class Document:
    def __init__(self, file: Path, schema: Schema) -> None:
        self.file, self._schema, self._source = file, schema, _read(file)
        self.values: dict[str, Any] = self._checked(self._parsed(), schema, ())
        """What the file sets, as the checks give it back."""

    def mistake(self, path: Sequence[Any], problem: str) -> BattleshotsError:
        """`path` leads to a key, through tables by name and through lists by position."""
        at, key = 0, ""
        for step in path:
            if isinstance(step, int):
                at = self._start_of_entry(key, step, at)
            else:
                at = self._start_of_key(key := str(step), at)
        line = self._source.count("\n", 0, at) + 1
        return BattleshotsError(f"{self.file}, line {line}: {quotable(key)} {problem}")

    def _parsed(self) -> dict[str, Any]:
        file, source = self.file, self._source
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

    def _checked(self, value: Any, check: Any, path: tuple[str | int, ...]) -> Any:
        try:
            if isinstance(check, dict):
                return self._table(value, check, path)
            if not isinstance(check, list):
                return check(value)
            if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
                raise BadValueError(f"must be a list of tables: write [[{path[-1]}]] above each.")
            return [self._table(entry, check[0], (*path, at)) for at, entry in enumerate(value)]
        except BadValueError as error:
            raise self.mistake(path, str(error)) from None
        except ValueError:  # Python will not write out a number of thousands of digits
            raise self.mistake(path, "is too long.") from None

    def _table(self, value: Any, schema: Schema, path: tuple[str | int, ...]) -> dict[str, Any]:
        """With keys as the schema spells them, whatever their case, hyphens and spaces."""
        if not isinstance(value, dict):
            raise BadValueError(f"must be a table: write [{path[-1]}] on a line of its own.")
        table = {}
        for written, item in value.items():
            if (key := re.sub(r"[- ]", "_", written.strip().lower())) in table:
                raise self.mistake((*path, key), "is given twice.")
            if not (check := schema.get(key, schema.get(ANY_KEY))):
                raise self.mistake((*path, key), _unknown(key, list(schema), self._schema))
            table[key] = self._checked(item, check, (*path, key))
        return table

    def _start_of_key(self, key: str, start: int) -> int:
        name = "[-_ ]".join(map(re.escape, key.split("_")))
        written = re.compile(rf"""(?i)(?<![\w-]){name}["']?[ \t]*[=.\]]""")
        for match in written.finditer(self._source, start):
            line_start = self._source.rfind("\n", 0, match.start()) + 1
            if "#" not in self._source[line_start : match.start()]:
                return match.start()
        return start

    def _start_of_entry(self, key: str, position: int, start: int) -> int:
        opening = re.compile(rf"(?im)^[^#\n]*?(\[\[\s*{re.escape(key)}|\{{)")
        line_start = self._source.rfind("\n", 0, start) + 1
        starts = [match.start(1) for match in opening.finditer(self._source, line_start)]
        return starts[min(position, len(starts) - 1)] if starts else start


def _read(file: Path) -> str:
    if file.is_relative_to(places.shipped("config")):
        return file.read_text("utf-8")
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BattleshotsError(f"Cannot read {file}: {cause}.") from None
    if len(data) > LARGEST_FILE_BYTES:
        raise BattleshotsError(f"{file} is larger than the limit of {LARGEST_FILE_BYTES:,} bytes.")
    return decoded(data)


def _unknown(key: str, here: list[str], schema: Schema) -> str:
    homes: dict[str, str] = {}
    for name, check in schema.items():
        if isinstance(check, dict):
            homes |= dict.fromkeys(check, f"under [{name}]")
        elif isinstance(check, list):
            homes |= dict.fromkeys(check[0], f"under [[{name}]]")
    homes |= dict.fromkeys(schema, "at the top of the file, above any [table]")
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
