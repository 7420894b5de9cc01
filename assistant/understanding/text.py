"""What one run of words means in the game as it stands: by the grammar, or else by the reader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from assistant import thresholds
from assistant.language.grammar import Grammar
from assistant.language.meanings import Meaning, Meanings
from assistant.language.meanings.commands import NeverMind, Stop
from assistant.language.meanings.game import Correction
from assistant.language.meanings.moves import Answer, Call, HitCount, Move, No, Nope, Yes
from assistant.language.meanings.replies import Unclear
from assistant.language.utterances import Reading, mixed_stances, pooled
from assistant.language.words import words_of
from assistant.understanding import parsing
from assistant.understanding.reader import Reader
from assistant.understanding.replies import loose_reply
from assistant.understanding.setup.reading import setup_answer
from assistant.understanding.situation import Situation

_LONGEST_TAUNT = 6
"""In words. "I almost hit a deer on the way here" answers nothing."""


@dataclass
class TextReader:
    grammar: Grammar
    reader: Reader
    situation: Situation
    typed: bool

    def __post_init__(self) -> None:
        self.parses = cache(partial(parsing.parses, grammar=self.grammar))

    def readings(self, text: str) -> Sequence[Reading]:
        """The network knows the questions of neither set-up nor first aid."""
        parses, phase, question = self.parses(text), self.situation.phase, self.situation.question
        if parses or phase == "first_aid":
            return self.in_situation([Reading(each, 1 / len(parses)) for each in parses], text)
        if phase == "setup":
            answer = setup_answer(text, self.grammar.wordings, self.typed)
            return [Reading((answer,), 1.0)] if answer else []
        if idiom := self._idiom(text):
            return [Reading((idiom,), 1.0)]
        readings = self._by_reader(text)
        is_other_business = any(
            each.probability >= thresholds.SURE_PHRASE
            and not isinstance(each.meanings[0], NeverMind | Unclear)
            for each in readings
        )
        reply = question and not is_other_business and loose_reply(text, question, self.grammar)
        return [Reading((reply,), 1.0)] if reply else readings

    def in_situation(self, phrases: Sequence[Reading], text: str) -> tuple[Reading, ...]:
        """The grammar settles a move's words. The reader says whether it was made, or mentioned."""
        question = self.situation.question
        phrases = pooled(replace(r, meanings=self._resolved(r.meanings, text)) for r in phrases)
        best = phrases[0].meanings if phrases else ()
        is_reply = len(best) == 1 and question and best[0] in question.replies
        if not are_moves(best) or is_reply or self._is_plain(best, text):
            return phrases
        read = self._by_reader(text)
        return pooled(each for phrase in phrases for each in _checked(phrase, read, self.situation))

    def is_only(self, part: str, text: str) -> bool:
        return self.grammar.spotter(part).covers(words_of(text))

    def _says(self, part: str, text: str) -> bool:
        return self.grammar.spotter(part).is_in(words_of(text))

    def _idiom(self, text: str) -> Meaning | None:
        """What the reader has no label for, or takes at its word."""
        if self.is_only("a_hush", text):  # it costs nothing if it was talk
            return Stop()
        if self.situation.drinking and self._says("judging_drink", text):
            return Unclear("judging")
        is_due = self.situation.due == "answer" and len(self.situation.waiting) == 1
        results = [*self.grammar.spotter("a_result").spots(words_of(text))]
        is_taunt = is_due and len(results) <= 1 and self._says("a_near_miss", text)
        return Answer("miss") if is_taunt and len(text.split()) <= _LONGEST_TAUNT else None

    def _by_reader(self, text: str) -> tuple[Reading, ...]:
        read = self.reader.read(text, self.grammar, self.situation)
        readings = pooled(replace(r, meanings=self.situation.resolved(r.meanings)) for r in read)
        weighed = [each.scaled(self._weight_out_of_turn(each, text)) for each in readings]
        whole = 1 + sum(r.probability for r in weighed) - sum(r.probability for r in readings)
        return pooled(each.scaled(1 / whole) for each in weighed)

    def _weight_out_of_turn(self, reading: Reading, text: str) -> float:
        match self.situation.due, reading.meanings[0]:
            case "call", Answer() if not self._says("a_result", text):
                return max(thresholds.IDIOM_NOT_DUE, reading.stances.get("retracts", 0))
            case ("call", Answer()) | ("answer", Call()):
                return 1 + (thresholds.MOVE_NOT_DUE - 1) * reading.firmness
        return 1.0

    def _resolved(self, meanings: Meanings, text: str) -> Meanings:
        if meanings == (Answer("hit"),) and self.situation.whole_salvo_waits:
            return (HitCount(1, None),) if self._says("counts_one", text) else meanings
        return self.situation.resolved(meanings)

    def _is_plain(self, moves: Meanings, text: str) -> bool:
        """A bare "B4" or "hit" has no stance to read, and so is read back without delay."""
        if not text or self.situation.phase in ("setup", "first_aid"):
            return True
        if self.situation.salvo and len(moves) > 1:
            return True
        if self.situation.solo and moves in ((Yes(),), (No(),)):  # only the admiral has asked
            return True
        is_chant = len({*moves}) < len(moves)
        return not is_chant and "?" not in text and self.is_only("plain_move", text)


def are_moves(meanings: Meanings) -> bool:
    return bool(meanings) and all(isinstance(each, Move) for each in meanings)


def _checked(phrase: Reading, read: Sequence[Reading], situation: Situation) -> Iterator[Reading]:
    """A move of the grammar, as far as the reader also finds one, and with the stance of that."""
    if not are_moves(phrase.meanings):
        yield phrase
        return
    is_open = _is_ambiguous(phrase.meanings, situation)
    moves = [each for each in read if isinstance(each.meanings[0], Move | Correction)]
    rivals = [each for each in moves if is_open and _outline(each) != _outline(phrase)]
    doubted = thresholds.MOVE_AGAINST_READER * (1 - sum(each.probability for each in moves))
    support = [*(each for each in moves if each not in rivals), Reading(phrase.meanings, doubted)]
    if (weight := sum(each.probability for each in support)) > 0:
        yield replace(phrase, stances=mixed_stances(support)).scaled(weight)
    yield from (each.scaled(phrase.probability) for each in rivals)


def _is_ambiguous(moves: Meanings, situation: Situation) -> bool:
    """Whether the reader's move counts instead, if it is another."""
    match moves:
        case (Yes() | No() | Nope(),):  # a yes is no hit after "did I miss?"
            return True
        case (Answer() | No(), second):  # "nah, E4" answers nothing, unless a call waits
            return situation.due == "call" or isinstance(second, Answer)
    return False


def _outline(reading: Reading) -> list[str]:
    """Its calls and results, whatever the squares and ships. A correction is neither."""
    return [
        each.result if isinstance(each, Answer | Yes | No) else "call" * isinstance(each, Move)
        for each in reading.meanings
    ]
