"""Decide where what was said begins and ends, which is not always where the detector put it."""

from dataclasses import dataclass, replace

import numpy as np

from assistant.hearing.cutting.segments import PAUSE_S, Segment
from assistant.hearing.engine import Engine, Recognition
from assistant.language.grammar import Grammar
from assistant.language.utterances import Reading, Utterance

LONGEST_PAUSE_S = 2.5
"""How long somebody may think between "B" and "four"."""
HESITATION_S = 1.2
"""Past this, only what plainly awaits its end is joined to anything."""
CONTINUATION_S = 0.55
"""How soon a speaker goes on after what sounded complete: "nope, ... miss"."""
SAME_SENTENCE_S = 0.36
"""A pause no longer than this is a comma: "hit ... me up"."""
ONE_WORD_S = 0.8
LONGEST_JOINED_S = 6.5
SURE = 0.9
FREE_WORDING = 0.2
"""With the grammar less likely than this, it is no doubtful move but other words."""
SAME_VOICE = 0.25
"""Seven in eight pairs of one person's prints are more alike than this."""
FRAGMENT_PROBABILITY = 0.3
"""What is left of a move that seems to be part of a sentence. The tracker may still want it."""


@dataclass(frozen=True, slots=True)
class Heard:
    segment: Segment
    recognition: Recognition
    was_early: bool = False
    """It was given out before its pause was long enough to end a segment."""

    @property
    def utterance(self) -> Utterance:
        segment, found = self.segment, self.recognition
        return Utterance(
            segment.start_s,
            segment.end_s,
            found.readings,
            found.text,
            found.voiceprint,
            segment.level_db,
            letter_prints=found.letter_prints,
            loudness_db=segment.loudness_db,
            contrast_db=segment.contrast_db,
        )

    @property
    def is_clear(self) -> bool:
        return self.recognition.understood > 0.5

    @property
    def is_unfinished(self) -> bool:
        return not self.is_clear and self.recognition.unfinished > 0.3

    @property
    def patience_s(self) -> float:
        """How long to wait for more. Half a free wording is easily taken for something else."""
        if self.is_unfinished:
            return LONGEST_PAUSE_S
        return CONTINUATION_S if self.recognition.understood < FREE_WORDING else 0.0


def recognised(segment: Segment, engine: Engine, grammar: Grammar) -> Heard:
    """A lone word in doubt gets a second look, further back: a soft letter hides in a crowd."""
    found = engine.recognise(segment.audio, grammar)
    is_one_word = segment.end_s - segment.start_s <= ONE_WORD_S
    if is_one_word and len(segment.before) and max(found.understood, found.wordless) < SURE:
        wider = engine.recognise(np.concatenate([segment.before, segment.audio]), grammar)
        if wider.understood > found.understood and len(wider.text.split()) > 1:
            found = wider
    return Heard(segment, found)


def joined(first: Heard, second: Heard, engine: Engine, grammar: Grammar) -> Heard | None:
    """The two together, if that explains them better than each alone does."""
    if not _worth_trying(first, second):
        return None
    audio = np.concatenate([first.segment.audio, second.segment.audio])
    segment = replace(first.segment, end_s=second.segment.end_s, audio=audio)
    whole = Heard(segment, engine.recognise(audio, grammar))
    if second.segment.start_s - first.segment.end_s < PAUSE_S and first.was_early:
        return whole
    apart = first.utterance.meanings + second.utterance.meanings
    if whole.is_clear:
        return whole if _adds_something(whole, first, second) else None
    if not apart:
        # "You sank ... my" may yet be finished, and a free wording is read as a whole.
        return whole if whole.is_unfinished or _is_one_sentence(first, second) else None
    if _is_one_sentence(first, second) and not whole.is_unfinished:
        move = first if first.is_clear else second
        return Heard(segment, _as_fragment(move.recognition, whole.recognition))
    return None


def _worth_trying(first: Heard, second: Heard) -> bool:
    pause_s = second.segment.start_s - first.segment.end_s
    if second.segment.end_s - first.segment.start_s > LONGEST_JOINED_S:
        return False
    if first.is_unfinished and not second.is_clear:
        return pause_s <= LONGEST_PAUSE_S
    if first.is_unfinished or not (first.is_clear or second.is_clear):
        return pause_s <= HESITATION_S
    return pause_s <= CONTINUATION_S


def _adds_something(whole: Heard, first: Heard, second: Heard) -> bool:
    """Two parts that are right as they stand are left alone: they may be two people's."""
    together = whole.utterance.meanings
    apart = first.utterance.meanings + second.utterance.meanings
    if first.is_clear and second.is_clear:
        return 0 < len(together) < len(apart) and _may_be_one_voice(first, second)
    if together == apart:
        return False
    if not apart:
        return True
    # A clear move gives way only to a longer phrase, never to a second opinion on its own words.
    move, rest = (first, second) if first.is_clear else (second, first)
    same_kind = [meaning.kind for meaning in together] == [meaning.kind for meaning in apart]
    return (
        not same_kind
        or rest.is_unfinished
        or move.recognition.understood < whole.recognition.understood
    )


def _is_one_sentence(first: Heard, second: Heard) -> bool:
    rest = second if first.is_clear else first
    is_talk = not rest.is_clear and not rest.is_unfinished
    pause_s = second.segment.start_s - first.segment.end_s
    has_sure_part = max(first.recognition.understood, second.recognition.understood) > SURE
    longest_s = SAME_SENTENCE_S if has_sure_part else CONTINUATION_S
    return is_talk and pause_s <= longest_s and _may_be_one_voice(first, second)


def _may_be_one_voice(first: Heard, second: Heard) -> bool:
    one, other = first.recognition.voiceprint, second.recognition.voiceprint
    return one is None or other is None or float(np.dot(one, other)) > SAME_VOICE


def _as_fragment(move: Recognition, whole: Recognition) -> Recognition:
    readings = (Reading(r.meanings, r.probability * FRAGMENT_PROBABILITY) for r in move.readings)
    return replace(move, readings=tuple(readings), unfinished=0.0, transcribe=whole.transcribe)
