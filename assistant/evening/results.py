"""The one record of who beat whom. The voice, the terminal, the page and the recap all read it.

`contests` works out the matches of the contest that is on. This adds the contests before it, who
played for each side at the time, and who is champion.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from assistant.evening.contests import schedule
from assistant.evening.contests.matches import GameOrReport, Match, pairing_of, timeline
from assistant.evening.memo import keeps_latest
from assistant.evening.state import EveningState, Game, Side


@dataclass(frozen=True)
class Entrant:
    """A side, as it took part in one game or match."""

    side: int
    line_ups: tuple[Side, ...]
    """More than one if somebody stepped in."""

    @property
    def people(self) -> tuple[str, ...]:
        """Those who finished."""
        return self.line_ups[-1].people

    @property
    def name(self) -> str:
        return self.line_ups[-1].name

    @property
    def label(self) -> str:
        """For a score: "Ben", or "Ben, then Eve"."""
        return ", then ".join(line_up.name for line_up in self.line_ups)


@dataclass(frozen=True)
class MatchResult:
    """A match, with the people who played it."""

    match: Match
    entrants: tuple[Entrant | None, Entrant | None]
    """None while undecided, or for a bye."""

    @property
    def winner(self) -> Entrant | None:
        return next((e for e in self.entrants if e and e.side == self.match.winner), None)

    @property
    def loser(self) -> Entrant | None:
        return next((e for e in self.entrants if e and e.side == self.match.loser), None)

    @property
    def games(self) -> tuple[Game, ...]:
        return tuple(e for e in self.match.entries if isinstance(e, Game) and e.was_played)

    @property
    def took_place(self) -> bool:
        return self.match.has_begun or self.match.decision == "walkover"


@dataclass(frozen=True)
class Contest:
    number: int
    kind: Literal["series", "bracket", "winner-stays-on"]
    drawn: tuple[MatchResult, ...]
    """Its matches in order, with those that are still to come."""
    strays: tuple[MatchResult, ...]
    """Matches that were played, and are no part of it as it now stands."""

    @property
    def results(self) -> tuple[MatchResult, ...]:
        """The matches that have a game or a winner."""
        return tuple(result for result in (*self.drawn, *self.strays) if result.took_place)

    @property
    def has_results(self) -> bool:
        return any(each.winner or any(each.match.wins) for each in self.results)

    @property
    def winners(self) -> tuple[Entrant, ...]:
        """Of each match that took place."""
        return tuple(each.winner for each in self.drawn if each.winner and each.took_place)

    @property
    def is_decided(self) -> bool:
        """Whether it has a say in who is the evening's champion."""
        return bool(self.champion or (self.winners and self.kind != "bracket"))

    @property
    def champion(self) -> Entrant | None:
        if self.kind == "winner-stays-on":
            return _with_most_wins(self.winners)
        finals = (each for each in self.drawn if each.match.stage in ("series", "final"))
        return next(finals).winner


@dataclass(frozen=True)
class Win:
    """One game or report that has a winner, and so can be corrected."""

    id: str
    entry: GameOrReport
    match: Match
    winner: Side
    loser: Side

    @property
    def game(self) -> Game | None:
        return self.entry if isinstance(self.entry, Game) else None


def wins(state: EveningState) -> tuple[Win, ...]:
    """Oldest first."""
    played = ((c.number, each.match) for c in contests(state) for each in c.results)
    matches = {(number, pairing_of(match)): match for number, match in played}
    found = []
    for (game, report), entry in timeline(state):
        if (side := entry.winning_side) is not None:
            match = matches[entry.contest, pairing_of(entry)]
            name = f"report-{report}" if report else f"game-{game}"
            sides = sorted(entry.sides, key=lambda each: each != side)
            winner, loser = ([*_line_ups(entry, each)][-1] for each in sides)
            found.append(Win(name, entry, match, winner, loser))
    return tuple(found)


@keeps_latest
def contests(state: EveningState) -> tuple[Contest, ...]:
    """Oldest first. The last may have just been drawn."""
    earlier = (state.as_in_contest(closed.contest) for closed in state.closed)
    return tuple(map(current, (*earlier, state))) if state.draw else ()


