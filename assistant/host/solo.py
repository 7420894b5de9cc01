"""What the admiral says around its games: it seals each fleet before, and reveals it after."""

from dataclasses import replace
from random import Random

from assistant.admiral.aim import Gunner
from assistant.evening import seals
from assistant.evening.context import Context
from assistant.evening.state import EveningState, Game
from assistant.game.fleet import Fleet
from assistant.game.rules import Rules
from assistant.host.draft import Draft
from assistant.language.lines import Line
from assistant.language.phrasebook import Phrasebook
from assistant.referee.referee import Referee

ADMIRAL = "Admiral"


def dry(rules: Rules) -> Rules:
    """The same game with nothing to drink, and no teams."""
    fleet = tuple(replace(ship, pour=None) for ship in rules.fleet)
    return replace(rules, fleet=fleet, pour=None, teams=False)


def admirals_side(state: EveningState) -> int | None:
    return seals.ADMIRAL_SIDE if state.opponent else None


def gunner_for(state: EveningState, game: Game) -> Gunner | None:
    if not (opponent := state.opponent):
        return None
    seed = Random(f"{opponent.secret} aim {game.number}").getrandbits(32)
    return Gunner(game.record.rules, opponent.level, seed)


def reveal(book: Phrasebook, state: EveningState, game: Game, key: str) -> list[Line]:
    fleet, said = _fleet(state, game), book.fragments(key)
    for ship, squares in fleet.named_ships:
        name = ship[:1].upper() + ship[1:]
        said += book.fragments("solo_berth", ship=name, first=squares[0], last=squares[-1])
    if fleet.mines:
        said += book.fragments("solo_mines", squares=book.listed(fleet.mines))
    note = book.line("info", "solo_note", note=fleet.note, seal=fleet.seal)
    return [Line("info", said, spare=1), note.shown_only]


class AdmiralsLines:
    def __init__(self) -> None:
        self._sealed: Game | None = None
        """The open game as it was when its seal was shown."""

    def around(self, draft: Draft, referee: Referee | None) -> list[Line]:
        """After anything else that it has said, the player must still know what to answer."""
        lines, state = self._with_seals(draft.lines, draft.now, referee), draft.now.state
        asking = draft.question and not draft.question.patient
        resting = "paused" in state.switches or state.said_goodnight
        if not (lines and referee and state.calls) or asking or resting:
            return lines
        if not referee.own_moves.admiral_waits(referee.tracker):
            return lines
        said, aloud = [line.fragments for line in lines], any(line.aloud for line in lines)
        return lines + [
            replace(p, aloud=aloud) for p in referee.prompt() if p.fragments not in said
        ]

    def _with_seals(self, lines: list[Line], now: Context, referee: Referee | None) -> list[Line]:
        """However a game opens or ends, its seal comes first and its fleet is shown after."""
        state, game, sealed = now.state, now.state.open_game, self._sealed
        if _identity(game) == _identity(sealed):
            return lines
        self._sealed = game
        ended = (each for each in state.games if sealed and each.number == sealed.number)
        if (last := next(ended, None)) and last.ending:
            won = next((n + 1 for n, line in enumerate(lines) if line.kind == "winner"), 0)
            lines = [*lines[:won], *reveal(now.book, state, last, "solo_reveal"), *lines[won:]]
        if not game or not referee:
            return lines
        seal = now.say("solo_seal", seal=_fleet(state, game).seal).shown_only
        shots = [line for line in lines if line.shot]
        return [
            *(line for line in lines if line.kind != "turn" and not line.shot),
            *([now.say("solo_seen")] if game.practice else [now.say("solo_sealed"), seal]),
            *(shots or (referee.prompt() if "paused" not in state.switches else ())),
        ]


def _fleet(state: EveningState, game: Game) -> Fleet:
    fleet = seals.fleet_of(state, game, seals.ADMIRAL_SIDE)
    assert fleet
    return fleet


def _identity(game: Game | None) -> tuple[int, Rules] | None:
    """A game whose rules change before its first shot gets a new fleet."""
    return (game.number, game.record.rules) if game else None
