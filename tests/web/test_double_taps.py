"""Two taps on one spot count once, whatever has appeared there since the first."""

import pytest
from playwright.sync_api import expect

from tests.party import Party
from tests.tapping import shots_of
from tests.web.fingers import DELIBERATE_MS, NOTE_CLICKS, centre, tap_twice
from tests.web.night import PHONE, SIDEWAYS, press, square, stop_clock

CONTROLS = "button:visible, .side.active .square[role=button]"

held_each_way = pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])


@pytest.fixture
def open_phone(open_tab):
    def open_one(night, size=PHONE):
        phone = open_tab(size)
        phone.clock.install()
        phone.add_init_script(NOTE_CLICKS)
        phone.goto(night.url)
        expect(phone.locator("#tools button").first).to_be_attached()
        stop_clock(phone)
        return phone

    return open_one


@held_each_way
@pytest.mark.parametrize("opening", ["closeSheet()", "openMenu()", "openShots()"])
def test_every_control_takes_one_of_two_taps(serve, open_phone, size, opening):
    night = serve(Party(players="Ana,Ben,Cy"))
    night.type("B4/hit/A1/miss/B3")
    phone = open_phone(night, size)
    phone.route("**/tap", lambda route: route.fulfill(status=202))  # so that the scene stays
    phone.evaluate(opening)
    controls = phone.locator("body" if "close" in opening else "#sheet").locator(CONTROLS)
    assert controls.count() > 3
    for control in controls.all():
        phone.evaluate(f"showView('grids'); {opening}")
        assert tap_twice(phone, control) == 1, control


@held_each_way
def test_a_second_tap_does_not_act_on_what_the_first_brought(serve, open_phone, size):
    night = serve(Party("salvo"))
    night.type("A1, A2, B4")
    phone = open_phone(night, size)

    def twice(label, shown):
        control = phone.get_by_role("button", name=label, exact=True)
        assert tap_twice(phone, control, expect(shown).to_be_attached) == 1

    twice("Hit", phone.get_by_label("A1, hit"))
    twice("Sunk", phone.get_by_text("Which ship sank?"))
    twice("patrol boat", phone.locator(".scene"))
    expect(phone.locator(".scene")).to_be_visible()
    assert shots_of(night.party) == ["Ana A1 hit", "Ana A2 sunk"]
    phone.locator(".scene").tap()
    phone.clock.run_for(DELIBERATE_MS)
    twice("Undo", phone.locator('[aria-label="A2"][role=button]'))
    assert shots_of(night.party) == ["Ana A1 hit"]


def test_quick_play_is_not_held_up(serve, open_phone):
    """The clock stands still between these taps, but for the two on one button."""
    night = serve(Party("classic,salvo"))
    phone = open_phone(night)
    for count, name in enumerate(["A1", "A2", "B2", "B3", "C3"], 1):
        phone.touchscreen.tap(*centre(square(phone, 0, name)))
        expect(phone.locator(".square .call")).to_have_count(count)
    miss, first = phone.get_by_role("button", name="Miss"), phone.get_by_label("A1, miss")
    assert tap_twice(phone, miss, expect(first).to_be_attached, DELIBERATE_MS) == 2
    press(phone, "Hit")
    expect(phone.get_by_label("B2, hit")).to_be_attached()
    assert shots_of(night.party) == ["Ana A1 miss", "Ana A2 miss", "Ana B2 hit"]
