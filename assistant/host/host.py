"""The host of an evening. It is handed utterances and the time, and returns changes and lines."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from assistant.evening import announce, changes, checking
from assistant.evening.context import Context, Cue
from assistant.evening.history import History
from assistant.evening.pacing import reminders
from assistant.evening.snapshot import Snapshot
from assistant.evening.state import Delivery, EveningState, Opponent
from assistant.host import questions, solo
from assistant.host.choices import choices_of
from assistant.host.draft import Draft, Step
from assistant.host.handlers import Handlers
from assistant.host.recent import RecentUtterance
from assistant.host.referees import Referees
from assistant.host.saying.alphabet import AlphabetChooser, Letters
from assistant.host.saying.likely_lines import LikelyLines
from assistant.host.saying.speech_policy import SpeechPolicy
from assistant.host.seating import LearntVoices
from assistant.host.setup.dialogue import Setup
from assistant.host.setup.form import SetupEdit
from assistant.host.situation import vocabulary_of
from assistant.host.snapshots import snapshot_at
from assistant.language.grammar import Grammar, Vocabulary
from assistant.language.lines import Line
from assistant.language.phrasebook import Phrasebook
from assistant.language.questions import Dialogue
from assistant.language.utterances import Utterance
from assistant.understanding.interpreter import understand
from assistant.understanding.reader import Reader

_LULL_S = 8
"""With no answer to follow on from, a reminder waits for this much quiet."""


class Host:
    def __init__(
        self,
        now: Context,
        setup: Setup | None,
        voices: LearntVoices,
        reader: Reader,
        grammar_for: Callable[[Vocabulary], Grammar],
        opponent: Opponent | None = None,
        letters: Letters = "auto",
    ) -> None:
        """With a `setup` the evening is new. Without one it goes on from the context's state."""
        self._reader, self._grammar_for, self._opponent = reader, grammar_for, opponent
        self._draft, self._speech = Draft(now, None), SpeechPolicy()
        self._referees = Referees(self._draft, voices)
        self._handlers = Handlers(self._draft, setup, self._referees, self._speech.again)
        self._admirals_lines = solo.AdmiralsLines()
        self.alphabet = AlphabetChooser(letters)
        self._setup_before = setup
        """As it stood before the latest utterance."""
        self._heard, self._heard_s, self._edition = "", -math.inf, 0

    def hear(self, utterance: Utterance, now_s: float) -> Step:
        """The one door: for speech, typing and taps alike."""
        handlers, recent = self._handlers, self._handlers.recent
        self._begin(now_s)
        first = recent.first_hearing(utterance)
        situation = first.situation if first else handlers.situation
        heard = self._noted(understand(utterance, self.grammar, self._reader, situation))
        if first and first.covers(heard):
            recent.push(replace(first, heard=replace(first.heard, id=heard.id)))
            return self._step()
        heard = handlers.in_place_of(first, heard)
        before = handlers.unsaved
        self._setup_before = before.setup

        meant = handlers.as_reply(heard)
        outcome = (
            handlers.as_first_aid(meant)
            or handlers.as_setup(meant)
            or handlers.as_request(meant)
            or handlers.as_play(meant)
        )
        handlers.never_silent(meant)

        step = self._step(asked_for=outcome != "weighed")
        outcome = "final" if heard.tapped else outcome
        recent.push(RecentUtterance(before, situation, heard, outcome, step, now_s))
        return step

    def start(
        self, now_s: float, *, talk_less: bool = False, delivery: Delivery | None = None
    ) -> Step:
        draft, refereeing = self._begin(now_s), self._handlers.refereeing
        if self._opponent and not self.state.opponent:
            draft.add(changes.OpponentSeated(self._opponent))
        if talk_less != draft.is_on("talk_less"):
            draft.add(changes.SwitchSet("talk_less", talk_less))
        if delivery and delivery != self.state.delivery:
            draft.add(changes.DeliverySet(delivery))
        if self._setup:
            draft.add(self._setup.ask, self._handlers.begin_when_planned)
        else:
            question = draft.question
            draft.add(announce.welcome_back, refereeing.follow_state)
            why = "aid_still_paused" if draft.is_on("alert") else "resumed_paused"
            draft.add(draft.now.say(why) if draft.is_on("paused") else refereeing.who_is_next)
            draft.add(*questions.taken_up(draft.now, question))
        return self._step(asked_for=True)

    def tick(self, now_s: float, may_remind: bool = True) -> Step:
        draft, handlers = self._begin(now_s), self._handlers
        if draft.is_on("alert"):
            draft.add(handlers.first_aid.tick)
        elif self._setup and not draft.is_on("paused"):
            draft.add(self._setup.tick, handlers.begin_when_planned)
            return self._step(asked_for=True)
        elif not draft.is_on("paused") and not self.state.said_goodnight:
            draft.add(handlers.refereeing.tick)
            is_lull = may_remind and now_s - self._heard_s >= _LULL_S
            if is_lull and not draft.lines and not draft.question:
                draft.add(reminders.at_gap)
        return self._step()

    def notice(self, text: str, now_s: float, aloud: bool = True) -> Step:
        """Something from outside the game, such as a fault, which the table must be told."""
        return self.tell(replace(self._draft.now.say("verbatim", text=text), aloud=aloud), now_s)

    def tell(self, line: Line, now_s: float) -> Step:
        self._begin(now_s).add(line)
        return self._step(asked_for=True)

    def choose(self, choice: str, now_s: float) -> Step:
        """One of the buttons under the snapshot's question."""
        now, question = self._draft.now, self._draft.question
        if question:
            meant = choices_of(now.book, question, now.state)[choice]
            self._draft.add(Cue.CLOSE_QUESTION)
        else:
            assert self._setup
            meant = self._setup.choices(now.book)[choice]
        meanings = question.whole_breath(meant) if question else (meant,)
        return self.hear(replace(Utterance.of_tap(meanings, now_s), confirmed=True), now_s)

    def edit_setup(self, edit: SetupEdit, now_s: float) -> Step:
        """Raises `BattleshotsError`, with nothing changed, for a table that cannot be."""
        assert self._setup
        draft = self._begin(now_s)
        self._handlers.recent.close()
        draft.add(*self._setup.edit(draft.now, edit), self._handlers.begin_when_planned)
        return self._step(asked_for=True)

    def finish(self, now_s: float) -> Step:
        """The input has ended."""
        self._begin(now_s).add(self._handlers.refereeing.finish)
        step = self._step()
        return replace(step, lines=(*step.lines, *self._admirals_lines.at_exit(self._draft.now)))

    def abandon_step(self, history: History, now_s: float) -> None:
        """After a fault: goes on from `history`, which is what the journal has."""
        self._draft.begin(replace(self._draft.now, history=history, at_s=now_s), None)
        if not history.state.begun:
            self._handlers.setup = self._setup_before
        self._handlers.start_afresh()
        self._draft.add(self._handlers.refereeing.go_to_state)

    @property
    def history(self) -> History:
        return self._draft.now.history

    @property
    def state(self) -> EveningState:
        return self.history.state

    @property
    def book(self) -> Phrasebook:
        return self._draft.now.book

    @property
    def setting_up(self) -> bool:
        return self._setup is not None

    @property
    def grammar(self) -> Grammar:
        """It changes as questions open and close, and as people join."""
        first_aid = self._draft.is_on("alert") and self._handlers.first_aid
        askers = (self._setup, self._draft.question, first_aid)
        expecting = {kind for asker in askers if asker for kind in asker.expecting}
        return self._grammar_for(vocabulary_of(self._shown_state, expecting))

    @property
    def dialogue(self) -> Dialogue:
        game = self.state.last_game
        asked_before = self._referees.asked_before[game.number] if game else ()
        return Dialogue(self._draft.asked, frozenset(asked_before))

    @dialogue.setter
    def dialogue(self, saved: Dialogue) -> None:
        """Before the start of an evening that is resumed."""
        self._draft.asked = saved.asked
        if game := self.state.last_game:
            self._referees.asked_before[game.number] = set(saved.asked_before)

    def likely_lines(self) -> LikelyLines:
        return LikelyLines(self.book, self._shown_state)

    def snapshot(self) -> Snapshot:
        draft, handlers = self._draft, self._handlers
        return replace(
            snapshot_at(draft.now, self._setup, draft.asked, self._referees.letter_words.people),
            edition=self._edition,
            heard=self._heard,
            outcome=handlers.outcome,
            said=self._speech.shown,
            alert=handlers.first_aid.shown(draft.now) if draft.is_on("alert") else "",
        )

    @property
    def _setup(self) -> Setup | None:
        return self._handlers.setup

    @property
    def _shown_state(self) -> EveningState:
        """During set-up, the table as it would be on the answers so far."""
        return self._setup.state_so_far(self.state) if self._setup else self.state

    def _noted(self, heard: Utterance) -> Utterance:
        self._heard = heard.text
        self.alphabet.note_level(heard)
        if heard.meanings:  # a party is never silent, so mere talk does not spoil a lull
            self._heard_s = self._draft.now.at_s
        return heard

    def _begin(self, now_s: float) -> Draft:
        self.book.in_nato = self.alphabet.in_nato
        self._draft.begin(replace(self._draft.now, at_s=now_s), self._draft.asked)
        return self._draft

    def _step(self, asked_for: bool = False) -> Step:
        draft = self._draft
        if draft.changes:
            if isinstance(draft.changes[0], changes.Revised) and not draft.lines:
                draft.add(draft.now.say("declined"))
            draft.add(partial(checking.news_since, draft.before))
            draft.close()
            self._handlers.recent.close()
            self._edition += 1
        if changes.is_correction(draft.changes):
            self.alphabet.note_correction(draft.before, self.state)
        lines = self._admirals_lines.around(draft, self._handlers.refereeing.referee)
        voiced = self._speech.voiced(lines, draft.before, self.state, asked_for)
        return Step(tuple(draft.changes), voiced, draft.drop_stale)
