"""What the referee says when it is unsure what was meant, or did not follow at all."""

from assistant.evening.commands import is_offered
from assistant.evening.moment import Moment
from assistant.host.questions import confirming
from assistant.language.grammar import Grammar
from assistant.language.lines import Line, ShotPart
from assistant.language.meanings import Meaning
from assistant.language.meanings.commands import Command, NeverMind
from assistant.language.meanings.moves import Answer, Call
from assistant.language.questions import Question, yes_or_no
from assistant.understanding.sentence import Situation

_ABOUT: dict[type, ShotPart] = {Answer: "result", Call: "square"}
LACKING = {
    "call": "pardon_square",
    "fix_square": "pardon_square",
    "fix_half": "pardon_square",
    "fill": "pardon_pour",
    "choose": "pardon_rules",
}


def did_you_mean(now: Moment, meanings: tuple[Meaning, ...], grammar: Grammar) -> Line | Question:
    """A yes then stands for these meanings, and never for a hit."""
    first, book = meanings[0], now.book
    if isinstance(first, Command) and not is_offered(first.terms, now.state):
        return now.say("not_understood")  # a family game never speaks of drink
    if isinstance(first, Command) and first.terms.drastic:
        line = confirming(now, first)
    else:
        meant = book.listed(_in_words(now, meaning, grammar) for meaning in meanings)
        line = Line(
            "question", book.fragments("ask_meant", meant=meant), about=_ABOUT.get(type(first))
        )
    return Question(line, yes_or_no(first, NeverMind()), presumed=meanings)


def holding(now: Moment, calls: tuple[Meaning, ...]) -> Question:
    """Nothing is said after a call, even a doubtful one: an answer will bear it out."""
    line = now.book.question("square", "ask_held", squares=now.book.listed(map(str, calls)))
    return Question(line.shown_only, presumed=calls)


def pardon(now: Moment, label: str, situation: Situation, meant_for_game: bool) -> Line | Question:
    if meant_for_game and situation.due == "answer" and label not in (*LACKING, "unclear"):
        line = now.book.question("result", "ask_answer", square=situation.waiting[0])
        return Question(line, also_expecting=frozenset({"agreed"}))
    line_key = LACKING.get(label, "not_understood")
    is_out_of_place = line_key == "pardon_pour" and not now.state.drinking
    return now.say("not_understood" if is_out_of_place else line_key)


def _in_words(now: Moment, meaning: Meaning, grammar: Grammar) -> str:
    """By the line meant_<kind> or else, with nothing to fill in, by the meaning's example."""
    book, slots = now.book, meaning.slots
    if f"meant_{meaning.kind}" not in book:
        return grammar.wordings.examples[meaning.kind][0].removeprefix("referee, ").rstrip("?")
    result = book.text(f"was_{slots['result']}") if "result" in slots else None
    halves = (slots.get(slot) for slot in ("square", "letter", "row"))
    blanks = {
        "person": book.text("meant_anyone"),
        "whose": f"{slots['person']}'s" if "person" in slots else book.text("meant_anyones"),
        "shot": ", ".join(str(part) for part in (*halves, result) if part),
    }
    return book.text(f"meant_{meaning.kind}", **blanks | slots)
