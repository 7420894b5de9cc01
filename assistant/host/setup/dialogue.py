"""The few questions before a first game. Enter takes the default, and a move takes them all."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.evening.commands.drinks import named_pour
from assistant.evening.contests.explain import fleet_in_words, rules_in_short, special_rules
from assistant.evening.fold import applied
from assistant.evening.moment import Cue, Effect, Effects, Moment
from assistant.evening.plan import Plan
from assistant.evening.state import EveningState, Filling, Side
from assistant.game.rules import Pour
from assistant.host.choices import Choices
from assistant.host.setup.form import SetupEdit, edited, has_stand_ins
from assistant.host.setup.one_breath import lined_up
from assistant.language.meanings import Meaning
from assistant.language.meanings.commands import ChooseRules, Help, Ready, TellRules
from assistant.language.meanings.drinks import Fill
from assistant.language.meanings.game import Repeat
from assistant.language.meanings.moves import Answer, Call, No, Yes
from assistant.language.meanings.replies import Default, LineUp, PourReply, RulesReply
from assistant.language.phrasebook import Phrasebook
from assistant.language.utterances import Utterance

Topic = Literal["resume", "same", "who", "rules", "pour", "placing", "check", "start"]
"""Once the page has had a hand in set-up, it ends with "start", so that nobody is cut short."""

_SURE = 0.6
_SURE_OF_MOVE = 0.9
_CHECK_SQUARE = "B4"
_MOST_CHECKS = 2
_REPLIES = {"resume": "agreed", "same": "agreed", "rules": "rules_reply", "pour": "pour_reply"}
_KEYS: dict[str, Meaning] = {"": Default(), "y": Yes(), "n": No()}


@dataclass
class ResumeOffer:
    """An unfinished evening. Once it is accepted, whoever offered it must open it."""

    people: tuple[str, ...]
    accepted: bool = False


class Setup:
    def __init__(
        self,
        plan: Plan,
        topics: Iterable[Topic],
        last: Plan | None = None,
        unfinished: ResumeOffer | None = None,
    ) -> None:
        """`plan` holds the defaults, and `last` is what the topic "same" offers."""
        self.plan, self._last, self._unfinished = plan, last, unfinished
        self._topics: tuple[Topic, ...] = ("resume", *topics) if unfinished else tuple(topics)
        self._checks = 0
        self.asked = ""
        """The open question."""

    @property
    def done(self) -> bool:
        return not self._topics

    @property
    def expecting(self) -> frozenset[str]:
        return frozenset({"default", _REPLIES.get(self._topic or "", "default")})

    @property
    def offered(self) -> Plan:
        """What would be played if the table agreed to everything from here on."""
        return self._last if self._topic == "same" and self._last else self.plan

    def state_so_far(self, state: EveningState) -> EveningState:
        return applied(state, self.offered.changes())

    def choices(self, book: Phrasebook) -> Choices:
        """Buttons for the open question, besides the form itself."""
        if self._topic in ("resume", "same"):
            return {book.text("choice_yes"): Yes(), book.text("choice_no"): No()}
        return {book.text("choice_skip"): Default()} if self._topic == "check" else {}

    def edit(self, now: Moment, edit: SetupEdit) -> Effects:
        """From the page. It settles the question that it answers, and the voice asks the next."""
        plan, topic = edited(now, self.offered, edit), self._topic
        if isinstance(edit, Ready):
            self.plan = _in_teams(now, plan)
            self._topics = tuple(each for each in self._topics if each == "placing")
            yield self.ask
            return
        if isinstance(edit, ChooseRules):
            with suppress(BattleshotsError):  # more people may be on their way
                plan = _in_teams(now, plan)
        settled = {
            "who": not has_stand_ins(plan),
            "rules": isinstance(edit, ChooseRules),
            "pour": isinstance(edit, Fill) or not plan.rules.pour,
            "resume": True,
            "same": True,
            "start": True,
        }
        left = () if topic == "same" else (each for each in self._topics if not settled.get(each))
        self.plan, self._topics = plan, (*left, "start")
        if self._topic != topic:
            yield from (Cue.DROP_STALE, self.ask)

    def ask(self, now: Moment) -> Effects:
        """Puts the next question that applies, if any is left."""
        rules = self.plan.rules
        if self._topic == "pour" and not rules.pour:
            self._next()
        if self._topic == "placing":
            self._next()
            yield now.say("setup_placing", fleet=fleet_in_words(now.book, rules))
            yield from (now.say("setup_calling"), *special_rules(now.book, rules))
        if self._topic == "resume" and self._unfinished:
            people = now.book.listed(self._unfinished.people)
            yield (line := now.say("setup_resume", "question", people=people))
            self.asked = line.text
        elif self._topic == "same" and self._last:
            people = _in_words(now.book, self._last.sides)
            line = now.say("setup_same", "question", title=self._last.rules.title, people=people)
            if self._last.on_water and self._last.rules.drinking:
                yield now.say("setup_on_water", people=now.book.listed(sorted(self._last.on_water)))
            self.asked = line.text
            yield line
        elif self._topic:
            pour, key = rules.pour or Pour(0, 0), f"setup_{self._topic}"
            size, strength = f"{pour.glass_ml:g}", f"{pour.abv_percent:g}"
            line = now.say(key, "question")
            self.asked = line.text
            yield line
            yield now.say(f"{key}_hint", title=rules.title, size=size, strength=strength).shown_only

    def hear(self, now: Moment, utterance: Utterance) -> tuple[list[Effect], bool]:
        """Also gives False if the table has simply begun to play, on set-up's defaults."""
        match said := _meaning_of(utterance):
            case Yes() if self._topic == "start" and not utterance.typed:
                return [], True  # only talk, while somebody is still filling in the form
            case Default() | Yes():
                self._take_default()
            case Call(square) if self._topic == "check":
                return list(self._check(now, square)), True
            case LineUp():
                return list(self._line_up(now, said)), True
            case TellRules():
                return [*rules_in_short(now.book, self.plan.rules), self.ask], True
            case No() | Answer("miss") if self._topic in ("resume", "same"):
                self._next()  # "nope" is a miss in a game
            case _ if _starts_play(utterance, said):
                if not utterance.typed:  # a script must not play by the rules of an earlier run
                    self._take_default()
                self._topics = ()
                return [], isinstance(said, Ready)
            case _ if not isinstance(said, Repeat | Help):
                return list(self._answer(now, utterance, said)), True
        return [self.ask], True

    @property
    def _topic(self) -> Topic | None:
        return next(iter(self._topics), None)

    def _next(self) -> None:
        self._topics = self._topics[1:]

    def _take_default(self) -> None:
        if self._topic == "resume" and self._unfinished:
            self._unfinished.accepted = True
        if self._topic == "same" and self._last:
            self.plan, self._topics = self._last, ()
        self._next()

    def _answer(self, now: Moment, utterance: Utterance, said: Meaning | None) -> Effects:
        try:
            plan = self._replanned(now, utterance, said)
        except BattleshotsError as error:
            yield now.say("verbatim", text=error)
            return
        if plan:
            self.plan = plan
            self._next()
            yield self.ask
        elif utterance.typed:
            yield now.say("setup_unclear").shown_only

    def _line_up(self, now: Moment, said: LineUp) -> Effects:
        try:
            plan, lines = lined_up(now, self.plan, said)
            self.plan = _in_teams(now, plan)
        except BattleshotsError as error:
            yield now.say("verbatim", text=error)
            return
        settled = {"same": True, "who": said.sides, "rules": said.rules, "pour": said.pour}
        self._topics = tuple(t for t in self._topics if t != "resume" and not settled.get(t))
        yield from lines
        yield self.ask

    def _replanned(self, now: Moment, utterance: Utterance, said: Meaning | None) -> Plan | None:
        plan = self.plan
        match self._topic, said:
            case "who", _ if utterance.typed:
                sides = names.parse_sides(_with_commas(utterance.text))
                return _in_teams(now, replace(plan, sides=sides))
            case "rules", RulesReply(wanted):
                return _in_teams(now, replace(plan, rules=now.load_rules(",".join(wanted))))
            case "rules", _ if utterance.typed:
                return _in_teams(now, replace(plan, rules=now.load_rules(utterance.text.strip())))
            case "pour", PourReply(stated) if plan.rules.pour:
                pour = named_pour(stated, plan.rules.pour, now.preferences)
                return replace(plan, fillings=(Filling(pour),)) if pour else None
        return None

    def _check(self, now: Moment, square: str) -> Effects:
        self._checks += 1
        if square != _CHECK_SQUARE and self._checks < _MOST_CHECKS:
            yield now.say("setup_check_other", "question", square=square)
            return
        self._next()
        passed = square == _CHECK_SQUARE
        yield now.say("setup_check_passed" if passed else "setup_check_given_up", square=square)
        yield self.ask


