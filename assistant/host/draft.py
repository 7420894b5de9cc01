"""One step of the evening, as the host puts it together from what the parts hand back."""

from dataclasses import dataclass, replace

from assistant.evening.changes import Change
from assistant.evening.context import Context, Cue, Effect
from assistant.evening.state import Switch
from assistant.language.lines import Line
from assistant.language.questions import Asked, Question


@dataclass(frozen=True)
class Step:
    changes: tuple[Change, ...] = ()
    """For the journal, which must have them before any line is announced."""
    lines: tuple[Line, ...] = ()
    drop_stale: bool = False
    """Whether lines that are still waiting to be spoken no longer hold."""


class Draft:
    def __init__(self, now: Context, asked: Asked | None) -> None:
        self.begin(now, asked)

    def begin(self, now: Context, asked: Asked | None) -> None:
        self._history_before, self.before = now.history, now.state
        self.now = now
        """With the changes so far."""
        self.asked = asked if asked and now.at_s - asked.at_s <= asked.question.open_for_s else None
        self.changes: list[Change] = []
        self.lines: list[Line] = []
        self.drop_stale = False

    @property
    def question(self) -> Question | None:
        """The one that is open. A new one takes its place."""
        return self.asked.question if self.asked else None

    def is_on(self, switch: Switch) -> bool:
        return switch in self.now.state.switches

    def close(self) -> None:
        """The history takes the changes as the journal will read them, in one step."""
        history = self._history_before.after_step(self.changes, self.now.at_s)
        self.now = replace(self.now, history=history)

    def add(self, *effects: Effect) -> None:
        for effect in effects:
            match effect:
                case Change():
                    self.now = self.now.after(effect)
                    self.changes.append(effect)
                case Line():
                    self.lines.append(effect)
                case Question():
                    self.asked = Asked(effect, self.now.at_s)
                    self.lines.append(effect.line)
                case Cue.DROP_STALE:
                    self.drop_stale = True
                case Cue.CLOSE_QUESTION:
                    self.asked = None
                case follow_up:
                    self.add(*follow_up(self.now))
