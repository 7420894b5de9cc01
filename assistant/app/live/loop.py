"""The live loop. It alone touches the session; microphone, keyboard and voice reach it by queue."""

import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from queue import Empty, Queue

from assistant.app.live.device_watch import DeviceWatch
from assistant.app.live.devices import Devices, open_devices
from assistant.app.live.keep_awake import kept_awake
from assistant.app.session import Reply, Session
from assistant.app.speaking import Speaking
from assistant.app.typed_input import read_on_the_side
from assistant.app.unknown_names import UnknownNames
from assistant.audio.recorder import Recorder
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener
from assistant.language.lines import Fragment
from assistant.language.meanings.moves import Call
from assistant.language.utterances import Utterance
from assistant.voice.announcer import Announcer

Event = Utterance | str | Exception
"""Something heard, a typed line, or a fault in the listening thread."""

_MOST_EVENTS = 100
_PASS_S = 0.05
_SPEAKING_PASS_S = 0.01
_THREAD_TURN_S = 0.001  # a reply passes through four threads, and may wait this long for each
_TICK_S = 0.1
_LONGEST_WITHOUT_TICK_S = 8.0


def play_live(
    session: Session, options: Namespace, speaking: Speaking, recorder: Recorder | None
) -> None:
    """Plays until Ctrl-C, or until nobody reads our output any more."""
    events: Queue[Event] = Queue(_MOST_EVENTS)
    speaking.voice.wake()  # first, so that it loads while the ear does
    engine = open_engine(options.engine)
    listener = Listener(engine, session.grammar)
    listener.recorder = recorder
    with ExitStack() as stack:
        devices = open_devices(stack, listener, speaking.voice, options, events.put)
        speaking.fetch_on_the_side()
        stack.enter_context(kept_awake())
        if hasattr(signal, "SIGTTIN"):  # or a shell would stop a background game for reading
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        read_on_the_side(events.put)
        sys.setswitchinterval(_THREAD_TURN_S)
        LiveLoop(session, devices, events, speaking.news, UnknownNames(engine)).run()


class LiveLoop:
    def __init__(
        self,
        session: Session,
        devices: Devices,
        events: "Queue[Event]",
        news: Callable[[], Iterable[str]],
        unknown_names: UnknownNames,
    ) -> None:
        """`news` tells how a download is going."""
        self._news, self._unknown_names = news, unknown_names
        self._session, self._devices, self._events = session, devices, events
        self._listener = devices.listening.listener
        self._announcer = Announcer(devices.voice.sound_of, devices)
        self._watch = DeviceWatch(time.monotonic(), time.time())
        self._ticked_s = 0.0
        self._prepared_for: object = None
        self._calls: object = ()
        self._coming: list[Fragment] = []

    def run(self) -> None:
        self._session.listening()
        self._answer(self._session.start(self._listener.now_s))
        while not self._session.output.closed:
            with suppress(Empty):
                wait_s = _PASS_S if self._announcer.idle else _SPEAKING_PASS_S
                self._handle(self._events.get(timeout=wait_s))
            with self._session.despite_faults():
                muting = self._devices.listening.remover.muting
                self._announcer.step(time.monotonic(), self._listener.voice_active, muting)
            with self._session.despite_faults():
                self._do_chores()  # last, since a reply must not wait for them

    def _handle(self, event: Event) -> None:
        if isinstance(event, Exception):
            self._answer(self._session.hearing_failed(event, self._listener.now_s))
            return
        if isinstance(event, str):
            self._answer(self._session.type(event, self._listener.now_s))
            return
        if any(isinstance(meaning, Call) for meaning in event.meanings):
            self._announcer.call_heard(time.monotonic())
        self._answer(self._session.hear(event, self._listener.now_s))

    def _do_chores(self) -> None:
        session, now_s = self._session, self._listener.now_s
        session.show_level(self._devices.listening.level_dbfs)
        for reply in session.take_taps(now_s):
            self._answer(reply)
        for notice in self._watch.notices(self._devices.condition, time.monotonic(), time.time()):
            self._answer(session.notice(notice, now_s))
        # A tick lets the referee act on a lull, and it is no lull while anyone is speaking.
        lull = self._events.empty() and not self._listener.voice_active
        if now_s - self._ticked_s >= (_TICK_S if lull else _LONGEST_WITHOUT_TICK_S):
            self._ticked_s = now_s
            self._answer(session.tick(now_s))
        for text in self._news():
            if session.output.muted:  # the terminal's picture would paint over it
                session.notice(text, now_s, aloud=False)
            else:
                print(text, file=sys.stderr, flush=True)
        self._listener.grammar = session.grammar
        self._unknown_names.tell(session, now_s)
        self._render_ahead()

    def _answer(self, reply: Reply) -> None:
        self._devices.voice.delivery = self._session.host.state.delivery
        self._announcer.add(reply.lines, time.monotonic(), reply.drop_stale)
        self._coming += (part for line in reply.lines if line.aloud for part in line.fragments)

    def _render_ahead(self) -> None:
        voice, likely = self._devices.voice, self._session.host.likely_lines()
        if likely.state.calls != self._calls:
            self._calls = likely.state.calls
            self._coming += likely.for_the_calls()
        voice.hurry(self._coming)
        self._coming = []
        if likely.table != self._prepared_for:
            self._prepared_for = likely.table
            voice.prepare(likely.for_the_evening())
