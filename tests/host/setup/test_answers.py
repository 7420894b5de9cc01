"""Answers as people give them: typed, and in a transcript with no commas."""

import random

import pytest

from assistant.evening.pacing.glasses import pour_of
from assistant.evening.plan import Plan
from assistant.language.utterances import Reading, Transcript, Utterance
from assistant.language.words import words_of
from assistant.wording import load_wordings
from tests.party import Party
from tests.phrases import meanings_of

QUESTIONS = ["who", "rules", "pour", "contest", "start"]


def asked(question):
    players = "Red,Blue" if question == "who" else "Ana,Ben,Tom"
    return Party(players=players, questions=QUESTIONS[QUESTIONS.index(question) :], first_side=None)


def say(party, script):
    """As the recogniser gives it: a phrase of the grammar, or else a free transcript."""
    replies = []
    for text in script.replace(",", "").split("/"):
        meanings = meanings_of(text, party.session.grammar)
        readings = (Reading(meanings, 0.99),) if meanings else ()
        party.now_s += 2
        heard = Utterance(
            party.now_s - 1, party.now_s, readings, text, transcripts=(Transcript(text),)
        )
        replies += party.session.hear(heard, party.now_s).lines
    return " ".join(line.text for line in replies)


either_way = pytest.mark.parametrize("answer", [say, Party.type], ids=["spoken", "typed"])


def sides(party):
    return " ".join(side.name for side in party.snapshot.table.sides)


def question(party):
    return party.snapshot.question.text


def strengths(party):
    party.type("ready")
    state = party.state
    return [
        0
        if person in state.on_water
        else pour_of(state, state.rules, state.side_of(person), "destroyer", person).abv_percent
        for person in state.people
    ]


@either_way
@pytest.mark.parametrize(
    ("said", "players"),
    [
        ("okay so we've got Ana, Ben and Cy playing tonight", "Ana Ben Cy"),
        ("it's me and Ben against Cy and Di", "Red+Ben Cy+Di"),
        ("Ana against Ben, and Cy against Di", "Ana Ben Cy Di"),
        ("let's have Ana with Cy, and Ben with Di", "Ana+Cy Ben+Di"),
        ("the players are Ana, Ben, Cy and Di, in pairs", "Ana+Ben Cy+Di"),
        ("Rose versus Will", "Rose Will"),
        ("Ana against Bob, I mean Ben", "Ana Ben"),
        ("Mum and Dad against Mia", "Mum+Dad Mia"),
    ],
)
def test_players_are_read_back(answer, said, players):
    party = asked("who")
    reply = answer(party, said)
    assert sides(party) == players
    assert all(name in reply for name in players.replace("+", " ").split())
    assert question(party).startswith("Which game?")


@pytest.mark.parametrize(
    "said", ["Ana and Ben", "ana versus ben", "Ana versus Ben can someone turn the music down"]
)
def test_spoken_names_that_are_a_guess_wait_for_a_yes(said):
    party = asked("who")
    assert say(party, said) == "Ana and Ben. Is that right?"
    assert (sides(party), party.snapshot.question.choices) == ("Red Blue", ("Yes", "No"))
    say(party, "yeah that's us")
    assert sides(party) == "Ana Ben"


@pytest.mark.parametrize("reply", ["no", "nope", "red and blue", "B4"])
@pytest.mark.parametrize("talk", ["Tom and Jerry", "Alexa play Taylor Swift"])
def test_a_guess_that_gets_no_yes_is_dropped(talk, reply):
    party = asked("who")
    say(party, f"{talk}/{reply}")
    assert sides(party) == "Red Blue"


def test_a_typed_yes_is_no_choice_between_two_things():
    party = asked("contest")
    assert "A knockout, or winner stays on?" in party.type("yes")


def test_a_yes_long_after_the_question_is_asked_about_again():
    party = asked("who")
    say(party, "Tom and Jerry")
    party.wait(60)
    assert "Is that right?" in say(party, "yeah")
    assert sides(party) == "Red Blue"


