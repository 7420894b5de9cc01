"""One side's tracking grid, kept as several weighted sequences.

What one side's misheard square was has no bearing on the other side's, so each has a grid of
its own. Candidates, which settle who fired what, share grids between them.

A sealed fleet is consulted only to check the likeliest sequence. While that agrees with it, every
weight is what it would be with any other fleet, so no question or warning can give a ship away.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from assistant import thresholds
from assistant.game.fleet import Fleet
from assistant.game.possible_fleets import every_fleet
from assistant.game.rules import Rules
from assistant.game.shots import Shot
from assistant.tracker import inference, priors
from assistant.tracker.accents import Array, LabelledSound, LetterSound, letter_weights
from assistant.tracker.evidence import HeardAnswer, HeardCall, Outcome, Squares, ranked
from assistant.tracker.sequences import ShotSequence

_MOST_SEQUENCES = 32
_FEW_SEQUENCES = 4
_NEW_SEQUENCES = 6
_MOST_ROWS_TRIED = 120_000
"""Bounds the solver's work early in a game, when there are most layouts and least to correct."""
_NEGLIGIBLE = 2e-5
# An engine's probabilities assume that answers are about equally likely; this undoes that.
_COMMON_ANSWERS = 2.5
_BLUFF_OR_MISHEARING = 0.05
"""How often a real answer contradicts the sealed fleet at every square that was heard."""
_MOST_MISFITS = 2
"""With more on record, the fleet was probably entered wrongly."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """The evidence for one shot."""

    id: int
    call: HeardCall
    answer: HeardAnswer
    forfeit: bool = False
    """A repeat that ended the turn without an answer."""

    @property
    def is_restated(self) -> bool:
        """Whether its square came with its answer or later: tapped, corrected or said again."""
        return self.call.id >= self.id and self.call.likeliest is not None


@dataclass(frozen=True, slots=True)
class CallFit:
    """How well a call fits, as a fresh square and as a repeat. A call at random scores 1."""

    fresh: float
    repeat: float
    repeated_square: str | None

    @property
    def total(self) -> float:
        return self.fresh + self.repeat


@dataclass(frozen=True, eq=False)
class TrackingGrid:
    side: int
    sequences: tuple[tuple[ShotSequence, float], ...]
    """Likeliest first, with probabilities."""
    attempts: tuple[Attempt, ...] = ()
    earlier: "TrackingGrid | None" = None
    log_evidence: float = 0.0
    """How well all its attempts fit the way that people aim and the fleets that are legal."""
    sealed: Fleet | None = None
    """The fleet that this side fires at."""
    caught: frozenset[int] = frozenset()
    """The shots whose likeliest hearing that fleet contradicted."""
    known: tuple[LabelledSound, ...] = ()
    """The side's letters that no sequence may change: from before this game, or corrected."""

    @property
    def likeliest(self) -> ShotSequence:
        return self.sequences[0][0]

    @property
    def rules(self) -> Rules:
        return self.likeliest.fleets.rules

    @property
    def slipped(self) -> bool:
        return self.likeliest.slipped

    def after(self, attempt: Attempt) -> "TrackingGrid":
        return _after(self, attempt)

    def with_attempts(self, attempts: tuple[Attempt, ...]) -> "TrackingGrid":
        """The grid of another history, reusing as much of this one as they share."""
        grid = self
        while grid.earlier and grid.attempts != attempts[: len(grid.attempts)]:
            grid = grid.earlier
        for at, attempt in enumerate(attempts[len(grid.attempts) :]):
            grid = (grid.checked if at else grid).after(attempt)
        return grid

    def knowing(self, known: tuple[LabelledSound, ...]) -> "TrackingGrid":
        """Worked out again from the first shot, since these bear on every call like them."""
        if known == self.known:
            return self
        return replace(self.with_attempts(()), known=known).with_attempts(self.attempts)

    def adapted(self, call: HeardCall) -> HeardCall:
        """The call as this side's accent makes it."""
        if not call.sound:
            return call
        call = call.with_letters(_letter_shares(self, call.sound).sum(axis=0).tolist())
        return replace(call, squares=ranked(dict(call.squares)))

    @cached_property
    def sounds(self) -> dict[int, LetterSound]:
        """By position, of the attempts whose letters are not simply known."""
        known = {each.sound for each in self.known}
        sounds = enumerate(attempt.call.sound for attempt in self.attempts)
        return {at: sound for at, sound in sounds if sound and sound not in known}

    @property
    def letters(self) -> list[LabelledSound]:
        """All that the side has said, with the letters that the record gives them."""
        letters = list(self.known)
        for at, sound in self.sounds.items():
            attempt, square = self.attempts[at], self.likeliest.marks[at].square
            if square and attempt.id not in self.misfits:
                confirmed = any(attempt.call.refused) or attempt.id in self.caught
                letters.append(LabelledSound(sound, square[0], confirmed))
        return letters

    @cached_property
    def misfits(self) -> frozenset[int]:
        """The shots that contradict the sealed fleet, in the likeliest sequence."""
        places = self.likeliest.misfits(self.sealed) if self.sealed else ()
        return frozenset(self.attempts[at].id for at in places)

    @cached_property
    def trusted(self) -> Fleet | None:
        """The sealed fleet, unless the table has overruled it. Undoing that brings it back."""
        standing = [self.attempts[at] for at in self.likeliest.penalised]
        is_overruled = any(attempt.answer.pinned for attempt in standing)
        return None if is_overruled or len(standing) > _MOST_MISFITS else self.sealed

    @property
    def checked(self) -> "TrackingGrid":
        """Itself, unless the fleet newly contradicts it. Then those shots are weighed by that."""
        return self._reweighed or self

    # No cache may hold the grid itself. Such cycles outlive many games before they are collected.
    @cached_property
    def _reweighed(self) -> "TrackingGrid | None":
        fleet, likeliest = self.trusted, self.likeliest
        if not fleet or not (new := likeliest.misfits(fleet) - likeliest.penalised):
            return None
        weights = {}
        for sequence, probability in self.sequences:
            misfits = (sequence.misfits(fleet) & new) - sequence.penalised
            penalised = replace(sequence, penalised=sequence.penalised | misfits)
            weights[penalised] = probability * priors.WRONG_ANSWER ** len(misfits)
        log_evidence = self.log_evidence + math.log(sum(weights.values()) + _BLUFF_OR_MISHEARING)
        caught = self.caught.union(self.attempts[at].id for at in new)
        grid = replace(self, sequences=ranked(weights), log_evidence=log_evidence, caught=caught)
        return grid.checked

    @property
    def thinned(self) -> "TrackingGrid":
        """Only its likeliest sequences, for a candidate too unlikely to be worth the rest."""
        return self if len(self.sequences) <= _FEW_SEQUENCES else self._likeliest_few

    @cached_property
    def _likeliest_few(self) -> "TrackingGrid":
        return replace(self, sequences=ranked(dict(self.sequences[:_FEW_SEQUENCES])))

    def fit(self, call: HeardCall) -> CallFit:
        return _fit(self, call)

    def squares_of(self, shot_id: int) -> Squares:
        """The squares that a shot may have been, likeliest first."""
        at = next(at for at, attempt in enumerate(self.attempts) if attempt.id == shot_id)
        weights: dict[str | None, float] = defaultdict(float)
        for sequence, probability in self.sequences:
            weights[sequence.marks[at].square] += probability
        return ranked(weights)

    @cached_property
    def shots(self) -> dict[int, Shot]:
        """The likeliest sequence, with what the fleets add to it, by id."""
        return {attempt.id: self._concluded(at) for at, attempt in enumerate(self.attempts)}

    @cached_property
    def unannounced(self) -> frozenset[int]:
        """The shots that certainly sank a ship, though nobody was heard to say so.

        With a sealed fleet nobody needs to.
        """
        if self.trusted:
            return frozenset()
        marks = zip(self.shots.values(), self.likeliest.marks, strict=True)
        return frozenset(s.id for s, mark in marks if s.result == "sunk" != mark.result)

    def _concluded(self, at: int) -> Shot:
        attempt, mark = self.attempts[at], self.likeliest.marks[at]
        shot = Shot(attempt.id, self.side, mark.square, mark.result, mark.ship, mark.wasted)
        if mark.wasted or (mark.result in ("miss", "mine") and attempt.call.likeliest):
            return shot
        if mark.ship not in self.rules.ship_names:
            shot = replace(shot, ship=None)
        if mark.square and not attempt.answer.pinned:
            # What a fleet showed before the table overruled it has been announced, and stands.
            fleet = self.sealed if at < max(self.likeliest.penalised, default=0) else self.trusted
            if fleet and shot.struck and shot.id not in self.misfits:
                shot = inference.from_sealed_fleet(shot, fleet, self.likeliest.marks[:at])
            else:
                shot = inference.from_possible_fleets(shot, self.likeliest)
        if shot.result == "hit" and not self.rules.name_ship_on_hit:
            shot = replace(shot, ship=None)
        if mark.square and not attempt.call.likeliest:
            sure = dict(self.squares_of(attempt.id))[mark.square] >= thresholds.INFERRED_SQUARE
            shot = shot if sure else replace(shot, square=None)
        return shot


