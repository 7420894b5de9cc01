"""Asks when it matters, once, in a way that one word settles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from assistant import thresholds
from assistant.game.rules import FAMOUS_SHIP, Rules
from assistant.game.shots import RESULTS, Shot
from assistant.game.wrong_answers import doubtful_answers, too_many_mines, worth_asking_again
from assistant.language.lines import Line
from assistant.language.meanings.game import EditShot, MoveShot, Objection, Strike
from assistant.language.meanings.moves import Answer, Nope
from assistant.language.meanings.replies import ShipName
from assistant.language.questions import AskedBefore, Question, Replies, telling_apart, yes_or_no
from assistant.referee.answering import likely_squares
from assistant.referee.disputes import disputed, latest_turn
from assistant.referee.narrator import Narrator
from assistant.referee.table_memory import TableMemory
from assistant.tracker.tracker import Tracker

Topic = Literal["square", "answer", "ship", "sinking", "win", "answer_again"]
Asking = Iterator[Line | Question]
"""The most pressing first. Only the first is taken, and only that one counts as asked."""

# A whole square or answer goes to the tracker, which knows what was asked.
_ALSO_EXPECTED = {"square": frozenset({"letter", "row"}), "answer": frozenset({"agreed"})}


def every_answer(rules: Rules) -> list[Answer]:
    answers = [Answer(result) for result in RESULTS if rules.mines or result != "mine"]
    for ship in (*rules.ship_names, FAMOUS_SHIP):
        answers += [Answer("hit", ship), Answer("sunk", ship)]
    return answers


class Questions:
    def __init__(self, narrator: Narrator, memory: TableMemory, asked: AskedBefore) -> None:
        self._narrator, self._memory, self._asked = narrator, memory, asked

    def is_first_time(self, topic: str, shot_id: int) -> bool:
        """True only once for a topic and a shot, even across a restart."""
        is_new = (topic, shot_id) not in self._asked
        self._asked.add((topic, shot_id))
        return is_new

    def after_answer(self, tracker: Tracker) -> Asking:
        """About a gap in the last two shots, or else about answers that fit no fleet."""
        shots = tracker.record.shots
        for shot in (each for each in reversed(shots[-2:]) if not each.wasted):
            if shot.square is None:
                line = self._narrator.question("square", "ask_square", shot)
                yield from self._ask(tracker, "square", shot, line, {})
            elif shot.result is None:
                line = self._narrator.question("result", "ask_earlier_answer", shot)
                yield from self._ask(tracker, "answer", shot, line, {})
            elif shot == shots[-1]:
                yield from self._about_close_call(tracker, shot)
                yield from self._about_unnamed_ship(tracker, shot)
        for side in (grid.side for grid in tracker.best.grids if not grid.sealed):
            if side == self._narrator.admiral:
                yield from self._about_doubted_answers(tracker, side)
            else:
                yield from self._about_impossible_answers(tracker, side)

    def about_dispute(self, tracker: Tracker) -> Asking:
        """The square, and then the answer. Neither is named, since that would give a ship away."""
        turn, ask = latest_turn(tracker.record), self._narrator.question
        for shot in disputed(tracker):
            nth, of_salvo = turn.index(shot) + 1, "_of_salvo" if turn[1:] else ""
            if (entry := tracker.best.entry(shot.id)) and entry.attempt.is_restated:
                line = ask("result", f"ask_answer_again{of_salvo}", shot, nth=nth)
                yield from self._ask(tracker, "answer_again", shot, line, self._answers_to(shot))
            else:
                line = ask("square", f"ask_square{of_salvo}", shot, nth=nth)
                yield from self._ask(tracker, "square", shot, line, {})

    def about_held_call(self, tracker: Tracker, *, again: bool = False) -> Asking:
        """One that the referee is to answer. The game cannot go on without a reply."""
        held = next((call for call in tracker.best.calls if call.musing and call.likeliest), None)
        if held is None or not (self.is_first_time("call", held.id) or again):
            return
        old, caller = str(held.likeliest), self._narrator.players.caller(tracker.best.caller)
        likely = likely_squares(tracker, held)[:2]
        squares = [s for s, chance in likely if s and chance >= thresholds.RIVAL_SQUARE] or [old]
        if len(squares) == 2:
            line, named = self._which(squares), telling_apart(squares)
            replies: Replies = {word: MoveShot(caller, s, old) for word, s in named.items()}
        else:
            book = self._narrator.book
            line = book.question("square", "ask_if_call", square=squares[0], caller=caller)
            replies = yes_or_no(MoveShot(caller, squares[0], old), Strike(caller, old))
        yield Question(line, replies, open_for_s=60)

    def about_overdue_answer(self, tracker: Tracker) -> Asking:
        best, call = tracker.best, tracker.best.calls[0]
        chance = tracker.chance(lambda other: call in other.calls)
        fit = best.grids[best.caller].fit(call)
        is_firm = call.likeliest and not call.musing and fit.repeat <= fit.fresh
        is_whole = len(best.calls) >= best.record.turn.shots_left
        is_worth_it = is_firm and is_whole and chance >= thresholds.SHOT_WORTH_ASKING_ABOUT
        if is_worth_it and ("answer", call.id) not in self._asked:
            self._asked.update(("answer", each.id) for each in best.calls)
            yield self._narrator.question("result", "ask_answer", best.waiting[0])

    def about_unannounced_sinking(self, tracker: Tracker) -> Asking:
        for shot in tracker.record.shots[-1:] if tracker.record.winner is None else ():
            is_admirals = shot.side == self._narrator.admiral
            if shot.id in tracker.best.grids[shot.side].unannounced and not is_admirals:
                line = replace(self._narrator.question("ship", "ask_sinking_line", shot), shot=shot)
                sank = EditShot(shot.id, None, "sunk", shot.ship)
                replies = {
                    **yes_or_no(sank, EditShot(shot.id, None, "hit")),
                    **self._ships_for(shot),
                }
                yield from self._ask(tracker, "sinking", shot, line, replies)

    def about_doubtful_win(self, tracker: Tracker) -> Asking:
        shot = tracker.record.shots[-1]
        line = self._narrator.question("result", "ask_last_ship", shot)
        replies = yes_or_no(EditShot(shot.id, None, "sunk", shot.ship), Objection())
        return self._ask(tracker, "win", shot, line, replies)

    def _about_close_call(self, tracker: Tracker, shot: Shot) -> Asking:
        squares = tracker.best.grids[shot.side].squares_of(shot.id)
        close = [s for s, chance in squares if s and chance >= thresholds.CLOSE_RUNNER_UP]
        if len(close) != 2:
            return
        caller, letters = self._narrator.players.caller(shot.side), {square[0] for square in close}
        if close[0][1:] != close[1][1:] or self._memory.should_ask(caller, letters):
            replies = {word: EditShot(shot.id, s) for word, s in telling_apart(close).items()}
            yield from self._ask(tracker, "square", shot, self._which(close), replies)

    def _about_unnamed_ship(self, tracker: Tracker, shot: Shot) -> Asking:
        if shot.result == "sunk" and not shot.ship:
            line = self._narrator.question("ship", "ask_ship", shot)
            yield from self._ask(tracker, "ship", shot, line, self._ships_for(shot))

    def _about_doubted_answers(self, tracker: Tracker, admiral: int) -> Asking:
        """A wrong answer would keep the admiral from ever winning, so it asks until one fits."""
        for shot in worth_asking_again(tracker.record.rules, tracker.record.shots_by(admiral)):
            line = self._narrator.question("result", "ask_doubted_answer", shot)
            yield from self._ask(tracker, "answer_again", shot, line, self._answers_to(shot))

    def _about_impossible_answers(self, tracker: Tracker, side: int) -> Asking:
        """People can play on with a wrong answer, so they are told once a game, and not asked."""
        rules, shots, topic = tracker.record.rules, tracker.record.shots_by(side), f"doubt_{side}"
        if (topic, 0) in self._asked:
            return
        chance = tracker.chance(lambda candidate: candidate.grids[side].slipped)
        wrong = doubtful_answers(rules, shots) if chance >= thresholds.ANNOUNCED_CORRECTION else ()
        if (wrong := wrong or too_many_mines(rules, shots)) and self.is_first_time(topic, 0):
            squares = self._narrator.book.listed(str(shot.square) for shot in wrong)
            yield self._narrator.info("doubt", wrong[0], squares=squares)

    def _which(self, squares: Sequence[str]) -> Line:
        """In the NATO alphabet, since the plain letters have just been confused."""
        book = self._narrator.book
        one, other = map(book.nato, squares)
        if squares[0][1:] == squares[1][1:]:
            one, other = one.split()[0], other.split()[0]
        return book.question("square", "ask_which", one=one.capitalize(), other=other)

    def _ask(
        self, tracker: Tracker, topic: Topic, shot: Shot, line: Line, replies: Replies
    ) -> Asking:
        """Nothing if it was asked before, even of the call, or if the shot may have been talk."""
        entry = tracker.best.entry(shot.id)
        is_likely = tracker.chance_of(shot.id) >= thresholds.SHOT_WORTH_ASKING_ABOUT
        was_asked_of_call = entry is not None and (topic, entry.attempt.call.id) in self._asked
        if is_likely and not was_asked_of_call and self.is_first_time(topic, shot.id):
            expected = _ALSO_EXPECTED.get(topic, frozenset())
            yield Question(
                line, replies, expected, shot.id, thresholds.COSTLY_REQUEST, patient=True
            )

    def _answers_to(self, shot: Shot) -> Replies:
        answers = [Nope("miss"), *every_answer(self._narrator.rules)]
        return {each: EditShot(shot.id, None, each.result, each.ship) for each in answers}

    def _ships_for(self, sinking: Shot) -> Replies:
        ships = (*self._narrator.rules.ship_names, FAMOUS_SHIP, None)
        return {ShipName(ship): EditShot(sinking.id, None, "sunk", ship) for ship in ships}
