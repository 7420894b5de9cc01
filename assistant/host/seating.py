"""Tells the referee about the people at its board, as they stand at each moment."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from assistant.evening import seals
from assistant.evening.contests import schedule
from assistant.evening.context import Context
from assistant.evening.names import same_name
from assistant.evening.pacing.glasses import served
from assistant.evening.state import EveningState, Game
from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.language.utterances import Voiceprint
from assistant.tracker.candidates import SealedFleets

LearntVoices = Mapping[str, tuple[Voiceprint, ...]]
"""What a soundcheck learnt, by name."""


def sealed_fleets(state: EveningState, game: Game) -> SealedFleets:
    return seals.fleet_of(state, game, 0), seals.fleet_of(state, game, 1)


def answered_sides(state: EveningState, game: Game) -> frozenset[int]:
    """The seats whose calls the referee answers. In a solo game it answers for any sealed fleet."""
    if game.record.rules.referee_answers:
        return frozenset((0, 1))
    return frozenset(n for n in (0, 1) if state.opponent and seals.fleet_of(state, game, 1 - n))


@dataclass(frozen=True)
class Seating:
    now: Callable[[], Context]
    voices: LearntVoices
    game_number: int
    """The last game, or the one about to open."""

    def name(self, side: int) -> str:
        return self.now().book.listed(self._game.seats[side].people)

    def caller(self, side: int) -> str:
        return self._game.seats[side].caller

    def voiceprints(self, side: int) -> tuple[Voiceprint, ...]:
        return self.voices.get(same_name(self.caller(side), self.voices) or "", ())

    def side_of(self, person: str) -> int | None:
        return self._game.seat_of(person)

    def gets_hints(self, side: int) -> bool:
        return self.now().state.gives_hints(side)

    def drinker(self, record: Record, shot: Shot) -> str | None:
        game, now = self._game, self.now()
        if shot.glass_for is None or len(game.seats[shot.glass_for].people) == 1:
            return None
        glasses = served(now.state, game, record, now.at_s)
        return next((glass.person for glass in glasses if glass.shot_id == shot.id), None)

    @property
    def _game(self) -> Game:
        state = self.now().state
        if state.last_game and state.last_game.number == self.game_number:
            return state.last_game
        return schedule.next_game(state)
