"""Three sides or more, from the phones of those who wait, in real Chromium."""

from playwright.sync_api import expect

from tests.party import Party
from tests.web.layouts import SCREENS, SIXTEEN, faults_on
from tests.web.night import TV, press

NOTE_BUZZES = "buzzes = 0; navigator.vibrate = () => buzzes++"


def test_a_phone_keeps_its_name_and_says_when_its_owner_is_up(serve, open_tab):
    night, phone = serve(Party(players="Ana,Ben,Cy,Di")), open_tab()
    phone.add_init_script(NOTE_BUZZES)
    phone.goto(night.url)
    press(phone, "When am I up?", "Cy")
    phone.reload()
    mine = phone.locator("#my-match")
    expect(mine).to_contain_text("Di")
    expect(mine).not_to_contain_text("You’re up")
    assert phone.evaluate("buzzes") == 0
    assert [f for screen in SCREENS for f in faults_on(phone, "waiting", screen)] == []

    night.party.win("Ana")
    expect(mine).to_contain_text("You’re up!")
    night.type("ready/B4/miss")
    expect(mine).to_be_hidden()
    assert phone.evaluate("buzzes") == 1


def test_the_order_is_changed_from_a_phone(serve, open_tab):
    night = serve(Party(players="Ana,Ben,Cy,Di"))
    phone, tv = open_tab(url=night.url), open_tab(TV, night.url)
    expect(tv.locator("#next")).to_have_text("NextCy v Di")
    press(phone, "Menu", "Go next", "Cy v Di")
    expect(tv.locator(".side h2")).to_have_text(["Cy", "Di"])
    press(phone, "Menu", "Skip for now", "Cy v Di")
    expect(tv.locator(".side h2")).to_have_text(["Ana", "Ben"])


def test_winner_stays_on_is_set_up_and_shown(serve, open_tab):
    night = serve(Party(players="Ana,Ben,Cy,Di,Eve,Fay", questions=["start"]))
    phone, tv = open_tab(url=night.url), open_tab(TV, night.url)
    press(phone, "Winner stays on")
    expect(tv.get_by_role("button", name="Winner stays on", pressed=True)).to_be_visible()
    press(phone, "Start")
    expect(tv.locator("#next")).to_have_text("NextCy")
    night.party.win("Ben")
    press(tv, "Queue")
    expect(tv.locator(".queue bdi")).to_have_text(["Ben", "Cy", "Di", "Eve", "Fay", "Ana"])
    expect(tv.locator(".queue li").first).to_contain_text("1 win")
    expect(tv.locator("#stage")).not_to_contain_text("Champion")


def test_a_queue_of_sixteen_fits_every_screen(serve, page):
    night = serve(Party(players=",".join(SIXTEEN)))
    night.type("referee, winner stays on")
    night.party.win(SIXTEEN[0])
    page.goto(night.url)
    expect(page.locator(".queue li")).to_have_count(16)
    expect(page.locator(".queue")).to_be_visible()
    assert [f for screen in SCREENS for f in faults_on(page, "queue", screen)] == []


def test_a_phone_opens_a_large_bracket_at_the_match_that_is_next(serve, open_tab):
    night = serve(Party(players=",".join(SIXTEEN)))
    for _ in range(12):
        night.type(f"referee, {night.party.snapshot.table.due[0][1].name} concedes")
    phone = open_tab(url=night.url)
    expect(phone.locator(".match.current")).to_be_in_viewport(ratio=0.99)
    press(phone, "Ready")
    expect(phone.locator("#stage")).to_have_text("Semi-final")


def test_a_tv_shows_all_sixteen_names_at_set_up(serve, page):
    page.goto(serve(Party(players=",".join(SIXTEEN), questions=["start"])).url)
    for name in SIXTEEN:
        expect(page.get_by_label(f"Remove {name}")).to_be_in_viewport(ratio=0.99)
    assert [f for screen in SCREENS for f in faults_on(page, "setup-16", screen)] == []


def test_only_those_who_are_free_are_offered_as_substitutes(serve, open_tab):
    night = serve(Party(players="Ana,Ben,Cy,Di"))
    night.party.win("Ana")
    phone = open_tab(url=night.url)
    press(phone, "Menu", "Substitute", "Cy")
    expect(phone.locator("#sheet .row button")).to_have_text(["Ben"])


def test_the_result_that_is_tapped_is_the_one_corrected(serve, open_tab):
    night = serve(Party(best_of=5))
    night.type("referee, Ben concedes/ready/referee, Ben concedes")
    phone = open_tab(url=night.url)
    press(phone, "Menu", "Correct a result", "Game 1: Ana beat Ben", "Correct it")
    expect(phone.locator("#series p")).to_have_text("1–1")
    assert [game.names[game.winner] for game in night.party.state.games[:2]] == ["Ben", "Ana"]


def test_a_report_says_whether_it_is_a_game_or_the_match(serve, open_tab):
    night = serve(Party(players="Ana,Ben,Cy,Di", best_of=3))
    phone = open_tab(url=night.url)
    press(phone, "Menu", "Report a result", "Ana beat Ben", "In one game")
    expect(phone.locator("#series p")).to_have_text("1–0")
    press(phone, "Menu", "Report a result", "Cy beat Di", "In the whole match")
    expect(phone.locator(".seat.won")).to_have_text(["Cy"])


def test_one_player_is_given_hints(serve, open_tab):
    phone = open_tab(url=serve(Party()).url)
    press(phone, "Menu", "Who gets hints", "Ana", "Close")
    expect(phone.locator("#side-0 .heat")).to_have_count(25)
