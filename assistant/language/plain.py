"""Whether a name that somebody typed is safe to print, speak and save as it is."""

import re

# Control codes, halves of characters, and marks that turn the text around them backwards.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def is_plain(text: str) -> bool:
    return not _UNSAFE.search(text)
