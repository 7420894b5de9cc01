import pytest

from assistant.api import Table
from assistant.evening.pacing.measures import alcohol_ml, drinks
from assistant.evening.state import Filling
from assistant.game.rules import Pour
from tests.party import Party


def poured(glass_ml, abv_percent, **more):
    return Party(fillings=(Filling(Pour(glass_ml, abv_percent)),), **more)


@pytest.mark.parametrize(
    ("glasses", "pour", "us", "uk", "australia"),
    [
        (9, Pour(44, 40), 8.9, 15.8, 12.5),
        (9, Pour(44, 5), 1.1, 2.0, 1.6),
        (9, Pour(25, 40), 5.1, 9.0, 7.1),
        (4, Pour(44, 40), 4.0, 7.0, 5.6),
    ],
)
def test_standard_drinks(glasses, pour, us, uk, australia):
    total_ml = glasses * alcohol_ml(pour)
    assert [drinks(total_ml, units) for units in ("us", "uk", "australia")] == [us, uk, australia]


def test_a_strong_fleet_is_warned_of_once_with_a_pour_that_fits():
    party = poured(44, 40)
    assert "8.9 US drinks" in party.welcome
    assert "44 ml at 8.5% or less" in party.welcome
    party.win("Ana")
    party.type("ready")
    assert sum("A whole fleet" in text for text in party.said("pacing")) == 1
    assert not poured(44, 8.5).said("pacing")


def test_four_shots_of_spirits_reach_the_limit_of_four(tmp_path):
    rules = tmp_path / "one.toml"
    rules.write_text('ships = [{ name = "barge", length = 4 }]\npour.abv_percent = 40')
    assert "4.0 US drinks" in Party(rules).welcome


def test_twice_the_glasses_need_half_the_strength(tmp_path):
    ships = ", ".join(f'{{ name = "ship {name}", length = 3 }}' for name in "uvwxyz")
    rules = tmp_path / "armada.toml"
    rules.write_text(f'board = "8x8"\nships = [{ships}]')
    assert "44 ml at 2.5% would keep it to" in Party(rules).welcome
    assert not poured(44, 2.5, rules=rules).said("pacing")


def test_a_fleet_that_grows_during_the_evening_is_warned_of():
    party = Party()
    party.win("Ana")
    assert "Bigger fleets need weaker pours" in party.type("referee, play beer sea")


def test_water_never_comes_between_a_call_and_its_answer():
    party = Party()
    party.now_s = 1795
    party.type("B4")
    party.wait(10)
    assert not party.said("pacing")
    assert party.type("miss") == "B4, miss. Ben next. Water round, everyone."


def test_chatter_does_not_hold_water_back():
    party = Party()
    party.now_s = 1800
    party.speak("pass the crisps")
    assert "Water" in party.wait(1)


def test_one_reminder_in_a_game_and_water_after_it():
    party = Party()
    for _ in range(12):
        party.wait(600)
    assert len(party.said("pacing")) == 1
    party.win("Ana")
    first, second, *_ = party.said("pacing")
    assert "water" in second.lower()
    assert first != second


def test_water_goes_on_between_games_until_the_room_is_surely_empty():
    party = Party()
    party.win("Ana")
    assert [bool(party.wait(1800)) for _ in range(6)] == [True] * 4 + [False] * 2


def test_a_break_is_suggested_to_the_table_by_the_last_hour_alone():
    party = poured(44, 20)
    party.type("A1/hit/E5/miss/A2/hit/E4/miss/A3/hit/E3/miss")
    assert not party.said("pacing")[1:]
    party.type("A4/you sank my battleship/E2/miss/B1/hit/E1/miss")
    assert "break" in party.said("pacing")[-1]
    assert "Ben" not in party.said("pacing")[-1]

    slow = poured(44, 20)
    slow.type("A1/hit/E5/miss/A2/hit/E4/miss/A3/hit/E3/miss")
    slow.now_s = 3700
    slow.type("A4/you sank my battleship/E2/miss/B1/hit/E1/miss")
    slow.type("referee, Ben concedes")
    assert not any(reminder.topic == "break" for reminder in slow.state.reminders)


def test_a_losing_streak_draws_a_suggestion_unless_the_loser_is_on_water():
    party = Party()
    assert "teammate" not in party.win("Ana")
    assert "teammate" in party.win("Ana")

    party = Party()
    party.type("referee, Ben is on water")
    party.win("Ana")
    assert "teammate" not in party.win("Ana")


def test_water_is_read_back_and_counts_from_then_on():
    party = poured(44, 40)
    party.type("A1/hit/E5/miss")
    assert party.type("referee, Ben is on water") == "Ben is on water."
    party.type("A2/hit/E4/miss")
    assert party.type("how much has Ben had") == "Ben: two glasses, 1.0 US drinks."
    assert party.type("referee, Ben is off water") == "Ben is off water."
    party.type("A3/hit")
    assert (
        party.type("how much have I had") == "Ana: no glasses. Ben: three glasses, 2.0 US drinks."
    )


def test_a_big_party_is_asked_whose_count_it_wants():
    party = Party(players="Ana,Ben,Cy,Di,Eve")
    assert party.type("how much have I had/Eve") == "Whose count? Eve: no glasses."


def test_a_table_with_no_alcohol_gets_no_reminders():
    party = poured(44, 0)
    party.wait(2000)
    party.win("Ana")
    assert not party.said("pacing")


def test_one_side_can_be_poured_differently():
    party = Party()
    party.type("referee, Ben's fleet is water/referee, Ana's battleship is 25 ml of wine")
    party.win("Ana")
    party.win("Ben")
    totals = [
        sum(g.alcohol_ml for g in party.state.glasses if g.person == p) for p in ("Ana", "Ben")
    ]
    assert totals == [pytest.approx(4 * 3 + 5 * 2.2), 0]


def test_the_loser_on_another_board_is_counted_a_whole_fleet():
    party = Party(players="Ana,Ben,Cy,Di")
    party.type("referee, Cy beat Di")
    assert party.type("how much has Di had") == "Di: nine glasses, 1.1 US drinks."


def test_snooze_and_off():
    party = Party()
    party.now_s = 1000
    party.type("referee, snooze")
    assert not party.wait(1700)
    assert "Water" in party.wait(200)
    party.type("referee, reminders off")
    assert "ater" not in party.win("Ana")
    assert party.snapshot.water_due_s is None


def test_settings_choose_units_and_intervals(home):
    (home / "settings.toml").write_text('region = "UK"\n[pacing]\nwater_every_minutes = 10')
    party = Party()
    assert "Water" in party.wait(601)
    party.win("Ana")
    assert "2.0 UK units" in party.type("how much has Ben had")
    assert "Call 999 now" in party.type("emergency")


@pytest.mark.parametrize(
    ("said", "size_ml"),
    [("150 ml", 150), ("two hundred and fifty mil", 250), ("1.5 oz", 44), ("300ml of beer", 300)],
)
def test_sizes_as_people_give_them(said, size_ml):
    assert f"hold {size_ml} ml at 5%." in Party().type(f"referee, the glasses hold {said}")


def test_big_cups_of_beer_draw_a_smaller_size_and_no_weaker_beer():
    assert "78 ml at 5% or less" in Party().type("referee, the cups hold 330 ml of beer")


def test_a_scripted_call_holds_a_reminder_until_its_answer():
    table = Table("Ana,Ben")
    assert table.say("B4", at_s=1900) == []
    assert [event["kind"] for event in table.say("miss", at_s=1903)] == ["result", "pacing"]
