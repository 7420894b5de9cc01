"""The public Python API. Everything else in the package is private, and may change.

Events are the same objects that `battleshots play --json` prints.
"""

import os
from typing import Any

from assistant.app.events import Output
from assistant.app.opening import new_session
from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.evening.plan import Plan
from assistant.settings.rule_files import DEFAULT_GAME, load_rules

__all__ = ["BattleshotsError", "Event", "Table", "hear"]

Event = dict[str, Any]


class Table:
    """An evening that is told, as text, what people say. It makes no sound and writes no file.

    The arguments take what `--players`, `--first` and `--rules` take. The first side opens
    unless `first` says otherwise. A bad one raises `BattleshotsError`.
    """

    def __init__(
        self,
        players: str,
        *,
        first: str | None = None,
        rules: str | os.PathLike[str] = DEFAULT_GAME,
    ) -> None:
        sides, chosen = names.parse_sides(players), load_rules(os.fspath(rules))
        names.require_teams(chosen, sides)
        opener = 0 if first is None else names.side_called(first, sides)
        self._events = _Collected()
        self._session = new_session(Plan(chosen, sides, opener), self._events, journal=None)
        self._now_s = 0.0
        self._session.start(self._now_s)
        self.opening: list[Event] = self._events.take()
        """What the referee says before the first shot."""

    def say(self, text: str, *, at_s: float | None = None) -> list[Event]:
        """One utterance, and the events that it leads to. `at_s` moves the clock on first."""
        if at_s is None:
            self._session.type(text, self._now_s)
        else:
            self._now_s = max(self._now_s, at_s)
            self._session.type_at(text, self._now_s)
        return self._events.take()

    def close(self) -> list[Event]:
        """Ends the evening. The events include the summary of a game still in progress."""
        self._session.close()
        return self._events.take()


def hear(
    recording: str | os.PathLike[str], *, rules: str | os.PathLike[str] = DEFAULT_GAME
) -> list[str]:
    """The meanings in a recording, as `battleshots hear` gives them. May download the model."""
    from assistant.app.commands.hear import grammar_for, meanings_in
    from assistant.hearing.engines import open_engine

    return meanings_in(os.fspath(recording), grammar_for(os.fspath(rules)), open_engine("whisper"))


class _Collected(Output):
    def __init__(self) -> None:
        super().__init__(as_json=True)
        self._events: list[Event] = []

    def take(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def send(self, event: dict[str, object]) -> None:
        self._events.append(event)
