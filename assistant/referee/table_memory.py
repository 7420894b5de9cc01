"""What the referee has learnt of the people at its table. It outlasts a game, but not the run."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from assistant.language.utterances import Utterance
from assistant.tracker.accents import MOST_TAKES, Take
from assistant.tracker.evidence import letter_sound

_SLIPS_BEFORE_ADVICE = 2


class TableMemory:
    def __init__(self) -> None:
        self._takes: dict[str, tuple[Take, ...]] = defaultdict(tuple)
        self._asked: set[tuple[str, frozenset[str]]] = set()

    def takes_of(self, caller: str) -> tuple[Take, ...]:
        return self._takes[caller]

    def note(self, caller: str, takes: Sequence[Take]) -> None:
        self._takes[caller] = tuple(takes[-MOST_TAKES:])

    def teach(self, person: str, letter: str, utterance: Utterance) -> None:
        """This call is known to begin with this letter, whatever the recogniser made of it."""
        if sound := letter_sound(utterance):
            self.note(person, (*self._takes[person], Take(sound, letter, corrected=True)))

    def is_unclear(self, person: str) -> bool:
        """Whether their plain letters keep being misheard, so that NATO words would serve them."""
        slips = sum(take.corrected and take.slipped for take in self._takes[person])
        return slips >= _SLIPS_BEFORE_ADVICE

    def should_ask(self, caller: str, letters: Collection[str]) -> bool:
        """True once for a caller and two letters: the reply teaches how they say them."""
        question = caller, frozenset(letters)
        is_new = question not in self._asked
        self._asked.add(question)
        return is_new
