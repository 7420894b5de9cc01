"""A whole evening in memory, for tests that type or speak to it."""

from dataclasses import replace
from itertools import groupby

from assistant.app.events import Output, summary_of
from assistant.app.opening import new_session, resumed_session
from assistant.evening.names import parse_sides
from assistant.evening.plan import Plan
from assistant.evening.state import Opponent
from assistant.host.solo import dry
from assistant.language.utterances import Reading, Utterance
from assistant.settings.rule_files import load_rules
from tests.games import answer_to
from tests.phrases import meanings_of


class Recorder(Output):
    def __init__(self):
        super().__init__(as_json=True)
        self.summaries = []
        self.muted = True

    def summary(self, game):
        self.summaries.append(summary_of(game))


class Party:
    def __init__(self, rules="battleshots", players="Ana,Ben", *, journal=None, **more):
        asking = {key: more.pop(key) for key in ("questions", "last", "opponent") if key in more}
        plan = Plan(load_rules(rules), parse_sides(players), **{"first_side": 0, **more})
        self.begin(new_session(plan, Recorder(), journal, **asking))

    @classmethod
    def of(cls, session):
        party = cls.__new__(cls)
        party.begin(session)
        return party

    def begin(self, session):
        self.session, self.now_s, self.lines, self.last_id = session, 0.0, [], None
        self.welcome = self._noted(session.start(0.0))

    @property
    def state(self):
        return self.session.host.state

    @property
    def game(self):
        return self.state.games[-1]

    @property
    def snapshot(self):
        return self.session.host.snapshot()

    @property
    def summaries(self):
        return self.session.output.summaries

    def type(self, script):
        """Types lines parted by slashes. Returns all that was said to them."""
        replies = [self._noted(self.session.type(text, self.now_s)) for text in script.split("/")]
        return " ".join(filter(None, replies))

    def speak(self, text, probability=0.999, revises=False):
        meanings = meanings_of(text, self.session.grammar)
        start_s, self.now_s = self.now_s + 0.5, self.now_s + 1.2
        readings = (Reading(meanings, probability),) if meanings else ()
        return self.hear(Utterance(start_s, self.now_s, readings, text), revises)

    def hear(self, utterance, revises=False):
        utterance = replace(utterance, replaces=self.last_id if revises else None)
        self.last_id = utterance.id
        return self._noted(self.session.hear(utterance, self.now_s))

    def mumble(self, readings):
        """Several wordings, each with its probability."""
        grammar = self.session.grammar
        heard = tuple(Reading(meanings_of(t, grammar), p) for t, p in readings.items())
        return self._noted(self.session.hear(Utterance(self.now_s, self.now_s, heard), self.now_s))

    def resumed(self):
        """Stops an evening that has a journal, and takes it up again."""
        self.session.close()
        return Party.of(resumed_session(Recorder(), solo=self.state.opponent is not None))

    def wait(self, seconds):
        self.now_s += seconds
        return self._noted(self.session.tick(self.now_s))

    def said(self, kind):
        return [line.text for line in self.lines if line.kind == kind]

    def win(self, person):
        """Plays the next game so that this person's side never misses and the other never hits."""
        if not self.state.open_game:
            self.type("ready")
        winner, rules = self.game.seat_of(person), self.game.record.rules
        fleet = [
            (ship.name, [f"{'ABCDEFGHIJ'[column]}{row + 1}" for row in range(ship.length)])
            for column, ship in enumerate(rules.fleet)
        ]
        hits = [
            (square, f"you sank my {name}" if square == squares[-1] else "hit")
            for name, squares in fleet
            for square in squares
        ]
        misses = [(square, "miss") for square in rules.board.squares[::-1]]
        while self.state.open_game:
            shots = hits if self.game.record.turn.side == winner else misses
            said = self.type("/".join(shots.pop(0)))
        return said

    def _noted(self, reply):
        self.lines += reply.lines
        return " ".join(line.text for line in reply.lines)


def solo_party(rules="battleshots", seed=0, journal=None):
    opponent = Opponent("easy", str(seed))
    plan = Plan(dry(load_rules(rules)), parse_sides("Ana,Admiral"), 0, best_of=1)
    return Party.of(new_session(plan, Recorder(), journal, opponent=opponent))


def what_is_said(record):
    """A game as its players would say it. A salvo is called in one breath."""
    if not record.rules.salvo:
        return [said for shot in record.shots for said in (shot.square, answer_to(shot))]
    salvos = (list(shots) for _, shots in groupby(record.shots, lambda shot: shot.side))
    return [
        said
        for shots in salvos
        for said in (", ".join(shot.square for shot in shots), *map(answer_to, shots))
    ]
