"""Gives the demo's cues a voice, and plays them to the referee and to whoever is watching."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from assistant.app.demo.script import SEMI_FINAL, ScriptLine
from assistant.app.session import Reply, Session
from assistant.audio.format import RATE_HZ, Samples, silence
from assistant.audio.speaker import Speaker
from assistant.audio.speed import at_pace, at_speed
from assistant.errors import BattleshotsError
from assistant.evening.state import Delivery
from assistant.hearing.listener import Listener
from assistant.language.lines import Line
from assistant.voice.voice import Voice
from assistant.wording import load_phrasebook

# The referee hears an ordinary pause after each cue. The audience is spared most of it.
_PAUSE_HEARD_S = 1.2
_PAUSE_WATCHED_S = 0.15
_ROOM_NOISE = 0.001
# To keep to a minute everyone speaks briskly, and the referee only shows its lesser lines.
_PLAYERS_PACE = 1.15
_MOST_SPARE = 2


def render_script(voice: Voice, script: Sequence[ScriptLine]) -> list[Samples]:
    """The sound of each cue, in its player's voice."""
    book = load_phrasebook()
    lines = [Line("info", (book.fragment(f"{words}."),)) for _, words in script]
    sounds = list(map(voice.wait_for, lines))
    if not all(map(len, sounds)):
        raise BattleshotsError(
            f"The demo needs a voice for its players. {voice.problem or 'This one is silent.'}"
        )
    return [
        at_pace(at_speed(sound, player.pitch), _PLAYERS_PACE / player.pitch)
        for sound, (player, _) in zip(sounds, script, strict=True)
    ]


@dataclass
class Stage:
    """With nobody watching or listening, it runs as fast as the recogniser does."""

    session: Session
    listener: Listener
    voice: Voice
    speaker: Speaker | None
    watched: bool

    def open(self) -> None:
        """It picks up at the final, so of all that leads there only the billing is spoken."""
        self.voice.delivery = Delivery(pace=2)
        self.session.output.event("listening")
        self.session.start(0.0)
        self._feed(silence(0))  # so that the detector learns the room
        _reported, billing, rivalry, *_ = self.session.type(SEMI_FINAL, self.listener.now_s).lines
        self._speak([billing, rivalry, *self.session.type("ready", self.listener.now_s).lines])

    def perform(self, sound: Samples) -> None:
        ends_at = self._play(sound)
        self.listener.grammar = self.session.grammar
        replies = self._feed(sound, ends_at)
        if self._paced:
            self.voice.render_now(self.session.host.likely_lines().for_the_calls())
        self.wait(_PAUSE_WATCHED_S)
        lines = (line for reply in replies for line in reply.lines)
        self._speak([line for line in lines if line.aloud and line.spare <= _MOST_SPARE])

    def _speak(self, lines: Sequence[Line]) -> None:
        if self._paced:
            self.voice.render_now(part for line in lines for part in line.fragments)
            for sound in map(self.voice.wait_for, lines):
                self.wait(self._play(sound) - time.monotonic() + _PAUSE_WATCHED_S)

    def wait(self, seconds: float) -> None:
        if self._paced:
            time.sleep(max(seconds, 0))

    @property
    def _paced(self) -> bool:
        return self.watched or self.speaker is not None

    def _play(self, sound: Samples) -> float:
        """Gives the moment at which the sound will have ended."""
        if self.speaker:
            self.speaker.play(sound)
        return time.monotonic() + len(sound) / RATE_HZ

    def _feed(self, sound: Samples, ends_at: float = 0.0) -> Iterable[Reply]:
        """The sound is recognised while it plays, and ruled on once it has ended."""
        heard = np.concatenate([sound, silence(int(_PAUSE_HEARD_S * RATE_HZ))])
        noise = np.random.default_rng(len(sound)).normal(0, _ROOM_NOISE, len(heard))
        utterances = self.listener.feed((heard + noise).astype(np.float32))
        self.wait(ends_at - time.monotonic())
        now_s = self.listener.now_s
        replies = [self.session.hear(utterance, now_s) for utterance in utterances]
        return [*replies, *self.session.take_taps(now_s), self.session.tick(now_s)]
