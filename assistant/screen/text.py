"""Users' words made safe to put in a terminal, and lines fitted to a width."""

import unicodedata

from rich.text import Text

# Controls could move the cursor, and format characters could reverse the rest of the line.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(words: str, encoding: str = "utf-8") -> str:
    """One line that the console can encode and that cannot act on it."""
    spaced = unicodedata.normalize("NFC", " ".join(words.split()))
    kept = "".join(c for c in spaced if unicodedata.category(c) not in _UNPRINTABLE)
    return kept.encode(encoding, "replace").decode(encoding)


def fitted(line: Text, columns: int) -> Text:
    """Cut or padded to exactly this width."""
    line = line.copy()
    line.truncate(max(columns, 0), overflow="crop", pad=True)
    return line


def spread(left: Text, right: Text, columns: int) -> Text:
    """Both on one line, against the margins. The left one gives way."""
    return fitted(Text.assemble(fitted(left, columns - right.cell_len - 1), " ", right), columns)


def centred(line: Text, columns: int) -> Text:
    return Text.assemble(" " * max((columns - line.cell_len) // 2, 0), line)
