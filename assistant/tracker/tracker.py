"""Utterances in, ranked candidates out. A tracker is immutable, so that undo is an older one."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np

from assistant.game.record import Record
from assistant.game.shots import AsSaid, Shot
from assistant.language.utterances import ASSERTED, Utterance, Voiceprint
from assistant.tracker import priors
from assistant.tracker.accents import MOST_TAKES, Take, adapted
from assistant.tracker.candidates import Candidate, SealedFleets, candidate_of
from assistant.tracker.evidence import HeardAnswer, HeardCall, HeardMove, MoveRun, runs_of
from assistant.tracker.explanations import Explanation, explain_answer, explain_call
from assistant.tracker.priors import CHANNELS, Observation
from assistant.tracker.voices import Role, Voices, VoiceSample

_MOST_CANDIDATES = 20
_MOST_EXPLANATIONS = 32
_BEAM = 9.0
"""A candidate this far behind the best, in log probability, is dropped."""
_CONTENDER = 2.5
# Candidates that differ only long ago would otherwise crowd out those that differ now.
_RECENT_SHOTS = 3
_MOST_WITH_ONE_PRESENT = 3
_LONGEST_RUN = 40

MoveFilter = Callable[[Candidate, Candidate], bool]
"""Whether people can have made the move that leads from one candidate to the other."""


@dataclass(frozen=True, eq=False)
class Tracker:
    candidates: tuple[Candidate, ...]
    """Likeliest first."""
    next_id: int = 1
    earlier_takes: Sequence[Sequence[Take]] = ((), ())
    """How each side said its letters in the games before."""
    ruled_out: Candidate | None = None
    """The best before the last answer, if that answer was impossible in it. It may be a bluff."""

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
        """The probability that this side fired this shot, at this square."""

        def agreement(candidate: Candidate) -> float:
            grid = candidate.grids[shot.side]
            return (
                dict(grid.squares_of(shot.id)).get(shot.square, 0) if shot.id in grid.shots else 0
            )

        return self.chance(agreement)

    def takes(self, side: int) -> list[Take]:
        """This side's latest letters, each as it sounded and as the record has it."""
        takes, grid = list(self.earlier_takes[side]), self.best.grids[side]
        for shot, attempt in zip(grid.shots.values(), grid.attempts, strict=True):
            if shot.square and shot.id not in grid.misfits and (sound := attempt.call.sound):
                corrected = attempt.call.is_certain or attempt.is_restated or shot.id in grid.caught
                takes.append(Take(sound, shot.square[0], corrected))
        return takes[-MOST_TAKES:]

    def repeats(self) -> dict[tuple[int, str], float]:
        """The chance that the latest utterance repeated a square, by side and square."""
        chances: dict[tuple[int, str], float] = defaultdict(float)
        for candidate, probability in zip(self.candidates, self.probabilities, strict=True):
            for call in candidate.just_called:
                fit = candidate.grids[candidate.caller].fit(call)
                if fit.repeated_square and candidate.calls:
                    chances[candidate.caller, fit.repeated_square] += (
                        probability * fit.repeat / fit.total
                    )
        return chances

    def hear(
        self, utterance: Utterance, asked: int | None = None, allows: MoveFilter = lambda *_: True
    ) -> "Tracker":
        """`asked` is the shot that the referee has a question open about."""
        runs = runs_of(utterance, self.record.rules, self.next_id)
        runs = [self._accented(run) for run in runs if len(run.steps) <= _LONGEST_RUN]
        candidates = [
            candidate.but(just_called=(), log_patience=0.0) for candidate in self.candidates
        ]
        told = [_as_talk(candidate, utterance, runs) for candidate in candidates]
        for run in runs:
            floor = max(candidate.score for candidate in told) - _BEAM
            told += _following(candidates, run, utterance, asked, floor, allows)
            if self.ruled_out and isinstance(run.steps[0], HeardAnswer):
                bluffed = [_weighed(self.ruled_out, priors.REPLACED.chance)]
                told += _following(bluffed, run, utterance, asked, floor, allows)
        steps = max((len(run.steps) for run in runs), default=0)
        kept = _thinned(_checked(_pruned(told)))
        ruled_out = self._ruled_out(kept, utterance)
        after = replace(self, candidates=kept, next_id=self.next_id + steps, ruled_out=ruled_out)
        # A script keeps one record, so that it goes on the same after a resume. Only the next line
        # can tell whether a square was a call, a remark or the reply to a question.
        is_open = any(
            isinstance(run.steps[-1], HeardCall) and (asked or run.stances[-1] != ASSERTED)
            for run in runs
        )
        is_script = _gap_s(self.best, utterance) is None
        return after.keeping(after.candidates[:1]) if is_script and not is_open else after

    def settled(self, candidate: Candidate) -> "Tracker":
        """The table has ruled: this candidate is the only one."""
        only = (candidate.checked,)
        return replace(self, candidates=only, next_id=self.next_id + 1, ruled_out=None)

    def keeping(self, candidates: Iterable[Candidate]) -> "Tracker":
        return replace(self, candidates=_checked(_pruned(candidates)), ruled_out=None)

    def _ruled_out(self, kept: Sequence[Candidate], utterance: Utterance) -> Candidate | None:
        """It is held until the next call, after which no answer can be taken back."""
        shots, now = self.record.shots, kept[0]
        if self.ruled_out and now.record.shots == shots and not now.calls:
            return _as_talk(self.ruled_out, utterance, ())
        was_answered = self.best.calls and not now.calls
        if not was_answered:
            return None
        results = [shot.result for shot in shots]
        lives_on = any([s.result for s in c.record.shots[: len(shots)]] == results for c in kept)
        return None if lives_on else self.best.but(just_called=())

    def _accented(self, run: MoveRun) -> MoveRun:
        if not isinstance(call := run.steps[0], HeardCall) or not call.sound:
            return run
        return replace(run, steps=(adapted(call, self.takes(self.best.side_to_call)),))


