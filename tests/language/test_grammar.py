import random
import tracemalloc
from dataclasses import replace

import pytest

from assistant.errors import BattleshotsError
from assistant.game.board import Board
from assistant.language.grammar import Grammar, Vocabulary
from assistant.language.meanings.moves import Call
from assistant.understanding.parsing import near_misses, parses
from assistant.wording import load_grammar, load_wordings
from tests.phrases import meanings_of

TABLE = Vocabulary(ships=("destroyer", "Black Pearl"), names=("Ana", "Ben", "Zoë", "O'Brien", "李"))
WORDINGS = load_wordings()


def heard(text, vocabulary=TABLE):
    return [str(meaning) for meaning in meanings_of(text, load_grammar(vocabulary))]


@pytest.mark.parametrize(
    "text",
    [
        *("B4", "b4", "B 4", "B-4", "4B", "bravo four", "BRAVO 4!", "b04", "Ｂ４", "B... 4"),
        *(
            "B as in boy, four",
            "um, let's go B4",
            "um, let’s go B4",
            "lets go B4",
            "B5, no wait, B4",
        ),
        *("okay Ben, B4", "D, no, B4", "referee, B4 please"),
    ],
)
def test_ways_to_call_a_square(text):
    assert heard(text) == ["B4"]


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("oh shit, that's a fucking hit, you bastard", ["hit"]),
        ("Nope, miss.", ["miss"]),
        ("not a hit", ["miss"]),
        ("no wait, hit", ["correct hit"]),
        ("no hit", ["miss"]),
        ("miss, no wait, hit. C2", ["hit", "C2"]),
        ("hit, sorry, I mean miss", ["miss"]),
        ("hit, sorry, miss", ["hit", "miss"]),
        ("miss. C2", ["miss", "C2"]),
        ("B4? Miss.", ["B4", "miss"]),
        ("ah four", ["A4"]),
        ("ah, B four", ["B4"]),
        ("B, ah, four", ["B4"]),
        ("B4, C2 and D5", ["B4", "C2", "D5"]),
        ("hit, miss, miss", ["hit", "miss", "miss"]),
        ("you sank my battleshot", ["sunk"]),
        ("you sunk my sub", ["sunk submarine"]),
        ("you sank my black pearl", ["sunk Black Pearl"]),
        ("you sank my destoyer", ["sunk destroyer"]),
        ("Anna's B4 was a hit", ["amend Ana B4 hit"]),
        ("it's zoe's turn", ["my_turn Zoë"]),
        ("it's O’Brien’s turn", ["my_turn O'Brien"]),
        ("it's 李's turn", ["my_turn 李"]),
        ("'miss' C2", ["miss", "C2"]),
        ("J10", ["J10"]),
        ("K11", ["K11"]),
    ],
)
def test_meanings(text, meanings):
    assert heard(text) == meanings


@pytest.mark.parametrize(
    "text",
    ["before", "I miss you", "hit me up", "that glass is mine", "white", "mis", "um", "B", "", "4"],
)
def test_talk_is_no_move(text):
    assert heard(text) == []


def test_a_player_named_like_a_move_hides_none():
    table = Vocabulary(names=("Miss", "B4"))
    assert heard("B4 miss", table) == ["B4", "miss"]
    assert heard("it's Miss's turn", table) == ["my_turn Miss"]


def test_a_name_close_to_two_players_is_as_likely_either():
    typed = parses("it's Jaen's turn", load_grammar(Vocabulary(names=("Jan", "Jen"))))
    assert [meanings[0].person for meanings in typed] == ["Jan", "Jen"]


def test_replies_are_heard_only_while_expected():
    assert heard("bravo") == []
    assert heard("bravo", replace(TABLE, expecting=frozenset({"letter"}))) == ["letter B"]


def test_a_near_miss_is_suggested_but_not_acted_on():
    assert heard("whose trun") == []
    assert [str(meant) for (meant,) in near_misses("whose trun", load_grammar(TABLE))] == ["turn"]


def test_squares_off_the_board_stay_hearable_but_unlikely():
    small, large = (load_grammar(Vocabulary(Board(side, side))) for side in (5, 10))
    call = (Call("G4"),)
    assert 0 < small.prior(call) < large.prior(call) == 1


@pytest.mark.parametrize("kind", [*WORDINGS.moves, *WORDINGS.commands])
def test_an_engine_can_walk_to_every_kind_of_meaning(kind):
    grammar, rng = load_grammar(TABLE), random.Random(kind)
    for _ in range(10):
        state = grammar.start
        for word in grammar.sample(rng, kind):
            state = grammar.next_words(state)[word]
        assert grammar.is_complete(state)


def test_walking_and_parsing_agree_on_random_words():
    grammar, rng = load_grammar(TABLE), random.Random(0)
    for _ in range(300):
        state, words = grammar.start, []
        while len(words) < 6 and (following := grammar.next_words(state)):
            words.append(rng.choice(list(following)))
            state = following[words[-1]]
            assert grammar.is_complete(state) == bool(grammar.meanings(words)), words


def test_memory_stops_growing_however_long_the_grammar_is_walked():
    grammar, rng, held = Grammar(WORDINGS, TABLE), random.Random(0), []
    tracemalloc.start()
    for sentences in (200, 1000):
        for _ in range(sentences):
            state = grammar.start
            for _ in range(6):
                following = grammar.next_words(state)
                state = following[rng.choice(sorted(following))] if following else grammar.start
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[1] < 1.2 * held[0]


@pytest.mark.parametrize("pattern", ["(hit", "hit ]", "<nothing>", "{nothing}", "<loop>"])
def test_a_broken_pattern_is_named(pattern):
    parts = {**WORDINGS.parts, "loop": ["again <loop>"]}
    with pytest.raises(BattleshotsError, match="grammar pattern"):
        Grammar(replace(WORDINGS, parts=parts, moves={"hit": [pattern]}), TABLE)


def test_a_ship_that_is_not_in_the_game_is_unlikely_unless_it_is_the_battleship():
    grammar = load_grammar(Vocabulary(ships=("kayak",)))
    own, famous, strange = (
        grammar.prior(grammar.meanings(["you", "sank", "my", ship]))
        for ship in ("kayak", "battleship", "carrier")
    )
    assert own == famous == 1 > strange > 0
