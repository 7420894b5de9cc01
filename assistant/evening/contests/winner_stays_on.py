"""Winner stays on: the winner meets whoever has waited longest, and rests after three wins."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from assistant.evening.changes import Change, Drawn, Reordered
from assistant.evening.contests import waiting
from assistant.evening.contests.matches import Entry, Match, entries_of_contest, scored
from assistant.evening.state import EveningState

WINS_BEFORE_A_REST = 3


def draw_of(sides: Sequence[int]) -> tuple[int | None, ...]:
    return tuple(sides)


def matches(state: EveningState) -> list[Match]:
    """Those that have a result, or are on the board."""
    entries, by_match = entries_of_contest(state), defaultdict[int, list[Entry]](list)
    for entry in entries:
        by_match[entry.match].append(entry)
    counted = (each for each in entries if each.winning_side is not None or each is state.open_game)
    pairs = {entry.match: entry.sides for entry in counted}
    pairings = (Match(pair, "queue", state.best_of, number=n) for n, pair in pairs.items())
    return [scored(state, match, by_match[match.number]) for match in pairings]


def waiting_order(state: EveningState) -> list[int]:
    played = matches(state)
    resting = rests(played)
    return waiting.waiting_order(state, played, lambda match: match.number not in resting)


def playable_matches(state: EveningState) -> list[Match]:
    """There is one board, so there is one."""
    one, other, *_ = waiting_order(state)
    played = matches(state)
    unfinished = [match for match in played if match.playable and {*match.sides} == {one, other}]
    number = max((match.number for match in played), default=0) + 1
    return unfinished[-1:] or [Match((one, other), "queue", state.best_of, number=number)]


def still_in(state: EveningState) -> list[int]:
    return waiting_order(state)


def champion(_state: EveningState) -> int | None:
    """It goes on until the table stops it."""
    return None


def admission(state: EveningState, side: int) -> list[Change]:
    """A newcomer joins the back of the queue."""
    return [Drawn(state.contest, (*state.draw, side), "winner-stays-on"), Reordered((side,), True)]


def streaks(played: Iterable[Match]) -> dict[int | None, int]:
    """Each side's wins running, since its last loss or rest."""
    running: dict[int | None, int] = {}
    for match, streak in _runs(played):
        running |= {match.winner: streak, match.loser: 0}
    return running


def rests(played: Iterable[Match]) -> set[int]:
    """The numbers of the matches after which the winner leaves the board."""
    return {match.number for match, streak in _runs(played) if streak == 0}


def _runs(played: Iterable[Match]) -> Iterator[tuple[Match, int]]:
    """Each decided match, with its winner's streak after it."""
    running = Counter[int | None]()
    for match in (match for match in played if match.winner is not None):
        running[match.winner] = (running[match.winner] + 1) % WINS_BEFORE_A_REST
        running[match.loser] = 0
        yield match, running[match.winner]
