"""The dialogue of first aid: the alarm, its one question, the advice and the beat for CPR."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import assert_never

from assistant import thresholds
from assistant.evening.changes import EmergencyNumberSet, SwitchSet, WaterSet
from assistant.evening.context import Context, Cue, Effect, Effects
from assistant.host import questions
from assistant.host.first_aid import advice
from assistant.host.first_aid.advice import Steps
from assistant.host.first_aid.lines import line
from assistant.language.lines import Line
from assistant.language.meanings import first_aid as said
from assistant.language.meanings.commands import Help, NeverMind, Pause, Quiet, Stop
from assistant.language.meanings.drinks import OnWater
from assistant.language.meanings.moves import Answer, Call, No, Nope
from assistant.language.meanings.replies import Finding
from assistant.language.names import names_like
from assistant.language.questions import Question, yes_or_no
from assistant.language.utterances import Utterance

BEAT_S = 60 / 110
"""The middle of the 100 to 120 compressions a minute that are called for."""

_REPLY_OVERDUE_S = 20.0
"""Long enough to ask, and then to watch a chest for ten seconds."""
_CHECK_OPEN_S = 3600.0
"""As long as any emergency, and yet not asked again when the evening is resumed next day."""
_REMINDER_GAP_S = 30.0
_SUSPICION_S = 120.0
"""For this long, what somebody swallowed may explain an alarm."""
_YES_AND_NO: dict[str, tuple[said.FirstAid, said.FirstAid]] = {
    "ask_awake": (said.Condition(awake=True), said.Condition(awake=False)),
    "ask_breathing": (said.Condition(breathing="normally"), said.Condition(breathing="badly")),
    "offer_beat": (said.CountBeat(), said.StopCounting()),
}


class FirstAidGuide:
    """Holds what the table has said of one person, from the alarm until it is dismissed."""

    def __init__(self) -> None:
        self._case = said.Emergency()
        self._asked_s: float | None = None
        self._next_count_s: float | None = None
        self._reminded_s = self._suspected_s = -math.inf

    @property
    def expecting(self) -> frozenset[str]:
        news = frozenset({"condition", "follow_up"})
        return news | {"stop_counting"} if self._counting else news

    def handle(self, now: Context, utterance: Utterance) -> Effect | None:
        """None if the utterance is not for first aid."""
        meaning = utterance.first
        if _is_alerted(now):
            if self._counting and isinstance(meaning, Pause | Quiet | Stop):
                meaning = said.StopCounting()
            elif isinstance(meaning, Help):
                meaning = said.Emergency()
            elif isinstance(meaning, said.Worry) or self._is_stray_no(now, utterance):
                meaning = said.FollowUp("unclear")
            elif self._is_playing_on(now, utterance):
                self._reminded_s = now.at_s
                return line(now, "still_paused")
        is_alarm = type(meaning) in (said.Emergency, said.FollowUp, said.Vomiting, said.Worry)
        is_sure = utterance.kind_probability >= (
            thresholds.ALARM if is_alarm else thresholds.GOOD_NEWS
        )
        if isinstance(meaning, said.FirstAid) and is_sure:
            return partial(self._respond, meaning, utterance)
        return None

    def tick(self, now: Context) -> Effects:
        if self._asked_s is not None and now.at_s - self._asked_s >= _REPLY_OVERDUE_S:
            self._asked_s = None  # the question stays open, but its advice can wait no longer
            yield from self._lines(now, *self._treatment(now), *_warnings(now), "no_beat")
        if self._next_count_s is not None and now.at_s >= self._next_count_s:
            count = replace(*self._lines(now, "beat"), beat_s=BEAT_S)
            self._next_count_s = max(self._next_count_s, now.at_s - BEAT_S)
            self._next_count_s += BEAT_S * len(count.fragments)
            yield count

    def shown(self, now: Context) -> str:
        """For the screens: a step a line, the most urgent first."""
        case, treatment = self._case, self._treatment(now)
        checks = advice.check(case)
        if self._asked_s is not None:  # the details wait for the reply, or until it is overdue
            treatment = treatment[:1]
        elif "lay_down" in treatment:
            checks = ()
        steps = (*advice.for_the_airway(case), "call", *checks, *treatment)
        if not case.choking and not advice.needs_cpr(case):
            steps += _nevers(now) if "lay_down" in treatment else _warnings(now)
        return "\n".join(each.text for each in self._lines(now, *steps))

    @property
    def _counting(self) -> bool:
        return self._next_count_s is not None

    def _is_stray_no(self, now: Context, utterance: Utterance) -> bool:
        """No question took it as a reply. "Nothing" is read as a miss, and is one after a call."""
        if utterance.first == Answer("miss"):
            return now.at_s - self._reminded_s >= _REMINDER_GAP_S and not utterance.tapped
        return isinstance(utterance.first, No | Nope) or utterance.first == Finding("no")

    def _is_playing_on(self, now: Context, utterance: Utterance) -> bool:
        """A table that goes on calling may not know that a false alarm has stopped the record."""
        is_call = (
            isinstance(utterance.first, Call)
            and utterance.kind_probability >= thresholds.CLEAR_MOVE
        )
        is_due = not self._counting and now.at_s - self._reminded_s >= _REMINDER_GAP_S
        return is_call and is_due and not utterance.tapped

    def _respond(self, meaning: said.FirstAid, utterance: Utterance, now: Context) -> Effects:
        if not (alerted := _is_alerted(now)):
            swallowed = now.at_s - self._suspected_s < _SUSPICION_S
            self._case = said.Emergency(swallowed=swallowed)
            self._asked_s = self._next_count_s = None
        rivals = list(questions.rivals(now, utterance))
        match meaning:
            case said.Emergency():
                yield from self._advise(now, meaning)
            case said.FollowUp():
                yield from self._check_again(now, meaning)
            case said.Vomiting(person) if alerted:  # nobody who cannot be woken must be sat up
                yield from self._advise(now, said.Condition(vomiting=True))
                if person and not rivals and _may_be_drink(now):
                    yield from (WaterSet(person, True), _on_water(now, person).shown_only)
            case said.Vomiting():
                yield from _vomiting(now, meaning, rivals)
            case said.Worry(suspected):
                yield from self._offer(now, suspected or said.Emergency())
            case said.DangerSigns():
                yield from self._lines(now, *_warnings(now))
            case said.CountBeat():
                yield _alarm
                yield from self._lines(now, *(("push",) if alerted else ("call", "push")))
                self._asked_s, self._next_count_s = None, now.at_s
                yield self.tick
            case said.StopCounting():
                yield from self._stop_counting(now)
            case said.EmergencyNumber():
                yield from self._set_number(now, meaning, utterance.probability)
            case _:
                assert_never(meaning)

    def _advise(self, now: Context, news: said.Emergency) -> Effects:
        before, self._suspected_s = self._case, -math.inf
        if self._counting:  # they do not respond, so it is too late for back blows
            news = replace(news, choking=False, swallowed=False)
        self._case = case = advice.updated(before, news)
        treatment = self._treatment(now)
        is_in_cpr = "lay_down" in treatment and (self._counting or advice.needs_cpr(before))
        if is_in_cpr and news.vomiting:
            yield from () if self._counting else (Cue.DROP_STALE,)
            yield from self._lines(now, "clear_mouth", "back_to_cpr")
            return
        if is_in_cpr and self._counting and case.age == before.age:
            return  # nothing matters more than the beat
        self._asked_s = self._next_count_s = None
        is_alarm = not isinstance(news, said.Condition)
        yield _alarm
        yield from self._lines(now, *advice.for_the_airway(case), *(("call",) * is_alarm))
        is_reply = not is_alarm and bool(news.breathing or news.awake is not None)
        if not is_reply and (checks := advice.check(case)):
            self._asked_s = now.at_s
            yield from self._lines(now, *checks[:-1])
            yield self._ask(now, checks[-1])
        elif "lay_down" in treatment:
            yield from self._lines(now, *treatment)
            yield self._ask(now, "offer_beat")
        else:  # whoever has their hands full needs no list
            warnings = () if case.choking else _warnings(now)
            yield from self._lines(now, *treatment, *warnings, "paused")

    def _check_again(self, now: Context, news: said.FollowUp) -> Effects:
        if self._counting or advice.needs_cpr(self._case):
            if news.trend == "better":
                yield from self._lines(now, "cpr_until_breathing")
            else:
                yield from self._advise(now, said.Condition())
            return
        if self._case.poisoned and news.trend == "better":  # looking well proves nothing
            yield from self._advise(now, said.Emergency())
            return
        self._case, checks = advice.in_doubt(self._case, news)
        self._asked_s = now.at_s
        yield from (Cue.DROP_STALE, Cue.CLOSE_QUESTION)
        yield from self._lines(now, *(("if_over",) if news.trend == "better" else ()), *checks[:-1])
        yield self._ask(now, checks[-1])

    def _offer(self, now: Context, if_yes: said.Emergency) -> Effects:
        """Play goes on, and a reply of "nope" is still a miss."""
        if if_yes.swallowed or if_yes.choking:
            self._suspected_s = now.at_s
        asking = replace(line(now, "offer"), kind="question")
        yield from (Cue.DROP_STALE, Question(asking, yes_or_no(if_yes, NeverMind())))

    def _stop_counting(self, now: Context) -> Effects:
        if self._counting:
            yield Cue.DROP_STALE
            yield from self._lines(now, "beat_stopped")
        yield from self._lines(now, "no_beat")
        self._next_count_s = None

    def _set_number(
        self, now: Context, number: said.EmergencyNumber, probability: float
    ) -> Effects:
        if probability < thresholds.EMERGENCY_NUMBER:
            asking = replace(line(now, "ask_number", number=number.digits), kind="question")
            yield Question(asking, yes_or_no(number, NeverMind()))
            return
        yield EmergencyNumberSet(number.digits)
        if _is_alerted(now) and not self._counting:
            yield lambda now: self._advise(now, said.Emergency())
        else:
            yield line(now, "call" if _is_alerted(now) else "number_set", number=number.digits)

    def _treatment(self, now: Context) -> Steps:
        return advice.treatment(self._case, may_be_child=not _may_be_drink(now))

    def _ask(self, now: Context, step: str) -> Question:
        """In a game "nope" is a miss, so here a miss is a no."""
        yes, no = _YES_AND_NO[step]
        replies = yes_or_no(yes, no)
        replies[Finding("yes")] = yes
        if step != "offer_beat":  # "he's not" is about the person, and declines nothing
            replies[Finding("no")] = no
        if step == "ask_breathing" and not (self._case.seizure or self._case.swallowed):
            replies[said.FollowUp("stopped")] = no
        asking = replace(*self._lines(now, step), kind="question")
        return Question(asking, replies, open_for_s=_CHECK_OPEN_S, patient=True)

    def _lines(self, now: Context, *steps: str) -> list[Line]:
        return [line(now, step, self._case.age) for step in steps]


def _vomiting(now: Context, meaning: said.Vomiting, rivals: Sequence[str]) -> Effects:
    state = now.state
    yield Cue.DROP_STALE
    yield line(now, "vomiting" if _may_be_drink(now) else "vomiting_family")
    typed = names_like(meaning.text, state.people) if meaning.text else []
    meant = rivals or ([meaning.person] if meaning.person else typed)
    if len(meant) == 1 and _may_be_drink(now):
        yield from (WaterSet(meant[0], True), _on_water(now, meant[0]))
    yield line(now, "more")
    if state.drinking and len(meant) != 1 and (meant or not meaning.text):  # or it is a guest
        if meant:
            question = questions.which_person(now, {person: OnWater(person) for person in meant})
        else:
            question = questions.who(now, OnWater(None))
        yield replace(question, line=replace(question.line, urgent=True), open_for_s=60.0)


def _on_water(now: Context, person: str) -> Line:
    return line(now, "on_water", person=person)


def _alarm(now: Context) -> Effects:
    yield from (SwitchSet(on, True) for on in ("paused", "alert") if on not in now.state.switches)
    yield from (Cue.DROP_STALE, Cue.CLOSE_QUESTION)


def _is_alerted(now: Context) -> bool:
    return "alert" in now.state.switches


def _warnings(now: Context) -> Steps:
    return "signs", "more_signs", *_nevers(now)


def _nevers(now: Context) -> Steps:
    return ("never_alone", "never_remedies") if _may_be_drink(now) else ("never_family",)


def _may_be_drink(now: Context) -> bool:
    state = now.state
    return state.drinking or not state.begun or any(glass.alcohol_ml for glass in state.glasses)
