"""The host of an evening. It is handed utterances and the time, and returns changes and lines."""

import math
from collections import defaultdict
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from assistant.evening import announce, changes
from assistant.evening.commands.games import open_game
from assistant.evening.contests.notes import NoteReader
from assistant.evening.fold import fold
from assistant.evening.moment import Cue, Effect, Effects, Moment
from assistant.evening.pacing import reminders
from assistant.evening.snapshot import Snapshot
from assistant.evening.state import Delivery, EveningState, Game, Opponent, Switch
from assistant.game.shots import Shot
from assistant.host import commanding, questions, solo, taking_back
from assistant.host.choices import choices_of
from assistant.host.draft import Draft, Step
from assistant.host.first_aid.guide import FirstAidGuide
from assistant.host.refereeing import Refereeing, undo_point
from assistant.host.saying.lettering import Lettering, Letters
from assistant.host.saying.likely_lines import LikelyLines
from assistant.host.saying.remarks import Remarks
from assistant.host.saying.voicing import Voicing
from assistant.host.seating import LearntVoices, Seating
from assistant.host.setup.dialogue import Setup
from assistant.host.setup.form import SetupEdit
from assistant.host.snapshots import snapshot_at
from assistant.host.suggestions import suggest
from assistant.host.understanding.interpreter import Interpreter, Understood
from assistant.language.grammar import Grammar, Vocabulary
from assistant.language.lines import Line
from assistant.language.meanings import Meaning
from assistant.language.meanings.commands import Command, NeverMind
from assistant.language.meanings.first_aid import FirstAid
from assistant.language.meanings.game import (
    NotePart,
    Redo,
    Repeat,
    Score,
    ShipsLeft,
    Undo,
    WhoseTurn,
)
from assistant.language.meanings.moves import Move, WholeSalvo
from assistant.language.phrasebook import Phrasebook
from assistant.language.questions import AskedBefore, Dialogue
from assistant.language.typed import tapped
from assistant.language.utterances import Utterance
from assistant.referee.keeper import Keeper
from assistant.referee.narrator import Narrator
from assistant.referee.ruling import Ruling
from assistant.referee.table import TableKeeper
from assistant.referee.table_memory import TableMemory
from assistant.solo.keeper import SoloKeeper

_SURE = 0.6
_SURE_OF_UNDO = 0.75
_LULL_S = 8
"""With no answer to follow on from, a reminder waits for this much quiet."""


