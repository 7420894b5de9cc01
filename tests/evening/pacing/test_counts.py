"""Whatever changes a count, said as a table says it."""

import random
import shutil

import pytest

from assistant.app.opening import resumed_session
from assistant.journal.folder import evenings_folder
from assistant.journal.writing import Journal
from tests.journal.test_formats import FIXTURES
from tests.party import Party, Recorder

TEAMS = "Ana+Cy,Ben+Di"
PATROL_BOAT = "A1/hit/E5/miss/A2/you sank my patrol boat"


def alcohol(party, person):
    return [round(glass.alcohol_ml, 1) for glass in party.state.glasses if glass.person == person]


def pours(party):
    return party.type("referee, what's in the glasses?")


def test_extra_glasses_are_in_the_summary_of_the_game_that_they_came_in_or_followed():
    party = Party()
    party.type("referee, Ana had an extra one")
    assert party.snapshot.sides[0].glasses == (("Ana", 1),)
    party.win("Ana")
    party.type("referee, Ben had an extra one/ready")
    party.session.close()
    assert [(each["game"], each["glasses"]) for each in party.summaries] == [
        (1, {"Ana": 1, "Ben": 9}),
        (1, {"Ana": 1, "Ben": 10}),
        (2, {"Ana": 0, "Ben": 0}),
    ]


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("the glasses hold 660 ml of beer", "From now on, the glasses hold 660 ml at 5%."),
        ("the glasses hold hard seltzer", "From now on, the glasses hold hard seltzer at 5%."),
        ("the glasses hold half a litre of cider", "From now on, the glasses hold 500 ml at 5%."),
        ("the glasses hold 0.33 l", "From now on, the glasses hold 330 ml at 5%."),
        ("the glasses are 25 ml at .3%", "From now on, the glasses hold 25 ml at 0.3%."),
        ("the glasses hold water", "From now on, the glasses hold no alcohol."),
        ("reduce the pour by 10 ml", "From now on, the glasses hold 34 ml at 5%."),
        ("halve the pour", "From now on, the glasses hold 22 ml at 5%."),
        ("Ben is on wine", "From now on, Ben's glasses hold wine at 12%."),
        ("Ben's fleet is water", "From now on, Ben's fleet holds no alcohol."),
        ("Ben's destroyer is wine", "From now on, Ben's destroyer holds wine at 12%."),
        ("Ben's glasses are water", "Ben is on water."),
    ],
)
def test_a_pour_is_read_back_in_full(said, reply):
    assert Party().type(f"referee, {said}").removeprefix("To check: ").startswith(reply)


