"""One utterance's calls and answers, applied to a duel in the order that they were said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.game.shots import Result, Shot
from assistant.language.lines import Line
from assistant.language.meanings import Meaning
from assistant.referee.solo.duel import Duel
from assistant.referee.solo.mending import refusal_of_call
from assistant.referee.solo.reading import is_loose, result_of
from assistant.referee.solo.speech import Speech


@dataclass
class Exchange:
    speech: Speech
    duel: Duel
    asked_about: Shot | None
    """The shot whose answer the admiral has asked to hear again."""
    just_hit: bool
    """Whether the player said "hit" a moment ago, so that a sinking line belongs to that shot."""
    refusal: Line | None = None
    """Why the rest of the utterance was dropped."""
    confirmed: Shot | None = None

    def apply(self, meanings: Sequence[Meaning]) -> None:
        # Calls that the admiral decides on during this utterance have not been heard yet.
        heard = self.duel.awaiting
        for square, answer in _steps(meanings):
            waiting = [call for call in self.duel.awaiting if call in heard]
            result = result_of(answer) if answer else None
            if answer and result:
                self._answer(square.square if square else None, result, answer, waiting)
            elif square:
                self._call(square, waiting)
            if self.refusal:
                return

    def _call(self, call: Meaning, waiting: list[str]) -> None:
        if call.square in waiting:  # the defender's echo
            return
        if waiting:
            self.refusal = self.speech.line("info", "solo_answer_first")
        elif self.duel.players_turn:
            self.refusal = refusal_of_call(self.speech, self.duel, call)
            if not self.refusal:
                self.duel = self.duel.called(str(call.square))

    def _answer(
        self, square: str | None, result: Result, said: Meaning, waiting: list[str]
    ) -> None:
        duel, side = self.duel, self.duel.admiral.side
        latest = duel.latest(side)
        finishes_latest = result == "sunk" and not square and latest and latest.struck
        second_thought = not square and not is_loose(said) and duel.record.shots[-1:] == (latest,)
        # In a salvo, "hit, sunk" is two answers for as long as there are calls to answer.
        if finishes_latest and self.just_hit and not duel.record.rules.salvo:
            waiting = []
        self.just_hit = result == "hit"
        if result == "mine" and not duel.record.rules.mines:
            self.refusal = self.speech.line("info", "no_mines")
        elif waiting and square in (None, *waiting):
            self.duel = duel.answered(square or waiting[0], result, said.ship)
        elif square and waiting:  # not a square that was called, so not to be trusted
            self.refusal = self.speech.line("info", "solo_answer_first")
        elif square and (earlier := duel.record.shot_at(side, square)):
            self._again(earlier, result, said)
        elif self.asked_about and not square:
            self._again(self.asked_about, result, said)
        elif latest and (finishes_latest or second_thought):
            self._again(latest, result, said)

    def _again(self, shot: Shot, result: Result, said: Meaning) -> None:
        if shot == self.asked_about:
            self.asked_about, self.confirmed = None, shot
        if not (shot.result == "sunk" and result == "hit"):  # a sinking is a hit too
            self.duel = self.duel.with_answer(shot, result, said.ship or _kept_name(shot, result))


def _kept_name(shot: Shot, result: Result) -> str | None:
    return shot.ship if result in ("hit", "sunk") else None


def _steps(meanings: Sequence[Meaning]) -> Iterator[tuple[Meaning | None, Meaning | None]]:
    """Each call, each answer, or each answer with the square that it names: "B4, hit"."""
    square = None
    for meaning in meanings:
        if meaning.kind == "square":
            if square:
                yield square, None
            square = meaning
        elif result_of(meaning):
            yield square, meaning
            square = None
    if square:
        yield square, None
