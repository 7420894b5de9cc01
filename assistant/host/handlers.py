"""The handlers that `Host.hear` tries in turn. Each gives None for what is not its business."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial

from assistant import thresholds
from assistant.evening import announce, changes
from assistant.evening.context import Context, Cue, Effect, Effects
from assistant.evening.pacing import reminders
from assistant.host import pause, questions
from assistant.host.draft import Draft
from assistant.host.first_aid.guide import FirstAidGuide
from assistant.host.recent import Handling, RecentUtterance, RecentUtterances, Unsaved
from assistant.host.refereeing import Refereeing
from assistant.host.referees import Referees
from assistant.host.requests import Requests
from assistant.host.saying.remarks import Remarks
from assistant.host.setup.dialogue import Setup
from assistant.host.situation import situation_of
from assistant.language.meanings.commands import Command
from assistant.language.meanings.game import Repeat
from assistant.language.meanings.moves import Move, WholeSalvo
from assistant.language.utterances import Utterance
from assistant.understanding.situation import Situation


class Handlers:
    """They add what should happen to the draft of the step."""

    def __init__(
        self,
        draft: Draft,
        setup: Setup | None,
        referees: Referees,
        say_again: Callable[[Context], Effects],
    ) -> None:
        self._draft, self._referees, self._say_again = draft, referees, say_again
        self.setup, self.first_aid, self._remarks = setup, FirstAidGuide(), Remarks()
        self.outcome = ""
        """What became of the latest utterance, for screens."""
        self.start_afresh()

    def start_afresh(self) -> None:
        """From the state alone, with no evidence of how anything was heard."""
        self.recent = RecentUtterances(self._draft.now.at_s)
        self.refereeing = Refereeing(self._referees.new, self.recent.game_positions)
        self._requests = Requests(self.refereeing, self._say_again)

    @property
    def situation(self) -> Situation:
        return situation_of(self._draft.now, self._draft.question, self.recent, bool(self.setup))

    @property
    def unsaved(self) -> Unsaved:
        game = self.refereeing.position(self._draft.now.state)
        return Unsaved(game, self._draft.asked, copy(self.setup))

    def in_place_of(self, first: RecentUtterance | None, heard: Utterance) -> Utterance:
        """Goes back to before a first hearing, unless the evening has moved on from it."""
        draft, refereeing = self._draft, self.refereeing
        if first and first is self.recent.latest and first.outcome == "weighed":
            draft.add(refereeing.unhear)
            if isinstance(heard.first, Move | WholeSalvo | None):
                return heard
            draft.add(partial(refereeing.hear, replace(heard, readings=()), None, None, False))
        elif first and first is self.recent.latest and first.outcome == "done":
            draft.add(*[changes.Revised(first.at_s)] if first.step.changes else [])
            draft.add(refereeing.go_back, *[Cue.DROP_STALE] if first.step.lines else [])
            draft.asked, self.setup = first.before.asked, first.before.setup
        return replace(heard, replaces=None)

    def as_reply(self, heard: Utterance) -> Utterance:
        """What it stands for, if it replies to the open question."""
        draft, question = self._draft, self._draft.question
        if question is None:
            return heard
        reply = questions.as_reply(draft.now, question, heard)
        is_firm = heard.firmness >= thresholds.FIRM_STANCE
        moved_on = is_firm and not isinstance(heard.first, Repeat | None)
        if reply or (moved_on and not question.patient):
            draft.add(Cue.CLOSE_QUESTION)
        return reply or heard

    def as_first_aid(self, heard: Utterance) -> Handling | None:
        return "final" if self._done(self.first_aid.handle(self._draft.now, heard)) else None

    def as_setup(self, heard: Utterance) -> Handling | None:
        """It passes on a command that holds at any time, and the call of a table that has begun."""
        said, now = heard.first, self._draft.now
        outranks = (
            said.policy.during_setup
            if isinstance(said, Command)
            else isinstance(said, Repeat) and self._draft.is_on("alert")
        )
        if not self.setup or outranks:
            return None
        self.outcome = now.book.text("outcome_setup")
        effects, answered = self.setup.hear(now, heard)
        self._draft.add(*effects, self.begin_when_planned)
        return "done" if answered else None

    def as_request(self, heard: Utterance) -> Handling | None:
        draft, ruling = self._draft, self.refereeing.ruling
        was_paused = draft.is_on("paused")
        if not self._done(self._requests.handle(draft.now, heard, self.situation)):
            return None
        if self.refereeing.ruling is not ruling:
            self._after_ruling()
        if referee := self.refereeing.referee:  # a request breaks a silence, as a move does
            referee.heard_s = draft.now.at_s
        if self.setup and was_paused and not draft.is_on("paused"):
            draft.add(self.setup.ask)
        for move in pause.held_moves(heard):  # their read-backs say whose turn it is
            draft.lines = [line for line in draft.lines if line.kind != "turn"]
            self.as_play(move)
        return "done"

    def as_play(self, heard: Utterance) -> Handling:
        draft = self._draft
        if draft.is_on("paused") and not draft.is_on("alert") and not self.setup:
            earlier = self.recent.in_exchange(draft.now.at_s)
            draft.add(partial(pause.overhear, heard, earlier, draft.question))
        draft.add(partial(self.refereeing.hear, heard, draft.question, None, False))
        self._after_ruling()
        is_evidence = self.refereeing.ruling.evidence or not (draft.changes or draft.lines)
        return "weighed" if is_evidence else "done"

    def never_silent(self, heard: Utterance) -> None:
        """Whoever speaks to the referee gets a reply, even if nothing came of their words."""
        draft = self._draft
        has_own_replies = self.setup or draft.is_on("alert") or draft.now.state.opponent
        if heard.addressed and not (draft.lines or draft.changes or has_own_replies):
            draft.add(draft.now.say("resumed_paused" if draft.is_on("paused") else "request_leave"))

    def begin_when_planned(self, now: Context) -> Effects:
        if self.setup and self.setup.done:
            setup, self.setup = self.setup, None
            self._referees.learn_from(setup)
            yield from setup.plan.changes()
            if not now.preferences.reminders:
                yield changes.SwitchSet("reminders_off", True)
            yield self.refereeing.follow_state
            yield from (self._referees.letter_words.advise, announce.welcome)

    def _done(self, effect: Effect | None) -> bool:
        if effect:
            self._draft.add(effect)
            self.outcome = self._draft.now.book.text("outcome_command")
        return effect is not None

    def _after_ruling(self) -> None:
        draft, self.outcome = self._draft, self.refereeing.ruling.outcome
        last = draft.lines[-1] if draft.lines else None
        if last and last.shot and not last.sinking_may_follow and not draft.question:
            draft.add(reminders.at_gap)
        if last and last.shot and last.aloud and draft.lines[-1] is last:
            draft.add(partial(self._remarks.after, last.shot))
        if not draft.question:
            draft.add(self._referees.letter_words.advise)
