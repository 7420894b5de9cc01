"""Reads an utterance's words, once, into scored meanings that each have a stance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant import thresholds
from assistant.language import signs
from assistant.language.grammar import Grammar
from assistant.language.meanings import Meaning, Meanings
from assistant.language.meanings.commands import Join, JoinTeam, NeverMind, Stop, Substitute
from assistant.language.meanings.first_aid import Emergency, FirstAid, Worry
from assistant.language.meanings.game import Correction, NotePart
from assistant.language.meanings.moves import Answer, Call, HitCount, Move, No, Nope, Yes
from assistant.language.meanings.replies import Unclear
from assistant.language.utterances import Reading, Transcript, Utterance, mixed_stances, pooled
from assistant.language.words import words_of
from assistant.understanding import parsing
from assistant.understanding.reader import Reader
from assistant.understanding.replies import loose_reply
from assistant.understanding.salvos import one_answer_a_call
from assistant.understanding.situation import Situation

_LONGEST_PHRASE = 3
"""In words. Of so short a phrase the recogniser knows best, and no longer one comes by chance."""
_MOST_REPEATS = 2

# How far each kind of evidence is believed.
_TRANSCRIPT, _ONE_WORD_TRANSCRIPT = 0.9, 0.3
"""Speech that was written down freely. A word by itself is often the tail of something else."""
_FORCED_PHRASE = 0.2
"""The grammar finds "hit, um, D3" in "that's a hit on D3", though the transcript is right."""
_MOVE_AGAINST_READER = 0.15
"""A move in the grammar's words, which the reader takes for talk."""
_MOVE_NOT_DUE = 5.0
"""The network allows for what is due, and so does the tracker. This takes out the first."""
_IDIOM_NOT_DUE = 0.02
"""Whoever changes an answer says "hit" or "miss", and not "nothing" or "nope"."""
_TYPING_SLIP = 0.5
_DOUBT_IN_A_LULL = 5
"""As a power, for a move that is not clear."""
_IDLE_CORRECTION = 0.15
"""Nobody corrects a shot to what it already is, so "that was(n't) a hit" goes by the record."""
_SOUND_ALIKE, _MISHEARD_LETTER = "BCDEG", 0.01


def understand(
    utterance: Utterance, grammar: Grammar, reader: Reader, situation: Situation
) -> Utterance:
    if utterance.tapped:
        return utterance
    words = _Words(utterance, grammar, reader, situation)
    readings = words.alarm() or words.note() or words.readings()
    readings = one_answer_a_call(readings, situation)
    is_transcribed = not any(each in readings[:1] for each in utterance.readings)
    text = (is_transcribed and utterance.transcript) or utterance.text
    asked = situation.question and situation.question.note
    is_note = any(isinstance(reading.meanings[0], NotePart) for reading in readings)
    shown = "" if is_note or asked else text  # screens show it, and a fleet is a secret
    return replace(utterance, readings=readings, text=shown, addressed=words.addressed)


