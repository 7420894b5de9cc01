"""What an utterance can mean, and the evidence that an engine or the keyboard hands over."""

from dataclasses import dataclass

Voiceprint = tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Meaning:
    """One thing said. `kind` is a key of grammars/; the other fields are its slots."""

    kind: str
    square: str | None = None
    result: str | None = None
    ship: str | None = None
    names: tuple[str, ...] = ()
    number: int | None = None
    text: str | None = None

    def __str__(self) -> str:
        """As `hear` prints it: "B4", "hit", "sunk destroyer"."""
        slots = (*self.names, self.square, self.result, self.ship, self.number, self.text)
        words = [str(slot) for slot in slots if slot is not None]
        return " ".join(words if self.kind == "square" else [self.kind, *words])


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to understand a whole utterance."""

    meanings: tuple[Meaning, ...]
    probability: float

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(meaning.kind for meaning in self.meanings)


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
    typed: bool = False
    revises: bool = False
    """The speaker went on after an early ending: this replaces the utterance before it."""

    @property
    def talk_probability(self) -> float:
        return max(0.0, 1.0 - sum(reading.probability for reading in self.readings))

    @property
    def meanings(self) -> tuple[Meaning, ...]:
        """The likeliest reading with no game to go by; empty for mere talk."""
        # Doubt between B4, D4 and E4 is no reason to think that it was talk.
        alike = (r.probability for r in self.readings if r.kinds == self.readings[0].kinds)
        return self.readings[0].meanings if sum(alike) > self.talk_probability else ()
