"""Opens the terminal view and the scoreboard on a session."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ipaddress import IPv4Address
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assistant.app.session import Session
    from assistant.web.server import Scoreboard

_HIGHEST_PORT = 65535
_QR_BORDER = 2


def add_screen_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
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


def wants_scoreboard(options: Namespace) -> bool:
    return bool(options.web or options.share or options.port is not None)


@contextmanager
def screens(session: "Session", options: Namespace, draw: bool) -> Iterator[None]:
    """With `draw`, a terminal on standard output shows the grids instead of a list of lines."""
    with ExitStack() as stack:
        scoreboard = (
            _open_scoreboard(session, options, stack) if wants_scoreboard(options) else None
        )
        # The summary must be printed after the terminal is handed back, and a win that closing
        # settles must still reach the browsers.
        stack.callback(session.close)
        if draw and not options.json:
            _open_terminal(session, scoreboard, stack)
        yield


def _open_scoreboard(session: "Session", options: Namespace, stack: ExitStack) -> "Scoreboard":
    from assistant.web.addresses import local_network_address
    from assistant.web.server import Scoreboard

    share_on = local_network_address() if options.share is True else options.share
    scoreboard = stack.enter_context(Scoreboard(session.taps.put, options.port, share_on))
    if scoreboard.qr_code and sys.stderr.isatty():
        compact = sys.stderr.encoding.lower().startswith("utf")
        scoreboard.qr_code.terminal(sys.stderr, border=_QR_BORDER, compact=compact)
    print(f"Scoreboard: {scoreboard.url}", file=sys.stderr, flush=True)
    session.output.scoreboard(scoreboard.url)
    session.add_view(scoreboard)
    return scoreboard


def _open_terminal(session: "Session", scoreboard: "Scoreboard | None", stack: ExitStack) -> None:
    from assistant.screen.layout import Invitation
    from assistant.screen.terminal import Terminal
    from assistant.screen.window import drawable_console

    if not (console := drawable_console()):
        return
    invitation = None
    if scoreboard:
        rows = scoreboard.qr_code.matrix_iter(border=_QR_BORDER) if scoreboard.qr_code else ()
        invitation = Invitation(scoreboard.url, tuple(tuple(map(bool, row)) for row in rows))
    session.output.muted = True
    stack.callback(setattr, session.output, "muted", False)
    terminal = Terminal(console, lambda: session.level_dbfs, invitation)
    session.add_view(stack.enter_context(terminal))


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > _HIGHEST_PORT:
        raise ArgumentTypeError(f"a port is a number up to {_HIGHEST_PORT}, not {text[:20]!r}")
    return int(text)


def _address(text: str) -> str:
    try:
        address = IPv4Address(text)
    except ValueError:
        address = None
    if address is None or address.is_unspecified:
        raise ArgumentTypeError(
            f"give this computer's address, such as 192.168.1.20, or none; not {text[:40]!r}"
        )
    return str(address)
