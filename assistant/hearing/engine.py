"""What every recogniser offers, and the step from scored words to readings that they share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from assistant.audio.format import Samples
from assistant.language.grammar import Grammar
from assistant.language.meanings import Meaning
from assistant.language.utterances import LetterPrint, Reading, Transcript, Voiceprint

MOST_READINGS = 12
LEAST_PROBABILITY = 1e-4


@dataclass(frozen=True, slots=True)
class Recognition:
    """What one segment of sound may have meant."""

    readings: tuple[Reading, ...] = ()
    """Likeliest first. What their probabilities leave over is mere talk."""
    text: str = ""
    voiceprint: Voiceprint | None = None
    unfinished: float = 0.0
    """The probability that it only began a phrase: "B...", "you sank my", "um"."""
    wordless: float = 0.0
    """The probability that nobody near said anything: a knock, a laugh, the next room."""
    letter_prints: tuple[LetterPrint, ...] = ()
    transcribe: Callable[[], tuple[Transcript, ...]] = field(default=tuple, compare=False)
    """Writes it down freely. That takes time, so it waits until the words are wanted."""

    @property
    def understood(self) -> float:
        """The probability that it meant anything in the grammar."""
        return sum(reading.probability for reading in self.readings)


class Engine(Protocol):
    def recognise(self, audio: Samples, grammar: Grammar) -> Recognition:
        """Score one utterance, 16 kHz mono at any gain, against the grammar."""
        ...

    def unknown_words(self, words: Iterable[str]) -> set[str]:
        """Those of the grammar's words that it has no way to write, and so never hears."""
        ...


def merge_readings(
    scored: Iterable[tuple[Sequence[str], float]], grammar: Grammar
) -> tuple[tuple[Reading, ...], str]:
    """Add up the word sequences that mean the same. Also gives the best reading's words.

    What the probabilities leave over is talk, and so are words that mean nothing. Readings are
    weighed by the grammar's prior, against each other and against talk.
    """
    totals: dict[tuple[Meaning, ...], float] = defaultdict(float)
    wordings: dict[tuple[Meaning, ...], str] = {}
    whole = 1.0
    for words, probability in sorted(scored, key=lambda pair: -pair[1]):
        if meanings := grammar.meanings(tuple(words)):
            weighed = probability * grammar.prior(meanings)
            totals[meanings] += weighed
            whole -= probability - weighed
            wordings.setdefault(meanings, " ".join(words))
    whole = max(whole, sum(totals.values()), 1e-12)
    ranked = sorted(totals.items(), key=lambda pair: -pair[1])[:MOST_READINGS]
    readings = tuple(
        Reading(meanings, total / whole)
        for meanings, total in ranked
        if total / whole >= LEAST_PROBABILITY
    )
    return readings, wordings[readings[0].meanings] if readings else ""
