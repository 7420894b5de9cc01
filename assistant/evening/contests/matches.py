"""One meeting of two sides, in any kind of contest.

Only the draw, the games and the reports are stored. Who has won a match follows from them, so
undoing a win needs no bookkeeping.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from assistant.evening.state import EveningState, Game, Report

MatchStage = Literal[
    "series", "round", "quarter_final", "semi_final", "final", "third_place", "queue"
]
DecidedBy = Literal["played", "conceded", "reported", "walkover", "bye"]
GameOrReport = Game | Report
"""What a match is made of."""
Pairing = tuple[int, frozenset[int | None]]
"""What tells a contest's matches apart: the number of one, and its sides."""


@dataclass(frozen=True)
class Match:
    sides: tuple[int | None, int | None]
    """None while undecided, or for a bye."""
    stage: MatchStage
    best_of: int
    round: int = 1
    number: int = 0
    """As in `Game.match`."""
    entries: tuple[GameOrReport, ...] = ()
    wins: tuple[int, int] = (0, 0)
    winner: int | None = None
    decision: DecidedBy | None = None

    @property
    def pair(self) -> tuple[int, ...]:
        """The sides that are known."""
        return tuple(side for side in self.sides if side is not None)

    @property
    def playable(self) -> bool:
        return self.winner is None and None not in self.sides

    @property
    def has_begun(self) -> bool:
        return any(isinstance(entry, Report) or entry.was_played for entry in self.entries)

    @property
    def loser(self) -> int | None:
        return None if self.winner is None else self.rival_of(self.winner)

    @property
    def wins_needed(self) -> int:
        return self.best_of // 2 + 1

    def rival_of(self, side: int) -> int | None:
        return self.sides[self.sides[0] == side]

    def wins_of(self, side: int) -> int:
        return self.wins[self.sides.index(side)]

    def holds(self, entry: GameOrReport) -> bool:
        return pairing_of(entry) == pairing_of(self)


def pairing_of(part: Match | GameOrReport) -> Pairing:
    return part.number if isinstance(part, Match) else part.match, frozenset(part.sides)


def timeline(state: EveningState) -> list[tuple[tuple[int, int], GameOrReport]]:
    """The evening's games and reports in order, each beside the games and reports up to it."""
    games = (((game.number, 0), game) for game in state.games)
    reports = (((each.after_game, count), each) for count, each in enumerate(state.reports, 1))
    return sorted([*games, *reports], key=lambda timed: timed[0])


def scored(
    state: EveningState, match: Match, entries: Mapping[Pairing, list[GameOrReport]]
) -> Match:
    """A pairing as it stands after those of the contest's entries that are its own."""
    if None in match.sides:
        return match
    own = tuple(entries.get(pairing_of(match), ()))
    games = [entry for entry in own if isinstance(entry, Game) or entry.one_game_of]
    one, other = (sum(game.winning_side == side for game in games) for side in match.pair)
    best_of = (games and _length(games[-1])) or match.best_of
    match = replace(match, entries=own, wins=(one, other), best_of=best_of)
    whole = next((e for e in own if isinstance(e, Report) and not e.one_game_of), None)
    if whole and whole.score:
        match = replace(
            match, wins=whole.score if whole.sides == match.sides else whole.score[::-1]
        )
    elif max(match.wins) >= match.wins_needed:
        return replace(match, winner=match.sides[one < other], decision=_decision(games[-1]))
    if whole:
        return replace(match, winner=whole.winner, decision=_decision(whole))
    if gone := [side for side in match.pair if state.sides[side].left]:
        first_gone = max(gone, key=lambda side: _absences(state, side))
        return replace(match, winner=match.rival_of(first_gone), decision="walkover")
    return match


def _length(entry: GameOrReport) -> int | None:
    return entry.best_of if isinstance(entry, Game) else entry.one_game_of


def _decision(last: GameOrReport) -> DecidedBy:
    if isinstance(last, Report):
        return "conceded" if last.conceded else "reported"
    return last.ending if last.ending in ("conceded", "reported") else "played"


def _absences(state: EveningState, side: int) -> int:
    """More for a side that left sooner."""
    rosters = (past.sides for past in reversed(state.rosters) if side < len(past.sides))
    return len(list(takewhile(lambda sides: sides[side].left, rosters)))
