"""Reads an utterance's words, once, into scored meanings that each have a stance."""

from collections.abc import Sequence
from dataclasses import replace

from assistant import thresholds
from assistant.language.grammar import Grammar
from assistant.language.meanings import Meaning
from assistant.language.meanings.first_aid import Emergency, FirstAid, Worry
from assistant.language.meanings.game import Correct, Correction, NotePart
from assistant.language.meanings.replies import Unclear
from assistant.language.utterances import Reading, Utterance, pooled
from assistant.understanding import parsing, speech
from assistant.understanding.notes.reading import possible_note
from assistant.understanding.reader import Reader
from assistant.understanding.salvos import one_answer_a_call
from assistant.understanding.signs.reading import signs_in
from assistant.understanding.situation import Situation
from assistant.understanding.text import TextReader, are_moves


def understand(
    utterance: Utterance, grammar: Grammar, reader: Reader, situation: Situation
) -> Utterance:
    if utterance.tapped:
        return utterance
    texts = TextReader(grammar, reader, situation, typed=utterance.source == "keyboard")
    is_sure = utterance.kind_probability >= thresholds.SURE_PHRASE
    words = utterance.text if is_sure else utterance.transcript
    is_alone = texts.typed and situation.solo  # there is nobody else to type to
    addressed = is_alone or parsing.addresses_referee(words, grammar)
    readings = _signs_of_illness(utterance, texts) or _note(utterance, texts)
    if not readings and texts.typed:
        readings, is_slip = _typed(utterance.transcript, texts)
        addressed |= is_slip
    elif not readings:
        readings = speech.readings(utterance, texts, addressed)
    readings = one_answer_a_call(_favouring_usual_corrections(readings, situation), situation)

    is_transcribed = not any(each in readings[:1] for each in utterance.readings)
    text = (is_transcribed and utterance.transcript) or utterance.text
    asked = situation.question and situation.question.note
    is_note = any(isinstance(reading.meanings[0], NotePart) for reading in readings)
    shown = "" if is_note or asked else text  # screens show it, and a fleet is a secret
    return replace(utterance, readings=readings, text=shown, addressed=addressed)


def _signs_of_illness(heard: Utterance, texts: TextReader) -> Sequence[Reading]:
    """The recogniser does not listen for them in passing, so they overrule it."""
    transcripts = speech.likely_transcripts(heard)
    found = {text: _signs(text, texts) for text, _ in transcripts}
    alarms = [
        (sign, share)
        for text, share in transcripts
        for sign in found[text][:1]
        if isinstance(sign, Emergency)
    ]
    is_raised = isinstance(heard.first, FirstAid) or texts.situation.phase == "first_aid"
    share, trust = sum(share for _, share in alarms), 1.0 if texts.typed else thresholds.TRANSCRIPT
    if share >= thresholds.POSSIBLE_ALARM and not is_raised:
        alarm = alarms[0][0]
        return [Reading((alarm if share >= thresholds.ALARM else Worry(alarm),), trust)]
    meanings = found.get(heard.transcript, ())
    return [Reading((each,), trust / len(meanings)) for each in meanings]


def _signs(text: str, texts: TextReader) -> Sequence[Meaning]:
    """The grammar's own wordings come first, unless they take any words for a name."""
    parsed = [parse[0] for parse in texts.parses(text)]
    if parsed and (isinstance(parsed[0], FirstAid) or "text" not in parsed[0].slots):
        return [each for each in parsed if isinstance(each, FirstAid)]
    return signs_in(text, texts.grammar)


def _note(heard: Utterance, texts: TextReader) -> Sequence[Reading]:
    """A note is full of squares and ships, which must not be taken for moves."""
    is_phrase = isinstance(heard.first, NotePart) or (heard.meanings and not heard.transcript)
    for text in filter(None, (heard.transcript, heard.text if is_phrase else "")):
        note = possible_note(text, texts.grammar, texts.situation, texts.typed)
        if note and texts.situation.phase != "first_aid":
            return [Reading(note, 1.0)]
    return []


def _typed(text: str, texts: TextReader) -> tuple[Sequence[Reading], bool]:
    """Also whether it has a slip of the finger, which shows that it was meant for the referee."""
    readings, grammar, situation = texts.readings(text), texts.grammar, texts.situation
    best = next(iter(readings), Reading((), 0.0, exact=False))
    if best.exact or texts.parses(text) or situation.phase in ("setup", "first_aid"):
        return readings, False
    if (person := parsing.stranger(text, grammar)) and person.istitle():
        return [Reading((Unclear("stranger", person),), 1.0)], False
    if texts.is_only("quitting", text):
        return [Reading((Unclear("quit"),), 1.0)], False
    meant_by_slips = parsing.near_misses(text, grammar)
    near = (each for each in meant_by_slips if situation.due == "answer" or not are_moves(each))
    is_sure = best.probability >= thresholds.SURE_PHRASE and " " in text
    if is_sure or not (meant := next(near, None)):
        return readings, False
    others = (each.scaled(1 - thresholds.TYPING_SLIP) for each in readings)
    return [Reading(meant, thresholds.TYPING_SLIP, exact=False), *others], True


def _favouring_usual_corrections(
    readings: Sequence[Reading], situation: Situation
) -> tuple[Reading, ...]:
    """Among corrections, an unusual one gives way to the others."""
    fixes = [each for each in readings if isinstance(each.meanings[0], Correction)]
    weighed = [each.scaled(_usualness(each.meanings[0], situation)) for each in fixes]
    before, after = (sum(each.probability for each in group) for group in (fixes, weighed))
    others = (each for each in readings if each not in fixes)
    return pooled((*others, *(each.scaled(before / after) for each in weighed)))


def _usualness(correction: Meaning, situation: Situation) -> float:
    if situation.is_on_record(correction):
        return thresholds.IDLE_CORRECTION
    is_named = isinstance(correction, Correct) and correction.person
    return thresholds.NAMED_CORRECTION if is_named else 1
