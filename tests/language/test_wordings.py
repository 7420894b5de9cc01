"""The many ways that people put one thing, and the party talk that must stay talk."""

import pytest

from assistant.language.grammar import Vocabulary
from assistant.wording import load_grammar
from tests.phrases import meanings_of

TABLE = Vocabulary(names=("Ana", "Ben", "Cy", "Di"))

WORDINGS = {
    "B4": "I'll fire at B4 / gonna go B4 / can I get B4 / column B, row 4 / B4 this time",
    "hit": "nice shot, hit / I'm afraid that's a hit / hit, not sunk / you've got me / hit, cheers",
    "miss": "miss, my turn / nice try, miss / that missed / that isn't a hit / near miss",
    "sunk destroyer": "that sinks my destroyer / my destroyer is gone / sunk, it's the destroyer",
    "sunk battleship": "you sank my battleship, good game / you took out my battleship",
    "mine": "you stepped on a mine / that's one of my mines",
    "undo": "undo the last move / can you undo that / referee, go back",
    "correct D4": "I said D4, not B4 / no, D4, not B4 / no, not B4, D4 / that should be D4",
    "correct miss": "that was a miss, not a hit / that wasn't a hit / Ben said miss / I meant miss",
    "correct Ana hit": "Ana's last shot was a hit",
    "amend B4 hit": "change B4 to a hit / B4 should have been a hit / B4 wasn't a miss",
    "move D4 B 4": "change B4 to D4",
    "add C3 miss": "you forgot C3, it was a miss / add a miss at C3",
    "turn": "whose shot is it / is it Ben's turn / who starts",
    "score": "tell me the score / how many ships does Ben have left",
    "called B4": "has B4 been called / did I shoot B4",
    "pause": "referee, please pause / referee, hang on",
    "quiet": "shut up, referee / referee, stop talking",
    "new_game": "referee, start a new game / referee, rematch",
    "report Cy Di": "referee, Di lost to Cy / referee, Cy just beat Di / referee, Cy beat Di 2-1",
    "substitute Cy Ben": "referee, replace Ben with Cy / referee, sub Cy in for Ben",
    "substitute Ben Eve": "referee, swap Ben for Eve / referee, Eve takes over from Ben",
    "substitute Di Ben": "referee, Di takes Ben's place / referee, Di is playing for Ben",
    "leave Ben": "referee, Ben's leaving / referee, Ben went home / referee, Ben has to go",
    "join Eve": "referee, add player Eve",
    "best_of 3": "referee, best two out of three / referee, best out of three",
    "stop": "referee, can you stop / stop, referee",
    "objection": "referee, that's wrong / referee, you misheard",
    "fill 40ml wine": "referee, the glasses hold 4 cl of prosecco",
    "on_water Ben": "Ben is on water / referee, switch Ben to water / referee, Ben is driving",
    "on_water": "referee, I'm switching to water / referee, I'm not drinking tonight",
    "fill cider": "referee, we're drinking cider / referee, fill the glasses with cider",
    "count": "how much have I had to drink / how much did I drink tonight",
    "reminders_off": "referee, turn the reminders off / referee, stop nagging",
    "berth D1 battleship A 1": "battleship A1-D1 / my battleship was on A1 to D1",
}
EMERGENCIES = (
    *("there's an emergency", "emergency, emergency!", "Eve won't wake up", "call 911", "dial 000"),
    *("call 112", "guys, my friend isn't waking up", "he's unresponsive", "I can't wake up Ben"),
    *("Ben passed out and won't wake up", "she won't wake up, call an ambulance"),
    *("oh my god he won't wake up, someone help", "he isn't breathing properly", "she's out cold"),
    *("Ben is choking on his vomit", "Ben won't wake up and his lips look funny"),
)
TALK = (
    *("nice shot", "cheers", "my turn", "go back", "stop", "be quiet", "water"),
    *("pause the music", "Ben is driving", "he passed out the cups", "emergency exit"),
    *("it's not an emergency", "my phone isn't responding"),
    *("that's wrong", "he's fine", "that was my destroyer", "Ben has to go"),
)


def heard(text):
    return meanings_of(text, load_grammar(TABLE))


@pytest.mark.parametrize("meaning", WORDINGS)
def test_ways_to_put_it(meaning):
    for text in WORDINGS[meaning].split(" / "):
        assert list(map(str, heard(text))) == [meaning], text


@pytest.mark.parametrize("text", EMERGENCIES)
def test_words_to_the_effect_of_an_emergency(text):
    assert [meaning.kind for meaning in heard(text)] == ["emergency"]


@pytest.mark.parametrize("text", TALK)
def test_party_talk_is_no_command(text):
    assert heard(text) == ()


def test_dashes_can_part_a_salvo():
    assert [meaning.square for meaning in heard("B-4 - C2-D5")] == ["B4", "C2", "D5"]
