"""The options that the staged benchmarks share, and the JSON line that each prints."""

import json
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable

from assistant.settings.rule_files import DEFAULT_GAME
from benchmarks.staging.mixing import CONDITIONS

Figures = dict[str, object]


def staging_parser(description: str, count: int, counted: str) -> ArgumentParser:
    parser = ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--condition", nargs="+", choices=CONDITIONS, default=["table"], help="the noise (table)")
    add("--count", type=_positive, default=count, help=f"{counted} ({count})")
    add("--rules", default=DEFAULT_GAME, help="as for play")
    add("--seed", type=int, default=0, help="the same seed stages the same sound")
    return parser


def report(name: str, measure: Callable[[Namespace, str], Figures], options: Namespace) -> None:
    """Prints a line for each condition."""
    for condition in options.condition:
        began_s = time.process_time()
        figures = {"measure": name, "condition": condition, **measure(options, condition)}
        figures["processor_s"] = round(time.process_time() - began_s)
        print(json.dumps(figures), flush=True)


def percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def _positive(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("it must be at least 1")
    return int(text)
