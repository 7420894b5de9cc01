import pytest

from assistant.errors import BattleshotsError
from assistant.evening.names import parse_sides, side_called
from assistant.evening.plan import Plan
from assistant.game.rules import Pour
from tests.party import Party

FIRST_RUN = ["who", "rules", "pour", "placing"]


def test_enter_takes_every_default():
    party = Party(players="Red,Blue", questions=FIRST_RUN)
    assert party.snapshot.phase == "setup"
    said = party.type("//")
    assert "a battleship of four" in said and "Red against Blue" in said
    assert party.snapshot.phase == "playing"


def test_a_first_run_can_be_spoken_from_start_to_end():
    party = Party(players="Red,Blue", questions=FIRST_RUN)
    for said in ("red and blue", "pass the crisps", "fleet command with mines", "25 ml of wine"):
        party.speak(said)
    assert (party.game.names, party.state.rules.mines) == (("Red+Gold", "Blue+Green"), 2)
    assert party.state.fillings[0].pour == Pour(25, 12)
    assert party.snapshot.calls == ()


def test_a_head_count_is_not_taken_for_names():
    party = Party(questions=["who"])
    assert "Put commas between sides" in party.type("4 players")
    assert not party.state.begun


def test_classic_is_not_asked_about_glasses():
    party = Party(questions=["rules", "pour"])
    assert "glass" not in party.type("classic")
    assert party.state.begun


@pytest.mark.parametrize("questions", [["who", "rules"], ["rules"], ["pour"]])
@pytest.mark.parametrize("script", ["B4/miss", "B4, miss", "whose turn/um, bravo four/nope"])
def test_a_move_is_never_swallowed(questions, script):
    assert "B4, miss." in Party(questions=questions).type(script)


def test_last_times_table_is_offered():
    earlier = Party("salvo", "Cy,Di")
    earlier.type("referee, the glasses hold wine/referee, Eve subs in for Di")
    last = Plan.like(earlier.state, seed=0)

    party = Party(questions=["same", "who"], last=last)
    assert "Salvo, with Cy and Eve" in party.welcome
    party.speak("yep")
    assert (party.game.names, party.state.fillings) == (("Cy", "Eve"), earlier.state.fillings)
    assert "Who's playing?" in Party(questions=["same", "who"], last=last).speak("nope")


def test_last_times_teams_are_offered_as_teams():
    last = Plan.like(Party(players="Ana+Cy,Ben+Di").state, seed=0)
    assert "with Ana and Cy against Ben and Di." in Party(questions=["same"], last=last).welcome


@pytest.mark.parametrize(
    ("typed", "sides"),
    [
        ("ana ben", ("ana", "ben")),
        ("Ana and Ben", ("Ana", "Ben")),
        ("Ana & Cy vs Ben & Di", ("Ana+Cy", "Ben+Di")),
        ("Mary Jane, Ben", ("Mary Jane", "Ben")),
        ("Miss, Hit", ("Miss", "Hit")),
    ],
)
def test_names_as_people_type_them(typed, sides):
    party = Party(players="Red,Blue", questions=["who"])
    party.type(typed)
    assert party.game.names == sides


@pytest.mark.parametrize(
    ("first", "second"),
    [("Zoë", "O'Brien"), ("李", "🦜"), ("Jan", "Jen"), ("Miss", "B4"), ("<b>{x}", "[red]%s|")],
)
def test_any_name_is_only_text(first, second):
    party = Party(players=f"{first},{second}")
    assert party.type("B4/miss") == f"B4, miss. {second} next."
    assert party.type("B4/hit") == f"B4, hit. {first} next."
    assert f"{first}: one glass" in party.type("how much have I had")


def test_alike_names_are_kept_apart():
    party = Party(players="Jan,Jen")
    party.type("referee, Jen is on water/referee, Jon is on water")
    assert party.state.on_water == {"Jen"}


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("Ana", "2 to 16 sides"),
        (",".join(f"P{n}" for n in range(17)), "2 to 16 sides"),
        ("Ana,ANA", "sound like one person"),
        ("Zoë+Ben,Zoe", "sound like one person"),
        ("Ana+,Ben", "empty"),
        ("Ana,\u200b", "empty"),
        ("Ana,B\x1b[2Jen", "control character"),
        ("Ana,\u202eBen", "control character"),
        (f"Ana,{'n' * 41}", "longer than 40"),
        (f"Ana,{'+'.join('bcdefghij')}", "at most 8"),
    ],
)
def test_bad_names_are_refused_with_the_cause(players, cause):
    with pytest.raises(BattleshotsError, match=cause) as refusal:
        parse_sides(players)
    assert str(refusal.value).isprintable()


def test_a_side_is_found_by_any_of_its_people():
    sides = parse_sides("Ana + Cy, Ben+Zoë")
    assert [side_called(name, sides) for name in ("ana+cy", "Cy", "zoe")] == [0, 0, 1]
