"""The host of an evening. It is handed utterances and the time, and returns changes and lines."""

import math
from collections import defaultdict
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial

from assistant import thresholds
from assistant.evening import announce, changes, checking
from assistant.evening.context import Context, Cue, Effect, Effects
from assistant.evening.history import History
from assistant.evening.names import same_name
from assistant.evening.pacing import reminders
from assistant.evening.snapshot import Snapshot
from assistant.evening.state import Delivery, EveningState, Game, Opponent, Switch
from assistant.game.shots import Shot
from assistant.host import pause, questions, solo
from assistant.host.choices import choices_of
from assistant.host.draft import Draft, Step
from assistant.host.first_aid.guide import FirstAidGuide
from assistant.host.letter_words import LetterWords
from assistant.host.recent import Entry, Outcome, RecentUtterances, Unsaved
from assistant.host.refereeing import Refereeing
from assistant.host.requests import Requests
from assistant.host.saying.alphabet import AlphabetChooser, Letters
from assistant.host.saying.likely_lines import LikelyLines
from assistant.host.saying.remarks import Remarks
from assistant.host.saying.speech_policy import SpeechPolicy
from assistant.host.seating import LearntVoices, Seating, answered_sides, sealed_fleets
from assistant.host.setup.dialogue import Setup
from assistant.host.setup.form import SetupEdit
from assistant.host.situation import situation_of, vocabulary_of
from assistant.host.snapshots import snapshot_at
from assistant.language.grammar import Grammar, Vocabulary
from assistant.language.lines import Line
from assistant.language.meanings.commands import Command
from assistant.language.meanings.game import (
    Repeat,
)
from assistant.language.meanings.moves import Move, WholeSalvo
from assistant.language.phrasebook import Phrasebook
from assistant.language.questions import AskedBefore, Dialogue
from assistant.language.utterances import Utterance
from assistant.referee.narrator import Narrator
from assistant.referee.own_moves import OwnMoves
from assistant.referee.referee import Referee
from assistant.referee.table_memory import TableMemory
from assistant.tracker.tracker import Tracker
from assistant.understanding.interpreter import understand
from assistant.understanding.reader import Reader
from assistant.understanding.situation import Situation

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
        self._draft, self._setup = Draft(now, None), setup
        self._voices, self._opponent = voices, opponent
        self._reader, self._grammar_for = reader, grammar_for
        self._table_memory = TableMemory()
        self._letter_words = LetterWords(self._table_memory)
        self._asked_before = defaultdict[int, AskedBefore](set)
        self._admirals_lines = solo.AdmiralsLines() if opponent else None
        self._first_aid, self._speech = FirstAidGuide(), SpeechPolicy()
        self.alphabet, self._remarks = AlphabetChooser(letters), Remarks()
        self._before: Unsaved | None = None
        """What the latest utterance was heard from."""
        self._heard, self._outcome, self._heard_s = "", "", -math.inf
        self._edition = 0
        self._start_afresh(now.at_s)

    @property
    def state(self) -> EveningState:
        return self._draft.now.state

    @property
    def history(self) -> History:
        return self._draft.now.history

    @property
    def book(self) -> Phrasebook:
        return self._draft.now.book

    @property
    def setting_up(self) -> bool:
        return self._setup is not None

    @property
    def grammar(self) -> Grammar:
        """It changes as questions open and close, and as people join."""
        askers = (self._setup, self._draft.question, self._is_on("alert") and self._first_aid)
        expecting = {kind for asker in askers if asker for kind in asker.expecting}
        return self._grammar_for(vocabulary_of(self._shown_state, expecting))

    @property
    def dialogue(self) -> Dialogue:
        game = self.state.last_game
        asked_before = self._asked_before[game.number] if game else ()
        return Dialogue(self._draft.asked, frozenset(asked_before))

    @dialogue.setter
    def dialogue(self, saved: Dialogue) -> None:
        """Before the start of an evening that is resumed."""
        self._draft.asked = saved.asked
        if game := self.state.last_game:
            self._asked_before[game.number] = set(saved.asked_before)

    def start(
        self, now_s: float, *, talk_less: bool = False, delivery: Delivery | None = None
    ) -> Step:
        draft = self._begin(now_s)
        if self._opponent and not self.state.opponent:
            draft.add(changes.OpponentSeated(self._opponent))
        if talk_less != self._is_on("talk_less"):
            draft.add(changes.SwitchSet("talk_less", talk_less))
        if delivery and delivery != self.state.delivery:
            draft.add(changes.DeliverySet(delivery))
        if self._setup:
            draft.add(self._setup.ask, self._begin_when_planned)
        else:
            question = draft.question
            draft.add(announce.welcome_back, self._refereeing.follow_state)
            why = "aid_still_paused" if self._is_on("alert") else "resumed_paused"
            draft.add(draft.now.say(why) if self._is_on("paused") else self._refereeing.who_is_next)
            draft.add(*questions.taken_up(draft.now, question))
        return self._step(asked_for=True)

    def hear(self, utterance: Utterance, now_s: float) -> Step:
        """The one door: for speech, typing and taps alike."""
        draft, first = self._begin(now_s), self._recent.first_hearing(utterance)
        situation = first.situation if first else self._situation
        heard = understand(utterance, self.grammar, self._reader, situation)
        self._heard = heard.text
        self.alphabet.note_level(heard)
        if heard.meanings:  # a party is never silent, so mere talk does not spoil a lull
            self._heard_s = now_s
        if first and first.covers(heard):
            self._recent.push(replace(first, heard=replace(first.heard, id=heard.id)))
            return self._step()
        heard = self._in_place_of(first, heard)

        before = self._before = self._position
        was_taken_back = any(isinstance(change, changes.Revised) for change in draft.changes)
        outcome = self._handle(heard)
        if was_taken_back and not draft.lines:
            draft.add(draft.now.say("declined"))
        step = self._step(asked_for=outcome != "weighed")
        outcome = "final" if heard.tapped else outcome
        self._recent.push(Entry(before, situation, heard, outcome, step, now_s))
        return step

    def abandon_step(self, history: History, now_s: float) -> None:
        """After a fault: goes on from `history`, which is what the journal has."""
        self._draft = Draft(replace(self._draft.now, history=history, at_s=now_s), None)
        if self._before and not history.state.begun:
            self._setup = self._before.setup
        self._start_afresh(now_s)
        self._draft.add(self._refereeing.go_to_state)

    def tick(self, now_s: float) -> Step:
        draft = self._begin(now_s)
        if self._is_on("alert"):
            draft.add(self._first_aid.tick)
        elif self._setup and not self._is_on("paused"):
            draft.add(self._setup.tick, self._begin_when_planned)
            return self._step(asked_for=True)
        elif not self._is_on("paused") and not self.state.said_goodnight:
            draft.add(self._refereeing.tick)
            if now_s - self._heard_s >= _LULL_S and not draft.lines and not draft.question:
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
        presumed = question.presumed if question and meant in question.presumed else (meant,)
        return self.hear(replace(Utterance.of_tap(presumed, now_s), confirmed=True), now_s)

    def edit_setup(self, edit: SetupEdit, now_s: float) -> Step:
        """Raises `BattleshotsError`, with nothing changed, for a table that cannot be."""
        assert self._setup
        draft = self._begin(now_s)
        self._recent.close()
        draft.add(*self._setup.edit(draft.now, edit), self._begin_when_planned)
        return self._step(asked_for=True)

    def finish(self, now_s: float) -> Step:
        """The input has ended."""
        draft = self._begin(now_s)
        draft.add(self._refereeing.finish)
        step = self._step()
        if self._opponent and self.state.open_game:
            return replace(step, lines=(*step.lines, draft.now.say("solo_kept").shown_only))
        return step

    def likely_lines(self) -> LikelyLines:
        return LikelyLines(self._draft.now.book, self._shown_state)

    def snapshot(self) -> Snapshot:
        now = self._draft.now
        return replace(
            snapshot_at(now, self._setup, self._draft.asked, self._letter_words.people),
            edition=self._edition,
            heard=self._heard,
            outcome=self._outcome,
            said=self._speech.shown,
            alert=self._first_aid.shown(now) if self._is_on("alert") else "",
        )

    def _handle(self, heard: Utterance) -> Outcome:
        """Precedence is this list. Each handler gives None for what is not its business."""
        handlers = (
            self._as_reply,
            self._as_first_aid,
            self._as_setup,
            self._as_request,
            self._as_play,
        )
        return next(filter(None, (handle(heard) for handle in handlers)))

    def _as_reply(self, heard: Utterance) -> Outcome | None:
        draft, question = self._draft, self._draft.question
        if question is None:
            return None
        reply = questions.as_reply(draft.now, question, heard)
        moved_on = heard.firmness >= thresholds.FIRM_STANCE and not isinstance(
            heard.first, Repeat | None
        )
        if reply or (moved_on and not question.patient):
            draft.add(Cue.CLOSE_QUESTION)
        return self._handle(reply) if reply else None

    def _as_first_aid(self, heard: Utterance) -> Outcome | None:
        return "final" if self._done(self._first_aid.handle(self._draft.now, heard)) else None

    def _as_setup(self, heard: Utterance) -> Outcome | None:
        """It passes on a command that holds at any time, and the call of a table that has begun."""
        said = heard.first
        outranks = (
            said.policy.during_setup
            if isinstance(said, Command)
            else isinstance(said, Repeat) and self._is_on("alert")
        )
        if not self._setup or outranks:
            return None
        self._outcome = self.book.text("outcome_setup")
        effects, answered = self._setup.hear(self._draft.now, heard)
        self._draft.add(*effects, self._begin_when_planned)
        return "done" if answered else None

    def _as_request(self, heard: Utterance) -> Outcome | None:
        was_paused, ruling = self._is_on("paused"), self._refereeing.ruling
        if not self._done(self._requests.handle(self._draft.now, heard, self._situation)):
            return None
        if self._refereeing.ruling is not ruling:
            self._after_ruling()
        if self._setup and was_paused and not self._is_on("paused"):
            self._draft.add(self._setup.ask)
        for move in pause.held_moves(heard):
            self._as_play(move)
        return "done"

    def _as_play(self, heard: Utterance) -> Outcome:
        draft = self._draft
        if self._situation.phase == "paused":
            earlier = self._recent.in_exchange(draft.now.at_s)
            draft.add(partial(pause.overhear, heard, earlier, draft.question))
        draft.add(partial(self._refereeing.hear, heard, draft.question, None, False))
        self._after_ruling()
        is_evidence = self._refereeing.ruling.evidence or not (draft.changes or draft.lines)
        return "weighed" if is_evidence else "done"

    def _done(self, effect: Effect | None) -> bool:
        if effect:
            self._draft.add(effect)
            self._outcome = self.book.text("outcome_command")
        return effect is not None

    def _after_ruling(self) -> None:
        draft, ruling = self._draft, self._refereeing.ruling
        self._outcome, last = ruling.outcome, draft.lines[-1] if draft.lines else None
        if last and last.shot and not last.sinking_may_follow and not draft.question:
            draft.add(reminders.at_gap)
        if last and last.shot and last.aloud and draft.lines[-1] is last:
            draft.add(partial(self._remarks.after, last.shot))
        if not draft.question:
            draft.add(self._letter_words.advise)
        if ruling.undoable:
            self.alphabet.note_correction(draft.before, self.state)

    def _in_place_of(self, first: Entry | None, heard: Utterance) -> Utterance:
        """Goes back to before a first hearing, unless the evening has moved on from it."""
        draft, refereeing = self._draft, self._refereeing
        if first and first is self._recent.latest and first.outcome == "weighed":
            draft.add(refereeing.unhear)
            if isinstance(heard.first, Move | WholeSalvo | None):
                return heard
            draft.add(partial(refereeing.hear, replace(heard, readings=()), None, None, False))
        elif first and first is self._recent.latest and first.outcome == "done":
            draft.add(
                *([changes.Revised(first.at_s)] if first.step.changes else []), refereeing.go_back
            )
            draft.add(*([Cue.DROP_STALE] if first.step.lines else []))
            draft.asked, self._setup = first.before.asked, first.before.setup
        return replace(heard, replaces=None)

    @property
    def _position(self) -> Unsaved:
        game = self._refereeing.position(self.state)
        return Unsaved(game, self._draft.asked, copy(self._setup))

    @property
    def _situation(self) -> Situation:
        return situation_of(self._draft.now, self._draft.question, self._recent, self.setting_up)

    def _start_afresh(self, now_s: float) -> None:
        self._recent = RecentUtterances(now_s)
        self._refereeing = Refereeing(self._new_referee, self._recent.game_positions)
        self._requests = Requests(self._refereeing, self._speech.again)

    def _begin_when_planned(self, now: Context) -> Effects:
        if self._setup and self._setup.done:
            setup, self._setup = self._setup, None
            for check in (each for each in setup.soundchecks if each.is_usable):
                check.teach(self._table_memory)
                name = same_name(check.person, self._voices) or check.person
                self._voices = {**self._voices, name: check.voiceprints}
            yield from setup.plan.changes()
            if not now.preferences.reminders:
                yield changes.SwitchSet("reminders_off", True)
            yield from (self._refereeing.follow_state, self._letter_words.advise, announce.welcome)

    def _new_referee(self, now: Context, game: Game, calls: tuple[Shot, ...]) -> Referee:
        state, players = now.state, Seating(lambda: self._draft.now, self._voices, game.number)
        narrator = Narrator(players, now.book, game.record.rules, solo.admirals_side(state))
        gunner = solo.gunner_for(state, game)
        fleets, voices = sealed_fleets(state, game), [players.voiceprints(side) for side in (0, 1)]
        own_moves = OwnMoves(narrator, fleets, answered_sides(state, game), gunner)
        tracker = Tracker.of(game.record, now.at_s, voices, calls, game.as_said, fleets)
        return Referee(own_moves, tracker, self._table_memory, self._asked_before[game.number])

    def _is_on(self, switch: Switch) -> bool:
        return switch in self.state.switches

    @property
    def _shown_state(self) -> EveningState:
        """During set-up, the table as it would be on the answers so far."""
        return self._setup.state_so_far(self.state) if self._setup else self.state

    def _begin(self, now_s: float) -> Draft:
        self._draft.now.book.in_nato = self.alphabet.in_nato
        self._draft = Draft(replace(self._draft.now, at_s=now_s), self._draft.asked)
        return self._draft

    def _step(self, asked_for: bool = False) -> Step:
        draft = self._draft
        if draft.changes:  # as the journal will read them, in one step
            draft.add(partial(checking.news_since, draft.before))
            self._recent.close()
            self._edition += 1
            history = draft.history_before.after_step(draft.changes, draft.now.at_s)
            draft.now = replace(draft.now, history=history)
        admiral, referee = self._admirals_lines, self._refereeing.referee
        lines = admiral.around(draft, referee) if admiral else draft.lines
        voiced = self._speech.voiced(lines, draft.before, self.state, asked_for)
        return Step(tuple(draft.changes), voiced, draft.drop_stale)
