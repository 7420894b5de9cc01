import random
from itertools import pairwise

import numpy as np
import pytest

from assistant.evening.plan import Plan
from assistant.hearing.engine import merge_readings
from assistant.host.setup.soundcheck import Soundcheck
from assistant.language.grammar import Vocabulary
from assistant.language.utterances import Reading, Utterance
from assistant.wording import load_grammar
from tests.party import Party
from tests.phrases import meanings_of
from tests.tapping import tap

PRINTS = dict(zip("ABCDEFGHIJ", map(tuple, np.eye(10)), strict=True))
GRAMMAR = load_grammar(Vocabulary(expecting=frozenset({"letter", "letter_run"})))


def checking(**options):
    return Party(questions=["soundcheck"], **options)


def say(party, heard, really=None, pause_s=0.5, rival=None):
    """`really` has the letters as they were said, which is what their prints follow."""
    start_s, party.now_s = party.now_s + pause_s, party.now_s + pause_s + 1
    chances = {heard: 0.8, rival: 0.19} if rival else {heard: 0.99}
    grammar = party.session.grammar
    readings = tuple(Reading(meanings_of(text, grammar), p) for text, p in chances.items())
    prints = tuple(PRINTS[letter] for letter in really or heard if letter in PRINTS)
    return party.hear(Utterance(start_s, party.now_s, readings, heard, letter_prints=prints))


def after(*breaths, letters="ABCDE"):
    check = Soundcheck("Ana", letters, 0.0)
    for at_s, breath in enumerate(breaths):
        reading = Reading(meanings_of(" ".join(breath), GRAMMAR), 0.9)
        check = check.after(Utterance(at_s, at_s + 0.9, (reading,)))
    return check


def heard_as(check):
    return {letter: heard.letter for letter, heard in check.read.items()}


def test_both_callers_read_and_then_the_game_begins():
    party = checking(players="Ana+Cy,Ben+Di")
    assert party.welcome.startswith('Ana, read me the letters across the top. Or say "skip".')
    assert say(party, "A B") == say(party, "C") == ""
    assert party.snapshot.soundcheck.read == ("A", "B", "C")
    assert say(party, "D E").startswith("Loud and clear. Ben, read me the letters")
    assert "Ana and Cy against Ben and Di" in say(party, "A B C D E")
    assert (party.snapshot.phase, party.snapshot.soundcheck) == ("playing", None)


def test_it_asks_for_the_letters_that_this_board_has():
    party = checking(rules="classic,letters-down")
    assert "down the side" in party.welcome
    assert say(party, "A B C D E") == ""
    assert "Loud and clear" in say(party, "F G H I J")


def test_a_letter_that_was_misheard_is_heard_right_in_the_game():
    squares = []
    for heard in ("A B C D E", "A D C D E"):
        party = checking()
        say(party, heard, really="ABCDE", rival="A B C D E" if heard[2] == "D" else None)
        party.speak("skip")
        say(party, "D2", really="B" if heard[2] == "D" else "D", rival="B2")
        squares += party.snapshot.calls
    assert squares == ["D2", "B2"]


@pytest.mark.parametrize("word", ["skip", "no", "ready"])
def test_a_word_skips_it(word):
    assert "Ana against Ben" in checking().speak(word)


def test_enter_a_tap_or_silence_skips_it():
    typed, tapped, silent = checking(), checking(), checking()
    typed.type("")
    tap(tapped, "reply", choice="Skip")
    assert silent.speak("pass the crisps") == silent.wait(15) == ""
    silent.wait(10)
    assert {party.snapshot.phase for party in (typed, tapped, silent)} == {"playing"}


def test_a_table_can_simply_play():
    typed, tapped, spoken = checking(), checking(), checking()
    typed.type("B4")
    tap(tapped, "square", square="B4")
    spoken.mumble({"B4": 0.55, "D4": 0.44})
    assert {party.snapshot.calls for party in (typed, tapped, spoken)} == {("B4",)}


def test_half_a_call_is_not_taken_for_a_letter():
    assert meanings_of("b", checking().session.grammar) == ()


