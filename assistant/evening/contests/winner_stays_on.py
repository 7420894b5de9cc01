"""Winner stays on: the winner meets whoever has waited longest, and rests after three wins."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from assistant.evening.changes import Change, Drawn, Reordered
from assistant.evening.contests.format import ContestFormat
from assistant.evening.contests.matches import Match, scored

WINS_BEFORE_A_REST = 3


class Queue(ContestFormat):
    """It has no champion: it goes on until the table stops it."""

    @staticmethod
    def draw_of(sides: Sequence[int]) -> tuple[int | None, ...]:
        return tuple(sides)

    def _matches(self) -> list[Match]:
        """Those that have a result, or are on the board."""
        state, entries = self.state, (entry for _, entry in self.timeline)
        counted = (e for e in entries if e.winning_side is not None or e is state.open_game)
        pairs = {entry.match: entry.sides for entry in counted}
        pairings = (Match(pair, "queue", state.best_of, number=n) for n, pair in pairs.items())
        return [scored(state, match, self.entries) for match in pairings]

    def playable_matches(self) -> list[Match]:
        """There is one board, so there is one."""
        one, other, *_ = self.waiting_order
        unfinished = [m for m in self.matches if m.playable and {*m.sides} == {one, other}]
        number = max((match.number for match in self.matches), default=0) + 1
        return unfinished[-1:] or [Match((one, other), "queue", self.state.best_of, number=number)]

    def still_in(self) -> list[int]:
        return self.waiting_order

    def admission(self, side: int) -> list[Change]:
        """A newcomer joins the back of the queue."""
        longer = Drawn(self.state.contest, (*self.state.draw, side), "winner-stays-on")
        return [longer, Reordered((side,), True)]

    def stays_on(self, match: Match) -> bool:
        return match.number not in self._rests

    @cached_property
    def _rests(self) -> set[int]:
        return runs(self.matches)[1]


def runs(played: Iterable[Match]) -> tuple[Counter[int | None], set[int]]:
    """Each side's wins since its last loss or rest, and the matches after which a winner rests."""
    running, rests = Counter[int | None](), set()
    for match in (match for match in played if match.winner is not None):
        running[match.winner] = (running[match.winner] + 1) % WINS_BEFORE_A_REST
        running[match.loser] = 0
        if not running[match.winner]:
            rests.add(match.number)
    return running, rests