def _in_words(book: Phrasebook, sides: Sequence[Side]) -> str:
    each = [book.listed(side.people) for side in sides]
    has_teams = any(len(side.people) > 1 for side in sides)
    return f" {book.text('setup_against')} ".join(each) if has_teams else book.listed(each)


def _meaning_of(utterance: Utterance) -> Meaning | None:
    if (
        utterance.typed
        and not utterance.tapped
        and (key := utterance.text.strip().lower()) in _KEYS
    ):
        return _KEYS[key]
    return utterance.first if utterance.probability >= _SURE else None


def _starts_play(utterance: Utterance, said: Meaning | None) -> bool:
    if isinstance(said, Call | Ready):
        return utterance.probability >= _SURE_OF_MOVE
    is_list_of_names = "," in utterance.text and "referee" not in utterance.text.lower()
    is_for_setup = said is None or isinstance(said, No | Repeat | Help | RulesReply | PourReply)
    return utterance.typed and not is_for_setup and not is_list_of_names


def _with_commas(text: str) -> str:
    """At the keyboard, people also leave only spaces between names."""
    text = names.punctuated(text)
    words = re.sub(r"\s*\+\s*", "+", text).split()
    only_names = len(words) == 2 or not any(word.islower() for word in words)
    only_names &= not re.search(r"(?i)\b(?:players|people|teams)$", text.strip())  # "4 players"
    return ",".join(words) if only_names and not re.search("[,;，、]", text) else text


def _in_teams(now: Moment, plan: Plan) -> Plan:
    """For a game of teams, an even number of people pair up in the order they were named."""
    if not names.lacks_teams(plan.rules, plan.sides):
        return plan
    if plan.sides == names.stand_in_sides(teams=False):
        return replace(plan, sides=names.stand_in_sides(teams=True))
    if len(plan.sides) % 2 or len(plan.sides) == 2:
        raise BattleshotsError(now.book.text("needs_teams", title=plan.rules.title))
    pairs = zip(plan.sides[::2], plan.sides[1::2], strict=True)
    sides = tuple(Side(one.people + other.people) for one, other in pairs)
    return replace(plan, sides=sides, first_side=None)
