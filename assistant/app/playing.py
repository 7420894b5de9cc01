"""Plays a session from the input that the options name, with the screens that they ask for."""

import sys
from argparse import Namespace
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from assistant.app.screens import screens, wants_scoreboard
from assistant.app.session import Session
from assistant.app.typed_input import lines_and_taps, play_text, typed_lines
from assistant.errors import BattleshotsError
from assistant.host.saying.alphabet import AlphabetChooser
from assistant.wording import load_phrasebook

if TYPE_CHECKING:
    from assistant.audio.recorder import Recorder
    from assistant.voice.voice import Voice


def run_session(session: Session, options: Namespace) -> None:
    """Until the input ends or Ctrl-C is pressed. Typing loads no sound library."""
    # Piped lines and recordings race by, so they get a transcript rather than a picture.
    at_keyboard = bool(sys.stdin and sys.stdin.isatty())
    draw = at_keyboard if options.text else options.audio is None
    if options.letters:
        session.host.alphabet = AlphabetChooser(options.letters)
    with ExitStack() as stack:
        stack.enter_context(closing(session))
        is_live = not options.text and options.audio is None
        is_saved = options.save_speech is not None
        voice = _open_voice(session, options, stack) if is_live or is_saved else None
        recorder = None if options.keep_audio is None else _open_recorder(session, options, stack)
        stack.enter_context(screens(session, options, draw, recorder))
        if options.text:
            lines = lines_and_taps(session) if wants_scoreboard(options) else typed_lines()
            play_text(session, lines)
        elif options.audio is not None:
            from assistant.app.recorded_input import play_recording

            play_recording(session, options.audio, options.engine, recorder)
        elif voice:
            from assistant.app.live.loop import play_live

            play_live(session, options, voice, recorder)


def _open_recorder(session: Session, options: Namespace, stack: ExitStack) -> "Recorder":
    from assistant.audio.recorder import Recorder

    if options.text:
        raise BattleshotsError("--keep-audio has nothing to record with --text.")
    recorder, book = Recorder(options.keep_audio), load_phrasebook()

    def close() -> None:
        recorder.close()
        if recorder.problem:
            text = book.text("recording_stopped", path=recorder.path, cause=recorder.problem)
            session.output.fault(text, recorder.seconds)

    stack.callback(close)
    session.notices.append(book.text("recording"))
    return recorder


def _open_voice(session: Session, options: Namespace, stack: ExitStack) -> "Voice":
    from assistant.app.saved_speech import SavedSpeech
    from assistant.app.voice_setup import download_voice, open_voice

    voice = stack.enter_context(closing(open_voice(options.voice)))
    if options.save_speech is not None:
        saved = SavedSpeech(options.save_speech, voice, lambda: session.host.state.delivery)
        download_voice(voice, options.voice)  # now, so that every file is in the same voice
        session.output.save_speech = saved.save
    return voice
