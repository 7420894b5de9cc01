"""Between games a second referee listens on trial, unheard.

Talk during the refill is full of squares and answers, so the next game opens only when that
referee is sure of a shot.
"""

from collections.abc import Callable

from assistant.evening.contests import schedule
from assistant.evening.context import Context
from assistant.evening.state import EveningState, Game
from assistant.game.shots import Shot
from assistant.host.seating import sealed_fleets
from assistant.referee import certainty
from assistant.referee.referee import Referee

NewReferee = Callable[[Context, Game, tuple[Shot, ...]], Referee]

_LAPSES_S = 30


class Trial:
    def __init__(self, now: Context, new_referee: NewReferee, calls: tuple[Shot, ...] = ()) -> None:
        self.game = schedule.next_game(now.state)
        self.referee = new_referee(now, self.game, calls)
        self.heard_s = now.at_s
        self._setting = _setting(now.state)

    def is_for_next_game(self, state: EveningState) -> bool:
        """False once its players, rules or fleets have changed."""
        return self._setting == _setting(state)

    def has_lapsed(self, now: Context) -> bool:
        return now.state.open_game is not None or now.at_s - self.heard_s > _LAPSES_S

    def is_passed(self, state: EveningState) -> bool:
        return certainty.has_clear_shot(self.referee.tracker) and self.is_for_next_game(state)


def _setting(state: EveningState) -> object:
    game = schedule.next_game(state)
    return game.number, game.sides, game.record, sealed_fleets(state, game)
