"""What every kind of contest can say, and the order of waiting that they all share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property

from assistant.evening.changes import Change
from assistant.evening.contests.matches import GameOrReport, Match, Pairing, pairing_of, timeline
from assistant.evening.state import EveningState, Game, Reordering


class ContestFormat(ABC):
    """The contest that is on in a state."""

    def __init__(self, state: EveningState) -> None:
        self.state = state
        self.timeline = [each for each in timeline(state) if each[1].contest == state.contest]
        self.entries: dict[Pairing, list[GameOrReport]] = {}
        for _, entry in self.timeline:
            self.entries.setdefault(pairing_of(entry), []).append(entry)
        self.matches = self._matches()

    @staticmethod
    @abstractmethod
    def draw_of(sides: Sequence[int]) -> tuple[int | None, ...]: ...

    @abstractmethod
    def _matches(self) -> list[Match]: ...

    @abstractmethod
    def playable_matches(self) -> list[Match]: ...

    @abstractmethod
    def still_in(self) -> list[int]: ...

    @abstractmethod
    def admission(self, side: int) -> list[Change]:
        """The changes that give a new side a place, if there is one."""

    def champion(self) -> int | None:
        return None

    def stays_on(self, match: Match) -> bool:
        """Whether its winner keeps the board."""
        return False

    @cached_property
    def waiting_order(self) -> list[int]:
        """The sides that are here, those at the board first. Play and wishes change the draw's."""
        state, matches = self.state, {pairing_of(match): match for match in self.matches}
        order = [side for side in state.draw if side is not None]
        moves = (each for each in state.reorderings if each.contest == state.contest)
        events: list[tuple[tuple[int, int], GameOrReport | Reordering]] = [*self.timeline]
        events += (((move.after_game, move.after_reports), move) for move in moves)
        for _, event in sorted(events, key=lambda timed: timed[0]):
            if isinstance(event, Reordering):
                order = self._reordered(order, event)
            elif match := matches.get(pairing_of(event)):
                order = self._after_play(order, match, event)
        if (game := state.open_game) and game.contest == state.contest:
            order = _moved(order, game.sides, 0)
        return [side for side in order if not state.sides[side].left]

    def _reordered(self, order: list[int], move: Reordering) -> list[int]:
        """One side that is moved up meets whoever is at the front."""
        if move.to_back:
            return _moved(order, move.sides, len(order))
        front = next((side for side in order if not self.state.sides[side].left), order[0])
        is_pair = len(move.sides) == 2 or front in move.sides
        return _moved(order, move.sides if is_pair else (front, *move.sides), 0)

    def _after_play(self, order: list[int], match: Match, entry: GameOrReport) -> list[int]:
        if match.winner is None or match.loser is None or entry is not match.entries[-1]:
            return _moved(order, entry.sides, 0) if isinstance(entry, Game) else order
        order = _moved(order, (match.loser, match.winner), len(order))
        return _moved(order, (match.winner,), 0) if self.stays_on(match) else order


def _moved(order: list[int], sides: Iterable[int], place: int) -> list[int]:
    moving = list(sides)
    others = [side for side in order if side not in moving]
    return [*others[:place], *moving, *others[place:]]
