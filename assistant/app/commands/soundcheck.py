"""`battleshots soundcheck`: each player calls a few squares from their seat."""

import queue
import statistics
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field

from assistant.app import learnt_voices
from assistant.app.options import add_engine_option, add_input_options
from assistant.app.recorded_input import open_recording
from assistant.app.unknown_names import warning_about
from assistant.audio.clipping import OVERLOADED, ClippingMeter
from assistant.audio.format import Samples
from assistant.audio.microphone import Microphone
from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener
from assistant.language.grammar import Vocabulary
from assistant.language.meanings.moves import Call
from assistant.language.utterances import Voiceprint
from assistant.wording import load_grammar

SQUARES = ("B4", "D2", "E5", "C3")
"""Letters that sound alike, so that hearing these means hearing the rest."""
_SECONDS_EACH = 10.0
_CLOSE_ENOUGH_DB = 8.0
_STALLED_S = 3.0


@dataclass
class Calls:
    """What was heard of one player."""

    squares: list[str] = field(default_factory=list)
    voiceprints: list[Voiceprint] = field(default_factory=list)
    levels_db: list[float] = field(default_factory=list)
    clipping: ClippingMeter = field(default_factory=lambda: ClippingMeter(patience_s=1))

    @property
    def right(self) -> int:
        return len(set(SQUARES).intersection(self.squares))

    def verdict(self) -> str:
        if self.clipping.overloaded:
            return f"{OVERLOADED} Then run this again."
        if not self.squares:
            return "I heard no square. Move the laptop closer, or run: battleshots doctor"
        heard = f"I heard {', '.join(self.squares)}."
        if self.levels_db and statistics.median(self.levels_db) < _CLOSE_ENOUGH_DB:
            return f"{heard} You are barely above the room: move the laptop closer."
        if self.right < len(SQUARES):
            return f'{heard} Move the laptop closer, or say "bravo" and "delta" for B and D.'
        return f"{heard} The laptop is close enough."


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--players", metavar="NAMES", help="as for play, such as Ana,Ben")
    add_input_options(parser)
    add_engine_option(parser)


def run(options: Namespace) -> None:
    sides = names.parse_sides(options.players) if options.players else names.stand_in_sides(False)
    blocks = open_recording(options.audio) if options.audio else _microphone_blocks(options.device)
    people = [person for side in sides for person in side.people]
    engine = open_engine(options.engine)
    if warning := warning_about(people, engine):
        print(warning)
    listener = Listener(engine, load_grammar(Vocabulary()))
    for person in people:
        print(f"{person}, from your seat, call: {' ... '.join(SQUARES)}", flush=True)
        calls = _listen(listener, blocks)
        print(f"  {calls.verdict()}")
        if calls.voiceprints and 2 * calls.right >= len(SQUARES) and not calls.clipping.overloaded:
            learnt_voices.remember(person, calls.voiceprints)
            print(f"  I have learnt {person}'s voice, and kept no sound.")


def _listen(listener: Listener, blocks: Iterator[Samples]) -> Calls:
    calls, deadline_s = Calls(), listener.now_s + _SECONDS_EACH
    for block in blocks:
        calls.clipping.feed(block)
        for utterance in listener.feed(block):
            squares = [m.square for m in utterance.meanings if isinstance(m, Call)]
            calls.squares += [square for square in squares if square not in calls.squares]
            if squares and utterance.voiceprint:
                calls.voiceprints.append(utterance.voiceprint)
            if squares and utterance.level_db is not None:
                calls.levels_db.append(utterance.level_db)
        overdue = listener.now_s > deadline_s and not listener.voice_active
        if overdue or len(calls.squares) >= len(SQUARES):
            break
    return calls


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
