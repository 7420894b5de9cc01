"""The few questions before a first game. Enter takes the default, and a move takes them all."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from assistant import thresholds
from assistant.evening import names
from assistant.evening.context import Context, Cue, Effect, Effects
from assistant.evening.explain import rules_in_short
from assistant.evening.fold import applied
from assistant.evening.pacing.glasses import pour_of
from assistant.evening.plan import Plan
from assistant.evening.state import EveningState
from assistant.host.choices import Choices
from assistant.host.setup import answers, reading_back
from assistant.host.setup.answers import TriedAnswer
from assistant.host.setup.form import Form, SetupEdit
from assistant.host.setup.progress import OFFERS, Progress, SetupTopic
from assistant.host.setup.soundcheck import Soundcheck
from assistant.language.meanings import Meaning
from assistant.language.meanings.commands import Help, Ready, TellRules
from assistant.language.meanings.game import Note, Repeat, Undo
from assistant.language.meanings.line_up import LineUp, PeopleEdit, Players
from assistant.language.meanings.moves import Answer, Call, No, Yes
from assistant.language.meanings.replies import Default
from assistant.language.phrasebook import Phrasebook
from assistant.language.utterances import Utterance

_REPLY_S = 20
"""After a read-back, for how long a spoken yes or no is about it and not mere talk."""
_SOUNDCHECK_WAITS_S = 20
_REPLIES = {"resume": "agreed", "same": "agreed", "rules": "rules_reply", "pour": "pour_reply"}


@dataclass
class ResumeOffer:
    """An unfinished evening. Once it is accepted, whoever offered it must open it."""

    people: tuple[str, ...]
    accepted: bool = False


class Setup:
    """A shallow copy is a snapshot, since no attribute is changed in place."""

    def __init__(
        self,
        plan: Plan,
        topics: Iterable[SetupTopic],
        last: Plan | None = None,
        unfinished: ResumeOffer | None = None,
    ) -> None:
        """`plan` holds the defaults, and `last` is what the topic "same" offers."""
        unanswered = frozenset[SetupTopic](("resume", *topics) if unfinished else topics)
        self._progress = Progress(Form.of(plan), unanswered)
        self._last, self._unfinished = last, unfinished
        self._proposal: TriedAnswer | None = None
        """A doubtful answer, which is waiting for a yes."""
        self._before_answer: Progress | None = None
        self._read_back_s = -math.inf
        self._playing = False
        self._soundcheck: Soundcheck | None = None
        self.soundchecks: tuple[Soundcheck, ...] = ()
        """Those that are over, for the referee to learn from."""
        self.asked = ""
        """The open question."""

    @property
    def plan(self) -> Plan:
        return self._progress.form.plan

    @property
    def done(self) -> bool:
        return self._playing or not (self._topic or self._proposal)

    @property
    def soundcheck(self) -> Soundcheck | None:
        """The one that is under way."""
        return self._soundcheck if self._topic == "soundcheck" and not self._proposal else None

    @property
    def expecting(self) -> frozenset[str]:
        replies = {"default", _REPLIES.get(self._topic or "", "default")}
        replies |= self.soundcheck.expecting if self.soundcheck else set()
        return frozenset(replies | {"agreed"} if self._proposal else replies)

    @property
    def offered(self) -> Plan:
        """What would be played if the table agreed to everything from here on."""
        return self._agreed.form.plan

    def state_so_far(self, state: EveningState) -> EveningState:
        return applied(state, self.offered.changes())

    def choices(self, book: Phrasebook) -> Choices:
        """Buttons for the open question, besides the form itself."""
        if self._proposal or self._topic in OFFERS:
            return {book.text("choice_yes"): Yes(), book.text("choice_no"): No()}
        return {book.text("choice_skip"): Default()} if self.soundcheck else {}

    def edit(self, now: Context, edit: SetupEdit) -> Effects:
        """From the page. It settles the question that it answers, and the voice asks the next."""
        progress, was_open = self._agreed.without(*OFFERS), (self._topic, self._proposal)
        if isinstance(edit, Ready):
            progress = progress.with_defaults().without(self._topic)
            if progress.topic == "teams":
                raise now.refusal("needs_teams", title=self.offered.rules.title)
        else:
            progress = progress.after(now, edit).asking("start")
        self._go_to(progress)
        if (self._topic, None) != was_open:
            yield from (Cue.DROP_STALE, self.ask)

    def ask(self, now: Context) -> Effects:
        """Puts the next question that applies, if any is left."""
        if self._proposal:
            lines = [
                *reading_back.table_in_words(now, self._proposal),
                *reading_back.extras_in_words(now, self._proposal),
                now.say("setup_confirm", "question"),
            ]
            self.asked, self._read_back_s = " ".join(line.text for line in lines), now.at_s
            yield from lines
        elif self._topic == "soundcheck":
            yield from self._ask_for_letters(now)
        elif self._topic:
            yield from self._question(now, self._topic)
        elif "placing" in self._progress.unanswered:
            yield from reading_back.instructions(now, self.plan.rules)

    def tick(self, now: Context) -> Effects:
        """A soundcheck that nobody takes up lapses, so that it never holds up the game."""
        if not (soundcheck := self.soundcheck):
            return
        if soundcheck.is_over(now.at_s):
            self.soundchecks += (soundcheck,)
            yield from (Cue.DROP_STALE, soundcheck.verdict(now.book), self.ask)
        elif not soundcheck.has_begun and now.at_s - soundcheck.since_s > _SOUNDCHECK_WAITS_S:
            self._take_default()
            yield self.ask

    def hear(self, now: Context, utterance: Utterance) -> tuple[list[Effect], bool]:
        """Also gives False if the table has simply begun to play, on set-up's defaults."""
        spoken, meanings = utterance.source == "voice", self._meanings(utterance)
        is_clear = utterance.kind_probability >= thresholds.CLEAR_MOVE
        effects: Iterable[Effect]
        match said := next(iter(meanings), None):
            case LineUp():
                effects = self._weigh(now, said, spoken)
            case _ if answer := answers.in_grammar(meanings):
                effects = self._take(now, answers.tried(now, self._starting_point(answer), answer))
            case TellRules():
                effects = [*rules_in_short(now.book, self.plan.rules), self.ask]
            case Repeat() | Help():
                effects = [self.ask]
            case Note():
                effects = [now.say("setup_note_too_early").shown_only]
            case Ready() if not is_clear:
                effects = []
            case Yes() | No() | Answer("miss") | Default() | Ready() | Undo():
                effects = self._reply(now, said, spoken)
            case _ if said and is_clear and (isinstance(said, Call) or not spoken):
                self._start(spoken)  # a typed script may skip the questions
                self._playing = True
                return [], False
            case _ if self.soundcheck and spoken:
                if not isinstance(said, Call):
                    self._soundcheck = self.soundcheck.after(utterance)
                effects = [self.tick]
            case _:
                effects = [] if spoken else [now.say("setup_unclear").shown_only]
        return list(effects), True

    @property
    def _topic(self) -> SetupTopic | None:
        return self._progress.topic

    @property
    def _agreed(self) -> Progress:
        """Where a yes to last time's table would lead."""
        if self._topic == "same" and self._last:
            return replace(self._progress.with_defaults(), form=Form.of(self._last))
        return self._progress

    def _meanings(self, utterance: Utterance) -> tuple[Meaning, ...]:
        """Enter has no words, and the grammar takes the players "Miss, Hit" for two answers."""
        if utterance.source == "keyboard" and not utterance.transcript:
            return (Yes() if self._proposal else Default(),)
        is_a_list = len(utterance.meanings) == len(entries := names.entries(utterance.text)) > 1
        if is_a_list and self._topic == "who" and isinstance(utterance.first, Answer):
            return (LineUp((Players(tuple((entry,) for entry in entries)),)),)
        is_call = isinstance(utterance.first, Call)  # the game will weigh which square it was
        return utterance.meanings if is_call or utterance.probability >= thresholds.REPLY else ()

    def _question(self, now: Context, topic: SetupTopic) -> Effects:
        plan, book = self.offered, now.book
        people = reading_back.sides_in_words(book, plan.sides)
        if topic == "resume" and self._unfinished:
            people = book.listed(self._unfinished.people)
        if topic == "same" and plan.on_water and plan.rules.drinking:
            yield now.say("setup_on_water", people=book.listed(sorted(plan.on_water)))
        is_begun = topic == "who" and self._progress.awaits_others
        key = "setup_who_else" if is_begun else f"setup_{topic}"
        line = now.say(key, "question", title=plan.rules.title, people=people)
        self.asked = line.text
        yield line
        if topic not in OFFERS:
            pour = pour_of(EveningState(fillings=plan.fillings), plan.rules, None, None)
            blanks = {"size": f"{pour.glass_ml:g}", "strength": f"{pour.abv_percent:g}"}
            hint = now.say(f"setup_{topic}_hint", title=plan.rules.title, people=people, **blanks)
            yield hint.shown_only

    def _ask_for_letters(self, now: Context) -> Effects:
        """Of those who call in the first game. The others are learnt as they play."""
        seats, rules = self.state_so_far(now.state).games[-1].seats, self.plan.rules
        checked = {each.person for each in self.soundchecks}
        if not (due := [seat.caller for seat in seats if seat.caller not in checked]):
            self._take_default()
            yield self.ask
            return
        self._soundcheck = Soundcheck(due[0], rules.board.letters, now.at_s)
        edge = "side" if rules.letters_down_the_side else "top"
        line = now.say(f"soundcheck_{edge}", "question", person=due[0])
        self.asked = line.text
        yield line
        if not checked:
            yield now.say("soundcheck_skip")
        yield now.say("soundcheck_hint", letters=" ".join(self._soundcheck.letters)).shown_only

    def _reply(self, now: Context, said: Meaning, spoken: bool) -> Effects:
        """A yes or no answers only a question that asks for one. "Nope" is a miss in a game."""
        is_in_time = not spoken or now.at_s - self._read_back_s <= _REPLY_S
        proposal = self._proposal if is_in_time else None
        match said:
            case Ready() if not self.soundcheck:
                self._go_to(proposal.progress if proposal else self._progress)
                self._start(spoken)
            case Yes() if proposal:
                self._go_to(proposal.progress)
            case Yes() if self._proposal:  # too late, so it is read back again
                pass
            case Default() | Ready():
                self._take_default()
            case Yes() if self._topic in OFFERS:
                self._take_default()
            case No() | Answer() | Undo() if self._proposal or self._topic in OFFERS:
                self._go_to(self._progress.without(None if self._proposal else self._topic))
            case No() | Answer() | Undo() if self._before_answer and is_in_time:
                self._go_to(self._before_answer)
                yield now.say("setup_taken_back")
            case No() if self.soundcheck:
                self._take_default()
            case _ if spoken:
                return
        yield self.ask

    def _go_to(self, progress: Progress) -> None:
        self._progress, self._proposal, self._before_answer = progress, None, None

    def _take_default(self) -> None:
        if self._topic == "resume" and self._unfinished:
            self._unfinished.accepted = True
        self._go_to(self._agreed.without(self._topic))

    def _start(self, spoken: bool) -> None:
        """A typed script must not play by the rules of an earlier run."""
        if spoken and self._topic in OFFERS:
            self._take_default()
        self._go_to(self._progress.with_defaults())

    def _weigh(self, now: Context, answer: LineUp, spoken: bool) -> Effects:
        """Passes it over as talk, asks whether it is right, or takes it."""
        if answer.asks_about:
            yield from rules_in_short(now.book, now.load_rules(answer.asks_about))
            yield self.ask
            return
        answer = answer if spoken else answers.as_typed_at(self._topic, answer)
        is_asked_for = answers.is_asked_for(answer, self._topic)
        is_calling_out = answers.is_lone_name(answer) and not self._progress.awaits_others
        if spoken and answer.bare and (is_calling_out or not is_asked_for):
            return
        has_names = any(isinstance(edit, PeopleEdit) for edit in answer.edits)
        tried = answers.tried(now, self._starting_point(answer), answer)
        if not answer.doubtful and (is_asked_for or not (has_names and (spoken or answer.bare))):
            yield from self._take(now, tried)
        elif tried.edits:
            self._proposal = tried
            yield self.ask
        elif not spoken or (is_asked_for and not has_names):
            yield from self._take(now, tried)  # there are only refusals

    def _take(self, now: Context, tried: TriedAnswer) -> Effects:
        if tried.edits:
            self._before_answer, self._progress = self._progress, tried.progress
            self._proposal, self._read_back_s = None, now.at_s
        if self._topic or len(self.plan.sides) > 2:  # or else the welcome says it
            yield from reading_back.table_in_words(now, tried)
        yield from reading_back.extras_in_words(now, tried)
        yield self.ask

    def _starting_point(self, answer: LineUp) -> Progress:
        """An answer that does not agree to an offer turns it down."""
        if answer.verdict == "yes" and self._proposal:
            return self._proposal.progress
        if answer.verdict and self._topic == "same":
            return self._agreed
        takes_default = answer.verdict == "usual" and self._topic in ("rules", "pour")
        return self._progress.without(*OFFERS, self._topic if takes_default else None)
