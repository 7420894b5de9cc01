"""The tracker: utterances in, ranked stories out. Immutable, so that undo is an older tracker."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.language.meanings import Utterance, Voiceprint
from assistant.tracker import habits
from assistant.tracker.evidence import Answer, Call, Run, Step, runs_of
from assistant.tracker.explanations import Explanation, explain_answer, explain_call
from assistant.tracker.habits import Pause
from assistant.tracker.stories import Story, story_of
from assistant.tracker.voices import Role, Vector, Voices

_MOST_STORIES = 20
_MOST_EXPLANATIONS = 32
_BEAM = 9.0
"""A story this far behind the best, in log probability, is dropped."""
_CONTENDER = 2.5
# Stories that differ only long ago would otherwise crowd out those that differ now.
_RECENT_SHOTS = 3
_MOST_WITH_ONE_PRESENT = 3
_TYPED_TALK = 1e-12
_LONGEST_RUN = 40


@dataclass(frozen=True, eq=False)
class Tracker:
    stories: tuple[Story, ...]
    """Likeliest first."""
    next_id: int = 1

    @classmethod
    def of(cls, record: Record, now_s: float, callers: Sequence[Sequence[Voiceprint]]) -> "Tracker":
        """`callers` holds whatever is already known of each side's calling voice."""
        voices = Voices()
        for side, voiceprints in enumerate(callers):
            for voiceprint in voiceprints:
                voices = voices.learning(side, "call", np.array(voiceprint))
        next_id = max((shot.id for shot in record.shots), default=0) + 1
        return cls((story_of(record, now_s).but(voices=voices),), next_id)

    @property
    def best(self) -> Story:
        return self.stories[0]

    @property
    def record(self) -> Record:
        return self.best.record

    @cached_property
    def probabilities(self) -> tuple[float, ...]:
        weights = [math.exp(story.score - self.best.score) for story in self.stories]
        return tuple(weight / sum(weights) for weight in weights)

    def chance(self, holds: Callable[[Story], float]) -> float:
        """The probability of something that each story can be asked."""
        return sum(p * holds(s) for s, p in zip(self.stories, self.probabilities, strict=True))

    def chance_of(self, shot_id: int) -> float:
        """The probability that this shot was fired at all."""
        return self.chance(lambda story: bool(story.entry(shot_id)))

    def confidence(self, shot: Shot) -> float:
        """The probability that this side fired this shot, at this square."""

        def agreement(story: Story) -> float:
            chart = story.charts[shot.side]
            return (
                dict(chart.squares_of(shot.id)).get(shot.square, 0) if shot.id in chart.shots else 0
            )

        return self.chance(agreement)

    def repeats(self) -> dict[tuple[int, str], float]:
        """The chance that the latest utterance repeated a square, by side and square."""
        chances: dict[tuple[int, str], float] = defaultdict(float)
        for story, probability in zip(self.stories, self.probabilities, strict=True):
            for call in story.just_called:
                fit = story.charts[story.caller].fit(call)
                if fit.repeated_square and story.calls:
                    chances[story.caller, fit.repeated_square] += (
                        probability * fit.repeat / fit.total
                    )
        return chances

    def hear(self, utterance: Utterance, asked: int | None = None) -> "Tracker":
        """`asked` is the shot that the referee has a question open about."""
        runs = runs_of(utterance, self.record.rules, self.next_id)
        runs = [run for run in runs if len(run.steps) <= _LONGEST_RUN]
        moves = sum(run.probability for run in runs)
        talk = habits.TALK_PER_S * (max(1 - moves, 0) + habits.STRAY_MOVE * moves)
        stories = [story.but(just_called=(), log_patience=0.0) for story in self.stories]
        told = [_as_talk(story, utterance, talk) for story in stories]
        for run in runs:
            floor = max(story.score for story in told) - _BEAM
            told += _following(stories, run, utterance, asked, floor)
        steps = max((len(run.steps) for run in runs), default=0)
        return Tracker(_thinned(_pruned(told)), self.next_id + steps)

    def settled(self, story: Story) -> "Tracker":
        """The table has ruled: this story is the only one."""
        return Tracker((story,), self.next_id + 1)

    def keeping(self, stories: Iterable[Story]) -> "Tracker":
        return replace(self, stories=_pruned(stories))


