"""What the referee has learnt of the people at its table. It outlasts a game, but not the run."""

from collections.abc import Collection, Sequence

from assistant.tracker.accents import LabelledSound

_MOST_SOUNDS = 40
_SLIPS_BEFORE_ADVICE = 2


class TableMemory:
    def __init__(self) -> None:
        self._sounds: dict[str, tuple[LabelledSound, ...]] = {}
        self._asked: set[tuple[str, frozenset[str]]] = set()

    def letters_of(self, person: str) -> tuple[LabelledSound, ...]:
        return self._sounds.get(person, ())

    def set_letters(self, person: str, sounds: Sequence[LabelledSound]) -> None:
        self._sounds[person] = tuple(sounds[-_MOST_SOUNDS:])

    def is_unclear(self, person: str) -> bool:
        """Whether their plain letters keep being misheard, so that NATO words would serve them."""
        slips = sum(each.confirmed and each.was_misheard for each in self.letters_of(person))
        return slips >= _SLIPS_BEFORE_ADVICE

    def should_ask(self, caller: str, letters: Collection[str]) -> bool:
        """True once for a caller and two letters: the reply teaches how they say them."""
        question = caller, frozenset(letters)
        is_new = question not in self._asked
        self._asked.add(question)
        return is_new
