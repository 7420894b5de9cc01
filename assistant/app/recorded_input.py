"""Feeds a session from a recording or a pipe, in step and dropping nothing."""

from collections.abc import Iterator
from itertools import chain, islice

from assistant.app.session import Session
from assistant.app.unknown_names import UnknownNames
from assistant.audio.clipping import OVERLOADED, ClippingMeter
from assistant.audio.files import read_blocks
from assistant.audio.format import RATE_HZ, Samples
from assistant.audio.pipe import read_standard_input
from assistant.audio.recorder import Recorder
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener

PIPE = "-"
_CLOCK_EVENT_S = 0.5
_SAMPLES_A_TICK = RATE_HZ // 10


def open_recording(name: str) -> Iterator[Samples]:
    """A bad file is reported at once, before any model loads."""
    if name == PIPE:
        return read_standard_input()  # its writer may wait for the `listening` event
    blocks = read_blocks(name)
    return chain(list(islice(blocks, 1)), blocks)


def play_recording(
    session: Session, name: str, engine_name: str, recorder: Recorder | None
) -> None:
    """From a pipe, a clock event follows each half second, after all that it caused."""
    blocks = open_recording(name)
    engine = open_engine(engine_name)
    listener = Listener(engine, session.grammar, recorder=recorder)
    unknown_names = UnknownNames(engine)
    session.output.event("listening")
    session.start(0.0)
    told_s, clipping = 0.0, ClippingMeter()
    for block in blocks:
        unknown_names.tell(session, listener.now_s)
        if not clipping.overloaded:  # it is fed no further then, and so this is said once
            clipping.feed(block)
            if clipping.overloaded:
                session.notice(OVERLOADED, listener.now_s)
        for start in range(0, len(block), _SAMPLES_A_TICK):
            session.take_taps(listener.now_s)
            _hear(session, listener, block[start : start + _SAMPLES_A_TICK])
            if not listener.voice_active:  # a lull is not one while somebody is speaking
                session.tick(listener.now_s)
            if name == PIPE and listener.now_s >= told_s + _CLOCK_EVENT_S:
                told_s += _CLOCK_EVENT_S
                session.output.event("clock", at=told_s)
        if session.output.closed:
            return
    _hear(session, listener, None)


def _hear(session: Session, listener: Listener, samples: Samples | None) -> None:
    """None is the end of the recording."""
    with session.despite_faults():
        listener.grammar = session.grammar
    try:
        utterances = listener.flush() if samples is None else listener.feed(samples)
    except Exception as error:
        listener.skip(0.0)  # or the sound that caused it would be tried again
        session.hearing_failed(error, listener.now_s)
        return
    for utterance in utterances:
        session.hear(utterance, listener.now_s)
