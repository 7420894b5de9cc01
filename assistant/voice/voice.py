"""The sound of any line. Each sentence is rendered whole, and nearly always ahead of need."""

import re
import threading
import time
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from assistant.audio.format import RATE_HZ, Samples, silence
from assistant.audio.speed import at_pace
from assistant.evening.state import Delivery
from assistant.language.lines import Fragment, Line
from assistant.voice import effects
from assistant.voice.loudness import at_volume
from assistant.voice.render_queue import RenderQueue
from assistant.voice.synthesiser import Synthesiser

_SENTENCE_GAP = re.compile(r"(?<=[.!?])[\"']? +")
_LONGEST_SENTENCE = 500
_PUNCTUATION = frozenset(",.!?:;'-%")
_PAUSE = silence(int(0.15 * RATE_HZ))
_PACE_STEP = 1.1
_POLL_S = 0.01


class Voice:
    """The natural voice while there is one that works, and otherwise the system's."""

    def __init__(self, system: Synthesiser) -> None:
        self.delivery = Delivery()
        self.natural: RenderQueue | None = None
        """Any thread may set it, once there is a model."""
        self._system = self._last_used = RenderQueue(system)
        self._prepared: list[str] = []

    @property
    def problem(self) -> str | None:
        """Why lines are going unspoken, if they are."""
        return self._queue().problems["now"]

    @property
    def natural_problem(self) -> str | None:
        """Why the system's voice is standing in for a natural one that is installed."""
        return self.natural.problems["now"] if self.natural else None

    def load_in_background(self) -> None:
        """All that the first reply would otherwise wait for."""
        threading.Thread(target=self._load, name="voice loading", daemon=True).start()

    def render_later(self, fragments: Iterable[Fragment]) -> None:
        """In idle time, in this order, and in place of any given earlier."""
        self._prepared = sentences(fragments)
        self._queue().add(self._prepared, "later", instead=True)

    def render_now(self, fragments: Iterable[Fragment]) -> None:
        if texts := sentences(fragments):
            self._queue().add(texts, "now")

    def sound_of(self, line: Line) -> Samples | None:
        """With its effect. None if it is not ready yet: ask again. Empty if it is silent."""
        speech = self._speech(line) if line.aloud else silence(0)
        if speech is None:
            return None
        sound = effects.under(speech, line.effect) if line.effect else speech
        return at_volume(sound, self.delivery.volume)

    def wait_for(self, line: Line) -> Samples:
        """The one method that blocks."""
        while (sound := self.sound_of(line)) is None:
            time.sleep(_POLL_S)
        return sound

    def close(self) -> None:
        for queue in filter(None, (self._system, self.natural)):
            queue.close()

    def _load(self) -> None:
        with suppress(OSError):  # rendering will meet it again, and report it
            (self.natural or self._system).synthesiser.load()
        effects.make_all()

    def _queue(self) -> RenderQueue:
        queue = self.natural if self.natural and not self.natural_problem else self._system
        if queue is not self._last_used:
            self._last_used.add([], "later", instead=True)
            queue.add(self._prepared, "later", instead=True)
            self._last_used = queue
        return queue

    def _speech(self, line: Line) -> Samples | None:
        queue, texts = self._queue(), sentences(line.fragments)
        if self.natural and queue is not self.natural:
            self.natural.add(texts[:1], "now", instead=True)  # so that it is tried again in time
        sounds = [sound for sound in map(queue.cache.get, texts) if sound is not None]
        if len(sounds) < len(texts):
            queue.add(texts, "now")
            return silence(0) if self.problem else None
        if line.beat_s:
            beat = round(line.beat_s * RATE_HZ)
            return np.concatenate([np.pad(sound, (0, beat))[:beat] for sound in sounds])
        parts = [part for sound in sounds if len(sound) for part in (_PAUSE, sound)]
        return at_pace(np.concatenate([silence(0), *parts[1:]]), _PACE_STEP**self.delivery.pace)


def sentences(fragments: Iterable[Fragment]) -> list[str]:
    spoken = " ".join(fragment.spoken for fragment in fragments)
    return [text for sentence in _SENTENCE_GAP.split(spoken) if (text := speakable(sentence))]


def speakable(text: str) -> str:
    """Only words and plain punctuation, since each engine obeys markup of its own."""
    text = unicodedata.normalize("NFC", text[:_LONGEST_SENTENCE]).replace("’", "'")
    kept = (c if c in _PUNCTUATION or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return " ".join("".join(kept).split()) if any(map(str.isalnum, text)) else ""
