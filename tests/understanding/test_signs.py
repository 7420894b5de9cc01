"""The sentences are model-written."""

import random
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from assistant.language.grammar import Vocabulary
from assistant.language.meanings.first_aid import Emergency, Vomiting, Worry
from assistant.understanding.signs.reading import signs_in
from assistant.wording import load_grammar

SIGNS = {
    Emergency(breathing="none"): (
        "he's not breathing / Ben stopped breathing / she has no pulse / "
        "I can't feel a heartbeat / his heart has stopped / her chest isn't moving / start CPR"
    ),
    Emergency(breathing="badly"): (
        "Ben can't breathe / she's barely breathing / his lips are blue / he's gone blue / "
        "Ana is gasping / he isn't breathing properly / his breathing is really slow"
    ),
    Emergency(awake=False): (
        "Ben won't wake up / she passed out / he's unconscious / Ana fainted / Ben collapsed / "
        "I can't wake him / he's not moving / she isn't responding / he's gone limp"
    ),
    Emergency(choking=True): (
        "he's choking / Ben is choking on a peanut / something is stuck in her throat / "
        "she started choking / my friend is choking"
    ),
    Emergency(seizure=True): (
        "Ben is having a seizure / she's having a fit / he's fitting / Ana is convulsing"
    ),
    Emergency(): (
        "call an ambulance / he's having a heart attack / Ben hit his head / she's bleeding / "
        "Ben can't stand / it's an emergency / he has overdosed / "
        "Ana is having an allergic reaction"
    ),
    Vomiting("Ben"): "Ben is throwing up / Ben puked / Ben keeps vomiting / Ben's being sick",
}
OPENINGS = (
    " / oh my god / guys / referee / wait wait wait / no / look / come here quick / "
    "stop the game / put down the beer / I think / that was a miss / B4 hit oh no / "
    "you sank my destroyer hang on / never mind the score / forget it / "
    "we were watching a movie and / help if you can / it's your turn but / I'm telling you / "
    "remember what the nurse said / get off the phone / I don't know why but / it's not funny / "
    "this happened last year too and now / listen to me / somebody come over to the table / "
    "I told you he'd had enough / what was that"
)
ENDINGS = (
    " / do something / help / what do we do / come quick / somebody do something now / "
    "I'm scared / oh god oh god / in the kitchen / on the sofa over there / guys / referee / "
    "are you listening / stop the game / forget the score / this is not a joke / like last time / "
    "I swear / right now / we were just watching a film / it's not his turn / where's my phone / "
    "can anyone hear me / and I don't know why / the music is too loud / my phone is dead / "
    "that's not normal / too many shots / no no no / for God's sake / you need to come / "
    "with all that vodka in him"
)


def meant(text):
    return list(signs_in(text, load_grammar(Vocabulary(names=("Ana", "Ben", "Mia")))))


def each(wordings):
    return pytest.mark.parametrize("text", wordings.split(" / "))


@pytest.mark.parametrize(
    ("sign", "meaning"),
    [(sign, meaning) for meaning, signs in SIGNS.items() for sign in signs.split(" / ")],
    ids=str,
)
def test_a_sign_is_found_whatever_stands_around_it(sign, meaning):
    rng, openings, endings = random.Random(sign), OPENINGS.split(" / "), ENDINGS.split(" / ")
    around = [(each, rng.choice(endings)) for each in openings]
    around += [(rng.choice(openings), each) for each in endings]
    sentences = [f"{before} {sign} {after}" for before, after in around]
    sentences[::2] = map(str.lower, sentences[::2])  # as some recognisers write it
    assert [text for text in sentences if meant(text) != [meaning]] == []


@each(
    "he's fitting all his ships in one corner / they're not answering the door / "
    "Ana's having a fit about it / he's having a heart attack over this / "
    "Ben is having a fit over that shot / she choked / he's choking big time / "
    "call an ambulance for my fleet / I'm having a heart attack here / Ben fainted haha / "
    "Ben is almost unconscious / I can't breathe / Ben collapsed last week he had an operation"
)
def test_what_may_be_a_figure_of_speech_is_a_worry(text):
    assert [type(each) for each in meant(text)] == [Worry]


@each(
    "Ana's having a fit about it, this is not a joke / Ben fainted haha no really, help / "
    "I can't breathe, help me"
)
def test_urgent_words_make_it_an_alarm(text):
    assert [type(each) for each in meant(text)] == [Emergency]


@pytest.mark.parametrize(
    ("text", "age"),
    [
        ("my little boy is not breathing", "child"),
        ("my little girl Mia fell and she's not breathing", "child"),
        ("Mia isn't breathing, she's only six", "child"),
        ("we can't wake our four year old", "child"),
        ("how do I do CPR on a child", "child"),
        ("the baby is choking, help", "baby"),
        ("I think my son has stopped breathing", "youngster"),
        ("my little girl says dad isn't breathing", None),
        ("Ben isn't breathing, get the kid out of here", None),
        ("oh baby he's not breathing", "youngster"),
    ],
)
def test_the_age_is_that_of_the_person_who_is_unwell(text, age):
    assert [each.age for each in meant(text)] == [age]


def test_sentences_that_the_patterns_were_not_fitted_to():
    held_out = tomllib.loads(Path(__file__).with_name("held-out-signs.toml").read_text("utf-8"))
    emergencies, talk = (
        Counter(next((each.kind for each in meant(text)), "nothing") for text in held_out[key])
        for key in ("emergencies", "talk")
    )
    print(f"{emergencies=} {talk=}")
    assert emergencies["nothing"] == 0 and emergencies["emergency"] >= 45
    assert talk["emergency"] <= 7
