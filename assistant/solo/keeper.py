"""Keeps a solo game's record, and plays one side. It knows what is due, so needs no tracker."""

import math
from dataclasses import replace

from assistant.game.record import Record
from assistant.game.shots import AsSaid, Shot
from assistant.language.lines import Line
from assistant.language.meanings.moves import Call, No, Yes
from assistant.language.questions import (
    AskedBefore,
    Question,
    Replies,
    first_unasked_id,
    telling_apart,
)
from assistant.language.utterances import Utterance
from assistant.referee import edits
from assistant.referee.narrator import Narrator
from assistant.referee.ruling import Ruling
from assistant.solo import speech
from assistant.solo.checking import doubted
from assistant.solo.duel import Duel
from assistant.solo.exchange import Exchange, refusal_of_call
from assistant.solo.reading import Understood, understand

_SINKING_LINE_WITHIN_S = 2.0
_SHORTEST_REPLY_S = 2.5
_ANSWER_OVERDUE_S = 15.0
_CALL_OVERDUE_S = 60.0


class SoloKeeper:
    has_clear_shot = False
    """A rematch waits for "ready", because the fleet must be sealed before any shot."""
    as_said = frozenset[AsSaid]()
    """It infers nothing."""

    def __init__(self, narrator: Narrator, duel: Duel, now_s: float, asked: AskedBefore) -> None:
        self.narrator, self._asked = narrator, asked
        self.position = replace(duel, next_id=max(duel.next_id, first_unasked_id(asked)))
        self.player: int | None = duel.player
        self.spoke_s: float | None = now_s
        """None once the player has been reminded."""
        self._hit_s = -math.inf

    @property
    def record(self) -> Record:
        return self.position.record

    @property
    def calls(self) -> tuple[Shot, ...]:
        side = self.record.turn.side
        return tuple(Shot(n, side, square, None) for n, square in enumerate(self.position.calls))

    @property
    def winner(self) -> int | None:
        return self.record.winner

    def corrected_square(self, utterance: Utterance) -> str | None:
        return None

    def speaker(self, utterance: Utterance) -> int | None:
        return self.player

    def follow(self, utterance: Utterance, question: Question | None, now_s: float) -> Ruling:
        understood, book = self._understood(utterance, question), self.narrator.book
        if not understood.meanings:
            return Ruling(outcome=book.text("outcome_talk"))
        asked_which = question is not None and question.shot_id is None
        if understood.close_calls and self.position.players_turn and not asked_which:
            # Its answer cannot be unheard, so it asks before rather than mends after.
            one, other = squares = understood.close_calls
            replies = {word: Call(square) for word, square in telling_apart(squares).items()}
            which = _question(book.question("square", "ask_which", one=one, other=other), replies)
            return Ruling((which,), book.text("outcome_nothing"))
        if isinstance(understood.meanings[0], Yes | No) and self._is_still_speaking(utterance):
            return Ruling(outcome=book.text("outcome_talk"))  # "Yes!" cheers a hit just conceded

        just_hit = (
            utterance.source == "voice" and utterance.start_s - self._hit_s < _SINKING_LINE_WITHIN_S
        )
        exchange = Exchange(self.narrator, self.position, self._asked_about(question), just_hit)
        exchange.apply(understood.meanings)
        self._hit_s = utterance.end_s if exchange.just_hit else -math.inf
        return self._played(exchange)

    def apply(self, edit: edits.Edit) -> Ruling:
        before, book = self.position, self.narrator.book
        if isinstance(edit, edits.HandTurn):
            return Ruling(tuple(self.prompt()), book.text("outcome_query"))
        if isinstance(edited := self._edited(edit), Line):
            return Ruling(tuple(self.with_prompt(edited)), book.text("outcome_nothing"))
        self.position = edited
        said = (*speech.news(self.narrator, before, edited), *self._next())
        return Ruling(said, book.text("outcome_correction"), True, True, undoable=edited != before)

    def without_last(self) -> Duel | None:
        return self.position.without_last() if self.record.shots else None

    def go_to(self, position: Duel) -> None:
        self.position = replace(position, next_id=max(position.next_id, self.position.next_id))

    def prompt(self) -> list[Line]:
        return speech.prompt(self.narrator.book, self.position)

    def with_prompt(self, line: Line) -> list[Line]:
        return [line, *self.prompt()]

    def undone(self, record: Record, calls: tuple[Shot, ...], corrected: bool) -> Line:
        """Undo takes back the last thing that the player said, with the admiral's reply."""
        admiral = self.position.admiral.side
        if len(self.record.shots_by(admiral)) < len(record.shots_by(admiral)):
            return self.narrator.info("solo_undone_answer")
        before, now = (
            [shot.square for shot in shots if shot.side == self.player]
            for shots in (record.shots + calls, self.record.shots + self.calls)
        )
        if len(now) < len(before):
            return self.narrator.info("solo_undone_call", square=before[-1])
        return self.narrator.info("undone_correction")

    def tick(self, now_s: float) -> Ruling:
        """After a long silence it says once more what it is waiting for."""
        patience_s = _ANSWER_OVERDUE_S if self.position.awaiting else _CALL_OVERDUE_S
        if self.spoke_s is None or now_s - self.spoke_s < patience_s:
            return Ruling()
        self.spoke_s = None
        return Ruling(tuple(self.prompt()), closes_question=True)

    def finish(self) -> Ruling:
        return Ruling()

    def plays_on(self, utterance: Utterance, question: Question | None, now_s: float) -> bool:
        return False

    def _understood(self, utterance: Utterance, question: Question | None) -> Understood:
        answer_due = bool(self.position.awaiting or self._asked_about(question))
        return understand(utterance, self.position, answer_due)

    def _asked_about(self, question: Question | None) -> Shot | None:
        return next((s for s in self.record.shots if question and s.id == question.shot_id), None)

    def _is_still_speaking(self, utterance: Utterance) -> bool:
        if utterance.source != "voice" or self.spoke_s is None:
            return False
        return utterance.start_s - self.spoke_s < _SHORTEST_REPLY_S

    def _played(self, exchange: Exchange) -> Ruling:
        before, duel = self.position, exchange.duel
        if duel == before and not exchange.confirmed and not exchange.refusal:
            return Ruling(outcome=self.narrator.book.text("outcome_nothing"))
        self.position, lines = duel, speech.news(self.narrator, before, duel)
        if exchange.confirmed in duel.record.shots:
            lines.insert(0, speech.read_back(self.narrator, duel, exchange.confirmed))
        said: tuple[Line | Question, ...]
        if exchange.refusal:
            said = (*lines, exchange.refusal, *(self.prompt() if duel.awaiting else ()))
        elif set(duel.calls) & set(before.calls):  # in the middle of a salvo
            said = tuple(replace(line, aloud=line.kind == "sunk") for line in lines + self.prompt())
        elif duel.calls and duel.players_turn:
            said = (*lines, *(line.shown_only for line in self.prompt()))
        else:
            said = (*lines, *self._next())
        # The player has moved on, so whatever it was still saying is out of date.
        stale = not duel.record.rules.salvo
        return Ruling(said, self._outcome(before), stale, True, undoable=duel != before)

    def _edited(self, edit: edits.Edit) -> Duel | Line:
        """The player can change their own calls and answers, and no others."""
        duel, narrator = self.position, self.narrator
        match edit:
            case Line():
                return edit
            case edits.ChangeCall(square):
                earlier = replace(duel, calls=duel.calls[:-1])
                return refusal_of_call(narrator, earlier, square) or earlier.called(square)
            case edits.MendShot(shot, square, _) if shot.side == duel.player:
                if not square or square == shot.square:
                    return narrator.info("solo_answer_stands", **narrator.about(shot))
                if first := duel.record.shot_at(shot.side, square):
                    return narrator.info("called", **narrator.about(first))
                return duel.with_square(shot, square)
            case edits.MendShot(shot, square, outcome) if outcome and square in (None, shot.square):
                return duel.with_answer(shot, *outcome)
        return narrator.info("solo_not_yours")

    def _next(self) -> list[Line] | list[Question]:
        """A doubt about an earlier answer is raised only while no call waits for one."""
        duel = self.position
        if duel.players_turn and not duel.calls:
            shots = doubted(duel.record.rules, duel.record.shots_by(duel.admiral.side))
            if shot := next((s for s in shots if ("answer", s.id) not in self._asked), None):
                self._asked.add(("answer", shot.id))
                line = self.narrator.book.question("result", "solo_ask_again", square=shot.square)
                return [_question(line, {}, shot.id)]
        return self.prompt()

    def _outcome(self, before: Duel) -> str:
        narrator, shots = self.narrator, self.record.shots
        if shots != before.record.shots:
            return narrator.book.text("outcome_answer", **narrator.about(shots[-1]))
        if self.position.calls != before.calls:
            return narrator.book.text("outcome_call", side=narrator.players.name(before.player))
        return narrator.book.text("outcome_nothing")


def _question(line: Line, replies: Replies, shot_id: int | None = None) -> Question:
    """Nobody else is talking, so it waits, and takes the likeliest reply."""
    expected = frozenset(() if replies else {"agreed"})
    return Question(line, replies, expected, shot_id, 0.0, math.inf, patient=True)
