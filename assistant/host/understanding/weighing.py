"""Sets what the ear made of speech beside what the reader makes of each way to write it down."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from assistant.language.grammar import Grammar
from assistant.language.meanings import Meaning
from assistant.language.meanings.game import Correct, CorrectHalf, Correction, CorrectNth
from assistant.language.meanings.moves import Answer, Call, Move, No, SecondThought
from assistant.language.utterances import Reading, Utterance, as_readings
from assistant.language.words import words_of
from assistant.understanding.reader import Reception
from assistant.understanding.sentence import Situation

Meanings = tuple[Meaning, ...]

_WORTH_READING = 0.06
_LONGEST_PLAIN = 3
"""In words. Of so short a phrase the ear knows best, and a longer one is not written by chance."""
_MOST_REFRAINS = 2
_TRUST_IN_PHRASE = 0.85
_FORCED_FIT = 0.2
"""What is left of a phrase of the grammar, where the ear would rather write other words."""
_CHANGES_NOTHING = 0.15
_SOUND_ALIKE, _MISHEARD_LETTER = "BCDEG", 0.01


def is_plain(text: str) -> bool:
    return len(words_of(text)) <= _LONGEST_PLAIN


def goes_round(text: str) -> bool:
    """Lost in noise, the ear writes the same few words over and over."""
    words = words_of(text)
    refrains = Counter(zip(words, words[1:], words[2:], strict=False))
    return any(times > _MOST_REFRAINS and len(set(run)) > 1 for run, times in refrains.items())


def may_be_forced(heard: Utterance) -> bool:
    """The grammar finds "hit, um, D3" in "that's a hit on D3", and is sure of it."""
    return isinstance(heard.first, Move | Correction) and not is_plain(heard.transcript)


def weighed(heard: Utterance, grammar: Grammar, read: Callable[[str], Reception]) -> Reception:
    transcripts = [each for each in heard.transcripts if each.probability >= _WORTH_READING]
    whole = sum(each.probability for each in transcripts)
    weights: dict[Meanings, float] = defaultdict(float)
    talk, labels = 0.0, []
    for text, probability in transcripts:
        phrase, share = grammar.meanings(words_of(text)), probability / whole
        reception = _of_phrase(phrase, text) if phrase else read(text)
        kept = _FORCED_FIT if may_be_forced(heard) and not phrase else 1.0
        left = 1 - kept * (1 - heard.talk_probability)
        for reading in heard.readings:
            weights[reading.meanings] += share * kept * reading.probability
        for reading in reception.readings:
            weight = share * left * reading.probability * grammar.prior(reading.meanings)
            for meanings, part in _as_misheard(reading.meanings).items():
                weights[meanings] += weight * part
        talk += share * left * reception.talk
        labels.append(reception.label)
    return Reception(as_readings(weights), talk, labels[0])


def as_news(readings: Iterable[Reading], situation: Situation) -> tuple[Reading, ...]:
    """Nobody corrects a shot to what it already is, so "that was(n't) a hit" goes by the record."""
    weights: dict[Meanings, float] = defaultdict(float)
    for reading in readings:
        weights[_replacing(reading.meanings, situation)] += reading.probability
    fixes = {
        m: p for m, p in weights.items() if isinstance(m[0], Correct | CorrectNth | CorrectHalf)
    }
    tipped = {
        meanings: weight * (_CHANGES_NOTHING if _is_on_record(meanings[0], situation) else 1)
        for meanings, weight in fixes.items()
    }
    scale = sum(fixes.values()) / (sum(tipped.values()) or 1)
    return as_readings(weights | {meanings: weight * scale for meanings, weight in tipped.items()})


def surest(readings: list[Reading]) -> Reading | None:
    """Doubt about which square was said is no doubt that one was. The read-back settles that."""
    if not readings:
        return None
    alike = (each for each in readings if _gist(each) == _gist(readings[0]))
    return replace(readings[0], probability=sum(each.probability for each in alike))


def _gist(reading: Reading) -> object:
    first = reading.meanings[0]
    slots = first.slots
    if "result" in slots:
        return slots["result"]
    return (isinstance(first, Correction), isinstance(first, Move)) if "square" in slots else first


def _replacing(meanings: Meanings, situation: Situation) -> Meanings:
    """The ear knows "nope" better than "not", and so makes three moves of "not B1, D1"."""
    match meanings:
        case (Answer("miss") | No(), Call(old), Call(new)) | (SecondThought(old), Call(new)):
            if old == _latest_square(situation) != new and not situation.salvo:
                return (Correct(None, new, None, None),)
    return meanings


def _latest_square(situation: Situation) -> str | None:
    return situation.waiting[-1] if situation.waiting else situation.last_square


def _is_on_record(fix: Meaning, situation: Situation) -> bool:
    slots, square = fix.slots, _latest_square(situation)
    if slots.get("nth", -1) != -1 or {"person", "ship"} & slots.keys() or not square:
        return False
    result = None if situation.waiting else situation.last_result
    record = {"square": square, "letter": square[0], "row": square[1:], "result": result}
    return all(slots.get(slot, value) == value for slot, value in record.items())


def _of_phrase(phrase: Meanings, text: str) -> Reception:
    if len(words_of(text)) < _LONGEST_PLAIN:
        return Reception()
    return Reception((Reading(phrase, _TRUST_IN_PHRASE),), 1 - _TRUST_IN_PHRASE)


def _as_misheard(meanings: Meanings) -> dict[Meanings, float]:
    """A few transcripts give few runners-up, and the tracker needs some to mend a letter by."""
    *earlier, last = meanings
    if not isinstance(last, Call) or last.square[0] not in _SOUND_ALIKE:
        return {meanings: 1.0}
    squares = (letter + last.square[1:] for letter in _SOUND_ALIKE.replace(last.square[0], ""))
    others = {(*earlier, Call(square)): _MISHEARD_LETTER for square in squares}
    return {meanings: 1 - sum(others.values()), **others}
