"""`battleshots demo`: a whole game between synthetic voices, with no microphone.

Only the players are staged. Their sound goes through the real recogniser and referee, and the
screens show whatever those made of it.
"""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from assistant.app.demo.script import RIVALRIES, SCRIPT, plan
from assistant.app.demo.stage import Stage, render_script
from assistant.app.events import Output
from assistant.app.opening import new_session
from assistant.app.options import add_engine_option, add_screen_options
from assistant.app.screens import screens, wants_scoreboard
from assistant.app.voice_setup import NATURAL, download_voice, open_voice
from assistant.audio.speaker import Speaker
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener

_TIME_TO_OPEN_THE_PAGE_S = 5.0
_LAST_LOOK_S = 2.0
_CLOSING = "That was a demo, with synthetic voices. To play, run: battleshots"


def add_options(parser: ArgumentParser) -> None:
    add_engine_option(parser)
    add_screen_options(parser)


def run(options: Namespace) -> None:
    session = new_session(plan(), Output(options.json), journal=None, rivalries=RIVALRIES)
    with closing(open_voice(NATURAL)) as voice, closing(Speaker()) as speaker:
        download_voice(voice, NATURAL)
        sounds = render_script(voice, SCRIPT)
        listener = Listener(open_engine(options.engine), session.grammar)
        with closing(session), screens(session, options, draw=True):
            on_page = wants_scoreboard(options)
            watched = on_page or session.output.muted  # the terminal's picture mutes the lines
            audible = speaker.stream.wait_until_tried()
            stage = Stage(session, listener, voice, speaker if audible else None, watched)
            stage.wait(_TIME_TO_OPEN_THE_PAGE_S if on_page else 0)
            stage.open()
            for sound in sounds:
                if not session.output.closed:
                    stage.perform(sound)
            session.notice(_CLOSING, listener.now_s, aloud=False)
            stage.wait(_LAST_LOOK_S)
