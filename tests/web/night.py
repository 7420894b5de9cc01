"""An evening in memory behind a real scoreboard, for browsers to play."""

import threading
from concurrent.futures import Future

from assistant.evening.seals import own_fleet
from assistant.host.taps import TapVerdict
from assistant.web.addresses import LOOPBACK
from assistant.web.recap import recap_view
from assistant.web.server import Scoreboard

TV = {"width": 1920, "height": 1080}
PHONE = {"width": 390, "height": 664}
"""What a browser's own bars leave of a phone of 390 by 844."""
SIDEWAYS = {"width": 750, "height": 340}


class Night(Scoreboard):
    def __init__(self, party):
        self.party, self._one_at_a_time = party, threading.Lock()
        super().__init__(
            self._take,
            0,
            LOOPBACK,
            lambda: recap_view(party.state, party.session.started),
            lambda key_digest: own_fleet(party.state, key_digest),
        )
        party.session.add_view(self.show)

    def type(self, script):
        with self._one_at_a_time:
            return self.party.type(script)

    def _take(self, tap):
        with self._one_at_a_time:
            verdict = self.party.session.submit(tap)
            for reply in self.party.session.take_taps(self.party.now_s):
                self.party.lines += reply.lines
        return verdict


def accepting(note):
    """For a scoreboard with no referee: it notes what each tap asks for, and refuses none."""

    def on_tap(tap):
        note(tap.wanted)
        (verdict := Future()).set_result(TapVerdict())
        return verdict

    return on_tap


def stop_clock(tab):
    """For a tab whose clock was installed before it loaded."""
    tab.clock.pause_at(tab.evaluate("Date.now()") / 1000 + 1)


def press(tab, *labels):
    """Buttons in turn, on whatever is in front."""
    for label in labels:
        front = tab.locator("#sheet") if tab.locator("#backdrop").is_visible() else tab
        front.get_by_role("button", name=label, exact=True).click()


def square(tab, side, name):
    return tab.locator(f'#side-{side} [data-key="{name}"]')
