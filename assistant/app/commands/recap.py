"""`battleshots recap`: write an evening as a page, or as JSON."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from assistant.app.saved_evenings import begun_evening
from assistant.errors import BattleshotsError
from assistant.files import replace_file
from assistant.places import typed_path
from assistant.web.recap import FORMAT, recap_view
from assistant.web.recap_page import recap_page

# Both forms of recap name their format this early.
_HEAD_BYTES = 100


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("evening", nargs="?", help="its number in `battleshots history`; otherwise the last")
    add("--output", metavar="FILE", help="a file, a folder, or - for standard output")
    add("--json", action="store_true", help="give the same facts as JSON")


def run(options: Namespace) -> None:
    output, as_json = options.output, options.json
    evening = begun_evening(options.evening)
    view = recap_view(evening.state, evening.started)
    text = json.dumps(view) + "\n" if as_json else recap_page(view)
    if output == "-" or (as_json and output is None):
        sys.stdout.buffer.write(text.encode())  # the page says UTF-8, whatever the console does
        return
    path = typed_path(output or ".")
    try:
        if path.is_dir():
            path /= f"battleshots-{evening.started:%Y-%m-%d-%H%M%S}.{'json' if as_json else 'html'}"
        _write(path, text)
    except OSError as error:
        raise BattleshotsError(f"Cannot write {path}: {error.strerror or error}.") from error
    print(f"Wrote {path.absolute()}", file=sys.stderr)


def _write(path: Path, text: str) -> None:
    if path.is_file():
        with path.open("rb") as existing:
            head = existing.read(_HEAD_BYTES)
        if head and FORMAT.encode() not in head:
            raise BattleshotsError(
                f"{path} exists and is not a recap, so it was left alone. "
                "Name another file with --output."
            )
    replace_file(path, text.encode())
