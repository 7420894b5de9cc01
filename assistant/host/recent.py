"""The latest utterances, each with what the journal does not keep of the moment before it.

Going back in the history takes these up again. Beyond them, or after a restart, each shot is
taken as it most likely was said.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from assistant import thresholds
from assistant.host.draft import Step
from assistant.host.refereeing import GamePosition
from assistant.host.setup.dialogue import Setup
from assistant.language.meanings import Meanings
from assistant.language.meanings.moves import AnyCall, Move
from assistant.language.meanings.replies import Letter
from assistant.language.questions import Asked
from assistant.language.utterances import Utterance
from assistant.understanding.situation import Situation

Handling = Literal["weighed", "done", "final"]
"""It was only evidence for the tracker; it can be taken back; or it never can, like first aid."""

_MOST_ENTRIES = 200
_SAME_EXCHANGE_S = 20.0


@dataclass(frozen=True)
class Unsaved:
    game: GamePosition | None
    asked: Asked | None
    setup: Setup | None


@dataclass(frozen=True)
class RecentUtterance:
    before: Unsaved
    situation: Situation
    heard: Utterance
    outcome: Handling
    step: Step
    at_s: float

    def covers(self, again: Utterance) -> bool:
        """Whether a second hearing adds nothing. People go on talking after a command."""
        was_request = any(not isinstance(meaning, Move) for meaning in self.heard.meanings)
        is_same = again.meanings == self.heard.meanings
        return self.outcome != "weighed" and (is_same or (was_request and not again.meanings))


class RecentUtterances:
    def __init__(self, started_s: float) -> None:
        self._entries: deque[RecentUtterance] = deque(maxlen=_MOST_ENTRIES)
        self.replied_s = started_s
        """When an utterance last drew a line."""

    @property
    def latest(self) -> RecentUtterance | None:
        return self._entries[-1] if self._entries else None

    def push(self, entry: RecentUtterance) -> None:
        self._entries.append(entry)
        self.replied_s = entry.at_s if entry.step.lines else self.replied_s

    def close(self) -> None:
        """The evening has moved on, so what the latest utterance did can no longer be revised."""
        if (latest := self.latest) and latest.outcome == "done":
            self._entries[-1] = replace(latest, outcome="final")

    def first_hearing(self, utterance: Utterance) -> RecentUtterance | None:
        is_revision = utterance.replaces is not None
        earlier = (each for each in reversed(self._entries) if each.heard.id == utterance.replaces)
        return next(earlier, None) if is_revision else None

    def game_positions(self) -> Iterator[GamePosition]:
        """The latest first."""
        return (each.before.game for each in reversed(self._entries) if each.before.game)

    def in_exchange(self, now_s: float) -> Iterator[RecentUtterance]:
        """Those that may belong to the same exchange, the latest first."""
        return takewhile(lambda each: now_s - each.at_s < _SAME_EXCHANGE_S, reversed(self._entries))

    def sentence_before(self, now_s: float) -> str:
        return next((each.heard.text for each in self.in_exchange(now_s) if each.heard.text), "")

    def just_obeyed(self, now_s: float) -> Meanings:
        """The latest that changed anything. A script's lines carry no time, and all count."""
        latest = next((each for each in self.in_exchange(now_s) if each.step.changes), None)
        return latest.heard.meanings if latest and latest.at_s < now_s else ()

    def letter_before(self, now_s: float) -> str | None:
        likeliest = (
            reading for each in self.in_exchange(now_s) for reading in each.heard.readings[:1]
        )
        mentions = (r.meanings[0] for r in likeliest if r.probability >= thresholds.LONE_LETTER)
        latest = next((each for each in mentions if isinstance(each, Letter | AnyCall)), None)
        return latest.letter if isinstance(latest, Letter) else None
