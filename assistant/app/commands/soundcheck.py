"""`battleshots soundcheck`: each player reads out the letters from their seat, and is learnt."""

import queue
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing

from assistant.app import learnt_voices
from assistant.app.options import add_engine_option, add_input_options
from assistant.app.recorded_input import open_recording
from assistant.app.unknown_names import warning_about
from assistant.audio.clipping import OVERLOADED, ClippingMeter
from assistant.audio.format import RATE_HZ, Samples
from assistant.audio.microphone import Microphone
from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener
from assistant.host.setup.soundcheck import Soundcheck
from assistant.language.grammar import Vocabulary
from assistant.wording import load_grammar

_LETTERS = "ABCDE"
_SECONDS_EACH = 10.0
_ENOUGH_SQUARES = 4
"""A player may call squares instead."""
_BLOCK = RATE_HZ // 10
"""Short, so that none holds the end of one player and the start of the next."""
_STALLED_S = 3.0


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--players", metavar="NAMES", help="as for play, such as Ana,Ben")
    add_input_options(parser)
    add_engine_option(parser)


def run(options: Namespace) -> None:
    sides = names.parse_sides(options.players) if options.players else names.default_sides(False)
    sound = open_recording(options.audio) if options.audio else _microphone_blocks(options.device)
    blocks = (each[at : at + _BLOCK] for each in sound for at in range(0, len(each), _BLOCK))
    people = [person for side in sides for person in side.people]
    engine = open_engine(options.engine)
    if warning := warning_about(people, engine):
        print(warning)
    listener = Listener(engine, load_grammar(Vocabulary()))
    for person in people:
        print(f"{person}, from your seat, read me the letters: {' '.join(_LETTERS)}", flush=True)
        clipping = ClippingMeter(patience_s=1)
        check = _listen(Soundcheck(person, _LETTERS, listener.now_s), listener, blocks, clipping)
        if clipping.overloaded:
            print(f"  {OVERLOADED} Then run this again.")
            continue
        print(f"  {_verdict(check)}")
        if check.is_usable and check.voiceprints:
            learnt_voices.remember(person, list(check.voiceprints))
            print(f"  I have learnt {person}'s voice, and kept no sound.")


def _listen(
    check: Soundcheck, listener: Listener, blocks: Iterator[Samples], clipping: ClippingMeter
) -> Soundcheck:
    for block in blocks:
        clipping.feed(block)
        listener.grammar = load_grammar(Vocabulary(expecting=check.expecting))
        for utterance in listener.feed(block):
            check = check.after(utterance)
        has_lapsed = not check.has_begun and listener.now_s > check.since_s + _SECONDS_EACH
        has_called = sum(each.text != each.letter for each in check.heard) >= _ENOUGH_SQUARES
        is_over = has_called or has_lapsed or check.is_over(listener.now_s)
        if is_over and not listener.voice_active:
            return check
    for utterance in listener.flush():
        check = check.after(utterance)
    return check


def _verdict(check: Soundcheck) -> str:
    if not check.heard:
        return "I heard no letters. Move the laptop closer, or run: battleshots doctor"
    heard = f"I heard {', '.join(each.text for each in check.heard)}."
    if check.is_faint:
        return f"{heard} You are barely above the room: move the laptop closer."
    if check.misheard or not check.is_usable:
        return f'{heard} Move the laptop closer, or say "bravo" and "delta" for B and D.'
    return f"{heard} The laptop is close enough."


def _microphone_blocks(device: str | None) -> Iterator[Samples]:
    blocks: queue.SimpleQueue[Samples] = queue.SimpleQueue()
    with closing(Microphone(device, blocks.put)) as microphone:
        if not microphone.stream.wait_until_tried():
            raise BattleshotsError(str(microphone.stream.problem))
        try:
            while True:
                yield blocks.get(timeout=_STALLED_S)
        except queue.Empty:
            raise BattleshotsError("The microphone stopped. Run: battleshots doctor") from None
