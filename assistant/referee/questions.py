"""Asks when it matters, once, in a way that one word settles."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from assistant import thresholds
from assistant.game.rules import FAMOUS_SHIP
from assistant.game.shots import Shot
from assistant.language.lines import Line
from assistant.language.meanings import Meaning
from assistant.language.meanings.game import Mend, Objection
from assistant.language.meanings.replies import ShipName
from assistant.language.questions import AskedBefore, Question, Replies, telling_apart, yes_or_no
from assistant.referee.narrator import Narrator
from assistant.referee.table_memory import TableMemory
from assistant.tracker.evidence import HeardCall
from assistant.tracker.tracker import Tracker

Topic = Literal["square", "answer", "ship", "sinking", "win"]

# A whole square or answer goes to the tracker, which knows what was asked.
_ALSO_EXPECTED = {"square": frozenset({"letter", "row"}), "answer": frozenset({"agreed"})}


class Questions:
    def __init__(self, narrator: Narrator, memory: TableMemory, asked: AskedBefore) -> None:
        self._narrator, self._memory, self._asked = narrator, memory, asked

    def about_latest_shots(self, tracker: Tracker) -> list[Question]:
        """At most one question, about the gap in the last two shots that is freshest."""
        for shot in reversed(tracker.record.shots[-2:]):
            if not shot.wasted and (questions := self._about(tracker, shot)):
                return questions
        return []

    def ask_no_square_for(self, calls: Iterable[HeardCall]) -> None:
        self._asked.update(("square", call.id) for call in calls if not call.likeliest)

    def about_overdue_answer(self, tracker: Tracker) -> list[Line]:
        best = tracker.best
        call = best.calls[0]
        is_call = (
            tracker.chance(lambda other: call in other.calls) >= thresholds.SHOT_WORTH_ASKING_ABOUT
        )
        fit = best.grids[best.caller].fit(call)
        if not is_call or call.musing or not call.likeliest or fit.repeat > fit.fresh:
            return []
        if len(best.calls) < best.record.turn.shots_left or ("answer", call.id) in self._asked:
            return []
        self._asked.update(("answer", waiting.id) for waiting in best.calls)
        return [self._narrator.book.question("result", "ask_answer", square=call.likeliest)]

    def about_unannounced_sinking(self, tracker: Tracker) -> list[Question]:
        record = tracker.record
        if not record.shots or tracker.best.calls or record.winner is not None:
            return []
        shot = record.shots[-1]
        if shot.id not in tracker.best.grids[shot.side].unannounced:
            return []
        blanks = self._narrator.about(shot) | {"side": self._narrator.players.name(1 - shot.side)}
        line = replace(
            self._narrator.book.question("ship", "ask_sinking_line", **blanks), shot=shot
        )
        sank, afloat = Mend(shot.id, None, "sunk", shot.ship), Mend(shot.id, None, "hit")
        replies = yes_or_no(sank, afloat) | _naming_its_ship(tracker, shot)
        return self._ask(tracker, "sinking", shot, line, replies)

    def about_doubtful_win(self, tracker: Tracker) -> list[Question]:
        shot = tracker.record.shots[-1]
        blanks = self._narrator.about(shot) | {"side": self._narrator.players.name(1 - shot.side)}
        line = self._narrator.book.question("result", "ask_last_ship", **blanks)
        replies = yes_or_no(Mend(shot.id, None, "sunk", shot.ship), Objection())
        return self._ask(tracker, "win", shot, line, replies)

    def _about(self, tracker: Tracker, shot: Shot) -> list[Question]:
        book, blanks = self._narrator.book, self._narrator.about(shot)
        if shot.square is None:
            line = book.question("square", "ask_square", **blanks)
            return self._ask(tracker, "square", shot, line, {})
        if shot.result is None:
            line = book.question("result", "ask_earlier_answer", **blanks)
            return self._ask(tracker, "answer", shot, line, {})
        if shot != tracker.record.shots[-1]:
            return []
        return self._about_close_call(tracker, shot) or self._about_unnamed_ship(tracker, shot)

    def _about_close_call(self, tracker: Tracker, shot: Shot) -> list[Question]:
        squares = tracker.best.grids[shot.side].squares_of(shot.id)
        close = [
            square for square, chance in squares if square and chance >= thresholds.CLOSE_RUNNER_UP
        ]
        if len(close) != 2:
            return []
        one, other = map(self._narrator.book.nato, close)
        if close[0][1:] == close[1][1:]:
            caller = self._narrator.players.caller(shot.side)
            if not self._memory.should_ask(caller, {square[0] for square in close}):
                return []
            one, other = one.split()[0], other.split()[0]
        line = self._narrator.book.question(
            "square", "ask_which", one=one.capitalize(), other=other
        )
        replies = {word: Mend(shot.id, square) for word, square in telling_apart(close).items()}
        return self._ask(tracker, "square", shot, line, replies)

    def _about_unnamed_ship(self, tracker: Tracker, shot: Shot) -> list[Question]:
        if shot.result != "sunk" or shot.ship or tracker.record.winner is not None:
            return []
        line = self._narrator.book.question("ship", "ask_ship")
        return self._ask(tracker, "ship", shot, line, _naming_its_ship(tracker, shot))

    def _ask(
        self, tracker: Tracker, topic: Topic, shot: Shot, line: Line, replies: Replies
    ) -> list[Question]:
        """Nothing if it has been asked before, or the shot may not have been one."""
        entry = tracker.best.entry(shot.id)
        ids = {shot.id, entry.attempt.call.id if entry else shot.id}
        if any((topic, each) in self._asked for each in ids):
            return []
        if tracker.chance_of(shot.id) < thresholds.SHOT_WORTH_ASKING_ABOUT:
            return []
        self._asked.add((topic, shot.id))
        expected = _ALSO_EXPECTED.get(topic, frozenset())
        return [Question(line, replies, expected, shot.id, thresholds.COSTLY_REQUEST, patient=True)]


def _naming_its_ship(tracker: Tracker, shot: Shot) -> dict[Meaning, Meaning]:
    ships = (*tracker.record.rules.ship_names, FAMOUS_SHIP, None)
    return {ShipName(ship): Mend(shot.id, None, "sunk", ship) for ship in ships}
