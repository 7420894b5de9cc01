"""The files in static/, which ship as they are."""

from pathlib import Path

_STATIC = Path(__file__).with_name("static")

# Not `mimetypes`, which on Windows reads a registry that often calls scripts plain text.
CONTENT_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def read_assets() -> dict[str, str]:
    """Each file's text by its name. Requests choose among these, and never name a path."""
    files = (file for file in _STATIC.iterdir() if file.suffix in CONTENT_TYPES)
    return {file.name: file.read_text(encoding="utf-8") for file in files}
