"""Text as editors and shells really save it: UTF-8, UTF-16 or Windows-1252, marked or not."""

import codecs
import io
import re
from collections.abc import Iterator

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WINDOWS_FALLBACK = "battleshots.windows-1252"
_LONGEST_LINE = 10_000
# A byte-order mark, or a terminal's code for a colour or an arrow key.
_INVISIBLE = re.compile("\ufeff|\x1b\\[[0-9;]*[A-Za-z~]")


def decoded(data: bytes) -> str:
    """With every line ending as a line feed."""
    return _reader(io.BufferedReader(io.BytesIO(data))).read().replace("\ufeff", "")


def lines_of(stream: "io.BufferedReader") -> Iterator[str]:
    """Each line as soon as it arrives. What passes the longest line is dropped, in flat memory."""
    reader = _reader(stream)
    while line := reader.readline(_LONGEST_LINE):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = reader.readline(_LONGEST_LINE)
        yield _INVISIBLE.sub("", line).rstrip("\n")


def _reader(stream: "io.BufferedReader") -> io.TextIOWrapper:
    encoding = _encoding(stream.peek(4)[:4])
    return io.TextIOWrapper(stream, encoding, _WINDOWS_FALLBACK, newline=None)


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if start[:2].count(0) == 1 and len(start) > 1 and start[:2].isascii():
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS_FALLBACK, _as_windows_text)
