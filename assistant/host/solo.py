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
        said += book.fragments("solo_ship", ship=name, first=squares[0], last=squares[-1])
    if fleet.mines:
        said += book.fragments("solo_mines", squares=book.listed(fleet.mines))
    proof = book.line("info", "solo_proof", proof=fleet.proof, hash=fleet.hash)
    return [Line("info", said, spare=1), proof.shown_only]


class AdmiralsLines:
    """It adds to each step's lines. Where the admiral has no seat, it leaves them as they are."""

    def __init__(self) -> None:
        self._sealed: Game | None = None
        """The admiral's open game, as it was when its hash was shown."""

    def around(self, draft: Draft, referee: Referee | None) -> list[Line]:
        """After anything else that it has said, the player must still know what to answer."""
        lines, state = self._with_seals(draft.lines, draft.now, referee), draft.now.state
        is_asking = draft.question and not draft.question.patient
        is_resting = "paused" in state.switches or state.said_goodnight
        is_waiting = any(call.side == admirals_side(state) for call in state.calls)
        has_news = lines or state.calls != draft.before.calls
        if not (has_news and referee and is_waiting) or is_asking or is_resting:
            return lines
        said, aloud = [line.fragments for line in lines], any(x.aloud for x in lines) or not lines
        calls = (replace(line, aloud=aloud) for line in referee.prompt())
        return lines + [line for line in calls if line.fragments not in said]

    def at_exit(self, now: Context) -> list[Line]:
        return [now.say("solo_kept").shown_only] if self._sealed else []

    def _with_seals(self, lines: list[Line], now: Context, referee: Referee | None) -> list[Line]:
        """However a game opens or ends, its hash comes first and its fleet is shown after."""
        state, sealed = now.state, self._sealed
        game = self._sealed = None if admirals_side(state) is None else state.open_game
        if _identity(game) == _identity(sealed):
            return lines
        for ended in (g for g in state.games if sealed and g.number == sealed.number and g.ending):
            won = next((n + 1 for n, line in enumerate(lines) if line.kind == "winner"), 0)
            lines = [*lines[:won], *reveal(now.book, state, ended, "solo_reveal"), *lines[won:]]
        if not game or not referee:
            return lines
        hashed = now.say("solo_hash", hash=_fleet(state, game).hash).shown_only
        shots = [line for line in lines if line.shot]
        return [
            *(line for line in lines if line.kind != "turn" and not line.shot),
            *([now.say("solo_seen")] if game.practice else [now.say("solo_sealed"), hashed]),
            *(shots or (referee.prompt() if "paused" not in state.switches else ())),
        ]


def _fleet(state: EveningState, game: Game) -> Fleet:
    fleet = seals.fleet_of(state, game, seals.ADMIRAL_SIDE)
    assert fleet
    return fleet


def _identity(game: Game | None) -> tuple[int, Rules] | None:
    """A game whose rules change before its first shot gets a new fleet."""
    return (game.number, game.record.rules) if game else None
