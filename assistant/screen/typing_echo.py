"""Keeps what is typed off the terminal while it is a secret."""

import sys
from contextlib import suppress

_CONCEAL, _REVEAL = "\x1b[8m", "\x1b[28m"
_LOCAL_MODES = 3


class TypingEcho:
    """Standard input must be a terminal."""

    def __init__(self) -> None:
        self._is_hidden = False

    def hide(self, is_secret: bool) -> None:
        if is_secret != self._is_hidden:
            self._is_hidden = is_secret
            _set_echo(on=not is_secret)


def _set_echo(on: bool) -> None:
    if sys.platform == "win32":  # a console's mode cannot change under a read that has begun
        print(_REVEAL if on else _CONCEAL, end="", file=sys.stderr, flush=True)
    else:
        import termios

        with suppress(termios.error):  # the terminal may have gone away
            modes = termios.tcgetattr(sys.stdin)
            modes[_LOCAL_MODES] &= ~termios.ECHO
            modes[_LOCAL_MODES] |= termios.ECHO * on
            termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