def current(state: EveningState) -> Contest:
    drawn, entries = schedule.of(state).matches, schedule.of(state).entries
    known = {*map(pairing_of, drawn)}
    strays = [schedule.match_of(state, its[0]) for key, its in entries.items() if key not in known]
    return Contest(
        state.contest,
        "series" if schedule.is_series(state) else state.contest_kind,
        tuple(_result(state, match) for match in drawn),
        tuple(_result(state, match) for match in strays),
    )


def champion(state: EveningState) -> Entrant | None:
    """The winner of a bracket, or whoever has won most matches in contests like the latest.

    A contest that is still undecided takes the title only from somebody whom it has knocked out.
    """
    decided, later = list(contests(state)), list[Contest]()
    while decided and not decided[-1].is_decided:
        later.append(decided.pop())
    holder = decided[-1].champion if decided else None
    if decided and decided[-1].kind != "bracket" and decided[-1].winners:
        alike = (each for each in decided if _counts_with(each, decided[-1]))
        holder = _with_most_wins([winner for each in alike for winner in each.winners])
    return None if holder and any(_has_knocked_out(each, holder) for each in later) else holder


def tally(winners: Sequence[Entrant]) -> list[tuple[Entrant, int]]:
    """Most wins first. A team keeps its wins as it changes, but a substitute inherits none."""

    def as_now(winner: Entrant) -> Entrant:
        later = (each for each in reversed(winners) if each.side == winner.side)
        return next(each for each in later if {*each.people} & {*winner.people})

    by_people = {frozenset(winner.people): winner for winner in winners}
    return Counter(by_people[frozenset(as_now(each).people)] for each in winners).most_common()


def results(state: EveningState) -> tuple[MatchResult, ...]:
    return tuple(result for contest in contests(state) for result in contest.results)


def played(state: EveningState) -> tuple[Game, ...]:
    return tuple(game for game in state.games if game.was_played)


def entrant_in(game: Game, seat: int) -> Entrant:
    return _entrant(game.sides[seat], _line_ups(game, game.sides[seat]))


def _with_most_wins(winners: Sequence[Entrant]) -> Entrant | None:
    """A tie has none."""
    counts = tally(winners)
    leaders = [entrant for entrant, count in counts if count == counts[0][1]]
    return leaders[0] if len(leaders) == 1 else None


def _counts_with(earlier: Contest, later: Contest) -> bool:
    """Series count together only between the same two sides."""
    if earlier.kind == later.kind == "series":
        return {*earlier.drawn[0].match.sides} == {*later.drawn[0].match.sides}
    return earlier.kind == later.kind


def _has_knocked_out(contest: Contest, entrant: Entrant) -> bool:
    beaten = (each.loser for each in contest.drawn if each.loser and each.match.has_begun)
    return any({*loser.people} & {*entrant.people} for loser in beaten)


def _result(state: EveningState, match: Match) -> MatchResult:
    entries = [each for each in match.entries if not isinstance(each, Game) or each.was_played]

    def entrant(side: int) -> Entrant:
        line_ups = [line_up for entry in entries for line_up in _line_ups(entry, side)]
        return _entrant(side, line_ups or [_sides_when_decided(state, match)[side]])

    one, other = (None if side is None else entrant(side) for side in match.sides)
    return MatchResult(match, (one, other))


def _sides_when_decided(state: EveningState, match: Match) -> tuple[Side, ...]:
    """A walkover is stored nowhere, so it is looked for among the earlier rosters."""
    if match.decision != "walkover":
        return state.sides
    found = state.sides
    for past in reversed(state.rosters):
        games, reports = state.games[: past.games], state.reports[: past.reports]
        sides = (*past.sides, *state.sides[len(past.sides) :])
        then = schedule.of(replace(state, sides=sides, games=games, reports=reports)).matches
        if not any((each.sides, each.winner) == (match.sides, match.winner) for each in then):
            break
        found = sides
    return found


def _line_ups(entry: GameOrReport, side: int) -> Iterator[Side]:
    seat = entry.sides.index(side)
    if isinstance(entry, Game):
        yield from (Side(relief.people) for relief in entry.relieved if relief.seat == seat)
        yield Side(entry.seats[seat].people)
    else:
        yield Side(entry.people[seat])


def _entrant(side: int, line_ups: Iterable[Side]) -> Entrant:
    """A team that only grew is still one line-up."""
    kept: list[Side] = []
    for line_up in line_ups:
        if kept and {*kept[-1].people} <= {*line_up.people}:
            kept.pop()
        kept.append(Side(line_up.people))
    return Entrant(side, tuple(kept))
