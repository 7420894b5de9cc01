"""The files in static/. Each page gets its scripts as one file, and its styles as another.

A phone opens only a few connections at a time, so thirty small files would keep it waiting.
"""

from pathlib import Path

_STATIC = Path(__file__).with_name("static")

# A later style overrides an earlier one, and a script may use the earlier ones as it loads.
SCOREBOARD_STYLES = "base grid bracket scoreboard controls setup overlays alert sealing phone"
SCOREBOARD_SCRIPTS = """
    dom marks grid bracket celebration sending sheet corrections pickers setup owner pieces placing
    seat contest sharing menu play alert shield awake sides scoreboard connection
"""
RECAP_STYLES = "base grid bracket recap"
RECAP_SCRIPTS = "dom marks grid replay"


def read_asset(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def joined(names: str, suffix: str) -> str:
    return "\n".join(read_asset(name + suffix) for name in names.split())
