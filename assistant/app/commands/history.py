"""`battleshots history`: list the saved evenings."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from assistant.app.saved_evenings import describe, readable, report_damage
from assistant.journal.folder import evenings_folder, list_evenings
from assistant.journal.summaries import Summary, opened_index


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object an evening")


def run(options: Namespace) -> None:
    listed = 0
    with opened_index(evenings_folder()) as index:
        for number, path, summary in readable(index, list(enumerate(list_evenings(), 1))):
            report_damage(path, summary.damage)
            if summary.sides:
                print((_as_json if options.json else _as_text)(number, path, summary))
                listed += 1
    if not listed and not options.json:
        print("No evenings are saved yet.")


def _as_text(number: int, _path: Path, summary: Summary) -> str:
    return f"{number:>3}  {describe(summary)}"


def _as_json(number: int, path: Path, summary: Summary) -> str:
    started = summary.started.astimezone().isoformat(timespec="seconds")
    facts = {name: getattr(summary, name) for name in ("title", "sides", "games", "champion")}
    return json.dumps({"number": number, "file": str(path), "started": started, **facts})
