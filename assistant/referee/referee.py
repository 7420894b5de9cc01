"""The referee of one game. It is handed utterances and the time, and returns what to say."""

from dataclasses import replace

import numpy as np

from assistant.game.record import Record
from assistant.language.lines import Line
from assistant.language.meanings import Meaning, Reading, Utterance, Voiceprint
from assistant.language.phrasebook import Phrasebook
from assistant.referee import corrections, queries
from assistant.referee.cast import Cast
from assistant.referee.commentary import Commentary
from assistant.referee.history import History
from assistant.referee.narrator import Narrator
from assistant.referee.questions import ANSWER_OVERDUE_S, Questions
from assistant.referee.ruling import Ruling
from assistant.referee.warnings import warnings
from assistant.tracker.evidence import is_move
from assistant.tracker.tracker import Tracker

_SURE_OF_QUERY = 0.6
_SURE_OF_CORRECTION = 0.75
_CLEAR_SHOT = 0.9
_CLEAR_VOICE_RATIO = 4.0
_LULL_S = 3.0
"""By now a defender has said all they will, and a square said after a question was its reply."""
_PLAY_MAY_GO_ON_S = 60.0


class Referee:
    def __init__(self, record: Record, cast: Cast, book: Phrasebook, now_s: float) -> None:
        self._narrator = Narrator(cast, book)
        self._tracker = Tracker.of(record, now_s)
        self._commentary = Commentary(self._narrator, self._tracker.record)
        self._questions = Questions(self._narrator)
        self._history = History()
        self._before_latest: Tracker | None = None
        """What to go back to if the latest utterance is revised; None after a command."""
        self._latest_meanings: tuple[Meaning, ...] = ()
        self._latest_warnings: list[Line] = []
        self._latest_move_s = now_s
        self.winner = record.winner
        """Lags the record's winner while a sinking line or a second thought may still come."""

    @property
    def record(self) -> Record:
        return self._tracker.record

    @property
    def calls(self) -> tuple[str, ...]:
        return tuple(call.likeliest for call in self._tracker.best.calls if call.likeliest)

    @property
    def expecting(self) -> frozenset[str]:
        return self._questions.expecting

    @property
    def at_gap(self) -> bool:
        """Whether something else can be said without coming between a call and its answer."""
        return not self._tracker.best.calls and not self._questions.open

    @property
    def has_clear_shot(self) -> bool:
        """Whether a call and its answer were both plainly heard."""
        heard = (
            shot.id
            for shot, (_, attempt) in zip(
                self.record.shots, self._tracker.best.entries, strict=True
            )
            if attempt.call.likeliest and attempt.answer.outcomes and not attempt.answer.loose
        )
        return any(self._chance_of(shot_id) >= _CLEAR_SHOT for shot_id in heard)

    def turn_line(self) -> Line:
        return self._narrator.turn(self.record)

    def introduce(self, side: int, voiceprints: tuple[Voiceprint, ...]) -> None:
        """Starts from a caller's voice as a soundcheck learnt it."""
        self._tracker = self._tracker.knowing(side, voiceprints)

    def still_concerns(self, utterance: Utterance, now_s: float) -> bool:
        """After a win: whether this mends the finished game or carries it on."""
        kinds = {meaning.kind for meaning in utterance.meanings}
        if utterance.revises and self._before_latest:
            return True
        if kinds & ({"undo", "redo", "score", "called"} | corrections.KINDS.keys() - {"my_turn"}):
            return True
        quiet_s = now_s - self._latest_move_s
        if kinds and kinds <= {"hit", "sunk"} | self.expecting and quiet_s <= _LULL_S + 2:
            return True
        return quiet_s <= _PLAY_MAY_GO_ON_S and not self._won_cleanly()

    def hear(self, utterance: Utterance, now_s: float) -> Ruling:
        self._questions.lapse(now_s)
        if utterance.revises and self._before_latest:
            self._tracker = self._before_latest
        elif utterance.revises and utterance.meanings == self._latest_meanings:
            return Ruling()
        self._latest_meanings = utterance.meanings
        utterance = self._in_context(utterance)
        if ruling := self._command(utterance):
            self._before_latest = None
            return ruling
        return self._move(utterance, now_s)

    def tick(self, now_s: float) -> Ruling:
        self._questions.lapse(now_s)
        quiet_s = now_s - self._latest_move_s
        if quiet_s < _LULL_S:
            return Ruling()
        if not self._tracker.best.calls:
            return self.finish(now_s)
        if quiet_s < ANSWER_OVERDUE_S:
            return Ruling()
        return Ruling(tuple(self._questions.about_overdue_answer(self._tracker)))

    def finish(self, now_s: float) -> Ruling:
        """Nothing more is coming for now: say what was being held back."""
        lines = self._ask_for_sinking_line(now_s) + self._commentary.mends(self._tracker)
        self.winner = self.record.winner
        return Ruling(tuple(lines))

    def _in_context(self, utterance: Utterance) -> Utterance:
        readings = (
            Reading(
                tuple(m for said in r.meanings for m in corrections.as_moves(said, self._tracker)),
                r.probability,
            )
            for r in utterance.readings
        )
        return replace(utterance, readings=tuple(readings))

    def _command(self, utterance: Utterance) -> Ruling | None:
        """None if this is no command, or not clearly one."""
        if not utterance.meanings:
            return None
        meaning, probability = utterance.meanings[0], utterance.readings[0].probability
        book, speaker = self._narrator.book, self._speaker(utterance)
        if meaning.kind in queries.KINDS and probability >= _SURE_OF_QUERY:
            line = queries.KINDS[meaning.kind](self._narrator, self._tracker.best, meaning, speaker)
            return Ruling((line,), outcome=book.text("outcome_query"))
        if probability < _SURE_OF_CORRECTION:
            return None
        if meaning.kind in ("undo", "redo"):
            return self._undo() if meaning.kind == "undo" else self._redo()
        if meaning.kind in corrections.KINDS:
            corrector = corrections.Corrector(self._narrator, self._tracker, speaker)
            correction = corrector.apply(meaning)
        elif self._questions.open and not self._tracker.best.calls:
            settled = self._questions.settle(self._tracker, meaning)
            if settled is None:
                return None
            line = corrections.read_back(self._narrator, settled, self._questions.open.shot_id)
            correction = corrections.Correction((line,), settled)
        else:
            return None
        return self._corrected(correction, utterance)

    def _corrected(self, correction: corrections.Correction, utterance: Utterance) -> Ruling:
        if correction.tracker is None:
            return Ruling(correction.lines, outcome=self._narrator.book.text("outcome_nothing"))
        self._history.corrected(self._tracker, correction.tracker)
        repeats = warnings(self._narrator, correction.tracker, utterance, self._tracker.next_id)
        changed_call = self._tracker.best.calls != correction.tracker.best.calls
        return self._adopt(
            correction.tracker, *correction.lines, *(repeats if changed_call else ())
        )

    def _undo(self) -> Ruling:
        before, was_correction = self._tracker, self._history.would_undo_correction(self._tracker)
        tracker = self._history.undo(before)
        if tracker is None:
            return Ruling((self._narrator.info("nothing_to_undo"),))
        struck_shot = len(tracker.record.shots) < len(before.record.shots)
        if was_correction:
            return self._adopt(tracker, self._with_turn(tracker, "undone_correction"))
        square = before.record.shots[-1].square if struck_shot else before.best.calls[-1].likeliest
        key = "undone" if square else "undone_shot"
        return self._adopt(tracker, self._with_turn(tracker, key, square=square))

    def _redo(self) -> Ruling:
        tracker = self._history.redo(self._tracker)
        if tracker is None:
            return Ruling((self._narrator.info("nothing_to_redo"),))
        return self._adopt(tracker, self._with_turn(tracker, "redone"))

    def _with_turn(self, tracker: Tracker, key: str, /, **values: object) -> Line:
        said = self._narrator.book.fragments(key, **values)
        if tracker.record.winner is None and not tracker.best.calls:
            said += self._narrator.turn(tracker.record).fragments
        return Line("info", said)

    def _adopt(self, tracker: Tracker, *lines: Line) -> Ruling:
        self._tracker, self.winner, self._questions.open = tracker, tracker.record.winner, None
        self._commentary.accept(tracker.record)
        return Ruling(
            lines, drop_stale=True, outcome=self._narrator.book.text("outcome_correction")
        )

    def _move(self, utterance: Utterance, now_s: float) -> Ruling:
        before, question = self._tracker, self._questions.open
        lines = []
        if utterance.typed and any(meaning.square for meaning in utterance.meanings[:1]):
            lines += self._ask_for_sinking_line(now_s)  # typing has no lull to wait for
        self._before_latest = before
        self._tracker = before.hear(utterance, question.shot_id if question else None)
        moved = self._tracker.best.last_move_s == utterance.end_s and bool(utterance.readings)
        moved = moved and any(is_move(m) for r in utterance.readings for m in r.meanings)
        if moved:
            self._latest_move_s = now_s
        if _ids(self._tracker)[-1:] > _ids(before)[-1:]:
            self._history.moved_on()
            self._questions.open = None

        cautions = warnings(self._narrator, self._tracker, utterance, before.next_id)
        warned = self._latest_warnings if utterance.revises else []
        self._latest_warnings = cautions
        if any(line.kind == "question" for line in cautions):
            for call in self._tracker.best.calls:
                if not call.likeliest:
                    self._questions.count_as_asked("square", call.id)
        withdrawals = self._commentary.withdrawals(self._tracker)
        read_backs = self._commentary.read_backs(self._tracker, before.next_id)
        lines += withdrawals + read_backs + [line for line in cautions if line not in warned]
        if not self._tracker.best.calls and (read_backs or utterance.typed):
            lines += self._afterthoughts(now_s)
        if self.record.winner is None or utterance.typed or self._won_cleanly():
            self.winner = self.record.winner
        stale = any(line.kind in ("sunk", "repeat") for line in lines) or bool(withdrawals)
        return Ruling(tuple(lines), stale, self._outcome(moved, read_backs, cautions))

    def _afterthoughts(self, now_s: float) -> list[Line]:
        """What is worth adding to a read-back, while no call is waiting."""
        lines = self._commentary.mends(self._tracker)
        if self.record.winner is not None:
            return lines
        questions = self._questions.about_latest_shots(self._tracker, now_s)
        return lines + (questions or self._commentary.doubts(self._tracker))

    def _ask_for_sinking_line(self, now_s: float) -> list[Line]:
        if not self.record.shots or self._tracker.best.calls or self.record.winner is not None:
            return []
        lines = self._questions.about_unannounced_sinking(self._tracker, now_s)
        if lines:
            self._commentary.mark_told(self.record.shots[-1])
        return lines

    def _outcome(self, moved: bool, read_backs: list[Line], cautions: list[Line]) -> str:
        book, story = self._narrator.book, self._tracker.best
        if cautions:
            return book.text(
                "outcome_repeat" if cautions[0].kind == "repeat" else "outcome_off_board"
            )
        if moved and story.calls:
            return book.text("outcome_call", side=self._narrator.cast.name(story.caller))
        if read_backs:
            return book.text("outcome_answer", **self._narrator.about(self.record.shots[-1]))
        return book.text("outcome_nothing" if moved else "outcome_talk")

    def _won_cleanly(self) -> bool:
        """Whether the last ship's sinking was heard, with little doubt left about the rest."""
        record, winner = self.record, self.record.winner
        if winner is None or not record.sank_all(winner):
            return False
        announced = record.shots[-1].id not in self._tracker.best.charts[winner].unannounced
        sure = self._tracker.chance(lambda story: story.record.winner == winner) >= _CLEAR_SHOT
        return announced and sure and record.shots[-1].result == "sunk"

    def _speaker(self, utterance: Utterance) -> int | None:
        if not utterance.voiceprint:
            return None
        fits = self._tracker.best.voices.fits("call", np.array(utterance.voiceprint))
        return next((s for s in (0, 1) if fits[s] > _CLEAR_VOICE_RATIO * fits[1 - s]), None)

    def _chance_of(self, shot_id: int) -> float:
        return self._tracker.chance(lambda story: bool(story.entry(shot_id)))


def _ids(tracker: Tracker) -> list[int]:
    return sorted(shot.id for shot in tracker.record.shots)
