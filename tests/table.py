"""One game between Ana and Ben, for tests that type or speak to its referee."""

from assistant.language.meanings.commands import SealFleet
from assistant.language.utterances import Reading, Transcript, Utterance
from tests.party import Party
from tests.phrases import meanings_of

NAMES = ("Ana", "Ben")
SHIPS = (("A1", "B1", "C1", "D1"), ("A3", "A4", "A5"), ("E4", "E5"))


class Table(Party):
    """Cy is at the party but not at this board. The host's reminders are left out."""

    def __init__(self, rules="battleshots", players="Ana,Ben,Cy", **more):
        super().__init__(rules, players, **more)
        self.rules = self.state.rules
        self.type("referee, reminders off")
        self.lines.clear()

    @property
    def record(self):
        return self.game.record

    @property
    def shots(self):
        """The record as text, such as "Ana B4 hit"."""
        return [
            " ".join(filter(None, (NAMES[s.side], s.square or "?", s.result or "?", s.ship)))
            for s in self.record.shots
            if not s.wasted
        ]

    def sealed(self, ships=SHIPS, sides=NAMES):
        for name in sides:
            self.hear(Utterance.of_tap((SealFleet(name, ships),), self.now_s))
        self.lines.clear()
        return self

    def type(self, script):
        """Types lines parted by slashes. Returns what was said to the last of them."""
        return [Party.type(self, text) for text in script.split("/")][-1]

    def speak(self, readings, after_s=1.2, voice=None, revises=False, **heard_as):
        """`readings` is one wording heard clearly, or several with their probabilities."""
        readings = {readings: 0.999} if isinstance(readings, str) else readings
        self.wait(after_s)
        grammar = self.session.grammar
        heard = (Reading(meanings_of(t, grammar), p) for t, p in readings.items())
        heard = tuple(reading for reading in heard if reading.meanings)
        start_s, self.now_s = self.now_s, self.now_s + 0.6
        utterance = Utterance(start_s, self.now_s, heard, voiceprint=voice, **heard_as)
        return self.hear(utterance, revises)

    def transcribed(self, transcripts, phrases=None):
        """Speech as it was written down freely, and as the grammar's phrases fitted it."""
        self.wait(1.5)
        grammar, phrases = self.session.grammar, phrases or {}
        readings = tuple(Reading(meanings_of(text, grammar), p) for text, p in phrases.items())
        written = tuple(Transcript(*each) for each in transcripts.items())
        start_s, self.now_s = self.now_s, self.now_s + 1
        text = next(iter(phrases), "")
        return self.hear(Utterance(start_s, self.now_s, readings, text, transcripts=written))
