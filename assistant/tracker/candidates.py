"""A candidate is one account of the game so far: which utterances were whose calls and answers."""

import math
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from assistant.game.fleet import Fleet
from assistant.game.record import Record
from assistant.game.shots import AsSaid, Shot
from assistant.tracker.evidence import HeardAnswer, HeardCall
from assistant.tracker.grids import Attempt, TrackingGrid, blank_grid
from assistant.tracker.sequences import StatedShot
from assistant.tracker.voices import Voices

SealedFleets = tuple[Fleet | None, Fleet | None]
"""Each side's own, if it has given it to the referee."""


class SideAttempt(NamedTuple):
    side: int
    attempt: Attempt


@dataclass(frozen=True, eq=False)
class Candidate:
    opening: Record
    """The rules, who opened and who was handed the turn. It holds no shots."""
    grids: tuple[TrackingGrid, TrackingGrid]
    entries: tuple[SideAttempt, ...] = ()
    calls: tuple[HeardCall, ...] = ()
    """Waiting for answers, in the order that those are due."""
    caller: int = 0
    """Whose the waiting calls are."""
    last_move_s: float = 0.0
    last_shot_s: float = 0.0
    """Until there is one, each is when the game was opened or resumed."""
    voices: Voices = field(default_factory=Voices)
    log_plausibility: float = 0.0
    """Of everything but the shots and waiting calls, which the grids weigh."""
    log_wait: float = 0.0
    """Of waiting this long for the next move. It counts only until that comes."""
    just_called: tuple[HeardCall, ...] = ()
    """The calls of the latest utterance, each of which may be a repeat."""

    @cached_property
    def score(self) -> float:
        fits = (self.grids[self.caller].fit(call).total for call in self.calls)
        evidence = sum(grid.log_evidence for grid in self.grids)
        return self.log_plausibility + self.log_wait + evidence + sum(map(math.log, fits))

    @cached_property
    def record(self) -> Record:
        shots = (self.grids[side].shots[attempt.id] for side, attempt in self.entries)
        return replace(self.opening, shots=tuple(shots))

    @cached_property
    def as_heard(self) -> Hashable:
        """Its shots before the fleets have their say, and whichever utterances made them."""
        return tuple(
            (side, each.call.likeliest, each.answer.likeliest, each.forfeit)
            for side, each in self.entries
        )

    @cached_property
    def as_said(self) -> frozenset[AsSaid]:
        """With the record and the calls, all that it takes to make this candidate again.

        Where the recogniser was in doubt, only the likeliest hearing is given.
        """
        said = set()
        for at, call in enumerate(self.calls):
            musing, place = call.musing, None if self.record.winner is None else at
            if musing or place is not None:
                said.add(AsSaid(call.id, call.id, call.likeliest, musing=musing, left_over=place))
        for grid in self.grids:
            said.update(map(_as_said, grid.attempts, grid.likeliest.marks))
        return frozenset(said)

    @property
    def waiting(self) -> tuple[Shot, ...]:
        """The calls as the state and the screens have them."""
        return tuple(Shot(call.id, self.caller, call.likeliest, None) for call in self.calls)

    @property
    def side_to_call(self) -> int:
        return self.caller if self.calls else self.record.turn.side

    @property
    def shots_left(self) -> int:
        """How many the calling side still has in this turn, those waiting included."""
        return self.record.turn_of(self.side_to_call).shots_left

    @property
    def checked(self) -> "Candidate":
        """Itself, unless a sealed fleet newly contradicts its record."""
        grids = self.grids[0].checked, self.grids[1].checked
        return self if grids == self.grids else replace(self, grids=grids)

    def but(self, **changes: object) -> "Candidate":
        """A copy that differs in anything but its shots, and so keeps what follows from them."""
        candidate = replace(self, **changes)  # type: ignore[arg-type]
        vars(candidate).update(record=self.record, as_heard=self.as_heard)
        return candidate

    def weighed(self, weight: float) -> "Candidate":
        return self.but(log_plausibility=self.log_plausibility + math.log(weight))

    def with_entries(self, entries: Sequence[SideAttempt]) -> "Candidate":
        first, second = (
            grid.with_attempts(tuple(attempt for side, attempt in entries if side == grid.side))
            for grid in self.grids
        )
        return replace(self, grids=(first, second), entries=tuple(entries))

    def with_shot(self, side: int, attempt: Attempt) -> "Candidate":
        grid = self.grids[side].after(attempt)
        return replace(
            self,
            opening=replace(self.opening, handed_to=None),
            grids=(grid, self.grids[1]) if side == 0 else (self.grids[0], grid),
            entries=(*self.entries, SideAttempt(side, attempt)),
        )

    def called(self, side: int, call: HeardCall) -> "Candidate":
        """A new call by this side, after those of its own that are waiting."""
        just_called = self.just_called if call.musing else (*self.just_called, call)
        return self.but(calls=(*self.calls, call), caller=side, just_called=just_called)

    def answered(self, answer: HeardAnswer | None) -> "Candidate":
        """The first waiting call becomes a shot. None is an answer that was lost."""
        call, *waiting = self.calls
        answer = answer or HeardAnswer(call.id)
        candidate = self.with_shot(self.caller, Attempt(answer.id, call, answer))
        return replace(candidate, calls=tuple(waiting))

    def amended(self, attempt: Attempt) -> "Candidate":
        """New evidence for the shot with this attempt's id."""
        entries = [
            SideAttempt(s, attempt if old.id == attempt.id else old) for s, old in self.entries
        ]
        return self.with_entries(entries)

    def entry(self, shot_id: int | None) -> SideAttempt | None:
        return next((entry for entry in self.entries if entry.attempt.id == shot_id), None)


