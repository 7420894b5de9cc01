"""Utterances in, ranked candidates out. It is immutable, so going back is keeping an older one."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from assistant.game.record import Record
from assistant.game.shots import AsSaid, Shot
from assistant.language.utterances import ASSERTED, Utterance, Voiceprint
from assistant.tracker import beam
from assistant.tracker.candidates import Candidate, SealedFleets, candidate_of
from assistant.tracker.evidence import HeardCall, MoveRun, runs_of
from assistant.tracker.grids import TrackingGrid
from assistant.tracker.voices import Voices, VoiceSample
from assistant.tracker.weighing import MoveFilter, Weighing

_LONGEST_RUN = 40


@dataclass(frozen=True, eq=False)
class Tracker:
    candidates: tuple[Candidate, ...]
    """Likeliest first."""
    next_id: int = 1
    heard_s: float = 0.0
    """When the latest utterance ended."""

    @classmethod
    def of(
        cls,
        record: Record,
        now_s: float,
        callers: Sequence[Sequence[Voiceprint]],
        calls: Sequence[Shot] = (),
        as_said: Collection[AsSaid] = (),
        fleets: SealedFleets = (None, None),
    ) -> "Tracker":
        """`callers` holds what is known of each side's calling voice. `calls` await answers."""
        voices = Voices()
        for side, voiceprints in enumerate(callers):
            for voiceprint in voiceprints:
                voices = voices.learning(side, "call", VoiceSample(np.array(voiceprint)))
        if calls and calls[0].id == 0:  # a solo game of journal 2, whose calls had no ids
            last_id = max((shot.id for shot in record.shots), default=0)
            calls = [replace(call, id=last_id + 1 + call.id) for call in calls]
        ids = [shot.id for shot in (*record.shots, *calls)] + [said.call_id for said in as_said]
        next_id = max(ids, default=0) + 1
        candidate = candidate_of(record, calls, now_s, as_said, fleets)
        return cls((candidate.but(voices=voices),), next_id)

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def record(self) -> Record:
        return self.best.record

    @cached_property
    def probabilities(self) -> tuple[float, ...]:
        weights = [math.exp(candidate.score - self.best.score) for candidate in self.candidates]
        return tuple(weight / sum(weights) for weight in weights)

    def chance(self, holds: Callable[[Candidate], float]) -> float:
        """The probability of something that each candidate can be asked."""
        return sum(p * holds(s) for s, p in zip(self.candidates, self.probabilities, strict=True))

    def chance_of(self, shot_id: int) -> float:
        """The probability that this shot was fired at all."""
        return self.chance(lambda candidate: bool(candidate.entry(shot_id)))

    def confidence(self, shot: Shot) -> float:
        """The probability that this side fired this shot, at this square and with this effect."""
        return self.chance(lambda candidate: _agreement(candidate.grids[shot.side], shot))

    def repeats(self) -> dict[tuple[int, str], float]:
        """The chance that the latest utterance repeated a square, by side and square."""
        chances = defaultdict[tuple[int, str], float](float)
        for candidate, probability in zip(self.candidates, self.probabilities, strict=True):
            side = candidate.caller
            for fit in map(candidate.grids[side].fit, candidate.just_called):
                if fit.repeated_square and candidate.calls:
                    chances[side, fit.repeated_square] += probability * fit.repeat / fit.total
        return chances

    def hear(
        self, utterance: Utterance, asked: int | None = None, allows: MoveFilter = lambda *_: True
    ) -> "Tracker":
        """`asked` is the shot that the referee has a question open about."""
        runs = runs_of(utterance, self.record.rules, self.next_id)
        runs = [self._accented(run) for run in runs if len(run.steps) <= _LONGEST_RUN]
        weighing = Weighing(utterance, self.heard_s, asked, allows)
        following = weighing.after(self.candidates, runs)
        next_id = self.next_id + max((len(run.steps) for run in runs), default=0)
        after = replace(self.keeping(following), next_id=next_id, heard_s=utterance.end_s)
        # A script keeps one record, so that it goes on the same after a resume. Only the next line
        # can tell whether a square was a call, a remark or the reply to a question.
        is_open = any(
            isinstance(run.steps[-1], HeardCall) and (asked or run.stances[-1] != ASSERTED)
            for run in runs
        )
        is_script = weighing.gap_s(self.best) is None
        return after.keeping(after.candidates[:1]) if is_script and not is_open else after

    def settled(self, candidate: Candidate) -> "Tracker":
        """The table has ruled: this candidate is the only one."""
        return replace(self, candidates=(candidate.checked,), next_id=self.next_id + 1)

    def keeping(self, candidates: Iterable[Candidate]) -> "Tracker":
        return replace(self, candidates=beam.kept(candidates))

    def _accented(self, run: MoveRun) -> MoveRun:
        if not isinstance(call := run.steps[0], HeardCall) or not call.sound:
            return run
        return replace(run, steps=(self.best.grids[self.best.side_to_call].adapted(call),))


def _agreement(grid: TrackingGrid, shot: Shot) -> float:
    if shot.id not in grid.shots:
        return 0.0
    at = [*grid.shots].index(shot.id)
    results = (None, "hit", "sunk") if shot.result in ("hit", "sunk") else (None, shot.result)
    marks = ((sequence.marks[at], chance) for sequence, chance in grid.sequences)
    return sum(p for mark, p in marks if mark.square == shot.square and mark.result in results)
