"""From a free sentence to scored meanings: the network's labels, each filled from the words."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial

from assistant.language.grammar import Vocabulary, Wordings
from assistant.language.meanings import TYPES, Meaning
from assistant.language.meanings.commands import Command
from assistant.language.pours import PourFinder
from assistant.language.spotting import Spotter
from assistant.language.utterances import Reading, as_readings
from assistant.understanding import clauses, corrections, moves, requests
from assistant.understanding.context import in_context
from assistant.understanding.line_up import LineUpFinder
from assistant.understanding.mentions import Item, Mentions, shown
from assistant.understanding.network import Network
from assistant.understanding.sentence import Guess, Sentence, Situation, with_plain_cues

TALK, UNCLEAR = "talk", "unclear"
_CLEAR = 0.8


@dataclass(frozen=True)
class Reception:
    readings: tuple[Reading, ...] = ()
    """Likeliest first."""
    talk: float = 1.0
    """What this and the readings leave over was meant for the game, but is not clear."""
    label: str = TALK
    """The likeliest, even if something that it needs was lacking."""


class Reader:
    def __init__(self, wordings: Wordings, load_network: Callable[[], Network]) -> None:
        """Nothing is loaded until the grammar first fails."""
        self._wordings, self._network = wordings, cache(load_network)
        # Transcripts that differ only in a square are all one to the network.
        self._verdict = lru_cache(maxsize=8)(lambda words: self._network().read(words))
        self._mentions = lru_cache(maxsize=4)(partial(Mentions, wordings))
        self.spotter = cache(lambda part: Spotter(wordings, Vocabulary(), (part,)))

    @cached_property
    def pours(self) -> PourFinder:
        return PourFinder(self._wordings)

    @cached_property
    def line_ups(self) -> LineUpFinder:
        return LineUpFinder(self._wordings, self.pours)

    def items(self, text: str, vocabulary: Vocabulary) -> list[Item]:
        return self._mentions(vocabulary.without_replies).items(text)

    def read(self, text: str, vocabulary: Vocabulary, situation: Situation) -> Reception:
        for halves in clauses.halves(self.items(text, vocabulary)):
            both = [self._read_one(half, vocabulary, situation) for half in halves]
            if all(map(_is_a_clear_command, both)):
                one, other = (half.readings[0] for half in both)
                whole = Reading(
                    one.meanings + other.meanings, min(one.probability, other.probability)
                )
                return replace(both[0], readings=(whole,))
        return self._read_one(text, vocabulary, situation)

    def _read_one(self, text: str, vocabulary: Vocabulary, situation: Situation) -> Reception:
        items = self.items(text, vocabulary)
        dues = {"call": (False,), "answer": (True,), "either": (True, False)}[situation.due]
        receptions = []
        for answer_due in dues if items else ():
            if verdict := self._verdict(tuple(shown(items, answer_due=answer_due))):
                roles = with_plain_cues(items, verdict.roles[1:])
                sentence = Sentence(text, items, roles, situation, vocabulary, self.spotter)
                labels = in_context(verdict.labels, sentence, self.pours.find(text))
                receptions.append(self._reception(labels, sentence))
        return max(receptions, key=_clarity, default=Reception())

    def interpreter(self, label: str) -> Callable[[Sentence], Guess | None]:
        if label == TALK:
            return lambda _: None
        if label == UNCLEAR:
            return lambda _: Guess(())
        if label == "fill":
            return lambda sentence: Guess(self.pours.fills(sentence.text, sentence.vocabulary))
        known = moves.LABELS | corrections.LABELS | requests.LABELS
        return known.get(label) or partial(requests.plain, TYPES[label].kinds[0])

    def _reception(self, labels: Mapping[str, float], sentence: Sentence) -> Reception:
        totals: dict[tuple[Meaning, ...], float] = defaultdict(float)
        talk = 0.0
        for label, probability in labels.items():
            if (guess := self.interpreter(label)(sentence)) is None:
                talk += probability
            elif guess.meanings:
                totals[guess.meanings] += probability * guess.certainty
        readings = as_readings(totals)
        return Reception(readings, talk, max(labels, key=labels.__getitem__))


def _clarity(reception: Reception) -> float:
    return reception.readings[0].probability if reception.readings else 0.0


def _is_a_clear_command(reception: Reception) -> bool:
    if _clarity(reception) < _CLEAR:
        return False
    first = reception.readings[0].meanings[0]
    return isinstance(first, Command) and "person" in first.slots
