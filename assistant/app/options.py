"""The options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from ipaddress import IPv4Address

from assistant.places import typed_path

_ENGINES = ("whisper", "vosk")
_GUARD_S = 0.3
_LONGEST_GUARD_S = 5.0
_HIGHEST_PORT = 65535


def add_rules_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        metavar="NAME|FILE",
        help="battleshots (default), classic, others that `battleshots rules` lists, or a TOML "
        "file; combine them with commas",
    )


def add_engine_option(parser: ArgumentParser) -> None:
    parser.add_argument("--engine", choices=_ENGINES, default=_ENGINES[0], help="the recogniser")


def add_input_options(parser: ArgumentParser, typing: bool = False) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--audio", metavar="FILE", help="listen to a recording, or with - to raw sound piped in")
    add("--device", metavar="NAME|N", help="the microphone to listen to")
    if typing:
        add("--text", action="store_true", help="read what is said from standard input")


def add_session_options(parser: ArgumentParser) -> None:
    """All that `play` and `solo` share."""
    add = parser.add_argument
    add_rules_option(parser)
    add("--seed", type=int, metavar="N", help="make chance and the choice of wordings repeatable")
    add(
        "--fleet",
        action="append",
        default=[],
        metavar="NOTE",
        help='seal a side\'s first fleet: "Ana: battleship A1 to D1, destroyer A3 to A5, ..."',
    )
    add(
        "--resume",
        nargs="?",
        const="",
        metavar="N",
        help="go on with the last evening as it was, or with number N of `battleshots history`",
    )
    add_input_options(parser, typing=True)
    add_engine_option(parser)
    add_voice_options(parser)
    add(
        "--letters",
        choices=("plain", "nato", "auto"),
        help='read squares back as "B four" or as "bravo four"; auto (default) goes by the '
        "room's noise, and by how often letters are corrected",
    )
    add("--save-speech", type=typed_path, metavar="DIR", help="also write each spoken line to DIR")
    add(
        "--keep-audio",
        type=typed_path,
        metavar="FILE",
        help="record the table to a WAV file that --audio replays",
    )
    add_screen_options(parser)


def add_voice_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--voice",
        default="",
        metavar="NAME",
        help="natural (default), system, or part of the name of one of the system's voices",
    )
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


def add_screen_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print events, one JSON object a line")
    add("--web", action="store_true", help="serve a scoreboard to this computer's browser")
    add(
        "--share",
        nargs="?",
        const=True,
        type=_address,
        metavar="ADDRESS",
        help="let phones and TVs on the local network open it too, by QR code",
    )
    add("--port", type=_port, metavar="N", help="the scoreboard's port")
    parser.set_defaults(browser=False)


def _guard(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(text.replace(",", "."))) <= _LONGEST_GUARD_S:
            return seconds
    raise ArgumentTypeError(f"give seconds from 0 to {_LONGEST_GUARD_S:g}, not {text[:20]!r}")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > _HIGHEST_PORT:
        raise ArgumentTypeError(f"a port is a number up to {_HIGHEST_PORT}, not {text[:20]!r}")
    return int(text)


def _address(text: str) -> str:
    with suppress(ValueError):
        if not (address := IPv4Address(text)).is_unspecified:
            return str(address)
    raise ArgumentTypeError(
        f"give this computer's address, such as 192.168.1.20, or none; not {text[:40]!r}"
    )
