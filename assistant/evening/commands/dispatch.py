"""Takes the utterances that are meant for the host, asking "who?" or "really?" where it must."""

from dataclasses import dataclass, replace

from assistant.evening import announce, notes
from assistant.evening.changes import Undone
from assistant.evening.commands import games
from assistant.evening.commands.table import COMMANDS, SURE_OF_DRASTIC, is_offered
from assistant.evening.desk import Desk
from assistant.language.lines import Line
from assistant.language.meanings import Meaning, Utterance

_SURE = 0.6
_SURE_OF_UNDO = 0.75
_QUESTION_LAPSES_S = 15
_HOST_KINDS = {*COMMANDS, *notes.KINDS, "repeat", "person", "rules_reply", "pour_reply", "default"}


@dataclass(frozen=True)
class _Question:
    about: Meaning
    wants_name: bool
    asked_s: float


class Dispatcher:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._notes = notes.NoteReader(desk)
        self._question: _Question | None = None
        self._taken_last: tuple[Meaning, ...] = ()
        self.last_said: tuple[Line, ...] = ()

    @property
    def expecting(self) -> frozenset[str]:
        question = self._open_question
        return frozenset({"person" if question.wants_name else "agreed"} if question else ())

    def take(self, utterance: Utterance, mid_shot: bool) -> bool:
        """Whether it was for the host, and has been dealt with."""
        if mid_shot and [meaning.kind for meaning in utterance.meanings] == ["undo"]:
            return False  # the call came after any command
        meanings = utterance.meanings
        done_already = utterance.revises and bool(meanings) and meanings == self._taken_last
        taken = done_already or (bool(meanings) and self._deal_with(utterance))
        self._taken_last = meanings if taken else ()
        return taken

    @property
    def _open_question(self) -> _Question | None:
        question = self._question
        fresh = question and self._desk.now_s - question.asked_s <= _QUESTION_LAPSES_S
        return question if fresh else None

    def _deal_with(self, utterance: Utterance) -> bool:
        desk, meaning = self._desk, utterance.meanings[0]
        probability = utterance.readings[0].probability
        question, self._question = self._open_question, None
        if question and probability >= _SURE and self._answers(question, meaning):
            return True
        if command := COMMANDS.get(meaning.kind):
            if is_offered(meaning.kind, desk.state) and probability >= command.least_probability:
                self._run(meaning, sure=not command.drastic or probability >= SURE_OF_DRASTIC)
                return True
        elif meaning.kind == "undo" and desk.state.undo_point and probability >= _SURE_OF_UNDO:
            desk.do(Undone())
            desk.drop_stale = True
            desk.say("info", "taken_back")
            return True
        return probability >= _SURE and self._attend(utterance)

    def _attend(self, utterance: Utterance) -> bool:
        """Notes, "say again", and the questions that no referee can answer between games."""
        desk, meaning = self._desk, utterance.meanings[0]
        if meaning.kind in notes.KINDS:
            self._notes.hear(utterance.meanings)
        elif meaning.kind == "repeat":
            desk.lines += (Line("info", line.fragments) for line in self.last_said)
            if not self.last_said:
                desk.say("info", "nothing_said")
        elif meaning.kind == "score" and not desk.state.open_game:
            games.standings(desk, meaning)
        elif meaning.kind == "turn" and not desk.state.open_game:
            announce.up_next(desk)
        else:
            return False
        return True

    def _answers(self, question: _Question, reply: Meaning) -> bool:
        if question.wants_name and reply.kind == "person":
            self._run(replace(question.about, names=reply.names), sure=True)
        elif not question.wants_name and reply.kind in ("yes", "agreed"):
            self._run(question.about, sure=True)
        elif reply.kind == "no":
            self._desk.say("info", "declined")
        else:
            return False
        return True

    def _run(self, meaning: Meaning, sure: bool) -> None:
        desk, command = self._desk, COMMANDS[meaning.kind]
        if not meaning.names and len(desk.state.people) >= command.asks_who_from:
            self._question = _Question(meaning, True, desk.now_s)
            desk.say("question", "ask_who")
        elif not sure:
            self._question = _Question(meaning, False, desk.now_s)
            person = meaning.names[0] if meaning.names else ""
            desk.say("question", f"confirm_{meaning.kind}", person=person, number=meaning.number)
        else:
            command.run(desk, meaning)


def for_referee(utterance: Utterance) -> Utterance:
    """To a referee, whatever only the host understands is talk."""
    readings = (r for r in utterance.readings if _HOST_KINDS.isdisjoint(r.kinds))
    return replace(utterance, readings=tuple(readings))
