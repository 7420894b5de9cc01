"""Whole exchanges in words that the grammar lacks, through the shipped network."""

import pytest

from assistant.game.rules import Pour
from tests.party import Party, solo_party
from tests.table import Table

GAMES = {
    "my gut says B3/you clipped my destroyer": "Ana B3 hit",
    "top left corner/miles off": "Ana A1 miss",
    "E for echidna, three/oh no, hit": "Ana E3 hit",
    "C5/hit on C5": "Ana C5 hit",
    "B4/miss miss miss": "Ana B4 miss",
    "B as in dog, three/hit": "Ana D3 hit",
    "C four Canada five/hit": "Ana C5 hit",
    "E2/miss/excuse me, she called C2, you wrote E2": "Ana C2 miss",
    "B for Bombay, let me think, one/miss": "Ana B1 miss",
    "B4/no, hit": "Ana B4 hit",
    "B4/hit/only joking, water": "Ana B4 miss",
    "D2/nope. C3/hit": "Ana D2 miss, Ben C3 hit",
    "B4/hit?/was that a hit?/no, miss": "Ana B4 miss",
    "B4/never mind/C2/miss": "Ana C2 miss",
    "D4/miss/no, B4": "Ana B4 miss",
    "D4/miss/actually, C2/hit": "Ana D4 miss, Ben C2 hit",
    "D4/miss/no, B as in boy": "Ana B4 miss",
    "D4/miss/five, not four": "Ana D5 miss",
    "B4/hit/it's not a hit, it's a miss": "Ana B4 miss",
    "B4/hit/oh wait, that's not a hit": "Ana B4 miss",
    "B4/miss/not even close": "Ana B4 miss",
    "B4/miss/C2/miss/Ana's first shot was actually a hit/yes": "Ana B4 hit, Ben C2 miss",
    "B4/miss/D1/hit/ref, you skipped one, Ben went E5 before D1 and missed": (
        "Ana B4 miss, Ben E5 miss, Ana D1 hit"
    ),
}
SALVOS = {
    "two hits and a miss/A1 and B2": "hit hit miss",
    "two hits and a miss/C3 was the miss": "hit hit miss",
    "two of those hit/A1/C3": "hit miss hit",
    "you got one/the last one": "miss miss hit",
    "only B2 hit": "miss hit miss",
    "everything but C3 missed": "miss miss hit",
    "all hits except the last one": "hit hit miss",
    "no hits apart from B2": "miss hit miss",
    "A1 and C3 hit": "hit miss hit",
    "none of those landed": "miss miss miss",
    "A1, B2, C3/hit, miss, miss": "hit miss miss",
}
TALK = ("that song was a massive hit", "my gate was B3 and they changed it", "I miss my dog")


@pytest.mark.parametrize("script", GAMES)
def test_a_game_in_the_tables_own_words(script):
    table = Table()
    table.type(script)
    assert ", ".join(table.shots) == GAMES[script]


@pytest.mark.parametrize("script", SALVOS)
def test_a_salvo_answered_as_a_whole(script):
    table = Table("salvo")
    table.type(f"A1, B2, C3/{script}")
    results = zip(("A1", "B2", "C3"), SALVOS[script].split(), strict=True)
    assert table.shots == [f"Ana {square} {result}" for square, result in results]


def test_second_thoughts_about_a_salvo_go_to_the_shot_that_they_name():
    table = Table("salvo")
    table.type("A1, B2, C3/miss, miss, miss, no wait, that last one's a hit")
    assert table.shots == ["Ana C3 hit"]


def test_a_salvo_called_again_with_one_square_changed():
    table = Table("salvo")
    table.type("A1, B2, C3/A1, E5, C3/miss, hit, miss")
    assert table.shots == ["Ana A1 miss", "Ana E5 hit", "Ana C3 miss"]


@pytest.mark.parametrize("before", ["B4/miss", "B4"])
@pytest.mark.parametrize("talk", TALK)
def test_talk_is_left_alone(before, talk):
    table = Table()
    table.type(before)
    state = table.state
    assert (table.type(talk), table.state) == ("", state)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("ref, am I losing", "Ana is ahead."),
        ("what's Ben still got floating", "Ben: the battleship, the destroyer and the patrol boat"),
        ("what did Ana just call", "Ana's B4 was a hit."),
        ("B4, have I done that already?", "Ana called B4, a hit."),
        ("how big is the destroyer", "The destroyer covers three squares."),
    ],
)
def test_questions(question, answer):
    assert answer in Table().type(f"B4/hit/C2/miss/{question}")


def test_two_people_in_one_command():
    party = Party()
    party.type("referee, Ana and Ben are both on water now/yes")
    assert party.state.on_water == {"Ana", "Ben"}
    party.type("referee, rename Ana to Kate and Ben to Matt/yes")
    assert party.state.people == ("Kate", "Matt")
    party.type("undo")
    assert party.state.people == ("Ana", "Ben")


def test_a_pour_in_passing():
    party = Party()
    party.type("referee, we're pouring an ounce and a half of 80 proof/yes")
    assert party.state.fillings[-1].pour == Pour(44, 40)


