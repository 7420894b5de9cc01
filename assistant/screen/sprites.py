"""Pictures made of half blocks, two pixels to a character: marks for big cells, and big letters."""

from collections.abc import Callable, Sequence
from functools import cache

Shape = Callable[[float, float, float], bool]
"""Whether a pixel is lit, from its distances to the centre and that of the outermost pixel."""

_HALF_BLOCKS = " ▄▀█"

# Five pixels high, a row to a word.
_LETTERS = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "..## ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.",
    "0": ".##. #..# #..# #..# .##.",
    "1": ".#. ##. .#. .#. ###",
    "2": "###. ...# .##. #... ####",
    "3": "###. ...# .##. ...# ###.",
    "4": "#..# #..# #### ...# ...#",
    "5": "#### #... ###. ...# ###.",
    "6": ".##. #... ###. #..# .##.",
    "7": "#### ...# ..#. .#.. .#..",
    "8": ".##. #..# .##. #..# .##.",
    "9": ".##. #..# .### ...# .##.",
    "?": "###. ...# .##. .... .#..",
    " ": ".. .. .. .. ..",
}
BANNER_ROWS = 3


def cross(x: float, y: float, edge: float) -> bool:
    return x == y


def ring(x: float, y: float, edge: float) -> bool:
    return x + y == min(edge - 0.5, 2)


def spikes(x: float, y: float, edge: float) -> bool:
    return min(x, y) < 1 or x + y <= edge + 0.5


def frame(x: float, y: float, edge: float) -> bool:
    return max(x, y) == edge


@cache
def sprite(shape: Shape, columns: int, rows: int) -> tuple[str, ...]:
    """The shape, centred in a cell. Both sizes must be at least 2, and `columns` even."""
    edge = rows - 0.5 if rows <= 3 else rows - 1.5

    def lit(column: int, row: int) -> bool:
        x, y = abs(column - (columns - 1) / 2), abs(row - rows + 0.5)
        return max(x, y) <= edge and shape(x, y, edge)

    return half_blocks([[lit(column, row) for column in range(columns)] for row in range(2 * rows)])


def banner(text: str) -> tuple[str, ...]:
    """A square and its result, such as "B4 HIT", in letters `BANNER_ROWS` high."""
    letters = [_LETTERS[character].split() for character in text]
    rows = [".".join(row) for row in zip(*letters, strict=True)]
    return half_blocks([[pixel == "#" for pixel in row] for row in ("." * len(rows[0]), *rows)])


def half_blocks(pixels: Sequence[Sequence[bool]]) -> tuple[str, ...]:
    """An even number of pixel rows, as half as many lines."""
    return tuple(
        "".join(_HALF_BLOCKS[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    )
