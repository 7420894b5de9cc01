"""A referee with Ana and Ben at its table, for tests that type or speak to it."""

from assistant.game.record import Record
from assistant.language.grammar import Vocabulary
from assistant.language.meanings import Reading, Utterance
from assistant.language.typed import read_typed
from assistant.referee.referee import Referee
from assistant.settings.rule_files import load_rules
from assistant.wording import load_grammar, load_phrasebook

NAMES = ("Ana", "Ben")


class TwoPlayers:
    def __init__(self, learnt=((), ())):
        self.learnt = learnt

    def name(self, side):
        return NAMES[side]

    caller = name

    def voiceprints(self, side):
        return self.learnt[side]

    def side_of(self, person):
        return NAMES.index(person) if person in NAMES else None

    def drinker(self, record, shot):
        return None


class Table:
    def __init__(self, rules="battleshots", learnt=((), ())):
        self.rules = load_rules(rules)
        self.referee = Referee(Record(self.rules), TwoPlayers(learnt), load_phrasebook(), 0.0)
        self.now_s = 0.0
        self.lines = []

    @property
    def grammar(self):
        ships, expecting = self.rules.ship_names, self.referee.expecting
        return load_grammar(Vocabulary(self.rules.board, ships, (*NAMES, "Cy"), expecting))

    @property
    def shots(self):
        """The record as text, such as "Ana B4 hit"."""
        return [
            " ".join(filter(None, (NAMES[s.side], s.square or "?", s.result or "?", s.ship)))
            for s in self.referee.record.shots
            if not s.wasted
        ]

    def type(self, script):
        """Types lines parted by slashes. Returns what was said to the last of them."""
        for text in script.split("/"):
            utterance = read_typed(text, self.grammar, self.now_s)
            said = self._noted(self.referee.hear(utterance, self.now_s))
        return said

    def speak(self, readings, after_s=1.2, voice=None, revises=False):
        """`readings` is one wording heard clearly, or several with their probabilities."""
        readings = {readings: 0.999} if isinstance(readings, str) else readings
        self.wait(after_s)
        heard = (Reading(read_typed(t, self.grammar, 0).meanings, p) for t, p in readings.items())
        start_s, self.now_s = self.now_s, self.now_s + 0.6
        utterance = Utterance(start_s, self.now_s, tuple(heard), voiceprint=voice, revises=revises)
        return self._noted(self.referee.hear(utterance, self.now_s))

    def wait(self, seconds):
        self.now_s += seconds
        return self._noted(self.referee.tick(self.now_s))

    def said(self, kind):
        return [line.text for line in self.lines if line.kind == kind]

    def _noted(self, ruling):
        self.lines += ruling.lines
        return " ".join(line.text for line in ruling.lines)