def test_it_follows_start_and_last_times_table():
    form = Party(questions=["who", "rules", "soundcheck"])
    tap(form, "ready")
    last = Plan.like(Party(players="Cy,Di").state, seed=0)
    spoken, tapped = (Party(questions=["same", "soundcheck"], last=last) for _ in range(2))
    spoken.speak("ready")
    tap(tapped, "ready")
    asked = [party.snapshot.soundcheck.person for party in (form, spoken, tapped)]
    assert asked == ["Ana", "Cy", "Cy"]
    tap(tapped, "ready")
    assert tapped.snapshot.phase == "playing"


def test_a_faint_voice_is_told_to_move_the_laptop():
    party = checking()
    letters = (Reading(meanings_of("A B C D E", GRAMMAR), 0.9),)
    assert "Move the laptop closer" in party.hear(Utterance(0, 0, letters, level_db=4))


def test_a_letter_that_went_unheard_is_not_waited_for():
    party = checking()
    say(party, "A B D E")
    assert party.wait(1) == ""
    assert party.wait(3).startswith("Loud and clear. Ben,")


def test_the_end_of_a_slow_reading_is_not_learnt_as_the_next_players():
    party = checking()
    say(party, "A B")
    assert "did not catch" in party.wait(4)
    say(party, "C D E")
    assert "did not catch" in party.wait(4)


def test_a_player_whose_letters_are_unclear_is_moved_to_words():
    party = checking()
    say(party, "A E C E E", really="ABCDE")
    said = say(party, "A B C D E")
    assert "Ana, I keep mixing up your letters. Say them as words: Alpha, Bravo," in said
    assert [side.in_words for side in party.snapshot.sides] == [True, False]


def test_each_player_is_advised_once_and_the_cardboard_is_suggested_once():
    party = Party()
    for heard, meant in [("D1", "B1"), ("E2", "C2"), ("A3", "E3")]:
        for _ in party.game.sides:
            say(party, heard, really=meant, pause_s=3)
            party.speak("miss")
            party.type(f"referee, that was {meant}")
    advice = [text[:3] for text in party.said("info") if "as words" in text or "cardboard" in text]
    assert sorted(advice) == ["Ana", "Ben", "It "]


@pytest.mark.parametrize(
    ("breaths", "heard"),
    [
        (["AEEEE"], "AEEEE"),
        (["AB", "AB", "C", "D", "E"], "ABCDE"),  # a fresh start
        (["ABC", "C", "DE"], "ABCDE"),  # a stutter
        (["DE", "AACDE"], "AACDE"),  # the end of somebody else's
        (["BCDE"], " BCDE"),
        (["EDCBA"], "A"),
    ],
)
def test_the_order_says_which_letter_is_which(breaths, heard):
    assert heard_as(after(*breaths)) == {
        letter: each for letter, each in zip("ABCDE", heard, strict=False) if each != " "
    }


def test_one_misheard_letter_is_named_rightly_wherever_the_pauses_fall():
    rng = random.Random(0)
    for _ in range(200):
        letters = "ABCDEFGHIJ"[: rng.randint(4, 10)]
        heard = [*letters]
        heard[rng.randrange(len(letters))] = rng.choice(letters)
        cuts = [0, *sorted(rng.sample(range(2, len(letters)), 2)), len(letters)]
        breaths = [heard[start:end] for start, end in pairwise(cuts)]
        assert heard_as(after(*breaths, letters=letters)) == dict(zip(letters, heard, strict=True))
        assert not after(*breaths[:-1], letters=letters).is_over(now_s=2)


def test_a_reading_that_begins_with_ah_is_whole_and_beats_one_that_drops_a_letter():
    scored = [(["um", "b", "c", "d", "e"], 0.6), (["ah", "b", "c", "d", "e"], 0.1)]
    readings, words = merge_readings(scored, GRAMMAR)
    check = Soundcheck("Ana", "ABCDE", 0.0).after(Utterance(0, 2, readings))
    assert (words, "".join(check.read)) == ("ah b c d e", "ABCDE")
