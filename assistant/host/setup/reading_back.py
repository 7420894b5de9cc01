"""What set-up says of a plan: what an answer changed, and how the chosen game is played."""

from collections.abc import Iterator, Sequence

from assistant.evening import commands
from assistant.evening.context import Context
from assistant.evening.explain import fleet_in_words, special_rules
from assistant.evening.pacing.pouring import Pourer
from assistant.evening.state import Side
from assistant.game.rules import Rules
from assistant.host.setup.answers import TriedAnswer
from assistant.host.setup.form import WATER
from assistant.language.lines import Line
from assistant.language.meanings import line_up
from assistant.language.meanings.commands import BestOf, GiveHints
from assistant.language.meanings.drinks import AskPour, Fill, WhoOnWater
from assistant.language.meanings.game import MyTurn
from assistant.language.phrasebook import Phrasebook
from assistant.language.words import spelled


def table_in_words(now: Context, tried: TriedAnswer) -> Iterator[Line]:
    """Who plays what, as far as an answer bears on it."""
    form, edits, plan = tried.progress.form, tried.edits, tried.progress.form.plan
    if any(isinstance(edit, line_up.PeopleEdit | line_up.Regroup) for edit in edits):
        sides = [Side((*form.named,))] if len(form.named) == 1 else plan.sides
        yield now.say("setup_chosen", choice=sides_in_words(now.book, sides))
    if any(isinstance(edit, line_up.RulesEdit) for edit in edits):
        yield now.say("setup_chosen", choice=plan.rules.title)
    for edit in edits:
        if isinstance(edit, line_up.ContestEdit):
            yield now.say("setup_bracket" if plan.contest == "bracket" else "setup_queue")
        elif isinstance(edit, BestOf):
            key = "best_of_final" if edit.scope else "setup_best_of"
            yield now.say(key, best_of=spelled(edit.number))
        elif isinstance(edit, MyTurn) and form.opener:
            yield now.say("setup_opener", person=form.opener)


def extras_in_words(now: Context, tried: TriedAnswer) -> Iterator[Line]:
    """What the welcome to a first game leaves out: what "me" is called, hints, drinks, refusals."""
    form, edits, plan = tried.progress.form, tried.edits, tried.progress.form.plan
    if form.speaker and any(isinstance(edit, line_up.Players) for edit in edits):
        yield now.say("speaker_named", name=form.speaker)
    if any(isinstance(edit, GiveHints) for edit in edits):
        hinted = now.book.listed(sorted(plan.hinted))
        yield now.say("setup_hints", people=hinted) if hinted else now.say("setup_no_hints")
    drinks = [edit for edit in edits if isinstance(edit, line_up.DrinkEdit)]
    fills = [edit for edit in drinks if isinstance(edit, Fill)]
    if not plan.rules.drinking:
        if any(fill.pour != WATER for fill in fills):
            yield now.say("setup_no_glasses", title=plan.rules.title)
    elif drink := _only_drink(drinks):
        yield now.say("pours", pours=Pourer(now.preferences, now.book).drink_in_words(drink))
    elif drinks:
        begun = now.after(*plan.changes())
        told = commands.obey(begun, AskPour() if fills else WhoOnWater())
        yield from (line for line in told if isinstance(line, Line))
    yield from (now.say("verbatim", text=refusal) for refusal in tried.refusals)


def _only_drink(edits: Sequence[line_up.DrinkEdit]) -> str | None:
    """If all that was said is one drink, for every glass."""
    match edits:
        case [Fill(None, None, pour)] if pour.is_only_a_drink:
            return pour.drink
    return None


def instructions(now: Context, rules: Rules) -> tuple[Line, ...]:
    placing = now.say("setup_placing", fleet=fleet_in_words(now.book, rules))
    return (placing, now.say("setup_calling"), *special_rules(now.book, rules))


def sides_in_words(book: Phrasebook, sides: Sequence[Side]) -> str:
    each = [book.listed(side.people) for side in sides]
    has_teams = any(len(side.people) > 1 for side in sides)
    return f" {book.text('setup_against')} ".join(each) if has_teams else book.listed(each)