def blank_grid(rules: Rules, side: int, sealed: Fleet | None) -> TrackingGrid:
    fleets = every_fleet(rules, sealed=sealed is not None)
    return TrackingGrid(side, ((ShotSequence(fleets), 1.0),), sealed=sealed)


@lru_cache(maxsize=64)
def _letter_shares(grid: TrackingGrid, sound: LetterSound) -> Array:
    """The chance of each sequence with each letter. An accent only ever shares out the whole."""
    known = "".join(each.letter for each in grid.known)
    labellings = [
        known + "".join((sequence.marks[at].square or "?")[0] for at in grid.sounds)
        for sequence, _ in grid.sequences
    ]
    earlier = [*(each.sound for each in grid.known), *grid.sounds.values()]
    weights = letter_weights(sound, earlier, labellings, grid.rules.board.columns)
    weights *= [[probability] for _, probability in grid.sequences]
    return weights / float(weights.sum())


def _hearings(
    grid: TrackingGrid, call: HeardCall
) -> Iterator[tuple[ShotSequence, str | None, float]]:
    """Each sequence with each square that the call may be, weighed by sound and aim."""
    sound = None if any(each.sound is call.sound for each in grid.known) else call.sound
    board_squares = len(grid.rules.board.squares)
    for at, (sequence, probability) in enumerate(grid.sequences):
        shares = (_letter_shares(grid, sound)[at] / probability).tolist() if sound else None
        for square, heard in (call.with_letters(shares) if shares else call).squares:
            aim = board_squares * sequence.aim(square) if square else 1
            yield sequence, square, probability * heard * aim