def _as_talk(story: Story, utterance: Utterance, weight: float) -> Story:
    if utterance.typed:
        return _weighed(story, _TYPED_TALK)
    awaited = habits.ANSWER if story.calls else habits.NEXT_CALL
    chance = awaited.still_awaited(utterance.end_s - story.last_move_s)
    return _weighed(story, weight).but(log_patience=math.log(chance))


def _following(
    stories: Sequence[Story], run: Run, utterance: Utterance, asked: int | None, floor: float
) -> Sequence[Story]:
    """The stories in which this run is what was said."""
    stories = [_weighed(story, run.probability) for story in stories]
    # A voice counts once. With an answer in it, any call before is the defender's echo.
    voiced = next((step for step in run.steps if isinstance(step, Answer)), run.steps[0])
    for at, step in enumerate(run.steps):
        voiceprint = (
            np.array(utterance.voiceprint) if step is voiced and utterance.voiceprint else None
        )
        options = []
        for story in stories:
            gap_s = 0 if at else utterance.start_s - story.last_move_s
            pause = Pause(gap_s, utterance.typed, same_breath=at > 0)
            options += _options(story, step, pause, asked, voiceprint)
        stories = _pruned(_worked_out(options, step, voiceprint, utterance.end_s, floor))
    return stories


def _options(
    story: Story, step: Step, pause: Pause, asked: int | None, voiceprint: Vector | None
) -> list[tuple[float, float, Explanation]]:
    """Each explanation, with a guess at the score that it leads to, and its full weight."""
    if isinstance(step, Call):
        explanations = explain_call(story, step, pause, asked)
    else:
        explanations = explain_answer(story, step, pause, asked)
    fits = story.voices.fits(_role(step), voiceprint)
    options = []
    for explanation in explanations:
        speaker = explanation.speaker
        weight = explanation.weight * (sum(fits[:2]) / 2 if speaker is None else fits[speaker])
        if weight > 0:
            options.append((story.score + math.log(weight), weight, explanation))
    return options


def _worked_out(
    options: list[tuple[float, float, Explanation]],
    step: Step,
    voiceprint: Vector | None,
    end_s: float,
    floor: float,
) -> Iterable[Story]:
    for guess, weight, explanation in sorted(options, key=lambda o: -o[0])[:_MOST_EXPLANATIONS]:
        if guess < floor:
            return
        story = _weighed(explanation.story(), weight)
        voices = story.voices
        if explanation.speaker is not None:
            voices = voices.learning(explanation.speaker, _role(step), voiceprint)
        story = story.but(voices=voices, last_move_s=end_s)
        floor = max(floor, story.score - _BEAM)
        yield story


def _role(step: Step) -> Role:
    return "call" if isinstance(step, Call) else "answer"


def _weighed(story: Story, weight: float) -> Story:
    return story.but(log_plausibility=story.log_plausibility + math.log(weight))


def _thinned(stories: Sequence[Story]) -> tuple[Story, ...]:
    """Outsiders keep few trails, which is most of what makes a reply quick."""
    floor = stories[0].score - _CONTENDER
    contending = {chart for story in stories if story.score > floor for chart in story.charts}
    return tuple(
        story.but(charts=tuple(c if c in contending else c.thinned for c in story.charts))
        for story in stories
    )


def _pruned(stories: Iterable[Story]) -> tuple[Story, ...]:
    """The best stories, with those that agree on the record and the moment joined into one."""
    ordered = sorted(stories, key=lambda story: -story.score)
    distinct: dict[Hashable, Story] = {}
    presents: Counter[Hashable] = Counter()
    for story in ordered:
        if story.score < ordered[0].score - _BEAM or len(distinct) == _MOST_STORIES:
            break
        moment = story.calls, story.side_to_call, story.last_move_s
        shots, key = story.record.shots, (story.record.shots, moment)
        if twin := distinct.get(key):
            distinct[key] = _weighed(twin, 1 + math.exp(story.score - twin.score))
        elif presents[shots[-_RECENT_SHOTS:], moment] < _MOST_WITH_ONE_PRESENT:
            presents[shots[-_RECENT_SHOTS:], moment] += 1
            distinct[key] = story
    return tuple(sorted(distinct.values(), key=lambda story: -story.score))
