"""The evidence that an engine, the keyboard or a tap hands over."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from types import MappingProxyType
from typing import Literal, NamedTuple, get_args

from assistant.language.meanings import Meaning, Meanings

Voiceprint = tuple[float, ...]
LetterPrint = tuple[float, ...]
Stance = Literal[
    "asserts", "retracts", "wonders", "advises", "hopes", "reports", "denies", "defers"
]
"""What a speaker does with what they mention. "Retracts" puts it in place of their last words."""
STANCES: tuple[Stance, ...] = get_args(Stance)
ASSERTED: Mapping[Stance, float] = MappingProxyType({"asserts": 1.0})
Source = Literal["voice", "keyboard", "touch"]

LONGEST_LINE = 500
"""Characters. A longer typed line is talk: no move comes near it."""


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to understand a whole utterance."""

    meanings: Meanings
    probability: float
    stances: Mapping[Stance, float] = field(default_factory=lambda: ASSERTED)
    """The probability of each, given these meanings."""
    exact: bool = True
    """Whether it is in the grammar's own words, and no guess of the reader's."""

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(meaning.kind for meaning in self.meanings)

    @property
    def stance(self) -> Stance:
        return max(self.stances, key=self.stances.__getitem__)

    @property
    def firmness(self) -> float:
        return firmness(self.stances)

    def scaled(self, weight: float) -> "Reading":
        return replace(self, probability=self.probability * weight)


def firmness(stances: Mapping[Stance, float]) -> float:
    """The probability that the speaker means it, here and now."""
    return stances.get("asserts", 0.0) + stances.get("retracts", 0.0)


def mixed_stances(readings: Sequence[Reading]) -> dict[Stance, float]:
    whole, stances = sum(each.probability for each in readings), defaultdict[Stance, float](float)
    for reading in readings:
        for stance, share in reading.stances.items():
            stances[stance] += share * reading.probability / whole
    return dict(stances)


def pooled(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    """Those that mean the same are added up. Likeliest first."""
    alike = defaultdict(list)
    for reading in readings:
        if reading.meanings and reading.probability > 0:
            alike[reading.meanings].append(reading)
    return tuple(sorted(map(_added_up, alike.values()), key=lambda each: -each.probability))


def _added_up(alike: Sequence[Reading]) -> Reading:
    if len(alike) == 1:
        return alike[0]
    whole, exact = (
        sum(r.probability for r in alike if r.exact or every) for every in (True, False)
    )
    return Reading(alike[0].meanings, whole, mixed_stances(alike), exact=2 * exact > whole)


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
    replaces: int | None = None
    """The id of an utterance that was cut off early, and that this one hears anew."""
    letter_prints: tuple[LetterPrint, ...] = ()
    """For each plain letter of the likeliest words, a unit vector for how it was said."""
    transcripts: tuple[Transcript, ...] = ()
    """What was said, written freely, where the grammar did not surely match it. Likeliest first."""
    loudness_db: float | None = None
    """The voice against full scale."""
    contrast_db: float | None = None
    """Its peak against the room's quietest moments. Automatic gain changes it little."""

    addressed: bool = False
    """Whether it was put to the referee. It is set when the words are understood."""
    confirmed: bool = False
    """Its meanings are those that the table chose, in reply to a question."""
    id: int = field(default_factory=count().__next__, compare=False)

    @classmethod
    def of_line(cls, text: str, at_s: float) -> "Utterance":
        """What is typed is a sure transcript, in an unknown voice."""
        line = text[: LONGEST_LINE + 1]
        return cls(at_s, at_s, (), line, source="keyboard", transcripts=(Transcript(line.strip()),))

    @classmethod
    def of_tap(cls, meanings: Meanings, at_s: float) -> "Utterance":
        return cls(at_s, at_s, (Reading(meanings, 1.0),), source="touch")

    @property
    def duration_s(self) -> float:
        """Zero for a typed line or a tap, which arrives whole."""
        return self.end_s - self.start_s

    @property
    def is_certain(self) -> bool:
        return self.tapped or self.confirmed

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
    def firmness(self) -> float:
        """Of the likeliest reading."""
        return self.readings[0].firmness if self.readings else 0.0

    @property
    def kind_probability(self) -> float:
        """Of the likeliest reading, with those that differ from it only in a square or a name."""
        return sum(r.probability for r in self.readings if r.kinds == self.readings[0].kinds)

    @property
    def meanings(self) -> Meanings:
        """The likeliest reading with no game to go by; empty for mere talk."""
        # Doubt between B4, D4 and E4 is no reason to think that it was talk.
        is_meant = self.kind_probability > self.talk_probability
        return self.readings[0].meanings if is_meant else ()

    @property
    def first(self) -> Meaning | None:
        """The meaning that says whom the utterance is for."""
        return next(iter(self.meanings), None)
