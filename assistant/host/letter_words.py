"""Moves a player whose letters stay unclear to words: "bravo four" for "B four"."""

from assistant.evening.context import Context, Effects
from assistant.game.rules import Rules
from assistant.language.phrasebook import Phrasebook
from assistant.referee.table_memory import TableMemory


def words_for(book: Phrasebook, rules: Rules) -> tuple[str, ...]:
    """One for each letter of the board."""
    return tuple(book.word_for(letter).title() for letter in rules.board.letters)


class LetterWords:
    def __init__(self, memory: TableMemory) -> None:
        self._memory = memory
        self.people: set[str] = set()
        """Those who have been asked to use words."""

    def advise(self, now: Context) -> Effects:
        """Once for each player, and never between a call and its answer."""
        if not (game := now.state.open_game) or now.state.calls:
            return
        for person in (seat.caller for seat in game.seats if seat.caller not in self.people):
            if self._memory.is_unclear(person):
                words = ", ".join(words_for(now.book, game.record.rules))
                yield now.say("words_advised", person=person, words=words)
                if not self.people:
                    yield now.say("words_on_cardboard")
                self.people.add(person)
