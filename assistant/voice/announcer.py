"""Decide when each line sounds: promptly, never over a player, and never once it is stale."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol

from assistant.audio.format import Samples
from assistant.language.lines import Line

_BREATH_S = 0.25  # between two lines
# For "hit, you sank my destroyer". While muting, the rest would go unheard, so it waits longer.
_SINKING_WAIT_S = 0.15
_MUTING_SINKING_WAIT_S = 1.2
_CALL_S = 0.12  # of voice, which tells a call from a knock
_CALL_ARRIVES_S = 3.0
_ANSWER_ARRIVES_S = 4.0
_MOST_FALSE_ALARMS = 2
# How long a line waits for people to stop talking. Muting would cut them off, so it waits longer.
_PATIENCE_S = 0.8
_MUTING_PATIENCE_S = 2.0
_FLEETING_LIFE_S = 3.5
_EFFECT_LIFE_S = 0.6
_LIFE_S = 90.0


class AudioOutput(Protocol):
    @property
    def busy(self) -> bool: ...

    def play(self, sound: Samples) -> None: ...

    def cut(self) -> None: ...


@dataclass(slots=True)
class _QueuedLine:
    line: Line
    since_s: float
    is_tail: bool = False
    """What follows a sinking's own words. It outlasts a cheer, but not the next call."""
    was_put_off: bool = False

    @property
    def can_wait(self) -> bool:
        """Only once, or a brisk table would never hear it."""
        return self.line.kind in ("info", "pacing") and not (self.line.urgent or self.was_put_off)


