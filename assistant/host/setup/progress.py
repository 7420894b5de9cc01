"""How far set-up has come: the answers so far, and the questions that are left."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from assistant.evening import names
from assistant.evening.context import Context
from assistant.host.setup.form import Form, edited
from assistant.language.meanings import line_up

SetupTopic = Literal[
    "resume", "same", "who", "rules", "teams", "pour", "contest", "start", "soundcheck", "placing"
]
"""In the order of asking. "start" is added once the page is used, so that nobody is cut short."""

OFFERS: tuple[SetupTopic, ...] = ("resume", "same")
_AFTER_THE_QUESTIONS: frozenset[SetupTopic] = frozenset({"soundcheck", "placing"})


@dataclass(frozen=True)
class Progress:
    form: Form
    unanswered: frozenset[SetupTopic] = frozenset()
    """One that does not apply stays here, in case a later answer makes it apply."""

    @property
    def topic(self) -> SetupTopic | None:
        plan = self.form.plan
        applies = {
            "teams": names.lacks_teams(plan.rules, plan.sides),
            "pour": plan.rules.drinking,
            "contest": len(plan.sides) > 2,
            "placing": False,  # it is told, not asked
        }
        waiting = (each for each in get_args(SetupTopic) if each in self.unanswered | {"teams"})
        return next((each for each in waiting if applies.get(each, True)), None)

    @property
    def awaits_others(self) -> bool:
        return "who" in self.unanswered and len(self.form.named) == 1

    def asking(self, *topics: SetupTopic) -> "Progress":
        return replace(self, unanswered=self.unanswered.union(topics))

    def without(self, *topics: SetupTopic | None) -> "Progress":
        return replace(self, unanswered=self.unanswered.difference(topics))

    def with_defaults(self) -> "Progress":
        return replace(self, unanswered=self.unanswered & _AFTER_THE_QUESTIONS)

    def after(self, now: Context, edit: line_up.PlanEdit) -> "Progress":
        """A question stays open until every place has a name, or every glass a drink."""
        form, topic = edited(now, self.form, edit), topic_of(edit)
        is_whole = {
            "who": isinstance(edit, line_up.Players) or form.named == form.people,
            "pour": form.is_poured,
        }
        return replace(self, form=form).without(topic if is_whole.get(topic or "", True) else None)


def topic_of(edit: line_up.PlanEdit | line_up.NoDrinking) -> SetupTopic | None:
    if isinstance(edit, line_up.PeopleEdit | line_up.Regroup):
        return "who"
    if isinstance(edit, line_up.RulesEdit):
        return "rules"
    if isinstance(edit, line_up.ContestEdit):
        return "contest"
    return "pour" if isinstance(edit, line_up.DrinkEdit) else None
