"""The few questions before a first game. Enter takes the default, and a move takes them all."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.evening.commands.drinks import named_pour
from assistant.evening.desk import Desk
from assistant.evening.explain import fleet_in_words
from assistant.evening.plan import Plan
from assistant.evening.state import Filling, Side
from assistant.language.meanings import Meaning, Utterance

Question = Literal["same", "who", "rules", "pour", "placing", "check"]

_SURE = 0.6
_SURE_OF_MOVE = 0.9
_CHECK_SQUARE = "B4"
_MOST_CHECKS = 2
_REPLIES = {"same": "agreed", "rules": "rules_reply", "pour": "pour_reply"}
_AGREEING = ("default", "yes", "agreed")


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
        plan, rules = self.plan, self.plan.rules
        while self._questions[:1] == ["placing"] or (
            self._questions[:1] == ["pour"] and not rules.pour
        ):
            if self._questions.pop(0) == "placing":
                desk.say("info", "setup_placing", fleet=fleet_in_words(desk.book, rules))
                desk.say("info", "setup_calling")
        if self.done:
            return
        question = self._questions[0]
        if question == "same" and self._last:
            sides = desk.book.listed(person for side in self._last.sides for person in side.people)
            desk.say("question", "setup_same", title=self._last.rules.title, sides=sides)
            return
        desk.say("question", f"setup_{question}")
        size, strength = (rules.pour.glass_ml, rules.pour.abv_percent) if rules.pour else (0, 0)
        blanks = {"title": plan.rules.title, "size": f"{size:g}", "strength": f"{strength:g}"}
        desk.show("info", f"setup_{question}_hint", **blanks)

    def hear(self, desk: Desk, utterance: Utterance) -> bool:
        """False if the table has simply begun to play: set-up is then over, on its defaults."""
        question = self._questions[0]
        probability = utterance.readings[0].probability if utterance.meanings else 0.0
        meaning = utterance.meanings[0] if probability >= _SURE else Meaning("talk")
        if meaning.kind in _AGREEING or (utterance.typed and not utterance.text.strip()):
            self._take_default()
        elif question == "check" and meaning.kind == "square":
            self._check(desk, meaning.square)
        elif meaning.kind == "repeat":
            pass
        elif meaning.kind == "ready" or (meaning.kind == "square" and probability >= _SURE_OF_MOVE):
            self._questions.clear()
            return meaning.kind == "ready"
        elif not self._answer(desk, utterance, meaning):
            return True
        if question != "check" or meaning.kind != "square":
            self.ask(desk)
        return True

    def _take_default(self) -> None:
        if self._questions.pop(0) == "same" and self._last:
            self.plan, self._questions = self._last, []

    def _answer(self, desk: Desk, utterance: Utterance, meaning: Meaning) -> bool:
        """Whether it settled the question."""
        question = self._questions[0]
        try:
            if question == "same" and (meaning.kind in ("no", "miss") or utterance.text == "n"):
                plan: Plan | None = self.plan
            elif question == "same" and utterance.text == "y":
                self._take_default()
                return True
            else:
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


def _with_commas(text: str) -> str:
    """People also type "Ana and Ben", "Ana Ben" and "Ana & Cy vs Ben & Di"."""
    both, against = r"(?i)\s+(?:and|&)\s+", r"(?i)\s+(?:vs?\.?|versus|against)\s+"
    if re.search(against, text):
        return re.sub(both, "+", re.sub(against, ",", text))
    text = re.sub(both, ",", text)
    return text if re.search("[,;，、]", text) else ",".join(re.sub(r"\s*\+\s*", "+", text).split())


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
