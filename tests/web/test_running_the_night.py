"""Whole evenings that are run from the page, in real Chromium."""

import re
from typing import get_args

from playwright.sync_api import expect

from assistant.evening.seals import fleet_of
from assistant.game.rules import Pour
from assistant.journal.writing import Journal
from assistant.language.meanings.commands import Command
from assistant.web.assets import SCOREBOARD_SCRIPTS, joined
from assistant.web.taps import KINDS
from tests.party import Party, solo_party
from tests.pulse import wait_until
from tests.web.night import TV, press, square, stop_clock

ON_OTHER_CONTROLS = {"settle_result", "place_fleet"}
"""They are a question's buttons, and "Place them for me" followed by Seal."""


def type_name(tab, label, name):
    tab.get_by_label(label, exact=True).fill(name)
    tab.keyboard.press("Enter")
    expect(tab.locator("#backdrop")).to_be_hidden()


def test_a_final_from_another_board_shows_the_bracket_at_once(serve, page):
    night = serve(Party(players="Ana,Ben,Cy"))
    page.clock.install()
    page.goto(night.url)
    expect(page.locator(".side.active")).to_contain_text("Ana")
    stop_clock(page)
    night.party.win("Ana")
    expect(page.locator("#celebration")).to_contain_text("Ana wins")
    night.type("referee, Cy beat Ana")
    expect(page.locator("#stage")).to_have_text("Champion: Cy")
    page.clock.run_for(1)
    expect(page.locator("#bracket")).to_be_visible()


def test_a_name_that_is_refused_stays_in_its_box(serve, open_tab):
    phone = open_tab(url=serve(Party()).url)
    press(phone, "Menu", "Join")
    phone.get_by_label("Name", exact=True).fill("Eve and Fay")
    phone.keyboard.press("Enter")
    expect(phone.locator("#notice")).to_contain_text("one name at a time")
    expect(phone.get_by_label("Name", exact=True)).to_have_value("Eve and Fay")


def test_a_tap_on_a_sinking_dismisses_it_and_calls_no_square(serve, open_tab):
    night, phone = serve(Party()), open_tab()
    night.type("A1/hit/A1/miss/A2")
    phone.clock.install()
    phone.goto(night.url)
    expect(phone.locator("#call")).to_contain_text("A2")
    stop_clock(phone)
    night.type("you sank my patrol boat")
    expect(phone.locator("#celebration")).to_contain_text("sunk")
    box = square(phone, 1, "C3").bounding_box()
    phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(phone.locator("#celebration")).to_be_empty()
    press(phone, "Pause")  # taps arrive in order, so a call would be in by now
    expect(phone.locator("#answers")).to_have_text("Resume")
    assert night.party.state.calls == ()


def test_every_command_that_changes_the_evening_has_a_control():
    changing = {c.kinds[0] for c in get_args(Command) if c.policy.undoable or c.policy.drastic}
    scripts = joined(SCOREBOARD_SCRIPTS, ".js")
    assert changing - (KINDS & {*re.findall(r'"(\w+)"', scripts)}) == ON_OTHER_CONTROLS


def test_set_up_is_shared_by_a_phone_the_tv_and_the_voice(serve, open_tab):
    night = serve(Party(players="Red,Blue", questions=["who", "rules", "pour"]))
    phone, tv = open_tab(url=night.url), open_tab(TV, night.url)
    expect(tv.locator("#setup").get_by_alt_text("QR code")).to_be_visible()
    tv.get_by_label("Add a name").fill("Di")
    for name in ("Ana", "Ben", "Cy"):
        type_name(phone, "Add a name", name)
        expect(tv.get_by_label(f"Remove {name}")).to_be_visible()
    press(tv, "Add")
    expect(phone.get_by_label("Remove Di")).to_be_visible()
    night.type("salvo")
    expect(phone.get_by_role("button", name="Salvo")).to_have_attribute("aria-pressed", "true")
    press(phone, "Pairs", "No touching", "Best of 5", "Wine 12%", "25 ml", "Di")
    expect(tv.get_by_role("button", name="Di", pressed=True)).to_be_visible()
    press(phone, "Start")
    expect(tv.locator(".side h2")).to_have_text(["Ana+Ben", "Cy+Di"])
    state = night.party.state
    assert state.rules.salvo and state.rules.ships_may_not_touch
    assert (state.best_of, state.fillings[-1].pour, state.on_water) == (5, Pour(25, 12), {"Di"})


