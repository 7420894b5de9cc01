"""The lines of a journal as bytes and back. Decoding checks each value against its field's type."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from assistant.evening.changes import Change
from assistant.language.plain import is_plain

FORMAT = 3
FIRST_CHECKED_FORMAT = 2

_LARGEST_NUMBER = 1e12
_CHECKED = re.compile(rb'(.*),"check":"([0-9a-f]{8})"\}', re.DOTALL)
# Only a line with one of these can hold unsafe or empty text, or a huge number.
_NEEDS_A_LOOK = re.compile(rb'[^ -\[\]-~]|""|\d(?:\d{11}|[eE][-+]?\d+[ ,\]}])')


@dataclass(frozen=True)
class Header:
    """It opens a journal, and each stretch that was added by resuming."""

    format: int
    started: str | None = None


@dataclass(frozen=True)
class SavedStep:
    at: float
    """Seconds on the evening's clock."""
    time: float
    """Unix time."""
    changes: Sequence[Any]
    dialogue: Any = None
    """As `dialogue.py` packs it, if it has moved. Only a resume reads it."""


def _kinds(base: type[Change]) -> Iterator[type[Change]]:
    for kind in base.__subclasses__():
        yield from _kinds(kind) if kind.__subclasses__() else [kind]


_NAMES = {kind: re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower() for kind in _kinds(Change)}
_KINDS = {name: kind for kind, name in _NAMES.items()}


def encoded(entry: Header | SavedStep, earlier_check: int) -> tuple[bytes, int]:
    """A line, and its check. That goes on from the line before, so a missing line shows too."""
    fields = {name: value for name, value in vars(entry).items() if value is not None}
    if isinstance(entry, SavedStep):
        fields["changes"] = [
            {"type": _NAMES[type(change)], **msgspec.to_builtins(change)}
            for change in entry.changes
        ]
    body = msgspec.json.encode(fields).removesuffix(b"}")
    check = zlib.crc32(body, earlier_check)
    return b'%b,"check":"%08x"}\n' % (body, check), check


def verified(line: bytes, earlier_check: int | None) -> int | None:
    """The line's check, unless it is wrong. With none to go on from, any will do."""
    if not (match := _CHECKED.fullmatch(line)):
        return None
    check = int(match[2], 16)
    return check if earlier_check is None or zlib.crc32(match[1], earlier_check) == check else None


def decoded(line: bytes) -> Header | SavedStep | None:
    """None for a line that is damaged."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        fields = msgspec.json.decode(line)
        if "format" in fields:
            return msgspec.convert(fields, Header)
        if _NEEDS_A_LOOK.search(line):
            _plausible({**fields, "dialogue": None})
        step = msgspec.convert(fields, SavedStep)
        return SavedStep(step.at, step.time, [*map(_change, step.changes)], step.dialogue)
    return None


def scraps(line: bytes) -> Iterator[Change]:
    """The changes that are still whole in a damaged line."""
    text = line.decode(errors="surrogateescape")
    for start in re.finditer(r'\{"type":', text):
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            yield _change(_plausible(json.JSONDecoder().raw_decode(text, start.start())[0]))


def _change(fields: dict[str, Any]) -> Change:
    return msgspec.convert(fields, _KINDS[fields["type"]])


def _plausible(value: Any) -> Any:
    """Refuses what a type cannot: text that is unsafe to show, and numbers past all reason."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _plausible(item)
    elif isinstance(value, str):
        if not value or not is_plain(value):
            raise ValueError(value)
    elif value and not abs(value) <= _LARGEST_NUMBER:
        raise ValueError(value)
    return value
