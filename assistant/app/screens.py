"""Opens the terminal view and the scoreboard on a session."""

import os
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from assistant.app.session import Session
from assistant.evening import seals
from assistant.evening.snapshot import OwnFleet, Snapshot
from assistant.screen.typing_echo import TypingEcho

if TYPE_CHECKING:
    from assistant.audio.recorder import Recorder
    from assistant.screen.terminal import Terminal
    from assistant.web.game_view import View
    from assistant.web.server import Scoreboard

_QR_BORDER = 2


def wants_scoreboard(options: Namespace) -> bool:
    return bool(options.web or options.share or options.port is not None)


@contextmanager
def screens(
    session: Session, options: Namespace, draw: bool, recorder: "Recorder | None" = None
) -> Iterator[None]:
    """With `draw`, a terminal on standard output shows the grids instead of a list of lines."""

    def marked(snapshot: Snapshot) -> Snapshot:
        return replace(snapshot, recording=bool(recorder and not recorder.problem))

    with ExitStack() as stack:
        if sys.stdin and sys.stdin.isatty():
            echo = TypingEcho()
            session.add_view(lambda _: echo.hide(_awaits_a_secret(session)))
            stack.callback(echo.hide, False)
        scoreboard = (
            _open_scoreboard(session, options, stack) if wants_scoreboard(options) else None
        )
        if scoreboard:
            session.add_view(lambda snapshot: scoreboard.show(marked(snapshot)))
        # The summary must be printed after the terminal is handed back, and a win that closing
        # settles must still reach the browsers.
        stack.callback(session.close)
        if draw and not options.json and (terminal := _open_terminal(session, scoreboard, stack)):
            session.add_view(lambda snapshot: terminal.show(marked(snapshot)))
            session.line_entered = terminal.line_entered
        yield


def _awaits_a_secret(session: Session) -> bool:
    """Whether the referee is waiting for a fleet to seal."""
    asked = session.host.dialogue.asked
    note = asked.question.note if asked else None
    return note is not None and note.purpose == "seal"


def _open_scoreboard(session: Session, options: Namespace, stack: ExitStack) -> "Scoreboard":
    from assistant.web.addresses import local_network_address
    from assistant.web.recap import recap_view
    from assistant.web.server import Scoreboard

    def recap() -> "View | None":
        state = session.host.state
        return recap_view(state, session.started) if state.begun else None

    def own_fleet(key_digest: str) -> OwnFleet | None:
        state = session.host.state
        return seals.own_fleet(state, key_digest) if state.begun else None

    share_on = local_network_address() if options.share is True else options.share
    scoreboard = Scoreboard(session.submit, options.port, share_on, recap, own_fleet)
    stack.enter_context(scoreboard)
    if scoreboard.qr_code and sys.stderr.isatty():
        compact = sys.stderr.encoding.lower().startswith("utf")
        scoreboard.qr_code.terminal(sys.stderr, border=_QR_BORDER, compact=compact)
    print(f"Scoreboard: {scoreboard.url}", file=sys.stderr, flush=True)
    session.output.event("scoreboard", url=scoreboard.url)
    if options.browser:
        _open_in_browser(scoreboard.own_url)
    return scoreboard


def _open_in_browser(url: str) -> None:
    """In a process of its own, since a browser may block, print, or take over the terminal."""
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    nowhere = subprocess.DEVNULL
    subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", url],
        stdin=nowhere,
        stdout=nowhere,
        stderr=nowhere,
        env=environment,
        start_new_session=True,  # or Ctrl-C would close the browser too
    )


def _open_terminal(
    session: Session, scoreboard: "Scoreboard | None", stack: ExitStack
) -> "Terminal | None":
    from assistant.screen.layout import Invitation
    from assistant.screen.terminal import Terminal
    from assistant.screen.window import drawable_console

    if not (console := drawable_console()):
        return None
    invitation = None
    if scoreboard:
        rows = scoreboard.qr_code.matrix_iter(border=_QR_BORDER) if scoreboard.qr_code else ()
        invitation = Invitation(scoreboard.url, tuple(tuple(map(bool, row)) for row in rows))
    session.output.muted = True
    stack.callback(setattr, session.output, "muted", False)
    return stack.enter_context(Terminal(console, lambda: session.level_dbfs, invitation))
