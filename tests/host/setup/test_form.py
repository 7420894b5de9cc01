"""Set-up from the page, alone and in turns with the voice."""

import random

import pytest

from assistant.evening.explain import fleet_in_words
from assistant.evening.pacing.glasses import pour_of
from assistant.evening.plan import Plan
from assistant.game.rules import Pour
from assistant.settings.rule_files import load_rules
from tests.party import Party
from tests.tapping import deliver, stamped, tap


@pytest.fixture
def party():
    return Party(players="Red,Blue", questions=["who", "rules", "pour"], first_side=None)


def sides_of(party):
    return [side.name for side in party.snapshot.table.sides]


def test_the_page_sets_everything_and_nothing_starts_until_it_says_so(party):
    tap(party, "join", text="Ana, Ben")
    tap(party, "join_team", teammate="Ben", text="Cy")
    tap(party, "choose_rules", names=["beer-sea", "salvo", "no-touching"])
    tap(party, "fill", ml=25, drink="wine")
    tap(party, "best_of", games=5)
    tap(party, "on_water", person="Cy")
    tap(party, "my_turn", person="Ben")
    party.speak("yes")
    assert not party.state.begun
    tap(party, "ready")
    state, record = party.state, party.game.record
    assert (party.game.names, record.first, state.best_of) == (("Ana", "Ben+Cy"), 1, 5)
    assert record.rules.salvo and record.rules.ships_may_not_touch
    assert (state.fillings[-1].pour, state.on_water) == (Pour(25, 12), {"Cy"})


@pytest.mark.parametrize(
    ("typed", "sides"),
    [
        ("Ana, Mary Jane and Di", ["Ana", "Mary Jane", "Di"]),
        ("Ana & Cy vs Ben & Di", ["Ana+Cy", "Ben+Di"]),
        ("Sandy Anderson", ["Sandy Anderson", "Blue"]),
    ],
)
def test_names_are_listed_as_people_write_them(party, typed, sides):
    tap(party, "join", text=typed)
    assert sides_of(party) == sides


def test_several_teammates_join_at_once(party):
    tap(party, "join", text="Ana")
    tap(party, "join_team", teammate="Ana", text="Cy, Di and Eve")
    assert sides_of(party) == ["Ana+Cy+Di+Eve", "Blue"]


def test_the_voice_finishes_what_the_page_began(party):
    tap(party, "join", text="Ana")
    assert sides_of(party) == ["Ana", "Blue"]
    tap(party, "join", text="Ben")
    assert party.said("question")[-1].startswith("Which game?")
    assert "tap Start" in party.speak("classic")
    assert "Classic Battleship: Ana against Ben" in party.speak("ready")


def test_the_page_finishes_what_the_voice_began(party):
    party.type("Ana, Ben, Cy, Di")
    party.speak("salvo")
    tap(party, "regroup", grouping="pairs")
    tap(party, "ready")
    assert (party.game.names, party.state.rules.salvo) == (("Ana+Ben", "Cy+Di"), True)


def test_last_times_table_is_there_to_be_changed():
    earlier = Party("salvo", "Cy,Di", best_of=5)
    earlier.type("referee, Di is on water")
    last = Plan.like(earlier.state, seed=0)
    party = Party(players="Red,Blue", questions=["same", "who", "rules"], last=last)
    assert (sides_of(party), party.snapshot.question.choices) == (["Cy", "Di"], ("Yes", "No"))
    tap(party, "leave", person="Cy")
    tap(party, "join", text="Eve")
    tap(party, "ready")
    state = party.state
    assert (state.people, state.on_water, state.best_of) == (("Di", "Eve"), {"Di"}, 5)
    assert state.rules.salvo


def test_no_to_last_times_table_clears_the_form():
    last = Plan.like(Party("salvo", "Cy,Di").state, seed=0)
    party = Party(players="Red,Blue", questions=["same", "who"], last=last)
    tap(party, "reply", choice="No")
    assert (sides_of(party), party.snapshot.phase) == (["Red", "Blue"], "setup")


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("join", {"text": "ANA"}, "sound like one person"),
        ("join", {"text": "n" * 41}, "longer than 40"),
        ("join", {"text": ",".join(f"P{n}" for n in range(15))}, "16 sides"),
        ("regroup", {"grouping": "pairs"}, "three people"),
        ("choose_rules", {"names": ["classic", "minefield"]}, "cannot be played"),
        ("square", {"square": "B4"}, "setting up"),
    ],
)
def test_what_cannot_be_is_refused_and_changes_nothing(party, kind, fields, cause):
    tap(party, "join", text="Ana, Ben")
    before = party.snapshot.table
    assert cause in deliver(party, stamped(party, kind, **fields)).refusal
    assert party.snapshot.table == before