class Announcer:
    """It has no thread and no clock. Call `step` often while it is not `idle`."""

    def __init__(self, sound_of: Callable[[Line], Samples | None], output: AudioOutput) -> None:
        self._sound_of, self._output = sound_of, output
        self._waiting: deque[_QueuedLine] = deque()
        self._put_off: list[_QueuedLine] = []
        """News that a call overtook. It would drown the answer, so it follows the read-back."""
        self._answer_due_s = float("-inf")
        self._sounding: _QueuedLine | None = None
        self._count: Line | None = None
        """It sounds whenever nothing else does, so that a busy listener never breaks the beat."""
        self._free_at_s = float("-inf")
        self._voice_since_s: float | None = None
        self._alarm_at_s: float | None = None
        self._false_alarms = 0

    @property
    def idle(self) -> bool:
        return not (self._waiting or self._put_off or self._sounding or self._count)

    def add(self, lines: Iterable[Line], now_s: float, drop_stale: bool = False) -> None:
        sounding = (line for line in lines if line.aloud or line.effect)
        aloud = [part for line in sounding for part in _in_parts(line, now_s)]
        if drop_stale or any(new.line.kind == "repeat" for new in aloud):
            # A repeat must be heard before the defender answers it.
            self._drop(lambda old: drop_stale or old.line.kind not in ("sunk", "winner"))
        elif any(new.line.shot for new in aloud):
            self._drop(lambda old: old.line.fleeting or old.is_tail)
        counts = (new.line for new in aloud if new.line.beat_s)
        self._count = next(counts, None if drop_stale else self._count)
        self._waiting += (new for new in aloud if not new.line.beat_s)
        if any(new.line.shot for new in aloud):
            self._answer_due_s = now_s

    def call_heard(self, now_s: float) -> None:
        """The next square has been called, so nobody needs the last one read back."""
        if self._alarm_at_s is not None:
            self._alarm_at_s, self._false_alarms = None, 0
        self._drop(lambda old: old.line.fleeting or old.is_tail)
        self._put_off += (replace(old, was_put_off=True) for old in self._waiting if old.can_wait)
        self._waiting = deque(old for old in self._waiting if not old.can_wait)
        self._answer_due_s = now_s + _ANSWER_ARRIVES_S

    def step(self, now_s: float, voice_active: bool, muting: bool) -> None:
        self._yield_to_players(now_s, voice_active)
        if now_s >= self._answer_due_s:
            self._waiting += self._put_off
            self._put_off = []
        if self._sounding and not self._output.busy:
            self._free_at_s = now_s + _BREATH_S if self._sounding.line.aloud else self._free_at_s
            self._sounding = None
        if self._count and not self._waiting and self._sounding is None:
            self._waiting.append(_QueuedLine(self._count, now_s))
        # An effect by itself gives way to whatever is ready.
        while self._waiting and not (self._sounding and self._sounding.line.aloud):
            first = self._waiting[0]
            if self._has_lapsed(first, now_s, muting):
                self._waiting.popleft()
            elif self._must_wait(first, now_s, muting) or not self._begin(first, muting):
                return

    def _has_lapsed(self, waiting: _QueuedLine, now_s: float, muting: bool) -> bool:
        line = waiting.line
        if not line.aloud:  # no effect is worth a deaf moment
            return muting or now_s - waiting.since_s > _EFFECT_LIFE_S
        # A remark is not yet late while its read-back is sounding.
        is_remark = line.fleeting and not line.shot
        since_s = max(waiting.since_s, self._free_at_s) if is_remark else waiting.since_s
        return now_s - since_s > (_FLEETING_LIFE_S if line.fleeting else _LIFE_S)

    def _begin(self, first: _QueuedLine, muting: bool) -> bool:
        """As much of the first waiting line as is rendered: all, a sentence, or its effect."""
        may_interrupt = not muting and self._voice_since_s is None
        for line, rest in _ways_to_begin(first.line, may_interrupt):
            if (sound := self._sound_of(line)) is None:
                continue
            self._waiting.popleft()
            if rest:
                self._waiting.appendleft(replace(first, line=rest))
            if len(sound):
                if self._sounding:
                    self._output.cut()
                self._sounding = replace(first, line=line)
                self._output.play(sound)
            return True
        return False

    def _must_wait(self, waiting: _QueuedLine, now_s: float, muting: bool) -> bool:
        line, waited_s = waiting.line, now_s - max(waiting.since_s, self._free_at_s)
        if line.kind == "repeat" or line.urgent:
            return False
        sinking_wait_s = _MUTING_SINKING_WAIT_S if muting else _SINKING_WAIT_S
        if waited_s < (sinking_wait_s if line.sinking_may_follow else 0):
            return True
        if self._voice_since_s is None:
            return False
        if not line.aloud:
            return True
        if muting:
            return line.fleeting or waited_s < _MUTING_PATIENCE_S
        return waited_s < _PATIENCE_S and not (line.fleeting and self._amid_babble)

    def _yield_to_players(self, now_s: float, voice_active: bool) -> None:
        """Give up a read-back to a voice that began after the answer, unless voices keep
        turning out to be talk: a loud table must not silence every one."""
        if not voice_active:
            self._voice_since_s = None
        elif self._voice_since_s is None:
            self._voice_since_s = now_s
        if self._alarm_at_s is not None and now_s > self._alarm_at_s + _CALL_ARRIVES_S:
            self._alarm_at_s, self._false_alarms = None, self._false_alarms + 1
        if self._voice_since_s is None or now_s - self._voice_since_s < _CALL_S:
            return
        if self._sounding and self._sounding.line.fleeting:
            began_over_it = self._voice_since_s > self._sounding.since_s
            if began_over_it and self._alarm_at_s is None:
                self._alarm_at_s = now_s
                if not self._amid_babble:
                    self._drop(lambda old: old.line.fleeting)

    @property
    def _amid_babble(self) -> bool:
        return self._false_alarms >= _MOST_FALSE_ALARMS

    def _drop(self, is_stale: Callable[[_QueuedLine], bool]) -> None:
        self._waiting = deque(old for old in self._waiting if not is_stale(old))
        self._put_off = [old for old in self._put_off if not is_stale(old)]
        if self._sounding and is_stale(self._sounding):
            self._output.cut()


def _in_parts(line: Line, now_s: float) -> Iterator[_QueuedLine]:
    parts = line.fragments
    end = max((n for n, part in enumerate(parts, 1) if part.shown.endswith("!")), default=0)
    if line.kind == "sunk" and line.aloud and 0 < end < len(parts):
        yield _QueuedLine(replace(line, fragments=parts[:end]), now_s)
        yield _QueuedLine(Line("info", parts[end:]), now_s, is_tail=True)
    else:
        yield _QueuedLine(line, now_s)


def _ways_to_begin(line: Line, effect_alone: bool) -> Iterator[tuple[Line, Line | None]]:
    """What to play, and what is then left. The best comes first."""
    yield line, None
    plain, parts = replace(line, effect=None), line.fragments
    ends = (n for n, part in enumerate(parts[:-1], 1) if part.spoken.endswith((".", "!", "?")))
    if not line.beat_s and (end := next(ends, None)):
        yield replace(line, fragments=parts[:end]), replace(plain, fragments=parts[end:])
    if line.effect and effect_alone:
        yield replace(line, aloud=False), plain
