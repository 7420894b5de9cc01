"""Packs a recap into one page. It needs no other file or network, and a script only to replay."""

import base64
import hashlib
from datetime import datetime
from string import ascii_uppercase

from jinja2 import Environment, StrictUndefined

from assistant.web import assets
from assistant.web.game_view import View


def recap_page(recap: View) -> str:
    style = assets.joined(assets.RECAP_STYLES, ".css")
    script = assets.joined(assets.RECAP_SCRIPTS, ".js")
    templates = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return templates.from_string(assets.read_asset("recap.html")).render(
        recap=recap,
        day=datetime.fromisoformat(recap["started"]),
        final_board=_final_board,
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def recap_file_name(recap: View) -> str:
    return f"battleshots-{datetime.fromisoformat(recap['started']):%Y-%m-%d}.html"


def _final_board(game: View, side: int) -> View:
    """Where that side fired: the headings across, and each row's heading and marks."""
    marks = _marks(game, side)
    letters = [*ascii_uppercase[: game["columns"]]]
    numbers = [str(row + 1) for row in range(game["rows"])]
    if game["letters_down_the_side"]:
        rows = [(letter, [marks.get(letter + n) for n in numbers]) for letter in letters]
        return {"across": numbers, "rows": rows}
    rows = [(n, [marks.get(letter + n) for letter in letters]) for n in numbers]
    return {"across": letters, "rows": rows}


def _marks(game: View, side: int) -> dict[str, str]:
    shots = (shot for shot in game["shots"] if shot["side"] == side and not shot["wasted"])
    marks = {shot["square"]: shot["result"] or "unanswered" for shot in shots}
    if not (fleet := game["fleets"][side]):
        return marks | {s: "sunk" for wreck in game["wrecks"][side] for s in wreck["squares"]}
    hidden = dict.fromkeys(fleet["mines"], "mine")
    for _, squares in fleet["ships"]:
        hidden |= dict.fromkeys(squares, "afloat")
        if all(marks.get(square) in ("hit", "sunk") for square in squares):
            marks |= dict.fromkeys(squares, "sunk")
    marks |= dict.fromkeys(fleet["near_misses"], "near")
    return hidden | marks | dict.fromkeys(fleet["differences"], "differs")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