@lru_cache(maxsize=256)
def _fit(grid: TrackingGrid, call: HeardCall) -> CallFit:
    fresh, repeats = 0.0, defaultdict[str, float](float)
    for sequence, square, weight in _hearings(grid, call):
        if square and square in sequence.tried:
            repeats[square] += weight
        else:
            fresh += weight
    likeliest = max(repeats, key=repeats.__getitem__, default=None)
    return CallFit((1 - priors.REPEAT) * fresh, priors.REPEAT * sum(repeats.values()), likeliest)


@lru_cache(maxsize=128)
def _after(grid: TrackingGrid, attempt: Attempt) -> TrackingGrid:
    """Tries the likeliest next shots first, and asks the solver only about those that matter."""
    trials = sorted(_trials(grid, attempt), key=lambda trial: -trial[0])
    trials = trials[: len(grid.sequences) * 3 // 2 + _NEW_SEQUENCES]
    following: dict[ShotSequence, float] = {}
    best = rows_tried = 0.0
    for weight, sequence, square, outcome in trials:
        if weight < best * _NEGLIGIBLE or rows_tried > _MOST_ROWS_TRIED:
            break
        if square in sequence.tried:
            results = [sequence.repeating(square or "", outcome)]
        else:
            results = list(sequence.firing(square, outcome))
            rows_tried += sequence.fleets.work
        for chance, longer in results:
            following[longer] = weight * chance * (_COMMON_ANSWERS if outcome else 1)
            best = max(best, following[longer])
    kept = [(sequence, share) for sequence, share in ranked(following) if share > _NEGLIGIBLE]
    evidence = grid.log_evidence + math.log(sum(following.values()))
    sequences, attempts = ranked(dict(kept[:_MOST_SEQUENCES])), (*grid.attempts, attempt)
    return replace(
        grid, sequences=sequences, attempts=attempts, earlier=grid, log_evidence=evidence
    )


def _trials(
    grid: TrackingGrid, attempt: Attempt
) -> Iterator[tuple[float, ShotSequence, str | None, Outcome | None]]:
    """Every sequence with every square and answer, before the fleets have weighed them."""
    as_fresh = priors.WRONG_ANSWER**2 if attempt.forfeit else 1 - priors.REPEAT
    as_repeat = priors.REPEAT * (1 if attempt.forfeit else priors.REPEAT_ANSWERED)
    for sequence, square, heard in _hearings(grid, attempt.call):
        for outcome, answered in attempt.answer.outcomes or ((None, 1.0),):
            weight = heard * answered * (as_repeat if square in sequence.tried else as_fresh)
            yield weight, sequence, square, outcome
            if square is None and outcome and outcome[0] == "sunk":
                for lead in sorted(sequence.leads):
                    yield weight * sequence.aim(lead), sequence, lead, outcome
