"""`battleshots doctor`: try each part that a live game needs, and say how to fix it."""

import queue
import textwrap
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

import numpy as np

from assistant.app.options import add_engine_option, add_voice_options
from assistant.app.voice_setup import natural_voice_folder, system_voice, wants_natural
from assistant.audio.clipping import ClippingMeter
from assistant.audio.echo.remover import EchoRemover
from assistant.audio.format import RATE_HZ, Samples, silence
from assistant.audio.microphone import Microphone
from assistant.audio.speaker import Speaker
from assistant.audio.stream import list_microphones
from assistant.downloads.folders import find
from assistant.downloads.sources import source_of
from assistant.errors import BattleshotsError
from assistant.hearing.engine import Engine
from assistant.hearing.engines import check_runtime, open_engine
from assistant.language.grammar import Vocabulary
from assistant.settings.table_settings import load_emergency_number, settings_file
from assistant.voice.natural.piper import Piper
from assistant.wording import load_grammar, load_wordings

_TEST_LINE = "This is the referee, testing the speaker and the microphone."
_ROOM_S = 1.0
_AFTER_LINE_S = 2.2
_LONGEST_LIST = 400  # characters


@dataclass(frozen=True, slots=True)
class Diagnosis:
    part: str
    verdict: Literal["ok", "note", "FIX"]
    text: str


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--device", metavar="NAME|N", help="the microphone to try")
    add_engine_option(parser)
    add_voice_options(parser)


def run(options: Namespace) -> int:
    """Exits with 1 if anything needs fixing. It downloads nothing."""
    healthy = True
    for found in _diagnose(options):
        print(f"{found.verdict:5}{found.part:12}{found.text}", flush=True)
        healthy &= found.verdict != "FIX"
    print("Ready to play." if healthy else "Typing works meanwhile: battleshots play --text")
    return 0 if healthy else 1


def _diagnose(options: Namespace) -> Iterator[Diagnosis]:
    yield from _check_model(options.engine)
    yield _check_emergency_number()
    line = yield from _check_voices(options.voice)

    blocks: queue.SimpleQueue[Samples] = queue.SimpleQueue()
    with (
        closing(Microphone(options.device, blocks.put)) as microphone,
        closing(Speaker()) as speaker,
    ):
        hearing, speaking = microphone.stream.wait_until_tried(), speaker.stream.wait_until_tried()
        room = _record(blocks, _ROOM_S) if hearing else silence(0)
        line = line if speaking else silence(0)
        speaker.play(line)
        heard = _record(blocks, len(line) / RATE_HZ + _AFTER_LINE_S + options.guard)
        yield _check_speaker(speaker)
        yield _check_microphone(microphone, heard)
    if hearing and len(line):
        yield _check_echo(EchoRemover("cancel", options.guard), room, line, heard)
    if len(choices := list_microphones()) > 1:
        yield Diagnosis("--device", "note", "; ".join(choices))


def _check_voices(name: str) -> Generator[Diagnosis, None, Samples]:
    """Gives the test line, in the voice that a game would use."""
    if wants_natural(name):
        try:
            if folder := natural_voice_folder():
                with closing(Piper(folder)) as piper:
                    line = piper.render(_TEST_LINE, "now")
                yield Diagnosis("voice", "ok", f"The natural voice speaks, from {folder}.")
                return line
            advice = "The next game fetches it if it is online, and uses the system's meanwhile."
            yield Diagnosis("voice", "note", f"The natural voice is not here yet. {advice}")
        except BattleshotsError as error:
            yield Diagnosis("voice", "note", f"{error} The system's voice stands in.")
    try:
        with closing(system_voice(name)) as system:
            line = system.render(_TEST_LINE, "now")
    except BattleshotsError as error:
        yield Diagnosis("voice", "FIX", str(error))
        return silence(0)
    yield Diagnosis("voice", "ok", "The system's voice speaks.")
    return line


