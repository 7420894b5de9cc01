"""Cut a stream into segments of near speech, at every pause of a fifth of a second.

A preview of each is cut as soon as its voice fades, so that an answer can be recognised while the
pause goes on.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, Protocol

import numpy as np

from assistant.audio.format import RATE_HZ, Samples, silence
from assistant.hearing.cutting.detector import HOP, LAG_FRAMES
from assistant.hearing.cutting.opening import OPENING, lead_in

# A faint letter before a loud digit belongs to the segment, but never makes one by itself.
FAINT_PROBABILITY = 0.2
CLEAR_PROBABILITY = 0.5
FADED_PROBABILITY = 0.35
"""After a word, the detector falls below this in about 30 ms, and below faint in about 60."""
FALSE_START_POWER = 0.04
"""An opening that stays this far below the peak (14 dB) for long was not the same voice."""
# Lengths in frames of 20 ms.
SHORTEST = 3
LONGEST = 350
LEAD = 15
LONG_LEAD = 42
TAIL = 5
PREVIEW_TAIL = 1 + LAG_FRAMES
"""All the sound that there is, one frame after the voice has faded."""
FALSE_START = 25
SHORT_PAUSE, LONGER_PAUSE = 3, 8
"""Since the voice faded. The detector bridges the gaps inside a word."""
PAUSE = 10
_ROOM_MEMORY = 250
# A short word is half over at its peak, and by the second of these the room is back.
_BEFORE_PEAK, _AFTER_PEAK = 6, 20
_SHARP_FALL = 0.04  # 14 dB
_HUSH_SHARE = 0.02  # automatic gain turns the room up, except just after somebody has spoken

PAUSE_S = (PAUSE - 0.5) * HOP / RATE_HZ
"""Between two frames, so that rounding decides nothing."""

CutStage = Literal["short pause", "longer pause", "closed", "undetected"]
"""A preview comes at each length of pause, unless the voice goes on. The whole segment then
comes as "closed". "Undetected" is a peak and a sharp fall, in which no voice was found."""


class Detector(Protocol):
    def feed(self, samples: Samples) -> list[float]: ...


@dataclass(frozen=True, slots=True, eq=False)
class Segment:
    start_s: float
    end_s: float
    audio: Samples
    """The speech with a little of the room on either side."""
    level_db: float | None
    loudness_db: float | None
    contrast_db: float | None
    before: Samples
    """The room just ahead of `audio`, where a word too faint for the detector may lie."""
    preview: "Segment | None" = None
    """The preview of a closed segment, if that holds all of the voice."""


class Cutter:
    def __init__(self, detector: Detector, origin_s: float = 0.0) -> None:
        self._detector, self._origin_s = detector, origin_s
        self._audio = silence(0)
        self._opening: Samples | None = silence(0)  # held back until there is enough to judge
        self._dropped = 0  # frames that are no longer in the audio
        self._judged = -LAG_FRAMES
        self._start = 0
        self._voice: list[float] = []  # a probability for each frame of the open segment
        self._pause = 0  # frames with not even a faint voice
        self._faded = 0  # frames since the voice faded
        self.preview: Segment | None = None
        """Of the open segment, from when its voice fades until it goes on."""
        self._floor = 0  # where the last segment ended, which the next must not reach back past
        self._room: deque[float] = deque(maxlen=_ROOM_MEMORY)

    @property
    def voice_active(self) -> bool:
        return sum(voice >= CLEAR_PROBABILITY for voice in self._voice) >= SHORTEST

    @property
    def quiet_until_s(self) -> float:
        """No segment that is still to come starts before this."""
        return self._seconds(self._start if self._voice else self._judged)

    def feed(self, samples: Samples) -> Iterator[tuple[CutStage, Segment]]:
        """It goes no further than it is read, so that `end_segment` takes effect at once."""
        if self._opening is not None:
            self._opening = np.concatenate([self._opening, samples])
            if len(self._opening) >= OPENING:
                yield from self._open()
            return
        self._audio = np.concatenate([self._audio, samples])
        for voice in self._detector.feed(samples):
            yield from self._advance(voice)
        unjudged = self._judged - _AFTER_PEAK - _BEFORE_PEAK
        needed = (min(self._start, unjudged) if self._voice else unjudged) - LONG_LEAD
        if needed > self._dropped:
            self._audio = self._audio[(needed - self._dropped) * HOP :]
            self._dropped = needed

    def end_segment(self) -> None:
        """Any more voice begins another. Called in a pause, it lets the preview stand."""
        if self.voice_active:
            self._floor = self._start + len(self._voice) - self._pause
        self._voice, self.preview = [], None
        self._pause = self._faded = 0

    def flush(self) -> list[Segment]:
        cuts = [*self._open(), *self._close()]
        return [segment for stage, segment in cuts if stage == "closed"]

    def _open(self) -> Iterator[tuple[CutStage, Segment]]:
        opening, self._opening = self._opening, None
        if opening is not None:
            quiet = lead_in(opening[:OPENING])
            self._origin_s -= len(quiet) / RATE_HZ
            yield from self.feed(np.concatenate([quiet, opening]))

    def _advance(self, voice: float) -> Iterator[tuple[CutStage, Segment]]:
        frame, self._judged = self._judged, self._judged + 1
        if frame < 0:
            return
        if not self.voice_active and (undetected := self._undetected(frame)):
            yield "undetected", undetected
        if not self._voice:
            if voice < FAINT_PROBABILITY:
                self._room.append(float(np.square(self._frames(frame, frame + 1)).mean()))
                return
            self._start = frame
        self._voice.append(voice)
        self._pause = self._pause + 1 if voice < FAINT_PROBABILITY else 0
        self._faded = self._faded + 1 if voice < FADED_PROBABILITY else 0
        yield from self._previews()
        if self._pause == PAUSE:
            yield from self._close()
        elif len(self._voice) >= LONGEST and not self._pause:
            # Someone talks on and on: cut where it sounds most like a gap between words.
            length = LONGEST // 2 + int(np.argmin(self._voice[LONGEST // 2 :]))
            yield "closed", self._cut(self._start, self._start + length, tail=0)
            self._start = self._floor = self._start + length
            self._voice, self.preview = self._voice[length:], None

    def _previews(self) -> Iterator[tuple[CutStage, Segment]]:
        if not self._faded:
            self.preview = None
        elif self._faded == 1 and self.voice_active:
            self.preview = self._cut_open(self._faded, PREVIEW_TAIL)
        elif self.preview and self._faded in (SHORT_PAUSE, LONGER_PAUSE):
            yield "short pause" if self._faded == SHORT_PAUSE else "longer pause", self.preview

    def _close(self) -> Iterator[tuple[CutStage, Segment]]:
        if self.voice_active:
            preview = self.preview if self._faded - self._pause <= PREVIEW_TAIL else None
            yield "closed", replace(self._cut_open(self._pause, TAIL), preview=preview)
        self.end_segment()

    def _undetected(self, frame: int) -> Segment | None:
        """Automatic gain holds the room as loud as a word, which shows only as the gain ducks."""
        peak = frame - _AFTER_PEAK
        start = peak - _BEFORE_PEAK
        if start < self._floor:
            return None
        power = self._power(start, frame)
        if power.argmax() != _BEFORE_PEAK or power[-TAIL:].mean() >= _SHARP_FALL * power.max():
            return None
        return self._cut(start, frame - TAIL, TAIL)

    def _cut_open(self, pause: int, tail: int) -> Segment:
        """Until it has heard a near voice, the detector may take the crowd for one."""
        start, end = self._start, self._start + len(self._voice) - pause
        power = self._power(start, end)
        quiet = int(np.argmax(power >= power.max() * FALSE_START_POWER))
        return self._cut(start + quiet if quiet > FALSE_START else start, end, tail)

    def _cut(self, start: int, end: int, tail: int) -> Segment:
        early, first = (max(start - lead, self._floor) for lead in (LONG_LEAD, LEAD))
        before, audio = self._frames(early, first).copy(), self._frames(first, end + tail).copy()
        room = float(np.median(self._room)) if self._room else 0.0
        hush = float(np.quantile(self._room, _HUSH_SHARE)) if self._room else 0.0
        power = self._power(start, end)
        voice, peak = float(power.mean()), float(power.max())
        levels_db = _decibels(voice, room), _decibels(voice, 1.0), _decibels(peak, hush)
        return Segment(self._seconds(start), self._seconds(end), audio, *levels_db, before)

    def _power(self, start: int, end: int) -> Samples:
        """Of each frame."""
        return np.asarray(np.square(self._frames(start, end)).reshape(-1, HOP).mean(axis=1))

    def _frames(self, start: int, end: int) -> Samples:
        return self._audio[(start - self._dropped) * HOP : (end - self._dropped) * HOP]

    def _seconds(self, frame: int) -> float:
        return self._origin_s + frame * HOP / RATE_HZ


def _decibels(power: float, against: float) -> float | None:
    return float(10 * np.log10(power / against)) if power and against else None
