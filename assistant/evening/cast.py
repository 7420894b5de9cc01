"""Tells a referee about the people at its board, as they stand at each moment."""

from dataclasses import dataclass

from assistant.evening import bracket
from assistant.evening.desk import Desk
from assistant.evening.glasses import served
from assistant.evening.names import same_name
from assistant.evening.state import Game
from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.language.meanings import Voiceprint


@dataclass(frozen=True)
class TableCast:
    desk: Desk
    game_number: int
    """The last game, or the one about to open."""

    def name(self, side: int) -> str:
        return self.desk.book.listed(self._game.seats[side].people)

    def caller(self, side: int) -> str:
        return self._game.seats[side].caller

    def voiceprints(self, side: int) -> tuple[Voiceprint, ...]:
        return self.desk.voices.get(same_name(self.caller(side), self.desk.voices) or "", ())

    def side_of(self, person: str) -> int | None:
        return self._game.seat_of(person)

    def drinker(self, record: Record, shot: Shot) -> str | None:
        game = self._game
        if shot.glass_for is None or len(game.seats[shot.glass_for].people) == 1:
            return None
        glasses = served(self.desk.state, game, record, self.desk.now_s)
        return next((glass.person for glass in glasses if glass.shot_id == shot.id), None)

    @property
    def _game(self) -> Game:
        last = self.desk.state.last_game
        if last and last.number == self.game_number:
            return last
        return bracket.with_next_game(self.desk.state).games[-1]
