"""The evidence that an engine, the keyboard or a tap hands over."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from assistant.language.meanings import Meaning

Voiceprint = tuple[float, ...]
LetterPrint = tuple[float, ...]
Source = Literal["voice", "keyboard", "touch"]


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to understand a whole utterance."""

    meanings: tuple[Meaning, ...]
    probability: float

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(meaning.kind for meaning in self.meanings)


def as_readings(weights: Mapping[tuple[Meaning, ...], float]) -> tuple[Reading, ...]:
    """Likeliest first."""
    readings = map(Reading, weights, weights.values())
    return tuple(sorted(readings, key=lambda reading: -reading.probability))


class Transcript(NamedTuple):
    text: str
    probability: float = 1.0
    """Among the transcripts of one utterance."""


@dataclass(frozen=True, slots=True)
class Utterance:
    """A stretch of speech, a typed line or a tap. Times are seconds of input consumed."""

    start_s: float
    end_s: float
    readings: tuple[Reading, ...]
    """Likeliest first, none of them empty. What their probabilities leave over is mere talk."""
    text: str = ""
    """The words of the likeliest reading, or the line as typed."""
    voiceprint: Voiceprint | None = None
    """A unit vector; a larger dot product means a likelier match of voice and seat."""
    level_db: float | None = None
    """How far the voice stood above the room's noise."""
    source: Source = "voice"
    revises: bool = False
    """The speaker went on after an early ending: this replaces the utterance before it."""
    letter_print: LetterPrint | None = None
    """A unit vector for how its last plain letter was said."""
    transcripts: tuple[Transcript, ...] = ()
    """What was said, written freely, where the grammar did not surely match it. Likeliest first."""
    loudness_db: float | None = None
    """The voice against full scale."""
    contrast_db: float | None = None
    """Its peak against the room's quietest moments. Automatic gain changes it little."""

    @property
    def typed(self) -> bool:
        return self.source != "voice"

    @property
    def tapped(self) -> bool:
        """A tap is exact: not even its turn is weighed."""
        return self.source == "touch"

    @property
    def transcript(self) -> str:
        return self.transcripts[0].text if self.transcripts else ""

    @property
    def talk_probability(self) -> float:
        return max(0.0, 1.0 - sum(reading.probability for reading in self.readings))

    @property
    def probability(self) -> float:
        """Of the likeliest reading."""
        return self.readings[0].probability if self.readings else 0.0

    @property
    def kind_probability(self) -> float:
        """Of the likeliest reading, with those that differ from it only in a square or a name."""
        return sum(r.probability for r in self.readings if r.kinds == self.readings[0].kinds)

    @property
    def meanings(self) -> tuple[Meaning, ...]:
        """The likeliest reading with no game to go by; empty for mere talk."""
        # Doubt between B4, D4 and E4 is no reason to think that it was talk.
        is_meant = self.kind_probability > self.talk_probability
        return self.readings[0].meanings if is_meant else ()

    @property
    def first(self) -> Meaning | None:
        """The meaning that says whom the utterance is for."""
        return next(iter(self.meanings), None)
