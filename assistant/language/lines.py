"""What the referee says."""

from dataclasses import dataclass, replace
from typing import Literal

from assistant.game.shots import Shot

LineKind = Literal["turn", "result", "sunk", "repeat", "question", "pacing", "winner", "info"]
ShotPart = Literal["square", "result", "ship"]
SoundEffect = Literal["miss", "hit", "sunk", "mine", "win", "finale", "water"]


@dataclass(frozen=True, slots=True)
class Fragment:
    """A piece of a line: shown "A4,", and spoken "eigh four,"."""

    shown: str
    spoken: str


@dataclass(frozen=True, slots=True)
class Line:
    kind: LineKind
    fragments: tuple[Fragment, ...]
    shot: Shot | None = None
    about: ShotPart | None = None
    """The part of a shot that a question wants to hear."""
    aloud: bool = True
    """False for a line that is only shown."""
    fleeting: bool = False
    """A read-back, which is not worth finishing once the next call has begun."""
    sinking_may_follow: bool = False
    """The voice waits a moment before this line, in case the defender goes on."""
    urgent: bool = False
    """First aid, which is spoken even at a table that asked for quiet."""
    beat_s: float | None = None
    """For a count: one fragment starts on each beat, round and round until it goes stale."""
    effect: SoundEffect | None = None
    """It sounds under the line, or alone if the line is only shown."""
    spare: int = 0
    """Where words are rationed, the higher this is the sooner the line is only shown."""

    @property
    def shown_only(self) -> "Line":
        return replace(self, aloud=False, effect=None)

    def spared(self, spare: int) -> "Line":
        return replace(self, spare=spare)

    @property
    def text(self) -> str:
        return " ".join(fragment.shown for fragment in self.fragments if fragment.shown)