def _gap_s(candidate: Candidate, utterance: Utterance) -> float | None:
    """None for a typed line that came with no time."""
    gap_s = utterance.start_s - candidate.last_move_s
    return gap_s if gap_s > 0 or utterance.end_s > utterance.start_s else None


def _as_talk(candidate: Candidate, utterance: Utterance, runs: Sequence[MoveRun]) -> Candidate:
    moves = sum(run.probability for run in runs)
    other_words, strays = max(1 - moves, 0), CHANNELS[utterance.source].stray * moves
    if candidate.calls:
        is_lone_word = 0 < utterance.end_s - utterance.start_s <= priors.LONE_WORD_S
        other_words *= priors.LONE_WORD_BEFORE_ANSWER if is_lone_word else 1
        strays += sum(run.probability * _likeness_to_talk(run.steps[0]) for run in runs)
    return _kept_waiting(_weighed(candidate, priors.TALK_PER_S * (other_words + strays)), utterance)


def _kept_waiting(candidate: Candidate, utterance: Utterance) -> Candidate:
    """The longer that no move comes, the less likely it is that one was due."""
    is_firm = candidate.calls and not candidate.calls[-1].musing
    awaited = priors.ANSWER[0] if is_firm else priors.NEXT_CALL
    gap_s = _gap_s(candidate, utterance)
    gap_s = gap_s and gap_s + utterance.end_s - utterance.start_s
    chance = awaited.still_awaited(gap_s, CHANNELS[utterance.source])
    return candidate.but(log_patience=math.log(chance))


def _likeness_to_talk(step: HeardMove) -> float:
    if not isinstance(step, HeardCall) or not step.sound:
        return 0.0
    return sum(chance for square, chance in step.squares if square in priors.ALSO_WORDS)


def _following(
    candidates: Sequence[Candidate],
    run: MoveRun,
    utterance: Utterance,
    asked: int | None,
    floor: float,
    allows: MoveFilter,
) -> Sequence[Candidate]:
    """The candidates in which this run is what was said."""
    candidates = [_weighed(candidate, run.probability) for candidate in candidates]
    # A voice counts once. With an answer in it, any call before is the defender's echo.
    voiced = next((step for step in run.steps if isinstance(step, HeardAnswer)), run.steps[0])
    for at, (step, stances) in enumerate(zip(run.steps, run.stances, strict=True)):
        voice = VoiceSample.of(utterance) if step is voiced else None
        options: list[_Option] = []
        for candidate in candidates:
            same_breath = at > 0 and candidate.last_move_s == utterance.end_s
            gap_s = 0.0 if same_breath else _gap_s(candidate, utterance)
            fits = candidate.voices.fits(_role(step), voice)
            observed = Observation(CHANNELS[utterance.source], gap_s, stances, fits, same_breath)
            options += _options(candidate, step, observed, asked)
        candidates = _pruned(_worked_out(options, step, voice, utterance, floor, allows))
    return candidates