@dataclass
class _Words:
    """Those of one utterance."""

    utterance: Utterance
    grammar: Grammar
    reader: Reader
    situation: Situation

    def __post_init__(self) -> None:
        heard = self.utterance
        self.is_speech = heard.source == "voice"
        least = thresholds.TRANSCRIPT_WORTH_READING
        likely = [each for each in heard.transcripts if each.probability >= least]
        whole = sum(each.probability for each in likely)
        self.transcripts = [Transcript(text, share / whole) for text, share in likely]
        self.parses = {text: parsing.parses(text, self.grammar) for text, _ in likely}
        self.addressed = (self.situation.solo and not self.is_speech) or self._names_referee()
        """Whoever types in a solo game has nobody else to talk to."""

    def alarm(self) -> tuple[Reading, ...]:
        """The recogniser does not listen for signs of illness in passing, so they overrule it."""
        found = {text: self._signs(text) for text, _ in self.transcripts}
        alarms = [
            (sign, share)
            for text, share in self.transcripts
            for sign in found[text][:1]
            if isinstance(sign, Emergency)
        ]
        is_raised = isinstance(self.utterance.first, FirstAid)
        is_raised |= self.situation.phase == "first_aid"
        share = sum(share for _, share in alarms)
        if share >= thresholds.POSSIBLE_ALARM and not is_raised:
            alarm = alarms[0][0]
            return (Reading((alarm if share >= thresholds.ALARM else Worry(alarm),), self._trust),)
        meanings = found.get(self.utterance.transcript, ())
        return tuple(Reading((each,), self._trust / len(meanings)) for each in meanings)

    def _signs(self, text: str) -> Sequence[Meaning]:
        """The grammar's own wordings come first, unless they take any words for a name."""
        parsed = [parse[0] for parse in self.parses[text]]
        if parsed and (isinstance(parsed[0], FirstAid) or "text" not in parsed[0].slots):
            return [each for each in parsed if isinstance(each, FirstAid)]
        return signs.spotted(text, self.grammar)

    def note(self) -> tuple[Reading, ...]:
        """A note is full of squares and ships, which must not be taken for moves."""
        heard, vocabulary = self.utterance, self.grammar.vocabulary
        if self.situation.phase == "first_aid":
            return ()
        is_phrase = isinstance(heard.first, NotePart) or (heard.meanings and not heard.transcript)
        for text in filter(None, (heard.transcript, heard.text if is_phrase else "")):
            found = self.reader.notes.find(
                text, vocabulary, self.situation, typed=not self.is_speech
            )
            if found:
                return (Reading(found, 1.0),)
        return ()

    def readings(self) -> tuple[Reading, ...]:
        """What the recogniser's phrases leave over goes to what its transcripts say."""
        heard = self.utterance
        phrases = self._in_situation(heard.readings, heard.text)
        is_sure = heard.kind_probability >= thresholds.SURE_PHRASE
        weighted: list[Reading] = [] if self.transcripts else [*phrases]
        for text, share in self.transcripts:
            kept = _FORCED_PHRASE if self._is_forced(text) else 1.0
            weighted += (each.scaled(share * kept) for each in phrases)
            left = 1 - kept * (1 - heard.talk_probability)
            if kept < 1 or not is_sure:
                weighted += (each.scaled(share * left) for each in self._of_transcript(text))
        return self._as_news(pooled(map(self._said_once, self._in_a_lull(weighted))))

    def _in_a_lull(self, readings: Sequence[Reading]) -> Sequence[Reading]:
        """Once play has stopped, a doubtful move is nearly always talk."""
        if not self.is_speech or not self.situation.is_lull or self.addressed:
            return readings
        moves = sum(r.probability for r in readings if _are_moves(r.meanings))
        kept = min(1, moves / thresholds.MOVE_IN_A_LULL) ** _DOUBT_IN_A_LULL
        return [r.scaled(kept) if _are_moves(r.meanings) else r for r in readings]

    def _said_once(self, reading: Reading) -> Reading:
        """Outside a salvo, "it's not a hit, it's a miss" is one answer."""
        first, *rest = reading.meanings
        is_repeated = isinstance(first, Answer) and rest == [first] and not self.situation.salvo
        return replace(reading, meanings=(first,)) if is_repeated else reading

    def _of_transcript(self, text: str) -> Sequence[Reading]:
        if not self.is_speech:
            return self._of_text(text)
        words = words_of(text)
        is_square = len(words) == 2 and self.reader.is_one_square(text, self.grammar.vocabulary)
        is_phrase = is_square or (len(words) < _LONGEST_PHRASE and self.parses[text])
        if is_phrase or _is_looping(words):  # the recogniser has weighed the first already
            return ()
        is_asked_for = self.situation.phase == "setup" or self.situation.question
        trust = _ONE_WORD_TRANSCRIPT if len(words) == 1 and not is_asked_for else _TRANSCRIPT
        return [
            replace(reading, meanings=meanings).scaled(trust * share * self.grammar.prior(meanings))
            for reading in self._of_text(text)
            for meanings, share in _as_misheard(reading.meanings).items()
        ]

    def _of_text(self, text: str) -> Sequence[Reading]:
        """The grammar comes first. The network knows the questions of neither set-up nor aid."""
        parses, phase = self.parses[text], self.situation.phase
        if parses or phase == "first_aid":
            return self._in_situation([Reading(each, 1 / len(parses)) for each in parses], text)
        if phase == "setup":
            line_up = self.reader.line_ups.find(text, typed=not self.is_speech)
            return [Reading((line_up,), 1.0)] if line_up else []
        if self.reader.is_only("a_hush", text):  # it costs nothing if it was talk
            return [Reading((Stop(),), 1.0)]
        if not self.is_speech and (unclear := self._typed_in_vain(text)):
            return [Reading((unclear,), 1.0)]
        readings = self._by_reader(text)
        best = next(iter(readings), Reading((), 0.0))
        is_sure = best.probability >= thresholds.SURE_PHRASE
        question = self.situation.question
        if question and not (is_sure and not isinstance(best.meanings[0], NeverMind | Unclear)):
            items = self.reader.items(text, self.grammar.vocabulary)
            if reply := loose_reply(items, question, self.reader.spotter):
                return [Reading((reply,), 1.0)]
        return readings if self.is_speech or (is_sure and " " in text) else self._respelt(readings)

    def _by_reader(self, text: str) -> tuple[Reading, ...]:
        read = self.reader.read(text, self.grammar, self.situation)
        readings = pooled(replace(r, meanings=self.situation.resolved(r.meanings)) for r in read)
        weighed = [each.scaled(self._weight_out_of_turn(each, text)) for each in readings]
        whole = 1 + sum(r.probability for r in weighed) - sum(r.probability for r in readings)
        return pooled(each.scaled(1 / whole) for each in weighed)

    def _weight_out_of_turn(self, reading: Reading, text: str) -> float:
        match self.situation.due, reading.meanings[0]:
            case "call", Answer() if not self.reader.says("a_result", text):
                return _IDIOM_NOT_DUE
            case ("call", Answer()) | ("answer", Call()):
                return 1 + (_MOVE_NOT_DUE - 1) * reading.firmness
        return 1.0

    def _in_situation(self, phrases: Sequence[Reading], text: str) -> tuple[Reading, ...]:
        """The grammar settles a move's words. The reader says whether it was made, or mentioned."""
        situation = self.situation
        phrases = pooled(replace(r, meanings=self._resolved(r.meanings, text)) for r in phrases)
        best = phrases[0].meanings if phrases else ()
        is_reply = len(best) == 1 and situation.question and best[0] in situation.question.replies
        if not _are_moves(best) or is_reply or self._is_plain(best, text):
            return phrases
        read = self._by_reader(text)
        if len(best) == 1 and isinstance(verdict := best[0], Yes | No | Nope):
            return pooled((*_as_verdict(phrases[0], verdict.result, read), *phrases[1:]))
        if isinstance(best[0], No | Nope) and situation.due == "call":  # "nah, E4" answers nothing
            return pooled((*(each.scaled(phrases[0].probability) for each in read), *phrases[1:]))
        return pooled(
            _with_stance(each, read) if _are_moves(each.meanings) else each for each in phrases
        )

    def _resolved(self, meanings: Meanings, text: str) -> Meanings:
        if meanings == (Answer("hit"),) and self.situation.whole_salvo_waits:
            return (HitCount(1, None),) if self.reader.says("counts_one", text) else meanings
        return self.situation.resolved(meanings)

    def _is_plain(self, moves: Meanings, text: str) -> bool:
        """A bare "B4" or "hit" has no stance to read, and so is read back without delay."""
        if not text or self.situation.phase in ("setup", "first_aid"):
            return True
        if self.situation.salvo and len(moves) > 1:
            return True
        is_chant = len({*moves}) < len(moves)
        return not is_chant and "?" not in text and self.reader.is_only("plain_move", text)

    def _is_forced(self, text: str) -> bool:
        """The recogniser listens for no new names, either."""
        heard, parses = self.utterance, self.parses[text]
        if parses:
            return "text" in parses[0][0].slots
        if isinstance(heard.first, Join | JoinTeam | Substitute) and not heard.first.person:
            return True
        return isinstance(heard.first, Move | Correction) and len(text.split()) > _LONGEST_PHRASE

    def _typed_in_vain(self, text: str) -> Unclear | None:
        if (person := parsing.stranger(text, self.grammar)) and person.istitle():
            return Unclear("stranger", person)
        return Unclear("quit") if self.reader.is_only("quitting", text) else None

    def _respelt(self, readings: Sequence[Reading]) -> Sequence[Reading]:
        """A slip of the finger shows that the line was for the referee, but not what it meant."""
        parses = parsing.near_misses(self.utterance.transcript, self.grammar)
        fitting = (m for m in parses if self.situation.due == "answer" or not _are_moves(m))
        if not (meant := next(fitting, None)):
            return readings
        self.addressed = True
        others = (each.scaled(1 - _TYPING_SLIP) for each in readings)
        return pooled((Reading(meant, _TYPING_SLIP, exact=False), *others))

    def _as_news(self, readings: Sequence[Reading]) -> tuple[Reading, ...]:
        fixes = [each for each in readings if isinstance(each.meanings[0], Correction)]
        idle = [each for each in fixes if self.situation.is_on_record(each.meanings[0])]
        whole = sum(each.probability for each in fixes)
        left = whole - (1 - _IDLE_CORRECTION) * sum(each.probability for each in idle)
        return pooled(
            each.scaled(whole / left * (_IDLE_CORRECTION if each in idle else 1))
            if each in fixes
            else each
            for each in readings
        )

    def _names_referee(self) -> bool:
        heard = self.utterance
        is_sure = heard.kind_probability >= thresholds.SURE_PHRASE
        return self.reader.addresses_referee(heard.text if is_sure else heard.transcript)

    @property
    def _trust(self) -> float:
        return _TRANSCRIPT if self.is_speech else 1.0


