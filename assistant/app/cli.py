"""The command line: it finds the command, runs it, and turns any failure into one message."""

import argparse
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from assistant import __version__
from assistant.errors import BattleshotsError
from assistant.settings.text import decoded
from assistant.system import load_failure

# Only the chosen module is imported, so that no command waits for another's libraries.
COMMANDS = {
    "play": "referee a table (the default)",
    "party": "referee a table, and run the night from phones",
    "hear": "print what was understood in each recording",
    "solo": "play against the admiral, on your own board",
    "history": "list saved evenings",
    "recap": "write an evening as a page",
    "forget": "delete a saved evening or a learnt voice",
    "demo": "watch a whole game between two synthetic voices",
    "soundcheck": "learn the players' voices, and check that the laptop is close enough",
    "rules": "list the rule sets, or explain one",
    "doctor": "check the microphone, speaker, voice and model",
}

_BAD_INPUT = 2
_OPTION = re.compile(r"--?[A-Za-z][A-Za-z-]*(?=[= ]|$)")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = re.sub(r"(?s)=.*(?= could match )", "", message)  # an ambiguous option's value
        raise BattleshotsError(f"{message[:1].upper()}{message[1:]}. See: {self.prog} --help")

    def options_in(self, arguments: list[str]) -> argparse.Namespace:
        """Unlike `parse_args`, it quotes no words that are left over: they may be a fleet."""
        options, left_over = self.parse_known_args(arguments)
        if unknown := [found[0] for each in left_over if (found := _OPTION.match(each))]:
            self.error(f"there is no option {', '.join(unknown)}")
        if left_over:
            self.error("some words belong to no option. Put quotes around a value that has spaces")
        return options


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_process()
    try:
        name, rest = _command(list(map(_as_text, sys.argv[1:]) if arguments is None else arguments))
        module = import_module(f"assistant.app.commands.{name}")
        parser = _Parser(prog=f"battleshots {name}", description=COMMANDS[name])
        module.add_options(parser)
        status: int | None = module.run(parser.options_in(rest))
        sys.stdout.flush()
    except (BattleshotsError, ImportError) as error:
        told = load_failure("A library", error) if isinstance(error, ImportError) else error
        print(f"battleshots: {told}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return 0
    except BrokenPipeError:
        from assistant.app.events import discard_output

        discard_output()
        return 0
    return status or 0


def _command(arguments: list[str]) -> tuple[str, list[str]]:
    first = arguments[0] if arguments else ""
    if first in ("-h", "--help", "help", "--version"):
        _overview().parse_args(["--help" if first == "help" else first])
    if first in COMMANDS:
        return first, arguments[1:]
    if first and not first.startswith("-"):
        raise BattleshotsError(f"{first!r} is not a command. Choose from {', '.join(COMMANDS)}.")
    return "play", arguments


def _as_text(argument: str) -> str:
    """Under an ASCII locale, "Zoë" arrives as escaped bytes. A file's name must stay as it came."""
    if not re.search("[\udc80-\udcff]", argument) or os.path.lexists(argument):
        return argument
    return decoded(os.fsencode(argument))


def _overview() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="battleshots",
        description="An offline voice referee for Battleshots and classic Battleship.",
        epilog="Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose)
    return parser


def _prepare_process() -> None:
    # Our arrays are small, so a pool of BLAS threads only spins. NumPy reads these as it loads.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # A name that this terminal cannot show must not end the game.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # A shell starts background jobs with Ctrl-C ignored, and scripts still send it to them.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda _number, _frame: signal.raise_signal(signal.SIGINT))