class _Option(NamedTuple):
    guess: float
    """At the score that it leads to."""
    weight: float
    before: Candidate
    explanation: Explanation


def _options(
    candidate: Candidate, step: HeardMove, observed: Observation, asked: int | None
) -> Iterator[_Option]:
    if isinstance(step, HeardCall):
        explanations = explain_call(candidate, step, observed, asked)
    else:
        explanations = explain_answer(candidate, step, observed, asked)
    for each in explanations:
        fit = fmean(observed.voice_fits[speaker] for speaker in each.speakers)
        if (weight := each.weight * fit) > 0:
            yield _Option(candidate.score + math.log(weight), weight, candidate, each)


def _worked_out(
    options: list[_Option],
    step: HeardMove,
    voice: VoiceSample | None,
    utterance: Utterance,
    floor: float,
    allows: MoveFilter,
) -> Iterable[Candidate]:
    likeliest = sorted(options, key=lambda option: -option.guess)[:_MOST_EXPLANATIONS]
    for guess, weight, before, explanation in likeliest:
        if guess < floor:
            return
        if explanation.candidate is None:
            candidate = _kept_waiting(_weighed(before, weight), utterance)
        else:
            candidate = _weighed(explanation.candidate(), weight)
            if not allows(before, candidate):
                continue
            voices, (speaker, *others) = candidate.voices, explanation.speakers
            voices = voices if others else voices.learning(speaker, _role(step), voice)
            candidate = candidate.but(voices=voices, last_move_s=utterance.end_s, log_patience=0.0)
        floor = max(floor, candidate.score - _BEAM)
        yield candidate


def _role(step: HeardMove) -> Role:
    return "call" if isinstance(step, HeardCall) else "answer"


def _weighed(candidate: Candidate, weight: float) -> Candidate:
    return candidate.but(log_plausibility=candidate.log_plausibility + math.log(weight))


def _checked(candidates: tuple[Candidate, ...]) -> tuple[Candidate, ...]:
    """Only the likeliest is held against the sealed fleets, so that no runner-up leaks them."""
    while (best := candidates[0].checked) is not candidates[0]:
        candidates = tuple(sorted((best, *candidates[1:]), key=lambda each: -each.score))
    return candidates


def _thinned(candidates: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """Outsiders keep few sequences, which is most of what makes a reply quick."""
    floor = candidates[0].score - _CONTENDER
    contending = {
        grid for candidate in candidates if candidate.score > floor for grid in candidate.grids
    }
    return tuple(
        candidate.but(grids=tuple(c if c in contending else c.thinned for c in candidate.grids))
        for candidate in candidates
    )


def _pruned(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """The best candidates, with those that agree on the record and the moment joined into one."""
    ordered = sorted(candidates, key=lambda candidate: -candidate.score)
    distinct: dict[Hashable, Candidate] = {}
    presents: Counter[Hashable] = Counter()
    for candidate in ordered:
        if candidate.score < ordered[0].score - _BEAM or len(distinct) == _MOST_CANDIDATES:
            break
        moment = candidate.calls, candidate.side_to_call, candidate.last_move_s
        shots, key = candidate.record.shots, (candidate.record.shots, moment)
        if twin := distinct.get(key):
            distinct[key] = _weighed(twin, 1 + math.exp(candidate.score - twin.score))
        elif presents[shots[-_RECENT_SHOTS:], moment] < _MOST_WITH_ONE_PRESENT:
            presents[shots[-_RECENT_SHOTS:], moment] += 1
            distinct[key] = candidate
    return tuple(sorted(distinct.values(), key=lambda candidate: -candidate.score))
