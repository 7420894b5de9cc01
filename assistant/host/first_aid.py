"""What to do for somebody who is unwell. The lines and their sources are in docs/pacing.md."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from assistant.evening.changes import SwitchSet, WaterSet
from assistant.evening.moment import Cue, Effects, Moment
from assistant.host import questions
from assistant.language.lines import Fragment, Line
from assistant.language.meanings import Meaning
from assistant.language.meanings import first_aid as said
from assistant.language.meanings.commands import Help, NeverMind, Pause, Quiet, Stop
from assistant.language.meanings.drinks import OnWater
from assistant.language.meanings.moves import Answer, Call
from assistant.language.meanings.replies import Finding
from assistant.language.names import names_like
from assistant.language.questions import Question, yes_or_no
from assistant.language.utterances import Utterance
from assistant.language.words import spelled

BEAT_S = 60 / 110
"""The middle of the 100 to 120 compressions a minute that are called for."""

_SURE_OF_ALARM = 0.5
_SURE_OF_THE_REST = 0.7
"""Good news that was misheard could stop the compressions."""
_REPLY_OVERDUE_S = 20.0
"""Long enough to ask, and then to watch a chest for ten seconds."""
_CHECK_OPEN_S = 3600.0
"""As long as any emergency, and yet not asked again when the evening is resumed next day."""
_SURE_OF_CALL = 0.9
_REMINDER_GAP_S = 30.0
_SAID = re.compile(r"\d|[^\W\d]+")
"""Each digit and word of a setting such as "999 or 112"."""
_CARE = ("stay", "if_worse")


def is_sure(utterance: Utterance) -> bool:
    is_alarm = type(utterance.first) in (said.Emergency, said.Vomiting, said.Worry)
    return utterance.kind_probability >= (_SURE_OF_ALARM if is_alarm else _SURE_OF_THE_REST)


class FirstAid:
    """Holds what the table has said of one person, from the alarm until it is dismissed."""

    def __init__(self) -> None:
        self._case = said.Emergency()
        self._asked_s: float | None = None
        self._next_count_s: float | None = None
        self._reminded_s = -math.inf

    @property
    def counting(self) -> bool:
        return self._next_count_s is not None

    @property
    def expecting(self) -> frozenset[str]:
        return frozenset({"condition", "stop_counting"} if self.counting else {"condition"})

    def as_meant(self, meaning: Meaning | None) -> Meaning | None:
        """In an emergency some commands are about the first aid."""
        if self.counting and isinstance(meaning, Pause | Quiet | Stop):
            return said.StopCounting()
        return said.Emergency() if isinstance(meaning, Help) else meaning

    def hear(self, meaning: said.FirstAid, rivals: Sequence[str], now: Moment) -> Effects:
        """`rivals` are the people whom it may be about, if the name was unclear."""
        if not (alerted := "alert" in now.state.switches):
            self._case, self._asked_s, self._next_count_s = said.Emergency(), None, None
        match meaning:
            case said.Emergency():
                yield from self._advise(now, meaning)
            case said.Vomiting() if alerted:  # nobody who cannot be woken must be sat up
                yield from self._advise(now, said.Condition())
                if meaning.person and not rivals:
                    yield WaterSet(meaning.person, True)
            case said.Vomiting():
                yield from _vomiting(now, meaning, rivals)
            case said.Worry():
                yield from () if alerted else _offer(now)
            case said.DangerSigns():
                yield from _lines(now, *_signs(now))
            case said.CountBeat():
                yield _alarm
                yield from _lines(now, "push") if alerted else _lines(now, "call", "push")
                self._asked_s, self._next_count_s = None, now.at_s
                yield self.tick
            case said.StopCounting():
                if self.counting:
                    yield Cue.DROP_STALE
                    yield from _lines(now, "beat_stopped")
                yield from _lines(now, "no_beat")
                self._next_count_s = None
            case _:
                assert_never(meaning)

    def plays_on(self, utterance: Utterance, now: Moment) -> Effects:
        """A table that goes on calling may not know that a false alarm has stopped the record."""
        is_call = isinstance(utterance.first, Call) and utterance.kind_probability >= _SURE_OF_CALL
        if is_call and not self.counting and now.at_s - self._reminded_s >= _REMINDER_GAP_S:
            self._reminded_s = now.at_s
            yield from _lines(now, "still_paused")

    def tick(self, now: Moment) -> Effects:
        if self._asked_s is not None and now.at_s - self._asked_s >= _REPLY_OVERDUE_S:
            self._asked_s = None  # the question stays open, but its advice can wait no longer
            yield from _lines(now, *_steps(self._case), *_signs(now), "no_beat")
        if self._next_count_s is not None and now.at_s >= self._next_count_s:
            count = replace(*_lines(now, "beat"), beat_s=BEAT_S)
            self._next_count_s = max(self._next_count_s, now.at_s - BEAT_S)
            self._next_count_s += BEAT_S * len(count.fragments)
            yield count

    def shown(self, now: Moment) -> str:
        """All of the advice, for the screens."""
        lines = _lines(now, "call", *_steps(self._case), *_signs_for(self._case, now), "dismiss")
        return " ".join(line.text for line in lines)

    def _advise(self, now: Moment, news: said.Emergency) -> Effects:
        self._case = case = _updated(self._case, news)
        steps, is_alarm = _steps(case), not isinstance(news, said.Condition)
        if self.counting and "cpr" in steps:
            return  # nothing matters more than the beat
        self._asked_s = self._next_count_s = None
        yield _alarm
        yield from _lines(now, "call") if is_alarm else ()
        if is_alarm and (question := _question(now, case)):
            self._asked_s = now.at_s
            yield question
        elif "cpr" in steps:
            yield from _lines(now, *steps)
            yield _ask(now, "offer_beat", said.CountBeat(), said.StopCounting())
        else:
            yield from _lines(now, *steps, *_signs_for(case, now), "paused")


def _updated(case: said.Emergency, news: said.Emergency) -> said.Emergency:
    """Only good news ends CPR. After any other new sign the breathing is checked again."""
    if news in (said.Emergency(), said.Condition()):
        return case
    awake = case.awake if news.awake is None else news.awake
    if isinstance(news, said.Condition):
        if _needs_cpr(case) and not news.awake and news.breathing == "badly":
            return case  # a gasp is no recovery
        breathing = None if news.awake and _needs_cpr(case) else case.breathing
        choking = case.choking and not news.breathing
        return said.Emergency(awake, news.breathing or breathing, choking=choking)
    if case.choking and news.awake is False:
        return replace(case, awake=False)
    if case.choking and not _needs_cpr(case) and news.breathing in ("badly", "none"):
        return case  # it is still stuck
    if _needs_cpr(case) and not news.awake and news.breathing != "normally":
        return case
    return replace(news, awake=news.awake if awake else awake)


def _needs_cpr(case: said.Emergency) -> bool:
    if case.choking:  # they cannot breathe, and need back blows for as long as they respond
        return case.awake is False
    return case.breathing == "none" or (case.breathing == "badly" and case.awake is False)


def _steps(case: said.Emergency) -> tuple[str, ...]:
    """The keys of the advice, most urgent first. What is not known is put as a condition."""
    if _needs_cpr(case):
        return "start_cpr", "cpr"
    if case.choking:
        return ("choking",)
    if case.seizure:
        return "seizure", *_CARE
    if case.awake:
        return "sit_up", *_CARE
    if case.breathing == "normally":
        return "recovery" if case.awake is False else "either", *_CARE
    if case.breathing == "badly":
        return "cpr_unless_awake", "cpr", "sit_up_if_awake"
    return "cpr_unless_breathing", "cpr", "either", "stay"


def _question(now: Moment, case: said.Emergency) -> Question | None:
    is_told = case.seizure or case.choking or case.awake or case.breathing == "normally"
    if is_told or _needs_cpr(case):
        return None
    if case.breathing == "badly":
        return _ask(now, "ask_awake", said.Condition(awake=True), said.Condition(awake=False))
    yes, no = said.Condition(breathing="normally"), said.Condition(breathing="badly")
    return _ask(now, "ask_breathing", yes, no)


def _ask(now: Moment, key: str, yes: said.FirstAid, no: said.FirstAid) -> Question:
    """In a game "nope" is a miss, so here a miss is a no."""
    line = replace(*_lines(now, key), kind="question")
    replies = yes_or_no(yes, no)
    replies |= {Finding("yes"): yes, Finding("no"): no, Answer("miss"): no}
    return Question(line, replies, open_for_s=_CHECK_OPEN_S, patient=True)


def _offer(now: Moment) -> Effects:
    """Play goes on, and a reply of "nope" is still a miss."""
    line = replace(*_lines(now, "offer"), kind="question")
    yield from (Cue.DROP_STALE, Question(line, yes_or_no(said.Emergency(), NeverMind())))


def _vomiting(now: Moment, meaning: said.Vomiting, rivals: Sequence[str]) -> Effects:
    state = now.state
    yield Cue.DROP_STALE
    yield from _lines(now, "vomiting" if _may_be_drink(now) else "vomiting_family")
    typed = names_like(meaning.text, state.people) if meaning.text else []
    meant = rivals or ([meaning.person] if meaning.person else typed)
    if len(meant) == 1 and _may_be_drink(now):
        yield WaterSet(meant[0], True)
        yield from _lines(now, "on_water", person=meant[0])
    yield from _lines(now, "more")
    if state.drinking and len(meant) != 1 and (meant or not meaning.text):  # or it is a guest
        ask = questions.which_person if meant else questions.who
        question = ask(now, {person: OnWater(person) for person in meant or state.everyone})
        yield replace(question, line=replace(question.line, urgent=True), open_for_s=60.0)


def _alarm(now: Moment) -> Effects:
    yield from (SwitchSet(on, True) for on in ("paused", "alert") if on not in now.state.switches)
    yield from (Cue.DROP_STALE, Cue.CLOSE_QUESTION)


def _signs(now: Moment) -> tuple[str, ...]:
    return "signs", "never" if _may_be_drink(now) else "never_family"


def _signs_for(case: said.Emergency, now: Moment) -> tuple[str, ...]:
    """Whoever has their hands full needs no list."""
    return () if case.choking or _needs_cpr(case) else _signs(now)


def _may_be_drink(now: Moment) -> bool:
    state = now.state
    return state.drinking or not state.begun or any(glass.alcohol_ml for glass in state.glasses)


def _lines(now: Moment, *keys: str, person: str = "") -> list[Line]:
    number = now.preferences.emergency_number
    # A voice would read 911 as nine hundred and eleven.
    digits = " ".join(spelled(int(w)) if w.isdecimal() else w for w in _SAID.findall(number or ""))
    blanks = {"number": number or now.book.text("aid_any_number"), "person": person}

    def spoken(fragment: Fragment) -> Fragment:
        return Fragment(fragment.shown, digits) if digits and fragment.shown == number else fragment

    fragments = (now.book.fragments(f"aid_{key}", **blanks) for key in keys)
    return [Line("info", tuple(map(spoken, each)), urgent=True) for each in fragments]
