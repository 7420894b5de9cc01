"""What to do with a sentence that the grammar did not match whole: act, ask, or leave it alone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from assistant.evening.commands import is_offered
from assistant.evening.moment import Effect, Moment
from assistant.host import questions
from assistant.host.understanding import asking_back, bars, weighing
from assistant.host.understanding.situation import situation_of
from assistant.language import signs, typed
from assistant.language.grammar import Grammar, Vocabulary
from assistant.language.meanings import Meaning, commands, drinks
from assistant.language.meanings.commands import Command
from assistant.language.meanings.first_aid import Emergency, FirstAid, Worry
from assistant.language.meanings.game import Correction, Undo
from assistant.language.meanings.moves import Answer, AnyCall, Move, WholeSalvo
from assistant.language.meanings.replies import Finding
from assistant.language.questions import Question
from assistant.language.utterances import Reading, Utterance
from assistant.language.words import words_of
from assistant.understanding.reader import Reader, Reception
from assistant.understanding.replies import loose_reply
from assistant.understanding.sentence import Situation

_WORTH_ASKING_IF_IDLE = 0.6
_WORTH_WORRYING, _WORTH_WORRYING_FOR_NOBODY = 0.65, 0.95
_TRUST_IN_TRANSCRIPT = 0.9
_FAINT_MOVE = 0.15
_PLAINLY_OF_THE_GAME = asking_back.LACKING.keys() - {"fill"}
"""Glasses come up in any talk."""
_SILENCING = commands.Pause | commands.Quiet
_CHEAP_TO_MISTAKE = drinks.Fill | commands.RenamePerson | commands.Overturn | commands.BestOf
"""Drastic, but read back, and hardly said by chance."""


class Understood(NamedTuple):
    utterance: Utterance
    instead: Effect | None = None
    """What to say in place of acting."""


@dataclass(frozen=True)
class Interpreter:
    reader: Reader
    grammar_for: Callable[[Vocabulary], Grammar]

    def understand(
        self,
        now: Moment,
        utterance: Utterance,
        vocabulary: Vocabulary,
        question: Question | None,
        setting_up: bool,
        lull_s: float,
    ) -> Understood:
        """`lull_s` is the time since the referee last had anything to say.

        The network knows the questions of neither set-up nor first aid.
        """
        situation, grammar = situation_of(now.state, question), self.grammar_for(vocabulary)
        if not utterance.typed:
            utterance = replace(utterance, readings=weighing.as_news(utterance.readings, situation))
        if not utterance.transcript:
            return Understood(utterance)
        one = _Understanding(now, utterance, grammar, question, self.reader, situation, lull_s)
        if understood := one.by_patterns():
            return understood
        if "alert" in now.state.switches:
            return Understood(utterance)
        return one.as_line_up() if setting_up else one.by_reader()


@dataclass(frozen=True)
class _Understanding:
    """Of one utterance that has a transcript."""

    now: Moment
    utterance: Utterance
    grammar: Grammar
    question: Question | None
    reader: Reader
    situation: Situation
    lull_s: float

    def by_patterns(self) -> Understood | None:
        """The ear listens neither for signs of illness in passing, nor for new names."""
        heard = self.utterance
        if heard.typed:
            return None
        parses = {each: typed.read_typed(each.text, self.grammar, 0) for each in heard.transcripts}
        parsed = parses[heard.transcripts[0]]
        alarm = sum(t.probability for t, p in parses.items() if isinstance(p.first, Emergency))
        if self._is_doubtful(alarm):
            return self._taken((Worry(),))
        if (first := parsed.first) is None:
            return None
        if isinstance(first, FirstAid | Finding) or "text" in first.slots:
            scored = (
                replace(r, probability=r.probability * _TRUST_IN_TRANSCRIPT)
                for r in parsed.readings
            )
            return Understood(replace(heard, readings=tuple(scored), text=heard.transcript))
        if heard.kind_probability < bars.USUAL.to_act and not weighing.is_plain(heard.transcript):
            return None
        if (
            self._addressed
            and heard.probability < bars.USUAL.to_act
            and not isinstance(first, Move)
        ):
            return self._asking(asking_back.did_you_mean(self.now, parsed.meanings, self.grammar))
        return Understood(heard)

    def _is_doubtful(self, alarm: float) -> bool:
        """An alarm in only some of the transcripts is asked about."""
        is_raised = "alert" in self.now.state.switches or isinstance(self.utterance.first, FirstAid)
        return not is_raised and bars.OF_AN_ALARM.to_ask <= alarm < bars.OF_AN_ALARM.to_act

    def as_line_up(self) -> Understood:
        heard = self.utterance
        is_open = heard.kind_probability < bars.USUAL.to_act
        line_up = self.reader.line_ups.find(self._text, typed=heard.typed) if is_open else None
        return self._taken((line_up,)) if line_up else Understood(heard)

    def by_reader(self) -> Understood:
        heard = self.utterance
        if not heard.typed and (self._is_settled or weighing.goes_round(self._text)):
            return Understood(heard)
        if (
            heard.typed
            and (person := typed.stranger(self._text, self.grammar))
            and person.istitle()
        ):
            line = self.now.say("not_here", person=person)
            return self._asking(replace(line, aloud=self._addressed))
        if heard.typed and typed.wants_to_quit(self._text):
            return Understood(heard)
        reception = self._reception()
        readings = list(reception.readings)
        best = next(iter(readings), None) if heard.typed else weighing.surest(readings)
        overheard = not heard.typed and not self._addressed
        bar = bars.overheard(best, self._text, self.lull_s) if overheard else bars.USUAL
        sure_of = best if best and best.probability >= bar.to_act else None
        if reply := self._as_reply(sure_of):
            return self._taken((reply,))
        respelt = self._respelt() if heard.typed else ()
        if sure_of and (respelt in ((), sure_of.meanings) or " " in self._text):
            return self._acting(sure_of, readings)
        if respelt:
            return self._asking(asking_back.did_you_mean(self.now, respelt, self.grammar))
        if best and best.probability >= bar.to_ask and self._is_playing(best.meanings[0]):
            return self._doubting(best, readings)
        return self._not_following(reception, bar.to_act)

    def _reception(self) -> Reception:
        """What has no place just now counts as talk."""

        def read(text: str) -> Reception:
            return self.reader.read(text, self.grammar.vocabulary, self.situation)

        if self.utterance.typed:
            whole = read(self._text)
        else:
            whole = weighing.weighed(self.utterance, self.grammar, read)
            whole = replace(whole, readings=weighing.as_news(whole.readings, self.situation))
        readings = tuple(reading for reading in whole.readings if self._applies(reading))
        idle = sum(reading.probability for reading in whole.readings if reading not in readings)
        return replace(whole, readings=readings, talk=whole.talk + idle)

    def _acting(self, best: Reading, readings: list[Reading]) -> Understood:
        first = best.meanings[0]
        if isinstance(first, Move) and not self.utterance.typed:
            return self._as_evidence(readings)
        if isinstance(first, drinks.Fill) and self._is_for_the_speaker(first):
            each = {name: replace(first, person=name) for name in self.now.state.people}
            return self._asking(questions.who(self.now, each))
        if self._needs_a_yes(first):
            return self._asking(asking_back.did_you_mean(self.now, best.meanings, self.grammar))
        return self._taken(best.meanings)

    def _doubting(self, best: Reading, readings: list[Reading]) -> Understood:
        if isinstance(best.meanings[0], FirstAid):  # it leads to a question of its own
            is_likely = best.probability >= _WORTH_WORRYING
            return self._taken(best.meanings) if is_likely else Understood(self.utterance)
        is_call = all(isinstance(meaning, AnyCall) for meaning in best.meanings)
        if self._addressed or not (is_call or self._is_idle(best)):
            return self._asking(asking_back.did_you_mean(self.now, best.meanings, self.grammar))
        if not is_call or self.situation.due == "answer":
            return Understood(self.utterance)
        if self.utterance.typed:
            return self._asking(asking_back.holding(self.now, best.meanings))
        return self._as_evidence(readings)

    def _not_following(self, reception: Reception, sure: float) -> Understood:
        meant = 1 - reception.talk >= sure and "paused" not in self.now.state.switches
        lacks_a_part = self.utterance.typed and reception.label in _PLAINLY_OF_THE_GAME
        if self._addressed or (meant and (lacks_a_part or self.situation.due == "answer")):
            return self._asking(
                asking_back.pardon(self.now, reception.label, self.situation, meant)
            )
        if self.utterance.typed or self.situation.due == "answer":
            return Understood(self.utterance)
        # However faint, a call is worth keeping in case it is answered.
        calls = [each for each in reception.readings if isinstance(each.meanings[0], AnyCall)]
        return self._as_evidence(calls) if calls else Understood(self.utterance)

    def _as_evidence(self, readings: list[Reading]) -> Understood:
        """The tracker weighs these with the fleets and the voices."""
        return Understood(replace(self.utterance, readings=tuple(readings), text=self._text))

    def _taken(self, meanings: tuple[Meaning, ...]) -> Understood:
        readings = (Reading(meanings, 1.0),)
        return Understood(replace(self.utterance, readings=readings, text=self._text))

    def _asking(self, reply: Effect) -> Understood:
        return Understood(replace(self.utterance, readings=(), text=self._text), reply)

    def _as_reply(self, sure_of: Reading | None) -> Meaning | None:
        """A plain meaning of its own goes before a loose yes or no."""
        if not self.question or (
            sure_of and not isinstance(sure_of.meanings[0], commands.NeverMind)
        ):
            return None
        items = self.reader.items(self._text, self.grammar.vocabulary)
        return loose_reply(items, self.question, self.reader.spotter)

    def _respelt(self) -> tuple[Meaning, ...]:
        parses = typed.near_misses(self._text, self.grammar)
        fitting = (
            m for m in parses if self.situation.due == "answer" or not isinstance(m[0], Move)
        )
        return next((each for each in fitting if self._applies(Reading(each, 1.0))), ())

    def _applies(self, reading: Reading) -> bool:
        state, meaning = self.now.state, reading.meanings[0]
        match meaning:
            case Worry():
                is_plausible = self._is_about_somebody or self.utterance.typed or self._addressed
                is_plausible |= reading.probability >= _WORTH_WORRYING_FOR_NOBODY
                return is_plausible and not signs.is_harmless(self._text, self.grammar)
            case commands.Resume():
                return "paused" in state.switches or self._addressed
            case commands.Ready():
                return not (state.open_game and state.open_game.record.shots)
            case commands.NeverMind():
                return bool(self.situation.waiting or self.question or self._addressed)
            case commands.Thanks() | commands.Stop():
                return self._addressed or isinstance(meaning, commands.Stop)
        if isinstance(meaning, WholeSalvo):
            return bool(self.situation.waiting)
        is_missing = isinstance(meaning, Command) and not is_offered(meaning.terms, state)
        return self._addressed or not is_missing

    def _is_for_the_speaker(self, fill: drinks.Fill) -> bool:
        return fill.person is None and self.now.state.drinking and self._says("own_glasses")

    def _says(self, part: str) -> bool:
        return any(self.reader.spotter(part).spots(words_of(self._text)))

    def _needs_a_yes(self, meaning: Meaning) -> bool:
        if self._addressed or not isinstance(meaning, Command):
            return False
        is_cheap = self.utterance.typed and isinstance(meaning, _CHEAP_TO_MISTAKE)
        return isinstance(meaning, _SILENCING) or (meaning.terms.drastic and not is_cheap)

    def _is_playing(self, meaning: Meaning) -> bool:
        """A pause is for talk, so then only a doubtful "carry on" is asked about."""
        is_paused = "paused" in self.now.state.switches
        return not is_paused or self._addressed or isinstance(meaning, commands.Resume)

    def _is_idle(self, reading: Reading) -> bool:
        """Whether it is likelier to have been talk, and matters too little to ask."""
        if isinstance(reading.meanings[0], Answer):
            return self.situation.due == "call"
        return reading.probability < _WORTH_ASKING_IF_IDLE and not isinstance(
            reading.meanings[0], Move | WholeSalvo | Correction | Undo
        )

    @property
    def _is_settled(self) -> bool:
        """The ear has already weighed "see two" as a square, or "mess" as a miss."""
        heard, items = self.utterance, self.reader.items(self._text, self.grammar.vocabulary)
        is_fragment = [(item.thing, len(item.words) <= 2) for item in items] == [("square", True)]
        is_fragment |= len(items) == 1 and heard.probability >= _FAINT_MOVE
        is_sure = heard.kind_probability >= bars.USUAL.to_act
        return is_fragment or (is_sure and not weighing.may_be_forced(heard))

    @property
    def _is_about_somebody(self) -> bool:
        items = self.reader.items(self._text, self.grammar.vocabulary)
        return self._says("a_sufferer") or any(item.thing == "person" for item in items)

    @property
    def _addressed(self) -> bool:
        """Whoever types in a solo game has nobody else to talk to."""
        is_alone = self.utterance.typed and self.now.state.opponent is not None
        return is_alone or typed.addresses_referee(self._text)

    @property
    def _text(self) -> str:
        return self.utterance.transcript
