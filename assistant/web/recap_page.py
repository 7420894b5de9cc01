"""Packs a recap into one page that needs no other file and no network."""

import base64
import hashlib
import json
from string import Template

from assistant.web.assets import read_assets
from assistant.web.recap import FORMAT
from assistant.web.views import View

_STYLES = ("base.css", "grid.css", "bracket.css", "recap.css")
_SCRIPTS = ("dom.js", "marks.js", "grid.js", "bracket.js", "replay.js", "recap.js")


def recap_page(recap: View) -> str:
    assets = read_assets()
    style = "\n".join(assets[name] for name in _STYLES)
    script = "\n".join(assets[name] for name in _SCRIPTS)
    return Template(assets["recap.html"]).substitute(
        format=FORMAT,
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        # With no "<" in it, no name can close the element that holds it.
        recap=json.dumps(recap).replace("<", "\\u003c"),
    )


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