def test_a_bracket_is_run_from_a_phone_to_its_recap(serve, open_tab):
    night = serve(Party(players="Ana,Ben,Cy,Di"))
    phone = open_tab(url=night.url)

    def says(words):
        expect(phone.locator("#said")).to_contain_text(words)

    press(phone, "Pause", "Resume", "Menu", "Louder", "Quiet", "Who is on water", "Cy", "Close")
    press(phone, "Menu", "Substitute", "Di")
    type_name(phone, "Name", "Eve")
    says("Eve")
    press(phone, "Menu", "Report a result", "Cy beat Eve")
    says("Cy beat Eve")
    press(phone, "Menu", "Correct a result", "Semi-final: Cy beat Eve", "Correct it")
    says("Eve beat Cy")
    press(phone, "Menu", "Concede", "Ben", "Concede")
    says("Ana wins")
    press(phone, "Menu", "Join")
    type_name(phone, "Name", "Fay")
    says("Fay")
    press(phone, "Menu", "Leave", "Ben", "Leave")
    says("Ben")
    press(phone, "Menu", "Report a result", "Eve beat Ana")
    expect(phone.locator("#stage")).to_have_text("Champion: Eve")
    press(phone, "Menu", "Goodnight", "Goodnight")
    expect(phone.locator("#answers > *")).to_have_text(["Save", "Share", "Recap", "Ready"])
    state = night.party.state
    assert (state.people, state.on_water) == (("Ana", "Cy", "Eve", "Fay"), {"Cy"})
    assert (state.switches, state.delivery.volume) == ({"quiet"}, 1)

    with phone.expect_popup() as opened:
        phone.get_by_role("link", name="Recap").click()
    expect(opened.value.locator("h1")).to_have_text("Winner: Eve")
    results = [
        "Semi-final Ana beat Ben (conceded)",
        "Semi-final Eve beat Cy (reported)",
        "Final Eve beat Ana (reported)",
    ]
    expect(opened.value.locator(".result p")).to_have_text(results)


def test_an_evening_that_is_resumed_after_goodnight_offers_ready(serve, open_tab):
    party = Party(journal=Journal.new())
    party.type("referee, Ben concedes/referee, goodnight")
    phone = open_tab(url=serve(party.resumed()).url)
    press(phone, "Ready")
    expect(phone.locator("#stage")).to_have_text("Game 2")


def test_any_call_of_a_full_salvo_can_be_changed(serve, open_tab):
    night = serve(Party("salvo"))
    night.type("A1, B2, C3")
    phone = open_tab(url=night.url)
    square(phone, 0, "B2").click()
    square(phone, 0, "E5").click()
    expect(square(phone, 0, "E5").locator(".call")).to_be_attached()
    assert {*night.party.snapshot.calls} == {"A1", "C3", "E5"}


def test_drinks_are_counted_from_a_phone(serve, open_tab):
    night = serve(Party(players="Ana+Cy,Ben+Di"))
    phone = open_tab(url=night.url)
    press(phone, "Menu", "The pour", "Other…")
    phone.get_by_label("Size in ml").fill("1001")
    phone.get_by_label("Strength in %").fill(".5")
    phone.get_by_label("For", exact=True).select_option("only Di")
    press(phone, "Save")
    expect(phone.locator("#notice")).to_contain_text("ml")
    phone.get_by_label("Size in ml").fill("660.5")
    press(phone, "Save")
    expect(phone.locator("#said")).to_contain_text("Di")
    expect(phone.locator("#said")).not_to_contain_text("Ben")
    assert night.party.state.fillings[-1].pour == Pour(660.5, 0.5)

    night.type("B4/hit")
    press(phone, "Menu", "A teammate’s glass", "Di")
    expect(phone.get_by_label("Di: 1 glass")).to_be_attached()
    press(phone, "Menu", "An extra glass", "Cy")
    expect(phone.locator("#said")).to_contain_text("Cy")
    assert sorted(glass.person for glass in night.party.state.glasses) == ["Cy", "Di"]


def test_glasses_for_everybody_or_for_another_are_counted_from_a_phone(serve, open_tab):
    night = serve(Party())
    phone = open_tab(url=night.url)
    with phone.expect_response("**/tap"):
        press(phone, "Menu", "Everybody had one", "Count it")
    with phone.expect_response("**/tap"):
        press(phone, "Menu", "Another’s glasses", "Ben", "Ana")
    night.type("B4/hit")
    expect(phone.get_by_label("Ana: 2 glasses")).to_be_attached()
    counts = [night.type(f"referee, how much has {name} had?") for name in ("Ana", "Ben")]
    assert ("two glasses" in counts[0], "one glass" in counts[1]) == (True, True), counts