def _with_stance(phrase: Reading, read: Sequence[Reading]) -> Reading:
    """The phrase, as far as the reader also finds a move in it, and with the stance of that."""
    moves = [each for each in read if isinstance(each.meanings[0], Move | Correction)]
    doubted = 1 - sum(each.probability for each in moves)
    support = [*moves, Reading(phrase.meanings, _MOVE_AGAINST_READER * doubted)]
    weight = sum(each.probability for each in support)
    return replace(phrase, stances=mixed_stances(support)).scaled(weight)


def _as_verdict(phrase: Reading, usual: str, read: Sequence[Reading]) -> Iterator[Reading]:
    """A yes is usually a hit, but not after "did I miss?"."""
    answers = [each for each in read if isinstance(each.meanings[0], Answer)]
    yield _with_stance(phrase, [each for each in answers if each.kinds == (usual,)])
    yield from (each.scaled(phrase.probability) for each in answers if each.kinds != (usual,))


def _are_moves(meanings: Meanings) -> bool:
    return bool(meanings) and all(isinstance(each, Move) for each in meanings)


def _is_looping(words: Sequence[str]) -> bool:
    """Lost in noise, the recogniser writes the same few words over and over."""
    runs = Counter(zip(words, words[1:], words[2:], strict=False))
    return any(times > _MOST_REPEATS and len(set(run)) > 1 for run, times in runs.items())


def _as_misheard(meanings: Meanings) -> dict[Meanings, float]:
    """A few transcripts give few runners-up, and the tracker needs some to correct a letter by."""
    *earlier, last = meanings
    if not isinstance(last, Call) or last.square[0] not in _SOUND_ALIKE:
        return {meanings: 1.0}
    squares = (letter + last.square[1:] for letter in _SOUND_ALIKE.replace(last.square[0], ""))
    others = {(*earlier, Call(square)): _MISHEARD_LETTER for square in squares}
    return {meanings: 1 - sum(others.values()), **others}
