"""Weighs the recogniser's phrases of the grammar together with its free transcripts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from assistant import thresholds
from assistant.language.meanings import Meanings
from assistant.language.meanings.commands import Join, JoinTeam, Substitute
from assistant.language.meanings.game import Correction
from assistant.language.meanings.moves import Call, Move
from assistant.language.utterances import Reading, Transcript, Utterance, pooled
from assistant.language.words import words_of
from assistant.understanding.mentions import items_of
from assistant.understanding.text import TextReader, are_moves

_LONGEST_PHRASE = 3
"""In words. Of so short a phrase the recogniser knows best, and no longer one comes by chance."""
_MOST_REPEATS = 2
_RHYMING_LETTERS = "BCDEG"


def readings(heard: Utterance, texts: TextReader, addressed: bool) -> tuple[Reading, ...]:
    """What the phrases leave over goes to what the transcripts say."""
    phrases, transcripts = texts.in_situation(heard.readings, heard.text), likely_transcripts(heard)
    is_sure = heard.kind_probability >= thresholds.SURE_PHRASE
    weighted: list[Reading] = [] if transcripts else [*phrases]
    for text, share in transcripts:
        kept = thresholds.FORCED_PHRASE if _is_forced(heard, text, texts) else 1.0
        weighted += (each.scaled(share * kept) for each in phrases)
        left = 1 - kept * (1 - heard.talk_probability)
        if kept < 1 or not is_sure:
            weighted += (each.scaled(share * left) for each in _of_transcript(text, texts))
    return pooled(_in_a_lull(weighted) if texts.situation.is_lull and not addressed else weighted)


def likely_transcripts(heard: Utterance) -> list[Transcript]:
    likely = [t for t in heard.transcripts if t.probability >= thresholds.TRANSCRIPT_WORTH_READING]
    whole = sum(each.probability for each in likely)
    return [Transcript(text, share / whole) for text, share in likely]


def _is_forced(heard: Utterance, text: str, texts: TextReader) -> bool:
    """Whether the phrase is only the nearest that the grammar has. It holds no new names."""
    if parses := texts.parses(text):
        return "text" in parses[0][0].slots
    if isinstance(heard.first, Join | JoinTeam | Substitute) and not heard.first.person:
        return True
    return isinstance(heard.first, Move | Correction) and len(text.split()) > _LONGEST_PHRASE


def _of_transcript(text: str, texts: TextReader) -> list[Reading]:
    words, grammar, situation = words_of(text), texts.grammar, texts.situation
    is_square = [item.thing for item in items_of(text, grammar)] == ["square"] and len(words) == 2
    is_phrase = is_square or (len(words) < _LONGEST_PHRASE and texts.parses(text))
    if is_phrase or _is_looping(words):  # the recogniser has weighed the first already
        return []
    is_lone_word = len(words) == 1 and not (situation.phase == "setup" or situation.question)
    trust = thresholds.ONE_WORD_TRANSCRIPT if is_lone_word else thresholds.TRANSCRIPT
    return [
        replace(reading, meanings=meanings).scaled(trust * share * grammar.prior(meanings))
        for reading in texts.readings(text)
        for meanings, share in _as_misheard(reading.meanings).items()
    ]


def _in_a_lull(readings: Sequence[Reading]) -> list[Reading]:
    """Once play has stopped, a doubtful move is nearly always talk."""
    moves = sum(each.probability for each in readings if are_moves(each.meanings))
    kept = min(1, moves / thresholds.MOVE_IN_A_LULL) ** thresholds.DOUBT_IN_A_LULL
    return [each.scaled(kept) if are_moves(each.meanings) else each for each in readings]


def _is_looping(words: Sequence[str]) -> bool:
    """Lost in noise, the recogniser writes the same few words over and over."""
    runs = Counter(zip(words, words[1:], words[2:], strict=False))
    return any(times > _MOST_REPEATS and len(set(run)) > 1 for run, times in runs.items())


def _as_misheard(meanings: Meanings) -> dict[Meanings, float]:
    """A few transcripts give few runners-up, and the tracker needs some to correct a letter by."""
    *earlier, last = meanings
    if not isinstance(last, Call) or last.square[0] not in _RHYMING_LETTERS:
        return {meanings: 1.0}
    squares = (letter + last.square[1:] for letter in _RHYMING_LETTERS.replace(last.square[0], ""))
    others = {(*earlier, Call(square)): thresholds.MISHEARD_LETTER for square in squares}
    return {meanings: 1 - sum(others.values()), **others}
