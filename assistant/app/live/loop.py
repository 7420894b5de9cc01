"""The live loop. It alone touches the session; microphone, keyboard and voice reach it by queue."""

import gc
import signal
import sys
import threading
import time
from argparse import Namespace
from contextlib import ExitStack, suppress
from functools import partial
from queue import Empty, Queue
from typing import NamedTuple

from assistant.app.live.device_watch import DeviceWatch
from assistant.app.live.devices import Devices, open_devices
from assistant.app.live.keep_awake import kept_awake
from assistant.app.session import Reply, Session
from assistant.app.typed_input import read_in_background
from assistant.app.unknown_names import UnknownNames
from assistant.app.voice_setup import download_voice
from assistant.audio.recorder import Recorder
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener
from assistant.language.meanings.moves import Call
from assistant.language.utterances import Utterance
from assistant.voice.announcer import Announcer
from assistant.voice.voice import Voice
from assistant.wording import load_reader

_MOST_EVENTS = 100
_PASS_S = 0.05
_SPEAKING_PASS_S = 0.01
_THREAD_TURN_S = 0.001  # a reply passes through four threads, and may wait this long for each
_TICK_S = 0.1
_LONGEST_WITHOUT_TICK_S = 8.0


class DownloadNews(NamedTuple):
    text: str


LiveEvent = Utterance | str | Exception | DownloadNews | None
"""A `str` is a typed line, an exception is a fault in listening, and None wakes us for a tap."""


def play_live(
    session: Session, options: Namespace, voice: Voice, recorder: Recorder | None
) -> None:
    """Plays until Ctrl-C, or until nobody reads our output any more."""
    events: Queue[LiveEvent] = Queue(_MOST_EVENTS)
    voice.load_in_background()  # first, so that it loads while the recogniser does
    engine = open_engine(options.engine)
    listener = Listener(engine, session.grammar, recorder=recorder)

    def prepare() -> None:
        with suppress(Exception):  # the first free wording will meet it again, and report it
            load_reader().network()
        gc.freeze()  # a full collection of all that is loaded would hold up a reply for 0.1 s
        download_voice(voice, options.voice, lambda text: events.put(DownloadNews(text)))

    with ExitStack() as stack:
        devices = open_devices(stack, listener, voice, options, events.put)
        threading.Thread(target=prepare, name="preparing", daemon=True).start()
        stack.enter_context(kept_awake())
        if hasattr(signal, "SIGTTIN"):  # or a shell would stop a background game for reading
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        read_in_background(events.put)
        sys.setswitchinterval(_THREAD_TURN_S)
        stack.callback(setattr, session, "announce", session.announce)  # the devices close first
        LiveLoop(session, devices, events, UnknownNames(engine)).run()


class LiveLoop:
    def __init__(
        self,
        session: Session,
        devices: Devices,
        events: Queue[LiveEvent],
        unknown_names: UnknownNames,
    ) -> None:
        self._session, self._devices, self._events = session, devices, events
        self._listener, self._unknown_names = devices.listening.listener, unknown_names
        self._announcer = Announcer(devices.voice.sound_of, devices)
        self._watch = DeviceWatch(time.monotonic(), time.time())
        self._ticked_s = 0.0
        self._rendered_table: object = None
        self._rendered_calls: object = ()
        session.announce, session.wake = self._announce, partial(events.put, None)

    def run(self) -> None:
        self._session.output.event("listening")
        self._session.start(self._listener.now_s)
        while not self._session.output.closed:
            with suppress(Empty):
                wait_s = _PASS_S if self._announcer.idle else _SPEAKING_PASS_S
                self._handle(self._events.get(timeout=wait_s))
            with self._session.despite_faults():
                self._step_announcer()
            with self._session.despite_faults():
                self._do_chores()  # last, since a reply must not wait for them

    def _handle(self, event: LiveEvent) -> None:
        session, now_s = self._session, self._listener.now_s
        match event:
            case Utterance():
                if any(isinstance(meaning, Call) for meaning in event.meanings):
                    self._announcer.call_heard(time.monotonic())
                session.hear(event, now_s)
            case str():
                session.type(event, now_s)
            case Exception():
                session.hearing_failed(event, now_s)
            case DownloadNews(text) if session.output.muted:  # the picture would paint over it
                session.notice(text, now_s, aloud=False)
            case DownloadNews(text):
                print(text, file=sys.stderr, flush=True)

    def _announce(self, reply: Reply) -> None:
        voice = self._devices.voice
        voice.delivery = self._session.host.state.delivery
        self._announcer.add(reply.lines, time.monotonic(), reply.drop_stale)
        self._step_announcer()
        voice.render_now(part for line in reply.lines if line.aloud for part in line.fragments)

    def _step_announcer(self) -> None:
        muting = self._devices.listening.remover.muting
        self._announcer.step(time.monotonic(), self._listener.voice_active, muting)

    def _do_chores(self) -> None:
        session, now_s = self._session, self._listener.now_s
        session.level_dbfs = self._devices.listening.level_dbfs
        session.take_taps(now_s)
        for notice in self._watch.notices(self._devices.status, time.monotonic(), time.time()):
            session.notice(notice, now_s)
        # A tick lets the referee act on a lull, and it is no lull while anyone is speaking.
        lull = self._events.empty() and not self._listener.voice_active
        if now_s - self._ticked_s >= (_TICK_S if lull else _LONGEST_WITHOUT_TICK_S):
            self._ticked_s = now_s
            session.tick(now_s)
        self._listener.grammar = session.grammar
        self._unknown_names.tell(session, now_s)
        self._render_ahead()

    def _render_ahead(self) -> None:
        voice, likely = self._devices.voice, self._session.host.likely_lines()
        if likely.state.calls != self._rendered_calls:
            self._rendered_calls = likely.state.calls
            voice.render_now(likely.for_the_calls())
        if likely.table != self._rendered_table:
            self._rendered_table = likely.table
            voice.render_later(likely.for_the_evening())