def _check_model(name: str) -> list[Diagnosis]:
    source = source_of(name)
    try:
        check_runtime(name)
        if (folder := find(source)) is None:
            fix = f"Run `battleshots play --engine {name}` once while online."
            return [Diagnosis("model", "FIX", f"{source.title} is not ready yet. {fix}")]
        words = list(_check_words(open_engine(name)))
    except (BattleshotsError, OSError) as error:
        return [Diagnosis("model", "FIX", str(error))]
    return [Diagnosis("model", "ok", f"{source.title} loads, from {folder}."), *words]


def _check_words(engine: Engine) -> Iterator[Diagnosis]:
    grammar = load_grammar(Vocabulary(expecting=frozenset(load_wordings().replies)))
    engine.recognise(silence(RATE_HZ), grammar)  # a model for another language is refused here
    if unknown := sorted(engine.unknown_words(grammar.words)):
        some = textwrap.shorten(", ".join(unknown), _LONGEST_LIST, placeholder=" and more")
        count = f"{len(unknown)} of our {len(grammar.words)} words"
        yield Diagnosis("words", "note", f"The model cannot hear {count}: {some}.")


def _check_emergency_number() -> Diagnosis:
    try:
        found = load_emergency_number()
    except BattleshotsError as error:
        return Diagnosis("settings", "FIX", str(error))
    setting = f"set emergency_number in {settings_file()}"
    if found.number is None:
        said = f'It will say "your emergency number", because {found.reason}.'
        return Diagnosis("emergency", "note", f"{said} To have it named, {setting}")
    said = f"It will say {found.number}, because {found.reason}."
    return Diagnosis("emergency", "ok", f"{said} If that is wrong here, {setting}")


def _check_speaker(speaker: Speaker) -> Diagnosis:
    if found := speaker.stream.format:
        return Diagnosis("speaker", "ok", f"{found.name}, at {found.rate_hz:.0f} Hz.")
    return Diagnosis("speaker", "FIX", speaker.stream.problem or "It stopped. Check its plug.")


def _check_microphone(microphone: Microphone, heard: Samples) -> Diagnosis:
    if not (found := microphone.stream.format):
        return Diagnosis(
            "microphone", "FIX", microphone.stream.problem or "It stopped. Check its plug."
        )
    if not heard.any():
        fix = "Unmute it, and allow this terminal to use it in the system's privacy settings."
        return Diagnosis("microphone", "FIX", f"{found.name} gives only silence. {fix}")
    clipping = ClippingMeter(patience_s=1)
    clipping.feed(heard)
    if clipping.overloaded:
        fix = "Turn its level down in the system's sound settings, or the speaker's."
        return Diagnosis("microphone", "note", f"{found.name} is overloaded. {fix}")
    peak_dbfs = 20 * np.log10(np.abs(heard).max())
    return Diagnosis("microphone", "ok", f"{found.name}, peaking at {peak_dbfs:.0f} dBFS.")


def _check_echo(remover: EchoRemover, room: Samples, line: Samples, heard: Samples) -> Diagnosis:
    remover.process(room)
    remover.expect(line)
    remover.process(heard)
    if remover.lag_s is None:
        advice = "If you heard nothing either, turn the volume up. With headphones, use --echo off."
        return Diagnosis("echo", "note", f"The microphone did not hear the speaker. {advice}")
    back = f"The voice comes back after {remover.lag_s:.2f} s"
    if remover.muting:
        advice = "A lower volume often cures that. Until then, wait for the referee to finish."
        return Diagnosis("echo", "note", f"{back}, too distorted to cancel. {advice}")
    return Diagnosis("echo", "ok", f"{back} and is cancelled: you can talk over the referee.")


def _record(blocks: "queue.SimpleQueue[Samples]", seconds: float) -> Samples:
    time.sleep(seconds)
    return np.concatenate([silence(0), *(blocks.get() for _ in range(blocks.qsize()))])
