"""The few questions before a first game. Enter takes the default, and a move takes them all."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.evening.commands.drinks import named_pour
from assistant.evening.desk import Desk
from assistant.evening.explain import fleet_in_words, rules_in_short, special_rules
from assistant.evening.plan import Plan
from assistant.evening.state import Filling, Side
from assistant.game.rules import Pour
from assistant.language.meanings import Meaning, Utterance

Question = Literal["same", "who", "rules", "pour", "placing", "check"]

_SURE = 0.6
_SURE_OF_MOVE = 0.9
_CHECK_SQUARE = "B4"
_MOST_CHECKS = 2
_REPLIES = {"same": "agreed", "rules": "rules_reply", "pour": "pour_reply"}
_AGREEING = ("default", "yes", "agreed")
_PART_OF_SETUP = ("talk", "no", "repeat", "help", "rules_reply", "pour_reply")
_KEYS = {"": "default", "y": "yes", "n": "no"}


class Setup:
    def __init__(self, plan: Plan, questions: Iterable[Question], last: Plan | None = None) -> None:
        """`plan` holds the defaults, and `last` is what the question "same" offers."""
        self.plan, self._last = plan, last
        self._questions = list(questions)
        self._checks = 0

    @property
    def done(self) -> bool:
        return not self._questions

    @property
    def expecting(self) -> frozenset[str]:
        reply = [_REPLIES[question] for question in self._questions[:1] if question in _REPLIES]
        return frozenset({"default", *reply})

    def ask(self, desk: Desk) -> None:
        """Puts the next question that applies, if any is left."""
        rules = self.plan.rules
        if self._questions[:1] == ["pour"] and not rules.pour:
            self._questions.pop(0)
        if self._questions[:1] == ["placing"]:
            self._questions.pop(0)
            desk.say("info", "setup_placing", fleet=fleet_in_words(desk.book, rules))
            desk.say("info", "setup_calling")
            desk.lines += special_rules(desk.book, rules)
        if self._questions[:1] == ["same"] and self._last:
            people = desk.book.listed(person for side in self._last.sides for person in side.people)
            desk.say("question", "setup_same", title=self._last.rules.title, people=people)
        elif self._questions:
            pour = rules.pour or Pour(0, 0)
            size, strength = f"{pour.glass_ml:g}", f"{pour.abv_percent:g}"
            key = f"setup_{self._questions[0]}"
            desk.say("question", key)
            desk.show("info", f"{key}_hint", title=rules.title, size=size, strength=strength)

    def hear(self, desk: Desk, utterance: Utterance) -> bool:
        """False if the table has simply begun to play: set-up is then over, on its defaults."""
        question, meaning = self._questions[0], _meaning_of(utterance)
        if meaning.kind in _AGREEING:
            self._take_default()
        elif question == "check" and meaning.kind == "square":
            self._check(desk, meaning.square)
            return True
        elif meaning.kind == "rules":
            desk.lines += rules_in_short(desk.book, self.plan.rules)
        elif question == "same" and meaning.kind in ("no", "miss"):  # "nope" is a miss in a game
            self._questions.pop(0)
        elif _starts_play(utterance, meaning):
            if not utterance.typed:  # a script must not play by the rules of an earlier run
                self._take_default()
            self._questions.clear()
            return meaning.kind == "ready"
        elif meaning.kind not in ("repeat", "help") and not self._answer(desk, utterance, meaning):
            return True
        self.ask(desk)
        return True

    def _take_default(self) -> None:
        if self._questions.pop(0) == "same" and self._last:
            self.plan, self._questions = self._last, []

    def _answer(self, desk: Desk, utterance: Utterance, meaning: Meaning) -> bool:
        """Whether it settled the question."""
        try:
            plan = self._replanned(desk, utterance, meaning)
        except BattleshotsError as error:
            desk.say("info", "verbatim", text=error)
            return False
        if plan:
            self.plan = plan
            self._questions.pop(0)
        elif utterance.typed:
            desk.show("info", "setup_unclear")
        return plan is not None

    def _replanned(self, desk: Desk, utterance: Utterance, meaning: Meaning) -> Plan | None:
        plan, question = self.plan, self._questions[0]
        if question == "who" and utterance.typed:
            sides = names.parse_sides(_with_commas(utterance.text))
            return _in_teams(desk, replace(plan, sides=sides))
        if question == "rules" and (meaning.kind == "rules_reply" or utterance.typed):
            named = meaning.kind == "rules_reply"
            wanted = str(meaning.text).replace(" ", ",") if named else utterance.text.strip()
            return _in_teams(desk, replace(plan, rules=desk.load_rules(wanted)))
        if question == "pour" and meaning.kind == "pour_reply" and plan.rules.pour:
            pour = named_pour(meaning, plan.rules.pour, desk.preferences)
            return replace(plan, fillings=(Filling(pour),)) if pour else None
        return None

    def _check(self, desk: Desk, square: str | None) -> None:
        self._checks += 1
        if square != _CHECK_SQUARE and self._checks < _MOST_CHECKS:
            desk.say("question", "setup_check_other", square=square)
            return
        key = "setup_check_passed" if square == _CHECK_SQUARE else "setup_check_given_up"
        desk.say("info", key, square=square)
        self._questions.pop(0)


def _meaning_of(utterance: Utterance) -> Meaning:
    if utterance.typed and (key := utterance.text.strip().lower()) in _KEYS:
        return Meaning(_KEYS[key])
    sure = utterance.meanings and utterance.readings[0].probability >= _SURE
    return utterance.meanings[0] if sure else Meaning("talk")


def _starts_play(utterance: Utterance, meaning: Meaning) -> bool:
    if meaning.kind in ("square", "ready"):
        return utterance.readings[0].probability >= _SURE_OF_MOVE
    is_list_of_names = "," in utterance.text and "referee" not in utterance.text.lower()
    return utterance.typed and meaning.kind not in _PART_OF_SETUP and not is_list_of_names


def _with_commas(text: str) -> str:
    """People also type "Ana and Ben", "Ana Ben" and "Ana & Cy vs Ben & Di"."""
    both, against = r"(?i)\s+(?:and|&)\s+", r"(?i)\s+(?:vs?\.?|versus|against)\s+"
    if re.search(against, text):
        return re.sub(both, "+", re.sub(against, ",", text))
    text = re.sub(both, ",", text)
    words = re.sub(r"\s*\+\s*", "+", text).split()
    only_names = len(words) == 2 or not any(word.islower() for word in words)
    only_names &= not re.search(r"(?i)\b(?:players|people|teams)$", text.strip())  # "4 players"
    return ",".join(words) if only_names and not re.search("[,;，、]", text) else text


def _in_teams(desk: Desk, plan: Plan) -> Plan:
    """For a game of teams, an even number of people pair up in the order they were named."""
    if not names.lacks_teams(plan.rules, plan.sides):
        return plan
    if plan.sides == names.stand_in_sides(teams=False):
        return replace(plan, sides=names.stand_in_sides(teams=True))
    if len(plan.sides) % 2 or len(plan.sides) == 2:
        raise BattleshotsError(desk.book.text("needs_teams", title=plan.rules.title))
    pairs = zip(plan.sides[::2], plan.sides[1::2], strict=True)
    sides = tuple(Side(one.people + other.people) for one, other in pairs)
    return replace(plan, sides=sides, first_side=None)
