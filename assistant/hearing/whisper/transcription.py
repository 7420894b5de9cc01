"""Write down what was said with no grammar, for the reader of free wordings."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from assistant.audio.format import Samples
from assistant.hearing.whisper.search import Scorer
from assistant.hearing.whisper.tokens import END, PROMPT, Spelling
from assistant.hearing.whisper.trigrams import Numbers
from assistant.language.utterances import Transcript

TOKENS_A_SECOND = 7
"""More than anybody says. It stops a model that has begun to repeat itself."""
_BEAM = 5
_TOKENS_TRIED = 16
_FAR_BEHIND = 4.5
"""In nats."""
_MOST_TRANSCRIPTS = 4


class _Hypothesis(NamedTuple):
    score: float
    spelling: Spelling = ()
    row: int = 0
    """Of the hypothesis that it grew from."""


def transcribe(
    scorer: Scorer,
    tokens: Sequence[str],
    seconds: float,
    bonuses: Callable[[Numbers, Numbers], Samples],
) -> tuple[Transcript, ...]:
    """The likeliest few, first to last. `bonuses` is for the tokens that may follow two others."""
    following, beam, ended = scorer.begin(), [_Hypothesis(0.0)], list[_Hypothesis]()
    for _ in range(round(TOKENS_A_SECOND * seconds)):
        longer = _longer(beam, following, bonuses)
        ended += (hypothesis for hypothesis in longer if hypothesis.spelling[-1] == END)
        floor = max(hypothesis.score for hypothesis in (*ended, *longer)) - _FAR_BEHIND
        beam = [h for h in longer if h.spelling[-1] != END and h.score > floor][:_BEAM]
        if not beam:
            break
        following = scorer.extend([h.row for h in beam], [h.spelling[-1] for h in beam])
    return _as_transcripts(ended or beam, tokens)


def _longer(
    beam: Sequence[_Hypothesis], following: Samples, bonuses: Callable[[Numbers, Numbers], Samples]
) -> list[_Hypothesis]:
    """Likeliest first."""
    count = min(_TOKENS_TRIED, following.shape[1])
    tried = np.argpartition(following, -count)[:, -count:]
    before = np.array([(END, END, *hypothesis.spelling)[-2:] for hypothesis in beam])
    scores = np.take_along_axis(following, tried, axis=1) + bonuses(before, tried)
    longer = (
        _Hypothesis(hypothesis.score + score, (*hypothesis.spelling, token), row)
        for row, hypothesis in enumerate(beam)
        for token, score in zip(tried[row].tolist(), scores[row].tolist(), strict=True)
        if token not in PROMPT
    )
    return sorted(longer, reverse=True)


def _as_transcripts(
    hypotheses: Sequence[_Hypothesis], tokens: Sequence[str]
) -> tuple[Transcript, ...]:
    best, weights = max(hypotheses).score, defaultdict[str, float](float)
    for hypothesis in hypotheses:
        if hypothesis.score > best - _FAR_BEHIND:
            text = "".join(tokens[token] for token in hypothesis.spelling if token != END)
            weights[text.strip()] += math.exp(hypothesis.score - best)
    kept = sorted(weights.items(), key=lambda pair: -pair[1])[:_MOST_TRANSCRIPTS]
    total = sum(weight for _, weight in kept)
    return tuple(Transcript(text, weight / total) for text, weight in kept)
