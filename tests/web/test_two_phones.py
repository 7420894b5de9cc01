"""Two pages at once in real Chromium, over a network that holds taps up and loses replies."""

import pytest
from playwright.sync_api import expect

from tests.party import Party
from tests.tapping import shots_of
from tests.web.night import TV, press, square


@pytest.fixture
def night(serve):
    return serve(Party())


def held_up(tab, act):
    """Gives the tap that `act` sends, still on its way."""
    held = []
    tab.evaluate("() => { AbortController.prototype.abort = () => {} }")  # however slow the test
    tab.route("**/tap", lambda route: held.append(route), times=1)
    with tab.expect_request("**/tap"):
        act()
    while not held:
        tab.wait_for_timeout(10)
    return held[0]


def test_taps_that_cross_make_one_record(night, open_tab):
    phone, tv = open_tab(url=night.url), open_tab(TV, night.url)
    square(phone, 0, "B4").click()
    slow = held_up(phone, lambda: press(phone, "Miss"))
    press(tv, "Miss")
    expect(phone.get_by_label("B4, miss")).to_be_visible()
    slow.continue_()
    expect(phone.locator("#notice")).to_contain_text("came late: Ana's B4 is on the record")

    night.type("C2")
    slow = held_up(phone, lambda: press(phone, "Miss"))
    press(tv, "Hit")
    expect(phone.get_by_label("C2, hit")).to_be_visible()
    slow.continue_()
    expect(phone.get_by_role("dialog")).to_contain_text("Ben's C2 is on the record, a hit")
    assert shots_of(night.party) == ["Ana B4 miss", "Ben C2 hit"]
    press(phone, "Correct it to miss")
    expect(tv.get_by_label("C2, miss")).to_be_visible()

    slow = held_up(phone, square(phone, 0, "E5").click)
    night.type("A1/miss")
    slow.continue_()
    expect(phone.locator("#notice")).to_contain_text("the turn has passed to Ben")
    assert shots_of(night.party) == ["Ana B4 miss", "Ben C2 miss", "Ana A1 miss"]
    assert night.party.snapshot.calls == ()


def test_a_tap_whose_reply_is_lost_is_sent_again_and_counts_once(night, open_tab):
    night.type("B4/miss/C2/miss")
    phone = open_tab(url=night.url)
    lost = held_up(phone, lambda: press(phone, "Undo"))
    lost.fetch()
    with phone.expect_response("**/tap") as second:
        lost.abort()
    assert second.value.json()["duplicate"]
    assert shots_of(night.party) == ["Ana B4 miss"]
    expect(phone.locator("#notice")).to_be_empty()


def test_a_slow_tap_is_on_its_way_for_as_long_as_the_referee_is_busy(night, open_tab):
    night.type("B4/miss/C2/miss")
    phone, replies = open_tab(url=night.url), []

    def busy(route):
        replies.append(route.fetch().status)  # it is recorded all the same
        route.fulfill(status=503)

    phone.route("**/tap", busy, times=4)
    press(phone, "Shots", "Ben C2, miss", "Strike it")
    expect(phone.locator("#notice")).to_contain_text("on its way")
    with phone.expect_response(lambda response: response.status == 409):
        pass
    expect(phone.locator("#notice")).not_to_contain_text("on its way")
    assert phone.locator("#notice").text_content() == ""
    assert (replies, shots_of(night.party)) == ([202, 409, 409, 409], ["Ana B4 miss"])


def test_a_sheet_that_was_left_open_is_late_only_for_what_concerns_it(night, open_tab):
    night.type("B4/hit")
    phone = open_tab(url=night.url)
    press(phone, "Shots", "Ana B4, hit")
    phone.get_by_label("Result").select_option("miss")
    night.type("correction, D4")
    press(phone, "Save")
    expect(phone.get_by_role("dialog")).to_contain_text("it is now Ana's D4, a hit")
    expect(phone.get_by_label("Square")).to_have_value("D4")
    assert shots_of(night.party) == ["Ana D4 hit"]

    press(phone, "Close", "Menu", "Concede", "Ben")
    night.type("C2/miss")
    press(phone, "Concede")
    expect(phone.locator("#said")).to_contain_text("Ana wins")


def test_a_repeat_is_named_and_every_mend_is_at_hand(night, open_tab):
    night.type("B4/hit/A1/miss")
    phone = open_tab(url=night.url)
    square(phone, 0, "B4").click()
    expect(phone.get_by_role("dialog")).to_contain_text("Already fired at B4, a hit.")
    assert night.party.said("repeat") == ["Already fired at B4, a hit."]
    phone.get_by_label("Square").select_option("D4")
    press(phone, "Save")
    expect(phone.get_by_label("D4, hit")).to_be_visible()

    press(phone, "Shots", "Ben A1, miss", "Add one before it")
    phone.get_by_label("Square").select_option("C2")
    phone.get_by_label("Later shots").select_option("swap")
    press(phone, "Add")
    expect(square(phone, 0, "A1")).to_have_attribute("aria-label", "A1, miss")
    assert shots_of(night.party) == ["Ana D4 hit", "Ben C2 miss", "Ana A1 miss"]

    square(phone, 0, "A1").click()
    phone.get_by_label("Side").select_option("1")
    press(phone, "Save")
    expect(square(phone, 1, "A1")).to_have_attribute("aria-label", "A1, miss")
    square(phone, 1, "C2").click()
    press(phone, "Strike it")
    expect(phone.get_by_label("C2, miss")).to_have_count(0)
    assert shots_of(night.party) == ["Ana D4 hit", "Ben A1 miss"]
