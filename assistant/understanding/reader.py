"""From a free sentence to scored meanings: the network's labels, each filled from the words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

from assistant import thresholds
from assistant.language.grammar import Grammar
from assistant.language.meanings.commands import Command
from assistant.language.meanings.game import Correction, Undo
from assistant.language.meanings.replies import Unclear
from assistant.language.utterances import Reading, pooled
from assistant.understanding.fillers import corrections, moves, requests
from assistant.understanding.fillers.sentence import Filler, Sentence
from assistant.understanding.mentions import Item, items_of, shown
from assistant.understanding.network import ReaderNetwork
from assistant.understanding.situation import Situation

FILLERS: dict[str, Filler] = moves.FILLERS | corrections.FILLERS | requests.FILLERS
"""By the network's labels. Any other label is a key of grammars/ that needs at most a person."""

_Joinable = Command | Correction | Undo
_SHORTEST_CLAUSE = 2
"""In items. "Ana and Ben are on water" is one clause."""
_MOST_JOINTS = 2


class Reader:
    def __init__(self, load_network: Callable[[], ReaderNetwork]) -> None:
        self.network = cache(load_network)
        # Transcripts that differ only in a square are all one to the network.
        self._predict = lru_cache(maxsize=8)(lambda *words: self.network().predict(*words))

    def read(self, text: str, grammar: Grammar, situation: Situation) -> tuple[Reading, ...]:
        """Likeliest first. What their probabilities leave over is talk."""
        whole = self._read_one(text, grammar, situation)
        if not whole or not isinstance(whole[0].meanings[0], _Joinable | Unclear):
            return whole
        for halves in _halves(items_of(text, grammar), grammar):
            both = [r for half in halves for r in self._read_one(half, grammar, situation)[:1]]
            if len(both) == 2 and all(map(_is_a_clear_request, both)) and _differ(*both):
                weaker = min(both, key=lambda each: each.probability)
                return (replace(weaker, meanings=both[0].meanings + both[1].meanings),)
        return whole

    def _read_one(self, text: str, grammar: Grammar, situation: Situation) -> tuple[Reading, ...]:
        """Where either move may be due, the clearer reading counts."""
        dues = {"call": (False,), "answer": (True,), "either": (True, False)}[situation.due]
        ways = (pooled(self._filled(text, grammar, situation, due)) for due in dues)
        return max(ways, key=lambda readings: readings[0].probability if readings else 0.0)

    def _filled(
        self, text: str, grammar: Grammar, situation: Situation, answer_due: bool
    ) -> Iterator[Reading]:
        items = items_of(text, grammar, situation.last_call)
        words = tuple(shown(items, answer_due=answer_due))
        before = tuple(item.shown for item in items_of(situation.sentence_before, grammar))
        if not items or not (prediction := self._predict(words, before)):
            return
        sentence = Sentence(text, items, prediction.roles[1:], situation, grammar)
        for name, probability, stances in prediction.labels:
            if guess := FILLERS.get(name, partial(requests.plain, name))(sentence):
                stated = {guess.stance: 1.0} if guess.stance else stances
                yield Reading(guess.meanings, probability * guess.certainty, stated, exact=False)


def _halves(items: Sequence[Item], grammar: Grammar) -> Iterator[tuple[str, str]]:
    """Each way to read a sentence as two requests.

    The second may lean on the first for its opening words: "rename Ana to Kate and Ben to Matt".
    """
    people = [at for at, item in enumerate(items) if item.thing == "person"]
    joints = [
        at
        for at in range(_SHORTEST_CLAUSE, len(items) - _SHORTEST_CLAUSE)
        if items[at].thing == "joint" or (not items[at].words and at + 1 in people)
        if not {at - 1, at + 1} <= {*people}
        if not grammar.spotter("a_list_item").covers(items[at + 1].words)
    ]
    for joint in joints[-_MOST_JOINTS:]:
        first, second = _text(items[:joint]), _text(items[joint + 1 :])
        if joint + 1 in people and 0 < people[0] < joint:
            yield first, f"{_text(items[: people[0]])} {second}"
        yield first, f"referee, {second}"


def _text(items: Sequence[Item]) -> str:
    return " ".join(item.written if item.words else item.shown for item in items).strip(" ,")


def _is_a_clear_request(reading: Reading) -> bool:
    is_clear = reading.probability * reading.firmness >= thresholds.CLEAR_CLAUSE
    return is_clear and isinstance(reading.meanings[0], _Joinable)


def _differ(one: Reading, other: Reading) -> bool:
    """Two of a kind must be about two squares or two people, or the second only says more."""
    first, second = one.meanings[0], other.meanings[0]
    commands = sum(isinstance(each, Command) for each in (first, second))
    subject = "person" if commands else "square"
    subjects = {first.slots.get(subject), second.slots.get(subject)} - {None}
    return len(subjects) == 2 or (commands > 0 and first.kind != second.kind)