@pytest.mark.parametrize(
    ("said", "names", "title", "best_of", "opener"),
    [
        ("me and Ben against Cy and Di, classic, best of 5", "Red+Ben Cy+Di", "Classic", 5, None),
        ("hey ref, I'm Ana, this is Ben, salvo, and Ben's up first", "Ana Ben", "Salvo", 3, 1),
        ("jess versus tyler, first to four, jess starts", "Jess Tyler", "Battleshots", 7, 0),
        ("it's Rose and Will, with beer in the glasses", "Rose Will", "Battleshots", 3, None),
    ],
)
def test_set_up_in_one_breath(said, names, title, best_of, opener):
    party = Party(players="Red,Blue", questions=["who", "rules", "pour"])
    party.type(f"{said}/ready")
    assert (" ".join(party.game.names), party.state.best_of) == (names, best_of)
    assert party.state.rules.title.startswith(title)
    assert opener in (None, party.game.record.first)


@pytest.mark.parametrize(
    ("said", "people"),
    [
        ("hi it's me Ana and my mate Ben", "Ana Ben"),
        ("hello, it's me, ana, against my little brother ben", "Ana Ben"),
        ("it's me, Ana and Ben", "Red Ana Ben"),
        ("hi, it's me and my friend Ben", "Red Ben"),
    ],
)
def test_a_speaker_who_gives_their_name_is_one_person(said, people):
    party = Party(players="Red,Blue", questions=["who"])
    party.type(said)
    assert " ".join(party.state.people) == people


@pytest.mark.parametrize("said", ["the normal one", "just the regular game", "the usual"])
def test_the_normal_game_is_the_default(said):
    party = Party("salvo", questions=["rules"])
    party.type(said)
    assert party.game.record.rules.salvo


@pytest.mark.parametrize("asked", ["referee, what's in the glasses?", "what's in these cups, ref"])
def test_asking_what_is_in_the_glasses(asked):
    party = Party()
    party.type("referee, the glasses hold 25 ml of wine")
    assert party.type(asked) == "The glasses hold 25 ml at 12%."
    party.type("referee, Ben's fleet is water")
    assert party.type(asked) == "Ana: 25 ml at 12%. Ben: 25 ml at 0%."


@pytest.mark.parametrize("said", ["referee, pour me half", "pour me half"])
def test_a_pour_for_the_speaker_is_for_nobody_else(said):
    party = Party()
    assert party.type(said) == "Whose glasses shall I change?"
    assert party.type("Ben") == "From now on, Ben's glasses hold 22 ml at 5%."


@pytest.mark.parametrize("said", ["shut up", "oh shut up", "stop stop", "be quiet please"])
def test_a_hush_for_nobody_in_particular_only_ends_the_read_out(said):
    party = Party()
    assert party.session.type(said, 0).drop_stale
    assert not party.state.switches


@pytest.mark.parametrize("said", ["referee, water round", "ref, we're pouring vodka now"])
@pytest.mark.parametrize("dry", [solo_party, lambda: Party("classic")])
def test_a_dry_game_turns_down_drink_without_naming_it(dry, said):
    party = dry()
    state = party.state
    assert (party.type(said), party.state) == ("That is not part of this game.", state)


def test_a_doubtful_result_is_asked_about_with_both_names():
    assert Party(players="Ana,Ben,Cy,Di").speak("referee, actually Di beat Cy", 0.8) == (
        "To check: Di beat Cy. Is that right?"
    )


def test_a_correction_and_a_command_in_one_breath_take_one_yes():
    party = Party()
    party.type("C3/hit/A5/miss/D3/miss")
    before = party.state
    asked = party.type("referee, Ben's A5 should be A1, and put him on water")
    assert "A1" in asked and "Ben is on water" in asked and party.state == before
    party.type("yes")
    assert (party.game.record.shots[1].square, party.state.on_water) == ("A1", {"Ben"})


def test_naming_the_opener_beside_a_command_opens_no_game_before_the_yes():
    party = Party()
    party.type("B4/hit/referee, Ben gives up")
    before = party.state
    assert party.type("referee, Ana starts and put Ben on water").endswith("Is that right?")
    party.wait(1)
    assert party.state == before
    party.type("yes")
    assert party.state.open_game.record.turn.side == party.game.seat_of("Ana")
    assert party.state.on_water == {"Ben"}


def test_a_second_command_is_kept_while_it_asks_whom_it_is_for():
    party = Party()
    assert (
        party.type("referee, turn the reminders off and put me on water")
        == "Who shall I put on water?"
    )
    party.type("Ben")
    assert "reminders_off" in party.state.switches and party.state.on_water == {"Ben"}


@pytest.mark.parametrize(
    ("said", "effect"),
    [
        ("ref, Di squeezed out a win over Cy", "Di beat Cy"),
        ("ref, Di went down in flames against Cy", "Cy beat Di"),
        ("ref, Ben's throwing in the towel, so Ana takes it", "Ben concedes"),
        ("ref, all of us but Cy are going on water", "Ana is on water. Ben is on water. Di is on"),
        ("ref, we're pouring 1.25 oz of wine now", "37 ml at 12%"),
    ],
)
def test_each_person_and_amount_gets_its_own_part(said, effect):
    party = Party(players="Ana,Ben,Cy,Di")
    party.type("C3/hit")
    assert effect in party.type(said)
