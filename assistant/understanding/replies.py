"""A reply to the open question, with other words around it: "yeah, go on", "oh, that was Ben"."""

from assistant.language.grammar import Grammar
from assistant.language.meanings import Meaning
from assistant.language.meanings.moves import No, Yes
from assistant.language.meanings.replies import Person, ShipName
from assistant.language.questions import Question
from assistant.understanding.mentions import items_of

_MOST_WORDS, _MOST_WORDS_OF_A_REFUSAL = 7, 3
_LATEST_START = 1
"""A yes or no comes first, or after one filler."""


def loose_reply(text: str, question: Question, grammar: Grammar) -> Meaning | None:
    items = items_of(text, grammar)
    words = [word for item in items for word in item.words]
    named: set[Meaning] = {Person(item.value) for item in items if item.thing == "person"}
    named |= {ShipName(item.value) for item in items if item.thing == "ship"}
    spots = list(grammar.spotter("a_verdict").spots(words))
    if spots and spots[0].start <= _LATEST_START and not named & question.replies.keys():
        named = {Yes() if spot.slots.get("assent") == "yes" else No() for spot in spots}
    if spots and "negation" in spots[0].slots and len(words) > _MOST_WORDS_OF_A_REFUSAL:
        return None  # "don't listen to him"
    replies = named & question.replies.keys()
    return replies.pop() if len(replies) == 1 and len(words) <= _MOST_WORDS else None