def test_questions_are_answered_by_their_buttons(serve, open_tab):
    night = serve(Party())
    phone = open_tab(url=night.url)
    night.type("referee, I am on water")
    expect(phone.locator("#question button")).to_have_text(["Ana", "Ben", "No"])
    press(phone, "Ben")
    expect(phone.locator("#question")).to_be_empty()
    assert night.party.state.on_water == {"Ben"}

    press(phone, "Menu", "Emergency: someone is unwell")
    phone.get_by_role("alertdialog").get_by_role("button", name="No", exact=True).click()
    expect(phone.locator("#said")).to_contain_text("CPR")


def test_a_win_that_is_undone_leaves_the_screen_at_once(serve, open_tab):
    night, tv = serve(Party(players="Ana,Ben,Cy,Di")), open_tab(TV)
    tv.clock.install()
    tv.goto(night.url)
    expect(tv.locator(".side.active")).to_contain_text("Ana")
    stop_clock(tv)
    night.party.win("Ana")
    expect(tv.locator("#celebration")).to_contain_text("Ana wins")
    night.type("undo")
    expect(tv.locator("#celebration")).to_be_empty()
    tv.clock.run_for(10_000)
    expect(tv.locator("#bracket")).to_be_hidden()


def test_a_water_round_stays_in_sight_for_a_minute(serve, open_tab):
    night, phone = serve(Party()), open_tab()
    phone.clock.install()
    phone.goto(night.url)
    press(phone, "Menu", "Water round")
    expect(phone.locator("#water-round")).to_be_in_viewport()
    square(phone, 0, "B4").click()
    press(phone, "Miss")
    expect(phone.get_by_label("B4, miss")).to_be_attached()
    expect(phone.locator("#water-round")).to_be_in_viewport()
    phone.clock.fast_forward(61_000)
    expect(phone.locator("#water-round")).to_be_hidden()


def test_the_admirals_fleet_is_drawn_once_the_game_is_over(serve, open_tab):
    night = serve(solo_party())
    phone, game = open_tab(url=night.url), night.party.game
    ships = fleet_of(night.party.state, game, 1).ships
    square(phone, 0, ships[0][0]).click()
    press(phone, "Miss")
    expect(phone.locator(".afloat")).to_have_count(0)
    press(phone, "Menu", "Concede", "Concede")
    for ship, squares in zip(game.record.rules.fleet, ships, strict=True):
        label = f"{ship.name}, afloat from {squares[0]} to {squares[-1]}"
        expect(phone.locator("#side-0").get_by_label(label)).to_be_attached()
    expect(phone.locator(".afloat").first).to_be_in_viewport(ratio=0.01)
    expect(phone.locator(".wound")).to_have_count(1)


def test_a_phone_stays_awake_while_a_game_is_on(serve, open_tab):
    night, secure, plain = serve(Party()), open_tab(), open_tab()
    secure.add_init_script(
        "held = 0; navigator.wakeLock.request = async () => (held++, {release: () => held--})"
    )
    plain.add_init_script("delete Navigator.prototype.wakeLock")  # as over the Wi-Fi
    playing = "const video = document.querySelector('video'); !video.paused && video.videoWidth > 0"

    def becomes(tab, expression, wanted):
        wait_until(lambda: tab.evaluate(expression) == wanted)

    for tab, expression in ((secure, "held"), (plain, f"{{ {playing} }}")):
        tab.goto(night.url)
        becomes(tab, expression, True)
        night.type("referee, pause")
        becomes(tab, expression, False)
        night.type("referee, resume")
        becomes(tab, expression, True)


def test_an_iphone_is_kept_awake_by_a_video_with_a_silent_sound_track(serve, open_tab):
    phone = open_tab()
    phone.add_init_script("""
        delete Navigator.prototype.wakeLock;
        Object.defineProperty(navigator, "userAgent", { value: "iPhone" });
        navigator.audioSession = {};
    """)
    phone.goto(serve(Party()).url)
    press(phone, "Menu")
    video = phone.locator("video")
    expect(video).to_have_js_property("paused", False)
    expect(video).to_have_js_property("muted", False)
    assert video.evaluate("video => video.srcObject.getAudioTracks().length") == 1
    assert phone.evaluate("navigator.audioSession.type") == "ambient"