def test_people_can_give_their_names_one_by_one():
    party = asked("who")
    assert "Who else?" in say(party, "I'm Ana/yes")
    say(party, "Ben/yes/and Cy/yes")
    assert sides(party) == "Ana Ben Cy"


@pytest.mark.parametrize(
    ("said", "players"),
    [
        ("no", "Red Blue"),
        ("it's Jen not Jan/yes", "Ana Jen Cy"),
        ("referee, rename Jan to Jen", "Ana Jen Cy"),
        ("Cy isn't playing/yes", "Ana Jan"),
        ("referee, Eve joins", "Ana Jan Cy Eve"),
    ],
)
def test_names_can_be_put_right_before_play(said, players):
    party = asked("who")
    say(party, f"Ana Jan and Cy are playing/{said}")
    assert (sides(party), party.snapshot.phase) == (players, "setup")


@pytest.mark.parametrize(
    "typed",
    [
        "Big Dave, The Sharks",
        "Team 1, Team 2",
        "jack, ginger",
        "李, 🦜, R2D2, J.R., <b>{x}",
        "Ana+Cy,Ben",
    ],
)
def test_a_typed_list_is_taken_letter_for_letter(typed):
    party = asked("who")
    party.type(typed)
    assert [side.name for side in party.snapshot.table.sides] == typed.replace(", ", ",").split(",")


def test_the_capital_that_opens_a_sentence_makes_no_name():
    party = asked("who")
    assert "Is that right?" in party.type("Call Oscar and Nina")
    party.type("Just Oscar and Nina")
    assert sides(party) == "Oscar Nina"


@either_way
def test_talk_of_drinks_names_nobody(answer):
    party = asked("who")
    answer(party, "I've got cider and Tom's on rum and coke")
    assert sides(party) == "Red Blue"
    assert question(party).startswith("Who's playing?")


@pytest.mark.parametrize("topic", ["who", "rules", "pour"])
def test_talk_gets_silence(topic):
    party = asked(topic)
    before = party.snapshot.table
    talk = (
        "Tom and Jess are getting married/I'm starving/fish and chips/where's Tom/Tom come here/"
        "yes/can you get me a beer/this cider is warm/we played classic last time/Marvellous"
    )
    assert (say(party, talk), party.snapshot.table) == ("", before)


@either_way
@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("normal", "Battleshots"),
        ("I don't mind", "Battleshots"),
        ("just the normal one but best of five", "Battleshots"),
        ("the kids' one, no drinking", "Classic Battleship"),
        ("no drinking", "Classic Battleship"),
        ("not salvo, classic", "Classic Battleship"),
        ("classic, no wait, salvo", "Salvo"),
        ("salvo/and mines", "Salvo + Minefield"),
        ("classic/with salvo", "Classic Battleship + Salvo"),
    ],
)
def test_which_game(answer, said, title):
    party = asked("rules")
    answer(party, said)
    assert not question(party).startswith("Which game?")
    party.type("ready")
    assert party.state.rules.title == title


def test_a_game_can_be_asked_about_or_misspelt():
    party = asked("rules")
    assert "one square for each of your ships" in say(party, "what's salvo")
    assert "Did you mean classic?" in party.type("clasic")
    assert question(party).startswith("Which game?")


def test_a_rule_file_can_be_typed(tmp_path):
    (file := tmp_path / "ours.toml").write_text('title = "Ours"\nboard = "6x6"\n')
    party = Party(questions=["rules"])
    party.session.type(str(file), 0)
    assert party.state.rules.title == "Ours"


