"""Keeps a referee on the game that is on, and turns its conclusions into changes.

Between games a second referee listens on trial, unheard. Talk during the refill is full of
squares and answers, so the next game opens only when that referee is sure of a shot.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Protocol

from assistant.evening import announce, bracket, changes
from assistant.evening.cast import TableCast
from assistant.evening.desk import Desk
from assistant.evening.glasses import glass_changes
from assistant.evening.state import Game
from assistant.game.record import Record
from assistant.language.lines import Line
from assistant.language.meanings import Meaning, Utterance
from assistant.language.phrasebook import Phrasebook
from assistant.referee.cast import Cast
from assistant.referee.ruling import Ruling

MOVES = ("square", "musing", "instead", "hit", "miss", "sunk", "mine", "yes", "no", "agreed")

_FOR_EVERY_CALL: dict[tuple[str, ...], Meaning] = {
    ("all_miss",): Meaning("miss"),
    ("all_hit",): Meaning("hit"),
}
_TRIAL_LAPSES_S = 30


class GameReferee(Protocol):
    """What the evening needs of `Referee`, or of something that wraps one."""

    @property
    def record(self) -> Record: ...
    @property
    def calls(self) -> tuple[str, ...]: ...
    @property
    def expecting(self) -> frozenset[str]: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def at_gap(self) -> bool: ...
    @property
    def has_clear_shot(self) -> bool: ...
    def hear(self, utterance: Utterance, now_s: float) -> Ruling: ...
    def tick(self, now_s: float) -> Ruling: ...
    def finish(self, now_s: float) -> Ruling: ...
    def turn_line(self) -> Line: ...
    def still_concerns(self, utterance: Utterance, now_s: float) -> bool: ...


RefereeFactory = Callable[[Record, Cast, Phrasebook, float], GameReferee]


class Refereeing:
    def __init__(self, desk: Desk, factory: RefereeFactory) -> None:
        self._desk, self._factory = desk, factory
        self.referee: GameReferee | None = None
        """On the last game, unless that was conceded or given up."""
        self._refereed: object = None
        self._trial: GameReferee | None = None
        self._trial_for: object = None
        self._trial_heard_s = 0.0
        self._listened_last: GameReferee | None = None

    def follow(self) -> None:
        """Catch up with changes that no referee made."""
        game = self._desk.state.last_game
        if game is None or game.ending not in (None, "won"):
            self.referee = None
        elif not self.referee or (self._refereed, self.referee.record) != (_key(game), game.record):
            self.referee, self._refereed = self._new_referee(game), _key(game)

    @property
    def call_waiting(self) -> bool:
        return bool(self._calls)

    def one_answer_a_call(self, utterance: Utterance) -> Utterance:
        """To a salvo, "all miss" is a miss for each call that is waiting."""
        readings = (
            replace(reading, meanings=(_FOR_EVERY_CALL[reading.kinds],) * len(self._calls))
            if reading.kinds in _FOR_EVERY_CALL
            else reading
            for reading in utterance.readings
        )
        return replace(utterance, readings=tuple(each for each in readings if each.meanings))

    def open_next_game(self) -> None:
        self._desk.do(*bracket.opening(self._desk.state))
        self.follow()

    def concerns_last_game(self, utterance: Utterance) -> bool:
        if not self.referee:
            return False
        if self._desk.state.open_game:
            return True
        if utterance.revises and self._listened_last:
            return self._listened_last is self.referee
        if self.call_waiting and all(meaning.kind in MOVES for meaning in utterance.meanings):
            return False  # it answers the call on trial, however soon after the win
        return self.referee.still_concerns(utterance, self._desk.now_s)

    def hear(self, utterance: Utterance) -> str:
        """Gives what became of the utterance."""
        current = self.referee if self.concerns_last_game(utterance) else None
        referee = current or self._trial_referee()
        if self._listened_last is not referee:
            utterance = replace(utterance, revises=False)
        self._listened_last = referee
        ruling = referee.hear(utterance, self._desk.now_s)
        if not current and not self._passes_trial(referee):
            return self._desk.book.text("outcome_between")
        self._settle(ruling)
        return ruling.outcome

    def pass_over(self, utterance: Utterance) -> None:
        """The utterance was for the host. If it revises one that a referee heard, that goes."""
        if utterance.revises and self._listened_last:
            self.hear(replace(utterance, readings=()))
        self._listened_last = None

    def tick(self) -> None:
        now_s = self._desk.now_s
        if self.referee:
            self._settle(self.referee.tick(now_s))
        if self._desk.state.open_game or now_s - self._trial_heard_s > _TRIAL_LAPSES_S:
            self._trial = None
        elif self._trial:
            ruling = self._trial.tick(now_s)
            if self._trial.has_clear_shot and self._passes_trial(self._trial):
                self._settle(ruling)

    def finish(self) -> None:
        if self.referee:
            self._settle(self.referee.finish(self._desk.now_s))

    @property
    def _calls(self) -> tuple[str, ...]:
        referee = self.referee if self._desk.state.open_game else self._trial
        return referee.calls if referee else ()

    def _trial_referee(self) -> GameReferee:
        game = bracket.with_next_game(self._desk.state).games[-1]
        if not self._trial or self._trial_for != (_key(game), game.record):
            self._trial, self._trial_for = self._new_referee(game), (_key(game), game.record)
        self._trial_heard_s = self._desk.now_s
        return self._trial

    def _passes_trial(self, referee: GameReferee) -> bool:
        game = bracket.with_next_game(self._desk.state).games[-1]
        passed = referee.has_clear_shot and self._trial_for == (_key(game), game.record)
        if passed:
            self._desk.do(*bracket.opening(self._desk.state))
            self.referee, self._refereed = referee, _key(game)
        if passed or not referee.calls:
            self._trial = None
        return passed

    def _new_referee(self, game: Game) -> GameReferee:
        desk = self._desk
        return self._factory(game.record, TableCast(desk, game.number), desk.book, desk.now_s)

    def _settle(self, ruling: Ruling) -> None:
        desk, game = self._desk, self._desk.state.games[-1]
        assert self.referee
        record, winner = self.referee.record, self.referee.winner
        desk.lines += ruling.lines
        desk.drop_stale |= ruling.drop_stale
        if record != game.record:
            glasses = glass_changes(desk.state, game, record, desk.now_s)
            desk.do(*record_changes(game.number, game.record, record), *glasses)
        if winner == game.winner:
            return
        if winner is None:
            desk.do(changes.GameReopened(game.number))
        else:
            desk.do(changes.GameEnded(game.number, "won", winner))
            announce.result(desk, desk.state.games[-1])


def record_changes(game: int, old: Record, new: Record) -> Iterator[changes.Change]:
    """The changes that turn one record into another. A shot that has moved is added again."""
    staying = {shot.id for shot in new.shots}
    yield from (changes.ShotStruck(game, shot.id) for shot in old.shots if shot.id not in staying)
    waiting = [shot for shot in old.shots if shot.id in staying]
    for position, shot in enumerate(new.shots):
        if not waiting or waiting[0].id != shot.id:
            yield changes.ShotAdded(game, position, shot)
        elif waiting[0] != shot:
            yield changes.ShotAmended(game, shot)
        waiting = [other for other in waiting if other.id != shot.id]
    if (old.first, old.handed_to) != (new.first, new.handed_to):
        yield changes.TurnSet(game, new.first, new.handed_to)


def _key(game: Game) -> object:
    return game.number, game.sides
