"""The options that concern the referee's own voice. Nothing heavy is imported here."""

from argparse import ArgumentParser, ArgumentTypeError

_GUARD_S = 0.3
_LONGEST_GUARD_S = 5.0


def add_sound_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--voice", default="", metavar="NAME", help="the system voice to speak with")
    add(
        "--echo",
        choices=("cancel", "mute", "off"),
        default="cancel",
        help="cancel the referee's voice so that you can talk over it (default), mute the "
        "microphone while it speaks, or do neither (headphones only)",
    )
    add(
        "--guard",
        type=_guard,
        default=_GUARD_S,
        metavar="SECONDS",
        help=f"how long the room rings after the referee has spoken ({_GUARD_S})",
    )


def _guard(text: str) -> float:
    try:
        if 0 <= (seconds := float(text.replace(",", "."))) <= _LONGEST_GUARD_S:
            return seconds
    except ValueError:
        pass
    raise ArgumentTypeError(f"give seconds from 0 to {_LONGEST_GUARD_S:g}, not {text[:20]!r}")
