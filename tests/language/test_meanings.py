import math
import random
from dataclasses import FrozenInstanceError
from typing import get_args

import pytest

from assistant.language.grammar import Vocabulary
from assistant.language.meanings import TYPES
from assistant.language.meanings.base import BaseMeaning
from assistant.language.meanings.commands import Command, ReportResult, Substitute
from assistant.language.meanings.drinks import Fill, StatedPour
from assistant.language.meanings.game import MoveShot, ShipPosition
from assistant.language.meanings.moves import Answer, Call
from assistant.wording import load_grammar, load_phrasebook, load_wordings
from tests.phrases import meanings_of

WORDINGS = load_wordings()
KINDS = [*WORDINGS.moves, *WORDINGS.commands, *WORDINGS.replies]
TABLE = Vocabulary(names=("Ana", "Ben"), expecting=frozenset(WORDINGS.replies))
TAPPED = ("edit_shot", "delete_shot", "add_shot_at", "seal_fleet")
ONLY_IN_FREE_WORDS = (
    *(
        "never_mind",
        "hit_count",
        "named_answers",
        "correct_half",
        "correct_nth",
        "tried",
        "untried",
    ),
    *("hits_made", "ask_rule", "listening", "line_up", "unclear", "vague_call"),
)


def descendants(base):
    return [each for child in base.__subclasses__() for each in (child, *descendants(child))]


def test_every_wording_has_a_type_and_every_type_a_handler():
    assert set(TYPES) - set(KINDS) == {*TAPPED, *ONLY_IN_FREE_WORDS}
    assert set(KINDS) <= set(TYPES)
    assert {each for each in descendants(BaseMeaning) if not each.__subclasses__()} <= {
        *TYPES.values()
    }


def test_no_wording_leaves_a_needed_field_empty():
    grammar, rng = load_grammar(TABLE), random.Random(0)
    for kind in KINDS * 3:
        for meaning in grammar.meanings(grammar.sample(rng, kind)):
            fields = meaning.__dataclass_fields__.values()
            assert {f.name for f in fields if f.type in (str, int)} <= meaning.slots.keys()


@pytest.mark.parametrize(
    ("text", "meaning", "printed"),
    [
        ("bravo four", Call("B4"), "B4"),
        ("you sank my destroyer", Answer("sunk", "destroyer"), "sunk destroyer"),
        ("Ana's B4 should be D4", MoveShot("Ana", "D4", "B4"), "move Ana D4 B 4"),
        ("destroyer A1 to C1", ShipPosition("destroyer", ("A1", "C1")), "berth C1 destroyer A 1"),
        ("referee, Ben lost to Ana", ReportResult("Ana", "Ben"), "report Ana Ben"),
        ("referee, swap Ben for Eve", Substitute(None, "Ben", "Eve"), "substitute Ben Eve"),
        (
            "referee, the glasses hold 125 ml of wine at 12.5%",
            Fill(None, None, StatedPour(125, "wine", 12.5)),
            "fill 125ml wine 12.5%",
        ),
    ],
)
def test_fields_are_parsed_and_printed_as_scripts_expect(text, meaning, printed):
    (heard,) = meanings_of(text, load_grammar(TABLE))
    assert (heard, str(heard)) == (meaning, printed)


def test_a_meaning_is_frozen():
    with pytest.raises(FrozenInstanceError):
        Call("B4").square = "D4"


def test_every_command_that_may_lack_a_name_has_a_question_for_it():
    asking = [
        each.kinds[0] for each in get_args(Command) if math.isfinite(each.policy.asks_who_from)
    ]
    book = load_phrasebook()
    assert asking and all(f"ask_who_{kind}" in book for kind in asking)
