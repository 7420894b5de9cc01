"""What is played next, in whichever kind of contest is on."""

import random
from collections.abc import Iterable, Sequence

from assistant.evening.changes import Change, Drawn, GameOpened, SideSet
from assistant.evening.contests.format import ContestFormat
from assistant.evening.contests.knockout import Bracket
from assistant.evening.contests.matches import GameOrReport, Match, scored
from assistant.evening.contests.winner_stays_on import Queue
from assistant.evening.fold import applied
from assistant.evening.memo import keeps_latest
from assistant.evening.state import ContestKind, EveningState, Game, Seat, Side

_FORMATS: dict[ContestKind, type[ContestFormat]] = {"bracket": Bracket, "winner-stays-on": Queue}


@keeps_latest
def of(state: EveningState) -> ContestFormat:
    return _FORMATS[state.contest_kind](state)


def playable_matches(state: EveningState) -> list[Match]:
    """The first is on this board, or is next on it. There are none once a contest is over."""
    return of(state).playable_matches() if state.draw else []


def match_for(state: EveningState, sides: Iterable[int | None]) -> Match | None:
    """The first playable one that has all of these sides."""
    wanted = {*sides}
    return next((match for match in playable_matches(state) if wanted <= {*match.sides}), None)


def match_of(state: EveningState, entry: GameOrReport) -> Match:
    """A correction can leave a game outside its bracket. It is then a series of its own."""
    contest = of(state.as_in_contest(entry.contest))
    stray = Match(entry.sides, "series", contest.state.best_of, number=entry.match)
    found = next((match for match in contest.matches if match.holds(entry)), None)
    return found or scored(contest.state, stray, contest.entries)


def is_series(state: EveningState) -> bool:
    return state.contest_kind == "bracket" and len(state.draw) == 2


def free_places(state: EveningState) -> list[int]:
    """The sides that have left, and could be filled again without undoing any play."""
    begun = [{*match.sides} for match in of(state).matches if match.has_begun]

    def is_free(side: int) -> bool:
        filled = of(applied(state, [SideSet(side, Side(state.sides[side].people))]))
        kept = [{*match.sides} for match in filled.matches]
        return side in filled.still_in() and all(pair in kept for pair in begun)

    return [
        side for side in state.draw if side is not None and state.sides[side].left and is_free(side)
    ]


def drawn(number: int, kind: ContestKind, sides: Sequence[int]) -> Drawn:
    """A contest in which the sides play in this order."""
    return Drawn(number, _FORMATS[kind].draw_of(sides), kind)


def redraw(state: EveningState) -> list[Change]:
    """A new contest, if this one has nothing left to play."""
    if playable_matches(state):
        return []
    sides = list(state.present)
    if len(sides) > 2:
        random.Random(f"{state.seed} draw {state.contest}").shuffle(sides)
    return [drawn(state.contest + 1, state.contest_kind, sides)]


def opening(state: EveningState, first_side: int | None = None) -> list[Change]:
    """The changes that open the next game."""
    changes = redraw(state)
    state = applied(state, changes)
    match = playable_matches(state)[0]
    number = state.last_game.number + 1 if state.last_game else 1
    first = (
        match.sides.index(first_side) if first_side in match.pair else _opener(state, match, number)
    )
    one, other = (_seat(state, side) for side in match.pair)
    best_of = (match.stage == "final" and state.final_best_of) or state.best_of
    return [*changes, GameOpened(number, state.rules, (one, other), first, best_of, match.number)]


def with_next_game(state: EveningState) -> EveningState:
    """How things will stand once the next game has opened."""
    return state if state.open_game else applied(state, opening(state))


def next_game(state: EveningState) -> Game:
    """The one that is on, or else the one that would open now."""
    return with_next_game(state).games[-1]


def _opener(state: EveningState, match: Match, number: int) -> int:
    last = state.last_game
    if last and {*last.sides} == {*match.sides}:
        seat = last.record.first if last.winner is None else last.winner
        return match.sides.index(last.sides[seat])
    return random.Random(f"{state.seed} coin {number}").randrange(2)


def _seat(state: EveningState, side: int) -> Seat:
    """Teammates take it in turns to call."""
    people = state.sides[side].people
    played = sum(side in game.sides and game.winner is not None for game in state.games)
    return Seat(side, people, people[played % len(people)])
