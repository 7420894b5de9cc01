"""Makes each game's referee, and keeps what one passes on to the next."""

from collections import defaultdict

from assistant.evening.context import Context
from assistant.evening.names import same_name
from assistant.evening.state import Game
from assistant.game.shots import Shot
from assistant.host import solo
from assistant.host.draft import Draft
from assistant.host.letter_words import LetterWords
from assistant.host.seating import LearntVoices, Seating, answered_sides, sealed_fleets
from assistant.host.setup.dialogue import Setup
from assistant.language.questions import AskedBefore
from assistant.referee.narrator import Narrator
from assistant.referee.own_moves import OwnMoves
from assistant.referee.referee import Referee
from assistant.referee.table_memory import TableMemory
from assistant.tracker.tracker import Tracker


class Referees:
    def __init__(self, draft: Draft, voices: LearntVoices) -> None:
        self._draft, self._voices, self._memory = draft, dict(voices), TableMemory()
        self.letter_words = LetterWords(self._memory)
        self.asked_before = defaultdict[int, AskedBefore](set)
        """By the number of the game."""

    def learn_from(self, setup: Setup) -> None:
        for check in (each for each in setup.soundchecks if each.is_usable):
            check.teach(self._memory)
            self._voices[same_name(check.person, self._voices) or check.person] = check.voiceprints

    def new(self, now: Context, game: Game, calls: tuple[Shot, ...]) -> Referee:
        state, players = now.state, Seating(lambda: self._draft.now, self._voices, game.number)
        narrator = Narrator(players, now.book, game.record.rules, solo.admirals_side(state))
        gunner = solo.gunner_for(state, game)
        fleets, voices = sealed_fleets(state, game), [players.voiceprints(side) for side in (0, 1)]
        own_moves = OwnMoves(narrator, fleets, answered_sides(state, game), gunner)
        tracker = Tracker.of(game.record, now.at_s, voices, calls, game.as_said, fleets)
        return Referee(own_moves, tracker, self._memory, self.asked_before[game.number])
