"""`battleshots forget`: delete a saved evening or a learnt voice."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from assistant.app.goodnight_recap import recap_path
from assistant.app.saved_evenings import describe, find_evening
from assistant.errors import BattleshotsError
from assistant.journal.reading import read_evening
from assistant.journal.summaries import Summary
from assistant.journal.voices import delete_voice
from assistant.journal.writing import delete_evening
from assistant.screen.text import printable


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("what", choices=("evening", "voice"))
    add("which", help="an evening's number in `battleshots history`, or a person's name")
    add("--yes", action="store_true", help="delete an evening without asking")


def run(options: Namespace) -> None:
    if options.what == "evening":
        _forget_evening(options.which, options.yes)
    else:
        print(printable(f"Forgot the voice of {delete_voice(options.which)}."))


def _forget_evening(name: str, confirmed: bool) -> None:
    """It asks first, because an evening's number changes when an earlier one is deleted."""
    path = find_evening(name)
    try:
        summary = Summary.of(read_evening(path))
        description = describe(summary) if summary.sides else path.name
    except BattleshotsError:
        description = path.name  # a file that cannot be read can still be deleted
    if confirmed or _agreed(description):
        delete_evening(path)
        with suppress(OSError):  # it may be of that evening, and can be written again if not
            recap_path().unlink()
        print(f"Deleted {description}")
    else:
        print("Kept it.")


def _agreed(description: str) -> bool:
    try:
        return input(f"{description}\nDelete it for good? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        raise BattleshotsError("Nothing was deleted. Add --yes to skip the question.") from None
