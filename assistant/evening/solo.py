"""An evening of one person against the admiral, which seals each fleet and later reveals it."""

from dataclasses import replace
from random import Random

from assistant.admiral.aim import Gunner
from assistant.admiral.fleet import Fleet, hide_fleet
from assistant.evening.changes import OpponentSeated
from assistant.evening.desk import Desk, Step
from assistant.evening.evening import Evening
from assistant.evening.setup import Setup
from assistant.evening.state import Game, Opponent
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.language.lines import Fragment, Line
from assistant.language.meanings import Meaning, Utterance
from assistant.language.phrasebook import Phrasebook
from assistant.referee.cast import Cast
from assistant.referee.solo import seals
from assistant.referee.solo.duel import Admiral
from assistant.referee.solo.referee import SoloReferee

ADMIRAL = "Admiral"
_PLAYER_SEAT, _ADMIRAL_SEAT = 0, 1
_FOR_A_TABLE = ("join", "join_team", "substitute", "leave", "report")
_OWN_REPLIES = {"help": "solo_help"} | dict.fromkeys(_FOR_A_TABLE, "solo_just_us")
_SURE = 0.85


def dry(rules: Rules) -> Rules:
    """The same game with nothing to drink, and no teams."""
    fleet = tuple(replace(ship, pour=None) for ship in rules.fleet)
    return replace(rules, fleet=fleet, pour=None, teams=False)


def fleet_for(opponent: Opponent, number: int, rules: Rules) -> Fleet:
    return hide_fleet(rules, Random(f"{opponent.secret} fleet {number}"))


class SoloEvening(Evening):
    def __init__(self, desk: Desk, opponent: Opponent, setup: Setup | None = None) -> None:
        load_rules = desk.load_rules
        desk.load_rules = lambda names: dry(load_rules(names))
        if desk.state.opponent is None:
            desk.do(OpponentSeated(opponent))
        self._opponent = opponent
        self._sealed: Game | None = None
        """The open game as it was when its seal was shown."""
        self._revealed = {_identity(game) for game in desk.state.games if game.ending}
        super().__init__(desk, setup, self._seat_admiral)

    def hear(self, utterance: Utterance, now_s: float) -> Step:
        kind = utterance.meanings[0].kind if utterance.meanings else None
        if kind in _OWN_REPLIES and utterance.readings[0].probability >= _SURE:
            self._at(now_s).say("info", _OWN_REPLIES[kind])
            return self._step()
        if kind in _OWN_REPLIES:
            utterance = replace(utterance, readings=())
        elif kind == "concede":  # there is no need to ask who, and the admiral never does
            meaning = Meaning(kind, names=self.state.sides[_PLAYER_SEAT].people)
            reading = replace(utterance.readings[0], meanings=(meaning,))
            utterance = replace(utterance, readings=(reading,))
        elif kind == "square" and not self.state.open_game and "paused" not in self.state.switches:
            self._at(now_s).show("info", "solo_not_begun")
            return self._step()
        return super().hear(utterance, now_s)

    def finish(self, now_s: float) -> Step:
        if self.state.open_game:
            self._at(now_s).show("info", "solo_kept")
        return super()._step()

    def fragments_to_prepare(self) -> list[Fragment]:
        book, likely = self._desk.book, super().fragments_to_prepare()
        first = [*book.fragments("solo_fire"), *book.fragments("solo_your_shot")]
        calls = [
            book.fragment(f"{square}.") for square in self._shown_state.rules_now.board.squares
        ]
        return list(dict.fromkeys([*first, *likely[:3], *calls, *likely]))

    def _seat_admiral(
        self, record: Record, cast: Cast, book: Phrasebook, now_s: float
    ) -> SoloReferee:
        # A referee made between games only listens, and none of its answers are given out.
        number = self.state.games[-1].number
        seed = Random(f"{self._opponent.secret} aim {number}").getrandbits(32)
        gunner = Gunner(record.rules, self._opponent.level, seed)
        admiral = Admiral(_ADMIRAL_SEAT, gunner, fleet_for(self._opponent, number, record.rules))
        return SoloReferee(admiral, record, cast, book, now_s)

    def _step(self, asked_for: bool = False) -> Step:
        """Nothing is left to "talk less": the admiral's lines are the game itself."""
        self._keep_faith()
        return super()._step(asked_for=True)

    def _keep_faith(self) -> None:
        """However a game opens or ends, its seal comes first and its fleet is shown after."""
        desk, game, sealed = self._desk, self.state.open_game, self._sealed
        if _identity(game) == _identity(sealed):
            self._repeat_waiting_call()
            return
        self._sealed = game
        ended = (each for each in self.state.games if sealed and each.number == sealed.number)
        if (last := next(ended, None)) and last.ending:
            self._revealed.add(_identity(last))
            won = next((n + 1 for n, line in enumerate(desk.lines) if line.kind == "winner"), 0)
            desk.lines[won:won] = seals.reveal(desk.book, self._fleet(last))
        if game and (referee := self._refereeing.referee):
            desk.lines[:] = [line for line in desk.lines if line.kind != "turn"]
            desk.lines += self._sealing(game)
            if "paused" not in self.state.switches:
                desk.lines.append(referee.turn_line())

    def _sealing(self, game: Game) -> list[Line]:
        if _identity(game) in self._revealed:  # "undo" has brought back a game that was over
            return [self._desk.book.line("info", "solo_seen")]
        return seals.seal(self._desk.book, self._fleet(game))

    def _repeat_waiting_call(self) -> None:
        """After anything else that it has said, the player must still know what to answer."""
        lines, referee = self._desk.lines, self._refereeing.referee
        playing = self.state.open_game and "paused" not in self.state.switches
        if not (lines and playing and referee and referee.calls and not self._dispatcher.expecting):
            return
        call = referee.turn_line()
        if all(line.fragments != call.fragments for line in lines):
            lines.append(replace(call, aloud=any(line.aloud for line in lines)))

    def _fleet(self, game: Game) -> Fleet:
        return fleet_for(self._opponent, game.number, game.record.rules)


def _identity(game: Game | None) -> tuple[int, Rules] | None:
    """A game whose rules change before its first shot gets a new fleet."""
    return (game.number, game.record.rules) if game else None
