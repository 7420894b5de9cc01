"""The lines of a journal as bytes and back. Decoding checks each value against its field's type."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from assistant.evening.changes import Change
from assistant.language.plain import is_plain

FORMAT = 3
FIRST_CHECKED_FORMAT = 2

_LARGEST_NUMBER = 1e12
_CHECKED = re.compile(rb'(.*),"check":"([0-9a-f]{8})"\}', re.DOTALL)
# Only a line with one of these can hold unsafe or empty text, or a huge number.
_NEEDS_A_LOOK = re.compile(rb'[^ -\[\]-~]|""|\d(?:\d{11}(?<![.\d]\d{12})|[eE][-+]?\d+[ ,\]}])')


def _kinds(base: type[Change]) -> Iterator[Any]:
    for kind in base.__subclasses__():
        yield from _kinds(kind) if kind.__subclasses__() else [kind]


_AnyChange: Any = reduce(or_, _kinds(Change))


class Header(msgspec.Struct, frozen=True, omit_defaults=True):
    """It opens a journal, and each stretch that was added by resuming."""

    format: int
    started: str | None = None


class SavedStep(msgspec.Struct, frozen=True, omit_defaults=True):
    at: float
    """Seconds on the evening's clock."""
    time: float
    """Unix time."""
    changes: Sequence[_AnyChange]
    dialogue: Any = None
    """As `dialogue.py` writes it, if it has moved. Only a resume reads it."""


def encoded(entry: Header | SavedStep, earlier_check: int) -> tuple[bytes, int]:
    """A line, and its check. That goes on from the line before, so a missing line shows too."""
    body = msgspec.json.encode(entry).removesuffix(b"}")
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
    with suppress(ValueError, RecursionError):
        step = msgspec.json.decode(line, type=SavedStep)
        if _NEEDS_A_LOOK.search(line):
            _plausible({**msgspec.json.decode(line), "dialogue": None})
        return step
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(line, type=Header)
    return None


def scraps(line: bytes) -> Iterator[Change]:
    """The changes that are still whole in a damaged line."""
    text = line.decode(errors="surrogateescape")
    for start in re.finditer(r'\{"type":', text):
        with suppress(ValueError, RecursionError):
            fields, _ = json.JSONDecoder().raw_decode(text, start.start())
            yield msgspec.convert(_plausible(fields), _AnyChange)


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
