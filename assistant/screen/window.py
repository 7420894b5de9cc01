"""Owns the terminal window while a game is shown, and hands it back as it was.

Typing is left to the terminal's own line editing, in the bottom rows, which scroll by themselves.
The picture above is painted between saving and restoring the cursor, so a half-typed line is
never touched. (rich's Live erases the cursor's line on every redraw.)
"""

import sys
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

TYPING_ROWS = 2

_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"
_OTHER_SCREEN, _OWN_SCREEN = "\x1b[?1049h\x1b[2J", "\x1b[?1049l"
_SCROLL_EVERYTHING = "\x1b[r"
# A terminal may draw a name wider than we measured it, which must not spill into the next row.
_CLIP, _WRAP = "\x1b[?7l", "\x1b[?7h"


class Window:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._size: tuple[int, int] | None = None
        self._painted: dict[int, Text] = {}

    def paint(self, lines: Sequence[Text], size: tuple[int, int]) -> None:
        """Rewrite the rows that changed. `size` is the columns and rows they were made for."""
        codes = "" if size == self._size else self._arranged(size)
        changed = {row: line for row, line in enumerate(lines, 1) if self._painted.get(row) != line}
        if changed:
            rows = (f"\x1b[{row}H\x1b[2K{self._coded(line)}" for row, line in changed.items())
            self._write(f"{codes}{_SAVE_CURSOR}{_CLIP}{''.join(rows)}{_WRAP}{_RESTORE_CURSOR}")
            self._painted |= changed

    def wipe_entered_line(self) -> None:
        """Enter has moved it up a row. What is being typed below it stays."""
        if self._size:
            row = max(self._size[1] - TYPING_ROWS + 1, 1)
            self._write(f"{_SAVE_CURSOR}\x1b[{row}H\x1b[2K{_RESTORE_CURSOR}")

    def release(self) -> None:
        """Back to the shell's screen. The next `paint` takes the window again."""
        if self._size:
            self._size = None
            self._write(_SCROLL_EVERYTHING + _OWN_SCREEN)

    def _arranged(self, size: tuple[int, int]) -> str:
        rows = size[1]
        typing_area = f"\x1b[{max(rows - TYPING_ROWS + 1, 1)};{rows}r\x1b[{rows}H"
        # After a resize the terminal has reflowed the picture, so none of it can be trusted.
        codes = "\x1b[2J" if self._size else _OTHER_SCREEN
        self._size, self._painted = size, {}
        return codes + typing_area

    def _coded(self, line: Text) -> str:
        with self._console.capture() as capture:
            self._console.print(line, end="", soft_wrap=True)
        return capture.get()

    def _write(self, codes: str) -> None:
        self._console.file.write(codes)
        self._console.file.flush()


def drawable_console() -> Console | None:
    """Standard output, if it is a terminal that can be drawn on."""
    if not sys.stdout or not sys.stdout.isatty():
        return None
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    console = Console(highlight=False)
    return None if console.is_dumb_terminal or console.legacy_windows else console
