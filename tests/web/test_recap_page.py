"""The recap that guests take home, in real Chromium."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from assistant.web.recap import recap_view
from assistant.web.recap_page import recap_page
from tests.party import Party, solo_party, what_is_said
from tests.snapshots import played
from tests.web.layouts import SCREENS, faults_on
from tests.web.night import PHONE, Night, press

MARKUP = "<i>Cy"


def page_of(party):
    return recap_page(recap_view(party.state, party.session.started))


@pytest.fixture
def preview(browser):
    """A phone that runs no script."""
    with browser.new_context(java_script_enabled=False, viewport=PHONE) as context:
        yield context.new_page()


def test_it_is_all_there_without_scripts(preview):
    party = Party(players=f"Ana,Ben,Di,{MARKUP}")
    party.win("Ana")
    party.type("referee, Di concedes/referee, let's play for third place")
    party.type("referee, Ben beat Di")
    party.win("Ana")
    preview.set_content(page_of(party))

    expect(preview.locator("h1")).to_have_text("Winner: Ana")
    rounds = ["Semi-final", "Semi-final", "Final", "Third place"]
    assert sorted(preview.locator(".result small").all_text_contents()) == sorted(rounds)
    expect(preview.locator(".final .slot .seat")).to_have_text(["Ana", MARKUP])
    rows = preview.locator("#game-1 .won tr")
    expect(rows).to_have_text(["ABCDE", "1 ✕✕✕", "2 ✕✕✕", "3 ✕✕", "4 ✕", "5"])
    expect(preview.locator("#game-1 .side:not(.won) .is-miss")).to_have_count(8)
    assert [f for screen in SCREENS for f in faults_on(preview, "plain-recap", screen)] == []


def test_a_plain_board_lies_as_it_did_on_the_table(preview):
    party = Party("classic,letters-down")
    party.type("B4/hit")
    preview.set_content(page_of(party))
    expect(preview.locator(".side-0 tr:nth-child(3) > :nth-child(5)")).to_have_text("●")


def test_a_plain_board_shows_the_admirals_fleet(preview):
    party = solo_party()
    party.type("B4/miss/referee, I concede")
    preview.set_content(page_of(party))
    expect(preview.locator(".side-0").locator(".is-afloat, .is-hit")).to_have_count(9)


@pytest.mark.parametrize("rules", ["battleshots", "classic"])
def test_a_replay_keeps_the_firing_grid_and_its_controls_in_view(open_tab, rules):
    party, (record, _) = Party(rules), played(rules, shots=6)
    party.type("/".join(what_is_said(record)))
    tab = open_tab()
    tab.set_content(page_of(party))
    for screen, size in SCREENS.items():
        tab.set_viewport_size(size)
        press(tab, "Replay", "Pause")
        for count in (1, 2):
            tab.get_by_role("slider").fill(str(count))
            grid = tab.locator(f".side-{record.shots[count - 1].side} .grid")
            for part in (grid, tab.locator(".caption"), tab.locator(".controls")):
                expect(part).to_be_in_viewport(ratio=0.99)
        assert faults_on(tab, f"replay-{rules}", screen) == []


def test_after_goodnight_a_phone_saves_it_though_the_laptop_has_shut(open_tab):
    party = Party()
    party.type("B4/hit/C2")
    with Night(party) as night:
        phone = open_tab(url=night.url)
        press(phone, "Shots")
        night.type("referee, goodnight")
        expect(phone.get_by_role("button", name="Share")).to_be_in_viewport()
        expect(phone.locator("#backdrop")).to_be_hidden()
        phone.wait_for_function("() => fetchedRecap")
        assert [f for screen in SCREENS for f in faults_on(phone, "goodnight", screen)] == []
    with phone.expect_download() as saved:
        phone.get_by_role("link", name="Save").click()
    assert saved.value.suggested_filename == f"battleshots-{party.session.started:%Y-%m-%d}.html"
    assert saved.value.path().read_text("utf-8") == page_of(party)


def test_share_hands_over_the_file_or_else_the_results(serve, open_tab):
    night = serve(Party(best_of=1))
    night.type("referee, Ben concedes/referee, goodnight")
    plain, secure = open_tab(url=night.url), open_tab()
    press(plain, "Share")
    message = plain.get_by_role("link", name="Message").get_attribute("href")
    assert "Ana won" in unquote(message) and "Ana beat Ben" in unquote(message)

    secure.add_init_script(
        "navigator.canShare = () => true; navigator.share = async (data) => (shared = data)"
    )
    secure.goto(night.url)
    secure.wait_for_function("() => fetchedRecap")
    press(secure, "Share")
    assert "Ana" in secure.evaluate("shared.files[0].text()")
