"""From the alternatives of two decodings, one held to our phrases and one free, to probabilities.

Under a grammar Vosk finds our words in any speech, and is sure of them. But both decodings score
the same sound with the same acoustic model, so talk is what the free one explains much better.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from assistant.hearing.engine import Recognition, merge_readings
from assistant.hearing.vosk.decoder import Alternative
from assistant.hearing.vosk.lexicon import Lexicon
from assistant.language.grammar import Grammar
from assistant.language.patterns import FREE_TEXT
from assistant.language.utterances import Transcript

# Kaldi's scores are overconfident, and more so from one decoding to another.
_TEMPERATURE_WITHIN, _TEMPERATURE_BETWEEN = 1.5, 3.0
_ALLOWANCE_A_SECOND = 10.0
"""In nats. With every word to choose from, the free decoding fits even a true call better."""
_MOST_TRUST = 0.97
"""Enough for any move or command, but an emergency number is still read back."""
_WORTH_CHECKING = 0.05
_SETTLED = 0.97
"""With the grammar, or silence, this likely, no transcript is given."""
_MOST_TRANSCRIPTS = 4

_Words = tuple[str, ...]


class _PartialPhrase(NamedTuple):
    phrase: _Words
    """Without the sounds that fitted no word."""
    sentence: _Words
    """With whatever the free decoding heard in their place, which may have been "don't"."""
    score: float
    probability: float


def recognition_of(
    held: Sequence[Alternative],
    decode_freely: Callable[[], Sequence[Alternative]],
    lexicon: Lexicon,
    grammar: Grammar,
) -> Recognition:
    """The free decoding is the slow one. For mere talk it waits until the words are wanted."""
    pooled = cache(lambda: list(_hypotheses(held, decode_freely(), lexicon)))
    found = _recognition(list(_hypotheses(held, held, lexicon)), grammar)
    if found.understood + found.unfinished + found.wordless > _WORTH_CHECKING:
        found = _recognition(pooled(), grammar)
    readings = tuple(each.scaled(_MOST_TRUST) for each in found.readings)
    if found.understood + found.wordless > _SETTLED:
        return replace(found, readings=readings)
    return replace(found, readings=readings, transcribe=lambda: _transcripts(pooled(), grammar))


def _recognition(hypotheses: Sequence[_PartialPhrase], grammar: Grammar) -> Recognition:
    scored = [(each.sentence, each.probability) for each in hypotheses]
    return Recognition(
        *merge_readings(scored, grammar),
        unfinished=sum(share for words, share in scored if words and _is_begun(words, grammar)),
        wordless=sum(share for words, share in scored if not words),
    )


def _hypotheses(
    held: Sequence[Alternative], free: Sequence[Alternative], lexicon: Lexicon
) -> Iterator[_PartialPhrase]:
    freely_heard = [word for word in free[0].words if lexicon.is_speech(word.text)]
    for alternatives, share in zip((held, free), _decoding_shares(held[0], free[0]), strict=True):
        chances = _softmax([each.score for each in alternatives], _TEMPERATURE_WITHIN)
        for (words, score), chance in zip(alternatives, chances, strict=True):
            known = [word for word in words if not lexicon.is_unknown(word.text)]
            gaps = [word for word in words if lexicon.is_unknown(word.text)]
            filling = [word for word in freely_heard if any(gap.covers(word) for gap in gaps)]
            sentence = sorted([*known, *filling], key=lambda word: word.middle_s)
            yield _PartialPhrase(
                lexicon.from_model(word.text for word in known),
                lexicon.from_model(word.text for word in sentence),
                score,
                share * chance,
            )


def _decoding_shares(held: Alternative, free: Alternative) -> list[float]:
    spoken_s = sum(word.end_s - word.start_s for word in held.words)
    return _softmax([held.score + _ALLOWANCE_A_SECOND * spoken_s, free.score], _TEMPERATURE_BETWEEN)


def _transcripts(hypotheses: Sequence[_PartialPhrase], grammar: Grammar) -> tuple[Transcript, ...]:
    """Talk is shared out with no allowance, or a jumble of our words would hide what was said."""
    weights, talk = defaultdict[_Words, float](float), []
    for each in filter(lambda each: each.sentence, hypotheses):
        if grammar.meanings(each.phrase) or grammar.meanings(each.sentence):
            weights[each.sentence] += each.probability
        else:
            talk.append(each)
    talk_probability = sum(each.probability for each in talk)
    chances = _softmax([each.score for each in talk], _TEMPERATURE_WITHIN)
    for each, chance in zip(talk, chances, strict=True):
        weights[each.sentence] += talk_probability * chance
    kept = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_TRANSCRIPTS]
    whole = sum(weights[words] for words in kept)
    return tuple(Transcript(_written(words, grammar), weights[words] / whole) for words in kept)


def _written(words: _Words, grammar: Grammar) -> str:
    """Vosk writes no capitals, and a new player's name is shown as it is written."""
    names = [meaning.slots.get(FREE_TEXT, "") for meaning in grammar.meanings(words, words)]
    return " ".join(word.title() if word in " ".join(names).split() else word for word in words)


def _softmax(scores: Sequence[float], temperature: float) -> list[float]:
    weights = [math.exp((score - max(scores)) / temperature) for score in scores]
    return [weight / sum(weights) for weight in weights]


def _is_begun(words: _Words, grammar: Grammar) -> bool:
    state = grammar.start
    for word in words:
        if (following := grammar.next_words(state).get(word)) is None:
            return False
        state = following
    return not grammar.is_complete(state)
