"""Weighs one utterance against each candidate: as talk, and as moves in each possible part."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from assistant.language.utterances import Utterance
from assistant.tracker import beam, priors
from assistant.tracker.candidates import Candidate
from assistant.tracker.evidence import HeardAnswer, HeardCall, HeardMove, MoveRun
from assistant.tracker.explanations import Explainer, Explanation
from assistant.tracker.priors import CHANNELS, Channel, Observation
from assistant.tracker.voices import VoiceRole, VoiceSample

MoveFilter = Callable[[Candidate, Candidate], bool]
"""Whether people can have made the move that leads from one candidate to the other."""

_OPTIONS_FOR_EACH_PLACE = 2
"""More are worked out than the beam holds, since the grids have yet to weigh them."""


class _Option(NamedTuple):
    """An explanation that is not yet worked out."""

    score: float
    """That it leads to, if the grids make no difference."""
    weight: float
    before: Candidate
    explanation: Explanation


@dataclass(frozen=True)
class Weighing:
    utterance: Utterance
    previous_s: float
    """When the utterance before it ended."""
    asked: int | None
    """The shot that the referee has a question open about."""
    allows: MoveFilter

    def after(self, candidates: Sequence[Candidate], runs: Sequence[MoveRun]) -> list[Candidate]:
        """All that the candidates may lead to, given the moves that may have been said."""
        candidates = [each.but(just_called=(), log_wait=0.0) for each in candidates]
        following = [self._as_talk(each, runs) for each in candidates]
        for run in runs:
            following += self._as_moves(candidates, run, max(each.score for each in following))
        return following

    def gap_s(self, candidate: Candidate) -> float | None:
        """Since the candidate's last move. None for a typed line that came with no time."""
        gap_s = self.utterance.start_s - candidate.last_move_s
        return gap_s if gap_s > 0 or self.utterance.duration_s else None

    @property
    def _channel(self) -> Channel:
        return CHANNELS[self.utterance.source]

    def _as_talk(self, candidate: Candidate, runs: Sequence[MoveRun]) -> Candidate:
        moves = sum(run.probability for run in runs)
        other_words, strays = max(1 - moves, 0), self._channel.stray * moves
        if candidate.calls:
            is_lone_word = 0 < self.utterance.duration_s <= priors.LONE_WORD_S
            other_words *= priors.LONE_WORD_BEFORE_ANSWER if is_lone_word else 1
            strays += sum(run.probability * _likeness_to_talk(run.steps[0]) for run in runs)
        return self._kept_waiting(candidate.weighed(priors.TALK_PER_S * (other_words + strays)))

    def _kept_waiting(self, candidate: Candidate) -> Candidate:
        """The longer that no move comes, the less likely it is that one was due."""
        is_firm = candidate.calls and not candidate.calls[-1].musing
        awaited = priors.ANSWER[0] if is_firm else priors.NEXT_CALL
        gap_s = self.gap_s(candidate)
        chance = awaited.still_awaited(gap_s and gap_s + self.utterance.duration_s, self._channel)
        return candidate.but(log_wait=math.log(chance))

    def _as_moves(
        self, candidates: Sequence[Candidate], run: MoveRun, best_score: float
    ) -> Sequence[Candidate]:
        candidates = [each.weighed(run.probability) for each in candidates]
        # A voice counts once. With an answer in it, any call before is the defender's echo.
        voiced = next((move for move in run.steps if isinstance(move, HeardAnswer)), run.steps[0])
        for at, move in enumerate(run.steps):
            voice = VoiceSample.of(self.utterance) if move is voiced else None
            options = (o for each in candidates for o in self._options(each, run, at, voice))
            candidates = beam.pruned(self._worked_out(options, _role(move), voice, best_score))
        return candidates

    def _options(
        self, candidate: Candidate, run: MoveRun, at: int, voice: VoiceSample | None
    ) -> Iterator[_Option]:
        move, same_breath = run.steps[at], at > 0 and candidate.last_move_s == self.utterance.end_s
        channel = self._channel
        observed = Observation(
            channel,
            0.0 if same_breath else self.gap_s(candidate),
            run.stances[at],
            candidate.voices.fits(_role(move), voice),
            same_breath,
            channel.loss_in_talk if self.previous_s > candidate.last_move_s else channel.loss,
        )
        for each in Explainer(candidate, observed, candidate.entry(self.asked)).explain(move):
            if weight := each.weight * fmean(observed.voice_fits[who] for who in each.speakers):
                yield _Option(candidate.score + math.log(weight), weight, candidate, each)

    def _worked_out(
        self,
        options: Iterable[_Option],
        role: VoiceRole,
        voice: VoiceSample | None,
        best_score: float,
    ) -> Iterator[Candidate]:
        likeliest = beam.shortlist(options, _kind_of, _OPTIONS_FOR_EACH_PLACE)
        for score, weight, before, explanation in likeliest:
            if score < best_score - beam.WIDTH:
                return
            if explanation.candidate is None:
                after = self._kept_waiting(before.weighed(weight))
            elif self.allows(before, after := explanation.candidate()):
                after = self._timed(before, after.weighed(weight))
                if voice and len(explanation.speakers) == 1:
                    voices = after.voices.learning(*explanation.speakers, role, voice)
                    after = after.but(voices=voices)
            else:
                continue
            best_score = max(best_score, after.score)
            yield after

    def _timed(self, before: Candidate, after: Candidate) -> Candidate:
        now_s = self.utterance.end_s
        if len(after.entries) > len(before.entries):
            after = after.weighed(priors.in_play(now_s - before.last_shot_s)).but(last_shot_s=now_s)
        return after.but(last_move_s=now_s, log_wait=0.0)


def _kind_of(option: _Option) -> tuple[object, ...]:
    """Options of one kind agree on whose move comes next."""
    speakers = option.explanation.speakers
    return speakers if len(speakers) == 1 else (option.before.side_to_call, speakers)


def _role(move: HeardMove) -> VoiceRole:
    return "call" if isinstance(move, HeardCall) else "answer"


def _likeness_to_talk(move: HeardMove) -> float:
    if not isinstance(move, HeardCall) or not move.sound:
        return 0.0
    return sum(chance for square, chance in move.squares if square in priors.ALSO_WORDS)