class Host:
    def __init__(
        self,
        now: Moment,
        setup: Setup | None,
        voices: LearntVoices,
        interpreter: Interpreter,
        opponent: Opponent | None = None,
        letters: Letters = "auto",
    ) -> None:
        """With a `setup` the evening is new. Without one it goes on from the moment's state."""
        self._draft, self._setup = Draft(now, None), setup
        self._voices, self._interpreter, self._opponent = voices, interpreter, opponent
        self._table_memory = TableMemory()
        self._asked_before = defaultdict[int, AskedBefore](set)
        self._refereeing = Refereeing(self._new_keeper)
        self._fleets = opponent and solo.SealedFleets(opponent, now.state)
        self._first_aid, self._notes, self._voicing = FirstAidGuide(), NoteReader(), Voicing()
        self.lettering, self._remarks = Lettering(letters), Remarks()
        self._latest: taking_back.Deed | None = None
        self._heard, self._outcome, self._heard_s = "", "", -math.inf
        self._edition, self._replied_s = 0, now.at_s

    @property
    def state(self) -> EveningState:
        return self._draft.now.state

    @property
    def book(self) -> Phrasebook:
        return self._draft.now.book

    @property
    def setting_up(self) -> bool:
        return self._setup is not None

    @property
    def vocabulary(self) -> Vocabulary:
        state = self._shown_state
        # Between games with different rules, the old one can still be mended and audited.
        rule_sets = [state.rules_now, *(game.record.rules for game in state.games[-1:])]
        ships = dict.fromkeys(name for rules in rule_sets for name in rules.ship_names)
        askers = (self._setup, self._draft.question, self._is_on("alert") and self._first_aid)
        expecting = {kind for asker in askers if asker for kind in asker.expecting}
        if self._opponent and any(call.side != solo.PLAYER_SEAT for call in state.calls):
            expecting.add("agreed")
        rules = state.rules_now
        return Vocabulary(
            rules.board,
            tuple(ships),
            state.everyone,
            frozenset(expecting),
            rules.letters_down_the_side,
        )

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
            draft.add(self._refereeing.go_to_state, announce.welcome_back)
            why = "aid_still_paused" if self._is_on("alert") else "resumed_paused"
            draft.add(draft.now.say(why) if self._is_on("paused") else self._refereeing.who_is_next)
            draft.add(*questions.taken_up(draft.now, question))
        return self._step(asked_for=True)

    def hear(self, utterance: Utterance, now_s: float) -> Step:
        """The one door: for speech, typing and taps alike."""
        draft, deed = self._begin(now_s), self._latest if utterance.revises else None
        utterance, instead = self._understood(utterance, deed)
        self._heard = "" if utterance.tapped else utterance.text
        self.lettering.note_level(utterance)
        if utterance.meanings:  # a party is never silent, so mere talk does not spoil a lull
            self._heard_s = now_s
        if deed and deed.covers(utterance) and not (instead and not deed.meanings):
            return self._step()
        if deed and not deed.stands:
            draft.add(*taking_back.revise(deed, self._refereeing))
            if not deed.evidence:
                draft.asked, self._setup = deed.asked, deed.setup
        self._refereeing.bookmark(self.state)

        asked, setup = draft.asked, copy(self._setup)
        taken_back = bool(draft.changes) and isinstance(draft.changes[0], changes.Revised)
        heard = self._as_reply(replace(utterance, revises=bool(deed and deed.evidence)))
        ruling = self._route(heard, replying=asked is not None and draft.asked is None)
        if instead:
            draft.add(instead)
        if taken_back and not draft.lines and not self._opponent:
            draft.add(draft.now.say("declined"))

        changed_at_s = now_s if draft.changes else None
        evidence = ruling is not None and (ruling.evidence or not (draft.changes or draft.lines))
        evidence &= not utterance.tapped  # a speaker who goes on revises their words, not a tap
        stands = utterance.tapped or (isinstance(heard.first, FirstAid) and not ruling)
        is_move = heard.first is None or isinstance(heard.first, Move | WholeSalvo)
        step = self._step(asked_for=ruling is None or not is_move or bool(instead))
        if step.lines:
            self._replied_s = now_s
        self._latest = taking_back.Deed(
            utterance.meanings, asked, setup, changed_at_s, bool(step.lines), evidence, stands
        )
        return step

    def abandon_step(self, state: EveningState, now_s: float) -> None:
        """After a fault: goes on from `state`, which is what the journal has."""
        self._draft = Draft(replace(self._draft.now, state=state, at_s=now_s), None)
        self._refereeing, self._latest = Refereeing(self._new_keeper), None
        self._draft.add(self._refereeing.go_to_state)

    def tick(self, now_s: float) -> Step:
        draft = self._begin(now_s)
        if self._is_on("alert"):
            draft.add(self._first_aid.tick)
        elif not self._setup and not self._is_on("paused") and not self.state.said_goodnight:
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
        presumed = question.presumed if question else ()
        return self.hear(tapped(presumed if meant in presumed else (meant,), now_s), now_s)

    def edit_setup(self, edit: SetupEdit, now_s: float) -> Step:
        """Raises `BattleshotsError`, with nothing changed, for a table that cannot be."""
        assert self._setup
        draft, self._latest = self._begin(now_s), None
        draft.add(*self._setup.edit(draft.now, edit), self._begin_when_planned)
        return self._step(asked_for=True)

    def suggest(self, text: str, grammar: Grammar, now_s: float) -> Step:
        draft = self._begin(now_s)
        draft.add(*suggest(draft.now, text, grammar))
        return self._step()

    def finish(self, now_s: float) -> Step:
        """The input has ended."""
        draft, keeper = self._begin(now_s), self._refereeing.keeper
        if self._opponent and self.state.open_game:
            return Step(lines=(draft.now.say("solo_kept").shown_only,))
        if keeper:
            draft.add(*self._refereeing.settled(keeper.finish()))
        return self._step()

    def likely_lines(self) -> LikelyLines:
        return LikelyLines(self._draft.now.book, self._shown_state)

    def snapshot(self) -> Snapshot:
        now = self._draft.now
        return replace(
            snapshot_at(now, self._setup, self._draft.asked),
            edition=self._edition,
            heard=self._heard,
            outcome=self._outcome,
            said=self._voicing.shown,
            alert=self._first_aid.shown(now) if self._is_on("alert") else "",
        )

    def _understood(self, utterance: Utterance, revised: taking_back.Deed | None) -> Understood:
        """A second hearing is read as things stood before the first."""
        now, question = self._draft.now, self._draft.question
        if revised and revised.changed_at_s == self.state.history.previous_s:
            now = replace(now, state=self.state.history.previous or self.state)
        return self._interpreter.understand(
            now, utterance, self.vocabulary, question, self.setting_up, now.at_s - self._replied_s
        )

    def _as_reply(self, utterance: Utterance) -> Utterance:
        draft, question = self._draft, self._draft.question
        if question is None:
            return utterance
        reply = questions.as_reply(draft.now, question, utterance)
        moved_on = utterance.meanings and not isinstance(utterance.first, Repeat)
        if reply or (moved_on and not question.patient):
            draft.add(Cue.CLOSE_QUESTION)
        return reply or utterance

    def _route(self, utterance: Utterance, replying: bool) -> Ruling | None:
        """Gives the referee's ruling, or None if the host has dealt with it."""
        draft, said = self._draft, utterance.first
        rivals = questions.rivals(draft.now, utterance)
        own: Effect | None
        if aid := self._first_aid.handle(draft.now, utterance):
            own = aid
        elif not self._outranks_setup(said) and self._answers_setup(utterance):
            return None
        elif rivals:
            own = questions.which_person(draft.now, rivals, again=replying)
        else:
            own = self._own_business(utterance, replying)
        if own is None:
            return self._referee(utterance)
        if utterance.revises:  # what was weighed as a move was none
            self._referee(replace(utterance, readings=()))
        of_play = isinstance(said, Undo | Redo) and not taking_back.undoes_command(self.state)
        was_paused = self._is_on("paused")
        draft.add(own)
        if self._setup and was_paused and not self._is_on("paused"):
            draft.add(self._setup.ask)
        outcome = "command" if not of_play else "correction" if draft.changes else "query"
        self._outcome = draft.now.book.text(f"outcome_{outcome}")
        return None

    def _own_business(self, utterance: Utterance, replying: bool) -> Effect | None:
        """What the host does about it. None if it is the referee's, or was not clearly heard."""
        now, said, probability = self._draft.now, utterance.first, utterance.probability
        playing, between = utterance.tapped or not self._is_on("paused"), not now.state.open_game
        if isinstance(said, NeverMind) and now.state.calls and playing and not between:
            return partial(
                taking_back.never_mind, self._refereeing, replying or bool(self._opponent)
            )
        if isinstance(said, Command):
            return commanding.take(now, utterance, self._refereeing)
        if probability < (_SURE_OF_UNDO if isinstance(said, Undo | Redo) else _SURE):
            return None
        match said:
            case Undo(int(count)) if playing:
                return partial(taking_back.undo_shots, self._refereeing, count)
            case Undo() if playing or taking_back.undoes_command(now.state):
                return partial(taking_back.undo, self._refereeing)
            case Redo() if playing:
                return partial(taking_back.redo, self._refereeing)
            case Repeat():
                return self._voicing.again
            case Score() if between and not isinstance(said, ShipsLeft):
                return announce.standings
            case WhoseTurn() if between:
                return announce.up_next
        return partial(self._notes.hear, utterance.meanings) if isinstance(said, NotePart) else None

    def _referee(self, utterance: Utterance) -> Ruling:
        draft, refereeing = self._draft, self._refereeing
        if refereeing.names_next_opener(draft.now, utterance):
            draft.add(undo_point(self.state), open_game, refereeing.follow_state)
        ruling = refereeing.hear(draft.now, utterance, draft.question)
        self._outcome = ruling.outcome
        draft.add(*refereeing.settled(ruling))
        last = draft.lines[-1] if draft.lines else None
        if last and last.shot and not last.sinking_may_follow and not draft.question:
            draft.add(reminders.at_gap)
        if last and last.shot and last.aloud and draft.lines[-1] is last:
            draft.add(partial(self._remarks.after, last.shot))
        if ruling.undoable:
            self.lettering.note_correction(draft.before, self.state)
        return ruling

    def _outranks_setup(self, said: Meaning | None) -> bool:
        if isinstance(said, Command):
            return said.terms.during_setup
        return isinstance(said, FirstAid) or (isinstance(said, Repeat) and self._is_on("alert"))

    def _answers_setup(self, utterance: Utterance) -> bool:
        """False if there is no set-up, or the table has simply begun to play."""
        if not self._setup:
            return False
        self._outcome = self._draft.now.book.text("outcome_setup")
        effects, answered = self._setup.hear(self._draft.now, utterance)
        self._draft.add(*effects, self._begin_when_planned)
        return answered

    def _begin_when_planned(self, now: Moment) -> Effects:
        if self._setup and self._setup.done:
            plan, self._setup = self._setup.plan, None
            yield from plan.changes()
            if not now.preferences.reminders:
                yield changes.SwitchSet("reminders_off", True)
            yield from (self._refereeing.follow_state, announce.welcome)

    def _new_keeper(self, now: Moment, game: Game, calls: tuple[Shot, ...]) -> Keeper[Any]:
        narrator = Narrator(Seating(lambda: self._draft.now, self._voices, game.number), now.book)
        asked, memory = self._asked_before[game.number], self._table_memory
        if self._opponent:
            return SoloKeeper(narrator, solo.duel_for(self._opponent, game, calls), now.at_s, asked)
        return TableKeeper(narrator, game.record, calls, now.at_s, memory, game.as_said, asked)

    def _is_on(self, switch: Switch) -> bool:
        return switch in self.state.switches

    @property
    def _shown_state(self) -> EveningState:
        """During set-up, the table as it would be on the answers so far."""
        return self._setup.state_so_far(self.state) if self._setup else self.state

    def _begin(self, now_s: float) -> Draft:
        self._draft.now.book.in_nato = self.lettering.in_nato
        self._draft = Draft(replace(self._draft.now, at_s=now_s), self._draft.asked)
        return self._draft

    def _step(self, asked_for: bool = False) -> Step:
        draft = self._draft
        if draft.changes:  # as the journal will read them, in one step
            self._edition += 1
            draft.now = replace(draft.now, state=fold(draft.before, draft.changes, draft.now.at_s))
            if self._latest and not self._latest.evidence:
                self._latest = replace(self._latest, stands=True)
        lines = self._fleets.around(draft, self._refereeing.keeper) if self._fleets else draft.lines
        voiced = self._voicing.voiced(lines, draft.before, self.state, asked_for)
        return Step(tuple(draft.changes), voiced, draft.drop_stale)