@either_way
@pytest.mark.parametrize(
    ("said", "percents"),
    [
        ("I've got cider and Tom's on rum and coke", [5, 5, 10]),
        ("wine, but Ben's on water", [12, 0, 12]),
        ("we've got some wine, and Ben is driving", [12, 0, 12]),
        ("Ana and Ben are on wine and Tom's on vodka", [12, 12, 40]),
        ("vodka in the battleship and wine in the rest", [12, 12, 12]),
        ("everyone's on wine except Tom, he's on water", [12, 12, 0]),
        ("Ben's got whisky and the rest of us are on wine", [12, 40, 12]),
        ("wine for Ana and Ben, cider for Tom", [12, 12, 5]),
        ("beer, no wait, wine", [12, 12, 12]),
        ("no drinking", [0, 0, 0]),
        ("G&T", [10, 10, 10]),
    ],
)
def test_what_is_in_the_glasses(answer, said, percents):
    party = asked("pour")
    answer(party, said)
    assert question(party) == "A knockout, or winner stays on?"
    assert strengths(party) == percents


@either_way
@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("we're drinking kombucha", "how strong"),
        ("two litres", "cannot hold 2000 ml"),
        ("beer, and Zed's on vodka", "no player called Zed"),
        ("I'm on water", "with a name"),
    ],
)
def test_a_drink_that_cannot_be_counted_is_asked_for_again(answer, said, cause):
    party = asked("pour")
    assert cause in answer(party, said)
    assert question(party).startswith("What's in the glasses?")


@either_way
@pytest.mark.parametrize(
    ("topic", "said", "contest"),
    [
        ("contest", "winner stays on", "winner-stays-on"),
        ("contest", "let's just take turns", "winner-stays-on"),
        ("rules", "winner stays on/we want a tournament", "bracket"),
    ],
)
def test_the_contest_can_be_chosen_at_any_question(answer, topic, said, contest):
    party = asked(topic)
    answer(party, f"{said}/ready")
    assert party.state.contest_kind == contest


def test_two_children_are_asked_nothing_more_and_play_one_game():
    party = Party(players="Red,Blue", questions=["who", "rules", "pour", "contest"])
    say(party, "Dad against Mia the kids one and Mia gets hints")
    assert (party.state.best_of, party.state.hinted) == (1, {"Mia"})


@either_way
def test_last_times_table_can_be_agreed_to_with_a_change(answer):
    last = Plan.like(Party("salvo", "Cy,Di").state, seed=0)
    party = Party(players="Red,Blue", questions=["same", "who"], last=last)
    assert say(party, "more beer/cider/Tom come here") == ""
    answer(party, "yeah, but Di's on water")
    assert (party.game.names, party.state.on_water) == (("Cy", "Di"), {"Di"})


@either_way
def test_no_jumble_of_words_makes_a_player_of_an_everyday_one(answer):
    parts, rng = load_wordings().parts, random.Random(0)
    kinds = [
        "idle",
        "everyday",
        "versus",
        "and_also",
        "having",
        "speaker_is",
        "ruling_out",
        "joining",
    ]
    words = [[w for p in parts[kind] if "{" not in p for w in words_of(p)] for kind in kinds]
    words += [["Ana", "Ben", "Cy's"], ["salvo", "cider", "first", "driving", "for", "me"]]
    for _ in range(30):
        party = asked("who")
        for _ in range(5):
            answer(party, " ".join(rng.choice(rng.choice(words)) for _ in range(rng.randint(1, 7))))
        assert {*sides(party).replace("+", " ").split()} <= {"Ana", "Ben", "Cy", "Red", "Blue"}


def test_a_fleet_that_is_typed_too_early_is_neither_shown_nor_taken_for_an_answer():
    party = Party(players="Red,Blue", questions=QUESTIONS)
    said = party.type("battleship A1 to D1, destroyer A3 to A5, patrol boat D4 to E4")
    assert said == "Give a fleet once these questions are answered."
    assert (party.snapshot.heard, party.snapshot.phase, sides(party)) == ("", "setup", "Red Blue")


def test_whoever_is_put_on_water_with_the_drink_is_read_back_too():
    assert "Ben: no alcohol." in asked("pour").type("wine, but Ben's not drinking")