@pytest.mark.parametrize(
    ("said", "named"),
    [
        ("the glasses hold 1001 ml", "cannot hold 1001 ml"),
        ("the glasses hold two litres of wine", "cannot hold 2000 ml"),
        ("the glasses hold 0 ml", "cannot hold 0 ml"),
        ("reduce the pour by 50 ml", "cannot hold -6 ml"),
        ("the glasses are 25 ml at 120%", "cannot be 120%"),
        ("the glasses hold 3 gallons of beer", "“3 gallons”"),
        ("the glasses hold 25 ml of absinthe", "“absinthe”"),
        ("the carrier is wine", "no carrier"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(said, named):
    party = Party()
    before = party.state
    assert named in party.type(f"referee, {said}")
    assert party.state == before


def test_shots_and_pints_are_the_countrys_own(home):
    (home / "settings.toml").write_text('region = "uk"')
    assert "284 ml" in Party().type("referee, the glasses hold half a pint of beer")
    assert "25 ml" in Party().type("referee, the glasses hold a shot of wine")


def test_a_pour_changes_only_what_it_names():
    party = Party()
    party.type("referee, the battleship is 25 ml of vodka/referee, reduce the pour by 10 ml")
    assert pours(party) == (
        "The glasses hold 15 ml at 40% in the battleship, 34 ml at 5% in the destroyer and "
        "34 ml at 5% in the patrol boat."
    )
    assert "the battleship holds 30 ml at 40%" in party.type("referee, the glasses are 30 ml")


def test_an_excepted_ship_keeps_its_pour_and_the_warning_comes_once():
    party = Party()
    said = party.type("referee, all the ships are vodka except the patrol boat/yes")
    assert said.count("A whole fleet") == 1
    party.type(PATROL_BOAT)
    assert alcohol(party, "Ben") == [2.2, 2.2]


def test_a_sinking_counts_a_glass_as_it_was_poured_when_drunk():
    party = Party()
    party.type("referee, the glasses hold vodka/A1/hit/E5/miss/referee, the patrol boat is water")
    party.type("A2/you sank my patrol boat")
    assert alcohol(party, "Ben") == [17.6, 0]


def test_one_persons_pour_is_not_their_teammates():
    party = Party(players=TEAMS)
    party.type(f"referee, Di is on wine/{PATROL_BOAT}")
    assert (alcohol(party, "Ben"), alcohol(party, "Di")) == ([2.2], [5.3])
    assert pours(party) == "Ana, Cy and Ben: 44 ml at 5%. Di: 44 ml at 12%."
    party.type("referee, rename Di to Dee")
    assert pours(party).endswith("Dee: 44 ml at 12%.")


def test_naming_a_drink_takes_that_person_off_water():
    party = Party()
    party.type("referee, Ben is on water")
    assert party.type("referee, Ben is back on wine").startswith("Ben is off water. From now on")
    party.type("A1/hit")
    assert alcohol(party, "Ben") == [5.3]


def test_who_is_on_water():
    party = Party(players=TEAMS)
    assert party.type("who is on water?") == "Nobody is on water."
    party.type("referee, Cy is on water")
    assert party.type("referee, who's on water") == "Cy is on water."
    party.type("referee, Ben's fleet is water")
    assert party.type("who is on water?") == "Cy, Ben and Di are on water."
    assert "still hold no alcohol" in party.type("referee, Di is off water")


def test_a_summary_leaves_out_the_extra_glass_of_somebody_who_only_watched():
    party = Party(players="Ana,Ben,Cy,Di")
    party.type("B4/hit/referee, Cy had an extra shot/referee, Ben gives up")
    assert party.summaries[-1]["glasses"] == {"Ana": 0, "Ben": 1}


def test_extra_glasses_are_counted_and_no_shot_is():
    party = Party()
    assert party.type("referee, Ben drinks a penalty") == "One extra glass counted for Ben."
    assert party.type("referee, I had two extra/Ben").endswith("Two extra glasses counted for Ben.")
    party.type("Ben spilled that one")
    assert party.type("how much has Ben had") == "Ben: two glasses, 0.2 US drinks."
    assert (party.state.on_water, party.game.record.shots) == (set(), ())


@pytest.mark.parametrize(
    ("said", "ana", "ben"),
    [
        ("Ben had a beer as well", [], [17.8]),
        ("Ben had a shot of tequila on the side", [], [17.6]),
        ("Ben just downed a whisky", [], [17.6]),
        ("Ben had a double", [], [35.2]),
        ("Ben had an extra pint", [], [23.6]),
        ("Ben also had three pints", [], [23.6] * 3),
        ("Ben had two shots of gin", [], [17.6] * 2),
        ("Ben drank a glass of wine earlier", [], [18]),
        ("Ben and Ana had an extra one", [5.3], [5.3]),
        ("we both had an extra one", [5.3], [5.3]),
        ("everyone takes a shot", [5.3], [5.3]),
    ],
)
def test_a_drink_on_the_side_is_counted_at_its_own_size_and_changes_no_pour(said, ana, ben):
    party = Party()
    party.type(f"referee, the glasses hold wine/referee, {said}")
    assert (alcohol(party, "Ana"), alcohol(party, "Ben")) == (ana, ben)
    assert pours(party) == "The glasses hold 44 ml at 12%."


@pytest.mark.parametrize(
    ("said", "ben"),
    [
        ("Ben had a beer and a shot", [17.8, 17.6]),
        ("Ben had two beers and a shot of vodka", [17.8, 17.8, 17.6]),
        ("Ben had a 500 ml can of 8% cider", [40]),
    ],
)
def test_each_drink_of_a_free_sentence_is_counted_and_no_pour_changes(said, ben):
    party = Party()
    party.type(f"referee, the glasses hold wine/referee, {said}/yes")
    assert alcohol(party, "Ben") == ben
    assert pours(party) == "The glasses hold 44 ml at 12%."


@pytest.mark.parametrize(
    "said",
    [
        "who's the drunkest?",
        "who has had the most?",
        "is Ana ok to drive?",
        "can I drive",
        "is Ben drunk?",
    ],
)
def test_it_never_judges_how_drunk_anybody_is(said):
    party = Party()
    party.type("B4/hit")
    assert party.type(f"referee, {said}").startswith("I only count glasses.")


def test_everyones_count_includes_a_drinker_who_has_left():
    party = Party()
    party.type("B4/hit/referee, Cy subs in for Ben")
    assert "Ben" in party.type("how much has everyone had")


def test_a_round_leaves_out_those_on_water_and_never_guesses_who_we_are():
    party = Party(players=TEAMS)
    assert "with a name" in party.type("referee, we both had a beer")
    party.type("referee, Di is on water/referee, everyone had a beer")
    assert [glass.person for glass in party.state.glasses] == ["Ana", "Cy", "Ben"]


def test_everyones_count_is_read_out_at_any_size_of_party():
    said = Party(players="Ana,Ben,Cy,Di,Eve,Fay").type("how much has everyone had?")
    assert said.count("no glasses") == 6


def test_the_last_glass_alone_is_recounted():
    party = Party()
    party.type(f"{PATROL_BOAT}/referee, actually that was whisky")
    assert (alcohol(party, "Ben"), party.state.fillings) == ([2.2, 17.6], ())


@pytest.mark.parametrize("said", ["had half a beer", "had a mug of wine", "didn't have that beer"])
def test_no_whole_glass_is_offered_for_what_was_not_one(said):
    party = Party()
    party.type(f"referee, Ben {said}/yes")
    assert not party.state.glasses


def test_a_stand_in_who_left_and_came_back_drinks_for_nobody():
    party = Party(players=TEAMS)
    party.type("referee, Di is drinking Ben's glasses/referee, Di leaves")
    party.type(f"referee, Di joins Ben's team/{PATROL_BOAT}")
    assert [glass.person for glass in party.state.glasses] == ["Ben", "Di"]


def test_one_person_drinks_anothers_glasses_until_told_otherwise():
    party = Party(players=TEAMS, journal=Journal.new())
    party.type("referee, Di is drinking Ben's glasses/referee, rename Di to Dee")
    party = party.resumed()
    party.type(f"{PATROL_BOAT}/E4/miss/referee, Ben is drinking his own glasses/C3/hit")
    assert [glass.person for glass in party.state.glasses] == ["Dee", "Dee", "Ben"]


@pytest.mark.parametrize("contest", ["bracket", "winner-stays-on"])
@pytest.mark.parametrize("heard", ["ready", "B4/hit", PATROL_BOAT])
@pytest.mark.parametrize("players", ["Ana,Ben", "Ana,Ben,Cy,Di"])
def test_the_loser_of_a_reported_game_has_had_the_whole_fleet(players, heard, contest):
    party = Party(players=players, contest=contest)
    party.type(f"{heard}/referee, Ana won")
    assert alcohol(party, "Ben") == [2.2] * 9


def test_unheard_glasses_are_recounted_and_follow_a_corrected_result():
    party = Party(journal=Journal.new())
    party.type("B4/hit/referee, Ana won/referee, the patrol boat was gin all along")
    assert alcohol(party, "Ben").count(17.6) >= 2
    party = party.resumed()
    party.type("ready/referee, correction, Ben won the last game")
    assert (len(alcohol(party, "Ana")), len(alcohol(party, "Ben"))) == (9, 1)


def test_several_pours_are_read_back_as_one():
    said = Party().type("referee, the battleship has vodka and the rest is beer")
    assert said.count("From now on") == 1 and "40% in the battleship" in said


def test_a_glass_goes_to_a_teammate_at_their_own_pour():
    party = Party(players=TEAMS)
    party.type("referee, Di is on wine/A1/hit/E5/hit")
    shots = party.game.record.shots
    assert party.type("referee, that glass was Di's") == "That glass counts for Di, not Ben."
    assert party.game.record.shots == shots
    party.type("A2/you sank my patrol boat")
    assert (alcohol(party, "Ben"), alcohol(party, "Di")) == ([2.2], [5.3])


def test_all_along_recounts_every_game_and_board_but_not_water():
    party = Party(players="Ana,Ben,Cy,Di")
    party.type("referee, the glasses are 25 ml/referee, Cy beat Di")
    party.win("Ana")
    party.type("referee, the glasses are 50 ml/referee, Cy is on water/ready")
    party.type("referee, Ana goes first/A1/hit/referee, Cy is off water")
    said = party.type("referee, those glasses were vodka all along")
    assert "Ben's count is now nine glasses, 5.1 US drinks." in said
    assert [alcohol(party, who) for who in ("Ben", "Di", "Cy")] == [[10] * 9, [10] * 9, [0]]


def test_one_ship_is_recounted_by_what_has_sunk():
    party = Party()
    party.win("Ana")
    party.type("referee, the battleship was vodka all along")
    assert sorted(alcohol(party, "Ben")) == [2.2] * 5 + [17.6] * 4


@pytest.mark.parametrize(
    "said",
    [
        "the glasses hold wine",
        "those glasses were water all along",
        "Ben had an extra one",
        "that glass was Di's",
        "Ben spilled that one",
    ],
)
def test_undo_and_redo_take_a_change_of_count_whole(said):
    party = Party(players=TEAMS)
    party.type("A1/hit")
    before = party.state
    party.type(f"referee, {said}")
    after = party.state
    party.type("undo")
    assert (party.state.glasses, party.state.fillings) == (before.glasses, before.fillings)
    party.type("redo")
    assert party.state == after != before


def test_an_evening_of_an_earlier_release_can_be_recounted():
    evenings_folder().mkdir(exist_ok=True)
    shutil.copy(FIXTURES / "format-1.jsonl", evenings_folder())
    party = Party.of(resumed_session(Recorder(), solo=False))
    party.type("referee, those glasses were vodka all along")
    assert alcohol(party, "Ben") == [17.6] * 5


def test_no_glass_is_lost_by_pours_gifts_or_recounts():
    rng, party = random.Random(1), Party(players=TEAMS)
    commands = (
        *("the {ship} is {drink}", "{who} is on {drink}", "{who}'s fleet is {drink}"),
        *("that glass was {who}'s", "the {ship} was {drink} all along", "{who} is off water"),
    )
    for square in ("A1", "A2", "A3", "B1", "B2"):
        for _ in range(2):
            party.type(f"{square}/hit")
            for command in rng.sample(commands, 3):
                ship, who = rng.choice(("battleship", "destroyer")), rng.choice(party.state.people)
                drink = rng.choice(("water", "wine", "gin"))
                assert party.type("referee, " + command.format(ship=ship, who=who, drink=drink))
            assert len(party.state.glasses) == len(party.game.record.shots)
    assert len(party.state.glasses) == 10


def test_snooze_for_a_stated_time():
    party = Party()
    assert party.type("referee, snooze for an hour and a half") == "No reminders for 90 minutes."
    assert not party.wait(5300)
    assert "Water" in party.wait(200)
    assert "600 minutes" in party.type("referee, snooze for eleven hours")