def test_a_game_of_teams_waits_for_its_teams(party):
    tap(party, "join", text="Ana, Ben, Cy")
    tap(party, "choose_rules", names=["fleet-command"])
    assert "played in teams" in deliver(party, stamped(party, "ready")).refusal
    tap(party, "join", text="Di")
    tap(party, "ready")
    assert party.game.names == ("Ana+Ben", "Cy+Di")


def test_the_page_chooses_the_contest():
    party = Party(players="Ana,Ben,Cy", questions=["contest"])
    tap(party, "winner_stays_on")
    tap(party, "ready")
    assert party.state.contest_kind == "winner-stays-on"


def test_a_question_that_one_game_skips_comes_back_with_another(party):
    tap(party, "join", text="Ana, Ben")
    tap(party, "choose_rules", names=["classic"])
    tap(party, "choose_rules", names=["battleshots"])
    assert party.snapshot.question.text.startswith("What's in the glasses?")


def test_instructions_wait_until_the_game_can_no_longer_change():
    party = Party(questions=["rules", "placing", "soundcheck"])
    party.speak("classic")
    tap(party, "choose_rules", names=["battleshots"])
    party.type("ready/ready")
    [instructions] = placing(party)
    assert "its own grid: a battleship of four" in instructions


def placing(party):
    return [text for text in party.said("info") if text.startswith("Each side hides")]


GAMES = ["classic", "battleshots", "beer-sea", "battleshots,fleet-command", "classic,salvo"]
CHOICES = {
    "game": [("choose_rules", {"names": game.split(",")}) for game in GAMES],
    "drink": [("fill", {"abv": abv}) for abv in (0, 12, 40)],
    "size": [("fill", {"ml": ml}) for ml in (25, 60)],
    "series": [("best_of", {"games": games}) for games in (1, 5)],
    "contest": [("knockout", {}), ("winner_stays_on", {})],
    "opener": [("my_turn", {"person": person}) for person in ("Ana", "Di")],
    "water": [("on_water", {"person": "Ben"}), ("off_water", {"person": "Ben"})],
}


@pytest.mark.parametrize("seed", range(25))
def test_any_order_of_edits_gives_what_the_final_choices_imply(seed):
    rng, final = random.Random(seed), {}
    party = Party(players="Red,Blue", questions=["who", "rules", "pour", "placing"])
    party.type("Ana, Ben, Cy, Di")
    tap(party, "regroup", grouping="alone")
    for topic in rng.choices([*CHOICES, "game", "game"], k=12):
        if party.snapshot.record.rules.drinking or topic not in ("drink", "size", "water"):
            kind, fields = rng.choice(CHOICES[topic])
            tap(party, kind, **fields)
            final[topic] = {"kind": kind, **fields}
    tap(party, "ready")

    def chosen(topic, field, usual):
        return final.get(topic, {}).get(field, usual)

    state, rules = party.state, load_rules(",".join(chosen("game", "names", ["battleshots"])))
    is_queue = chosen("contest", "kind", "") == "winner_stays_on"
    assert state.rules == rules
    assert sides_of(party) == (["Ana+Ben", "Cy+Di"] if rules.teams else ["Ana", "Ben", "Cy", "Di"])
    assert (state.contest_kind == "winner-stays-on") == is_queue
    assert state.best_of == chosen("series", "games", state.best_of)
    assert chosen("opener", "person", "") in party.game.names[party.game.record.first]
    assert ("Ben" in state.on_water) == (chosen("water", "kind", "") == "on_water")
    if usual := rules.pour:
        pour = Pour(chosen("size", "ml", usual.glass_ml), chosen("drink", "abv", usual.abv_percent))
        assert pour_of(state, rules, None, None) == pour
    (told,) = placing(party)
    assert fleet_in_words(party.session.host.book, rules) in told
