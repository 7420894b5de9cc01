"""The replies to a question as buttons: a label for each, and what tapping it means."""

from assistant.evening.state import EveningState
from assistant.game.rules import Rules
from assistant.game.shots import RESULTS
from assistant.language.meanings import Meaning
from assistant.language.meanings.commands import NeverMind, SettleResult
from assistant.language.meanings.game import EditShot
from assistant.language.meanings.moves import No, Yes
from assistant.language.meanings.replies import Letter, Person, Row, ShipName
from assistant.language.phrasebook import Phrasebook
from assistant.language.questions import Question

Choices = dict[str, Meaning]


def choices_of(book: Phrasebook, question: Question, state: EveningState) -> Choices:
    """Replies that come to the same thing share the first one's button."""
    rules = state.last_game.record.rules if state.last_game else state.rules
    if (
        Yes() not in question.replies
        and question.shot_id is not None
        and question.line.about == "result"
    ):
        results = (result for result in RESULTS if rules.mines or result != "mine")
        return {result.capitalize(): EditShot(question.shot_id, None, result) for result in results}
    choices: Choices = {}
    for reply, meant in sorted(question.replies.items(), key=lambda e: e[1] == NeverMind()):
        if meant not in choices.values() and (label := _label(book, reply, meant, rules)):
            choices.setdefault(label, meant)
    return choices


def _label(book: Phrasebook, reply: Meaning, meant: Meaning, rules: Rules) -> str | None:
    match reply:
        case SettleResult(outcome):
            return book.text(f"choice_{outcome}")
        case Yes():
            return book.text("choice_yes")
        case No():
            return book.text("choice_no")
        case Person(person):
            return person
        case Letter() | Row():
            return meant.slots.get("square")
        case ShipName(None):
            return book.text("choice_not_sure")
        case ShipName(ship):
            return ship if ship in rules.ship_names else None
    return None
