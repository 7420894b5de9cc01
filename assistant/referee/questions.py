"""Asks when it matters, once, in a way that one word settles."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from assistant import thresholds
from assistant.game.rules import FAMOUS_SHIP, Rules
from assistant.game.shots import RESULTS, Shot
from assistant.game.wrong_answers import worth_asking_again
from assistant.language.lines import Line
from assistant.language.meanings import Meaning
from assistant.language.meanings.game import EditShot, MoveShot, Objection, Strike
from assistant.language.meanings.moves import Answer, Nope
from assistant.language.meanings.replies import ShipName
from assistant.language.questions import AskedBefore, Question, Replies, telling_apart, yes_or_no
from assistant.referee.answering import likely_squares
from assistant.referee.disputes import disputed, latest_turn
from assistant.referee.narrator import Narrator
from assistant.referee.table_memory import TableMemory
from assistant.tracker.evidence import HeardCall
from assistant.tracker.tracker import Tracker

Topic = Literal["square", "answer", "ship", "sinking", "win", "answer_again"]

# A whole square or answer goes to the tracker, which knows what was asked.
_ALSO_EXPECTED = {"square": frozenset({"letter", "row"}), "answer": frozenset({"agreed"})}
_RIVAL_SQUARE = 0.1


class Questions:
    def __init__(self, narrator: Narrator, memory: TableMemory, asked: AskedBefore) -> None:
        self._narrator, self._memory, self._asked = narrator, memory, asked

    def about_latest_shots(self, tracker: Tracker) -> list[Question]:
        """At most one question, about the gap in the last two shots that is freshest."""
        for shot in reversed(tracker.record.shots[-2:]):
            if not shot.wasted and (questions := self._about(tracker, shot)):
                return questions
        return []

    def about_dispute(self, tracker: Tracker) -> list[Question]:
        """The square, and then the answer. Neither is named, since that would give a ship away."""
        book, turn = self._narrator.book, latest_turn(tracker.record)
        for shot in disputed(tracker):
            blanks = self._about_defender(shot) | {"nth": str(turn.index(shot) + 1)}
            of_salvo = "_of_salvo" if len(turn) > 1 else ""
            if (entry := tracker.best.entry(shot.id)) and entry.attempt.is_restated:
                line = book.question("result", f"ask_answer_again{of_salvo}", **blanks)
                replies = _giving_its_answer(tracker.record.rules, shot)
                questions = self._ask(tracker, "answer_again", shot, line, replies)
            else:
                line = book.question("square", f"ask_square{of_salvo}", **blanks)
                questions = self._ask(tracker, "square", shot, line, {})
            if questions:
                return questions
        return []

    def about_held_call(self, tracker: Tracker, *, again: bool) -> list[Question]:
        """One that the referee is to answer. The game cannot go on without a reply."""
        held = next((call for call in tracker.best.calls if call.musing and call.likeliest), None)
        if held is None or (("call", held.id) in self._asked and not again):
            return []
        self._asked.add(("call", held.id))
        book, caller = self._narrator.book, self._narrator.players.caller(tracker.best.caller)
        likely = likely_squares(tracker, held)
        squares = [square for square, chance in likely[:2] if square and chance >= _RIVAL_SQUARE]
        old = str(held.likeliest)
        if len(squares) == 2:
            line, named = self._which(squares), telling_apart(squares)
            replies: Replies = {word: MoveShot(caller, s, old) for word, s in named.items()}
        else:
            square = next(iter(squares), old)
            line = book.question("square", "ask_if_call", square=square, caller=caller)
            replies = yes_or_no(MoveShot(caller, square, old), Strike(caller, old))
        return [Question(line, replies, open_for_s=60)]

    def about_admirals_shots(self, tracker: Tracker, admiral: int) -> list[Question]:
        """An answer that fits no fleet would keep the admiral from ever winning."""
        rules = tracker.record.rules
        for shot in worth_asking_again(rules, tracker.record.shots_by(admiral)):
            line = self._narrator.book.question("result", "solo_ask_again", square=shot.square)
            replies = _giving_its_answer(rules, shot)
            if questions := self._ask(tracker, "answer_again", shot, line, replies):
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

    def reminder(self, calls: tuple[Shot, ...]) -> list[Line]:
        """The admiral's calls, once more."""
        is_new = ("answer", calls[0].id) not in self._asked
        self._asked.add(("answer", calls[0].id))
        return [self._narrator.waiting(calls)] if is_new else []

    def about_unannounced_sinking(self, tracker: Tracker) -> list[Question]:
        record = tracker.record
        if not record.shots or tracker.best.calls or record.winner is not None:
            return []
        shot = record.shots[-1]
        is_admirals = shot.side == self._narrator.admiral
        if is_admirals or shot.id not in tracker.best.grids[shot.side].unannounced:
            return []
        line = self._narrator.book.question(
            "ship", "ask_sinking_line", **self._about_defender(shot)
        )
        sank, afloat = EditShot(shot.id, None, "sunk", shot.ship), EditShot(shot.id, None, "hit")
        replies = yes_or_no(sank, afloat) | _naming_its_ship(tracker, shot)
        return self._ask(tracker, "sinking", shot, replace(line, shot=shot), replies)

    def about_doubtful_win(self, tracker: Tracker) -> list[Question]:
        shot = tracker.record.shots[-1]
        line = self._narrator.book.question("result", "ask_last_ship", **self._about_defender(shot))
        replies = yes_or_no(EditShot(shot.id, None, "sunk", shot.ship), Objection())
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
        caller, letters = self._narrator.players.caller(shot.side), {square[0] for square in close}
        if close[0][1:] == close[1][1:] and not self._memory.should_ask(caller, letters):
            return []
        line = self._which(close)
        replies = {word: EditShot(shot.id, square) for word, square in telling_apart(close).items()}
        return self._ask(tracker, "square", shot, line, replies)

    def _about_unnamed_ship(self, tracker: Tracker, shot: Shot) -> list[Question]:
        if shot.result != "sunk" or shot.ship or tracker.record.winner is not None:
            return []
        line = self._narrator.book.question("ship", "ask_ship")
        return self._ask(tracker, "ship", shot, line, _naming_its_ship(tracker, shot))

    def _about_defender(self, shot: Shot) -> dict[str, str]:
        return self._narrator.about(shot) | {"side": self._narrator.players.name(1 - shot.side)}

    def _which(self, squares: Sequence[str]) -> Line:
        """In the NATO alphabet, since the plain letters have just been confused."""
        one, other = map(self._narrator.book.nato, squares)
        if squares[0][1:] == squares[1][1:]:
            one, other = one.split()[0], other.split()[0]
        return self._narrator.book.question(
            "square", "ask_which", one=one.capitalize(), other=other
        )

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


def _giving_its_answer(rules: Rules, shot: Shot) -> dict[Meaning, Meaning]:
    answers = [Answer(result) for result in RESULTS if rules.mines or result != "mine"]
    for ship in (*rules.ship_names, FAMOUS_SHIP):
        answers += [Answer("hit", ship), Answer("sunk", ship)]
    return {
        each: EditShot(shot.id, None, each.result, each.ship) for each in (*answers, Nope("miss"))
    }


def _naming_its_ship(tracker: Tracker, shot: Shot) -> dict[Meaning, Meaning]:
    ships = (*tracker.record.rules.ship_names, FAMOUS_SHIP, None)
    return {ShipName(ship): EditShot(shot.id, None, "sunk", ship) for ship in ships}
