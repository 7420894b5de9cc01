"""From a free sentence to scored meanings: the network's labels, each filled from the words."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial

from assistant import thresholds
from assistant.language.grammar import Grammar, Vocabulary, Wordings
from assistant.language.meanings.commands import Command
from assistant.language.meanings.game import Correction
from assistant.language.pours import PourFinder
from assistant.language.spotting import Spotter
from assistant.language.utterances import Reading, pooled
from assistant.language.words import words_of
from assistant.understanding import clauses, corrections, moves, requests
from assistant.understanding.line_up import LineUpFinder
from assistant.understanding.mentions import Item, Mentions, shown
from assistant.understanding.network import Network
from assistant.understanding.notes import NoteFinder
from assistant.understanding.sentence import Filler, Sentence, with_plain_cues
from assistant.understanding.situation import Situation

FILLERS: dict[str, Filler] = {
    "talk": lambda _: None,
    **moves.FILLERS,
    **corrections.FILLERS,
    **requests.FILLERS,
}
"""By the network's labels. Any other label is a key of grammars/ that needs at most a person."""

_NEAR_THE_START, _NEAR_THE_END = 4, 2
_HALF_THE_SENTENCE = 0.5
"""Only commands can be joined, and words left unexplained make a correction doubtful."""


class Reader:
    def __init__(self, wordings: Wordings, load_network: Callable[[], Network]) -> None:
        """Nothing is loaded until it is first needed."""
        self._wordings, self.network = wordings, cache(load_network)
        # Transcripts that differ only in a square are all one to the network.
        self._predict = lru_cache(maxsize=8)(lambda *words: self.network().predict(*words))
        self._mentions = lru_cache(maxsize=4)(partial(Mentions, wordings))
        self.spotter = cache(lambda part: Spotter(wordings, Vocabulary(), (part,)))

    @cached_property
    def pours(self) -> PourFinder:
        return PourFinder(self._wordings)

    @cached_property
    def line_ups(self) -> LineUpFinder:
        return LineUpFinder(self._wordings, self.pours)

    @cached_property
    def notes(self) -> NoteFinder:
        return NoteFinder(self._wordings)

    def items(self, text: str, vocabulary: Vocabulary, last_call: str | None = None) -> list[Item]:
        return self._mentions(vocabulary.without_replies).items(text, last_call)

    def says(self, part: str, text: str) -> bool:
        return any(self.spotter(part).spots(words_of(text)))

    def is_only(self, part: str, text: str) -> bool:
        words = words_of(text)
        return sum(s.end - s.start for s in self.spotter(part).spots(words)) == len(words) > 0

    def is_one_square(self, text: str, vocabulary: Vocabulary) -> bool:
        return [item.thing for item in self.items(text, vocabulary)] == ["square"]

    def addresses_referee(self, text: str) -> bool:
        """Near either end of the sentence, and not as in "the referee was blind"."""
        words = words_of(text)
        return any(
            spot.end - spot.start == 1
            and (spot.start < _NEAR_THE_START or spot.start >= len(words) - _NEAR_THE_END)
            for spot in self.spotter("any_referee").spots(words)
        )

    def read(self, text: str, grammar: Grammar, situation: Situation) -> tuple[Reading, ...]:
        """Likeliest first. What their probabilities leave over is talk."""
        whole = self._read_one(text, grammar, situation)
        if not whole or not isinstance(whole[0].meanings[0], Command | Correction):
            return whole
        for halves in clauses.halves(self.items(text, grammar.vocabulary)):
            both = [r for half in halves for r in self._read_one(half, grammar, situation)[:1]]
            if len(both) == 2 and all(map(_is_a_clear_request, both)) and _differ(*both):
                one, other = both
                if not isinstance(one.meanings[0], Command) or not isinstance(
                    other.meanings[0], Command
                ):
                    return (one.scaled(_HALF_THE_SENTENCE),)
                weaker = min(both, key=lambda each: each.probability)
                return (replace(weaker, meanings=one.meanings + other.meanings),)
        return whole

    def _read_one(self, text: str, grammar: Grammar, situation: Situation) -> tuple[Reading, ...]:
        """Where either move may be due, the clearer reading counts."""
        dues = {"call": (False,), "answer": (True,), "either": (True, False)}[situation.due]
        ways = (pooled(self._filled(text, grammar, situation, due)) for due in dues)
        return max(ways, key=lambda readings: readings[0].probability if readings else 0.0)

    def _filled(
        self, text: str, grammar: Grammar, situation: Situation, answer_due: bool
    ) -> Iterator[Reading]:
        items = self.items(text, grammar.vocabulary, situation.last_call)
        before = (item.shown for item in self.items(situation.sentence_before, grammar.vocabulary))
        words = tuple(shown(items, answer_due=answer_due))
        if not items or not (prediction := self._predict(words, tuple(before))):
            return
        roles = with_plain_cues(items, prediction.roles[1:], self.spotter("before_the_other"))
        addressed = self.addresses_referee(text)
        sentence = Sentence(
            text, items, roles, addressed, situation, grammar, self.spotter, self.pours
        )
        for name, probability, stances in prediction.labels:
            if guess := FILLERS.get(name, partial(requests.plain, name))(sentence):
                stated = {guess.stance: 1.0} if guess.stance else stances
                yield Reading(guess.meanings, probability * guess.certainty, stated, exact=False)


def _is_a_clear_request(reading: Reading) -> bool:
    is_clear = reading.probability * reading.firmness >= thresholds.CLEAR_CLAUSE
    return is_clear and isinstance(reading.meanings[0], Command | Correction)


def _differ(one: Reading, other: Reading) -> bool:
    """Two of a kind must be about two people, or the second only says the first again."""
    people = [each.meanings[0].slots.get("person") for each in (one, other)]
    if all(isinstance(each.meanings[0], Correction) for each in (one, other)):
        return False
    return one.kinds[0] != other.kinds[0] or (all(people) and people[0] != people[1])