def candidate_of(
    record: Record,
    calls: Sequence[Shot],
    now_s: float,
    as_said: Collection[AsSaid],
    fleets: SealedFleets,
) -> Candidate:
    """A candidate that takes a record, often an empty one, and its waiting calls as certain.

    Given how they were said, it knows which parts were inferred, and may infer them anew.
    """
    said = {shot.id: _as_recorded(shot, record) for shot in (*record.shots, *calls)}
    said |= {each.id: each for each in as_said}
    grids = blank_grid(record.rules, 0, fleets[1]), blank_grid(record.rules, 1, fleets[0])
    waiting, caller = tuple(_call(said[call.id]) for call in calls), calls[0].side if calls else 0
    if not calls and record.winner is not None:
        left = {each.left_over: _call(each) for each in as_said if each.left_over is not None}
        waiting, caller = tuple(left[place] for place in sorted(left)), record.winner
    opening = Candidate(replace(record, shots=()), grids, (), waiting, caller, now_s, now_s)
    entries = [SideAttempt(shot.side, _attempt(said[shot.id])) for shot in record.shots]
    candidate = opening.with_entries(entries).checked
    if as_said and candidate.record != record:  # the record is what the table was told
        return candidate_of(record, calls, now_s, (), fleets)
    return candidate


def _as_said(attempt: Attempt, mark: StatedShot) -> AsSaid:
    call, answer = attempt.call, attempt.answer
    square, musing = mark.square if call.likeliest else None, call.musing
    # The mark of a repeat has no ship, but the shot may yet turn out to be none.
    named = (ship for (result, ship), _ in answer.outcomes if result == mark.result)
    ship = next(named, None) if mark.wasted else mark.ship
    return AsSaid(
        attempt.id, call.id, square, mark.result, ship, answer.pinned, attempt.forfeit, musing
    )


def _as_recorded(shot: Shot, record: Record) -> AsSaid:
    pinned = shot.result == "sunk" and shot.ship is not None
    forfeit = shot.wasted and not shot.result and record.rules.repeat_costs_turn
    return AsSaid(shot.id, shot.id, shot.square, shot.result, shot.ship, pinned, forfeit)


def _attempt(said: AsSaid) -> Attempt:
    outcomes = (((said.result, said.ship), 1.0),) if said.result else ()
    answer = HeardAnswer(said.id, outcomes, pinned=said.pinned)
    return Attempt(said.id, _call(said), answer, said.forfeit)


def _call(said: AsSaid) -> HeardCall:
    return HeardCall(said.call_id, ((said.square, 1.0),), said.musing)
