"""The sentences that an evening is likely to speak, for a voice to render ahead."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from assistant.evening.state import EveningState
from assistant.host.solo import admirals_side
from assistant.language.lines import Fragment
from assistant.language.phrasebook import Phrasebook

_MOST_SIDES = 4  # in a larger bracket, most would be knocked out before their lines were needed


@dataclass(frozen=True)
class LikelyLines:
    book: Phrasebook
    state: EveningState

    @property
    def table(self) -> Hashable:
        """All that `for_the_evening` depends on."""
        state, rules = self.state, self.state.rules_now
        return rules.board, rules.fleet, rules.sinking_verb, state.sides, self.book.in_nato

    def for_the_evening(self) -> Iterator[Fragment]:
        """The most urgent first: a read-back needs a name, and a square with its result."""
        book, state, rules = self.book, self.state, self.state.rules_now
        for person in state.people:
            yield from book.every_wording("next", caller=person)
            yield from book.every_wording("next_in_full", caller=person)
        for ship in rules.ship_names:
            yield from book.every_wording("sinking", verb=rules.sinking_verb, ship=ship)
        for count in range(1, len(rules.fleet)):
            yield from book.every_wording("ships_left", count=count)
        teams = (state.sides[side].people for side in state.present[:_MOST_SIDES])
        for person in (p for team in teams for p in team if len(team) > 1 and state.drinking):
            yield from book.every_wording("glass", person=person)
        for square in rules.board.squares:
            yield from self._answers_to(square)
        yield from book.fixed_sentences("aid_")
        for square in rules.board.squares if admirals_side(state) is not None else ():
            yield from book.every_wording("admirals_turn_waiting", squares=square)
        for square in rules.board.squares:
            for was in ("was_miss", "was_hit"):  # a repeat must be caught before it is answered
                yield from book.every_wording("repeat", square=square, was=book.text(was))
        yield from book.fixed_sentences()

    def for_the_calls(self) -> Iterator[Fragment]:
        """What the answer that is awaited will need."""
        for square in filter(None, (call.square for call in self.state.calls)):
            yield from self._answers_to(square)
        game = self.state.open_game
        for seat in game.seats if game and self.state.calls else ():
            yield from self.book.every_wording("next", caller=seat.caller)

    def _answers_to(self, square: str) -> Iterator[Fragment]:
        for result in ("result_miss", "result_hit"):
            yield from self.book.every_wording("shot", square=square, result=self.book.text(result))
        yield from self.book.every_wording("sinking_square", square=square)
