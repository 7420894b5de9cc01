"""Every view on every screen, with large boards and long names. LOOK=folder keeps pictures."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.party import Party, what_is_said
from tests.snapshots import played, snapshot_of
from tests.web.layouts import FAULTS, SCREENS, SIXTEEN, faults_on
from tests.web.night import PHONE, TV, press, stop_clock

READABLE_PX = 22
"""On a TV of 1080 lines. Short names get twice as much."""


@pytest.fixture
def check(page, request):
    def on_every_screen(view):
        faults.extend(fault for screen in SCREENS for fault in faults_on(page, view, screen))
        page.set_viewport_size(TV)

    faults = []
    yield on_every_screen
    assert not faults, "\n".join(faults)


def test_the_check_finds_each_kind_of_fault(page):
    page.set_content(
        '<button>Go</button><p style="width: 2em; overflow: hidden">Featherstonehaugh</p>'
        '<p>One</p><p style="margin-top: -2em">Two</p>'
    )
    found = page.evaluate(FAULTS)
    assert found == ["small: Go", "clipped: Featherstonehaugh", "overlap: Two: One"]


def test_set_up(serve, page, check):
    night = serve(Party(players=",".join(SIXTEEN[:6]), questions=["pour"]))
    page.goto(night.url)
    expect(page.get_by_label("Remove Ana")).to_be_visible()
    check("setup")


def test_the_soundcheck(serve, page, check):
    night = serve(Party("classic", f"{SIXTEEN[0]},Ben", questions=["soundcheck"]))
    night.party.speak("A B C")
    page.goto(night.url)
    expect(page.locator("#soundcheck .read")).to_have_text(["A", "B", "C"])
    check("soundcheck")
    press(page, "Skip")
    expect(page.locator(".side.active")).to_be_visible()


@pytest.mark.parametrize("rules", ["battleshots", "classic", "classic,letters-down"])
def test_words_for_the_letters(serve, page, check, rules):
    night, record = serve(Party(rules)), played(rules, shots=12)[0]
    night.show(snapshot_of(record, in_words=True))
    page.goto(night.url)
    expect(page.locator(".in-words .letter-word")).to_have_count(record.rules.board.columns)
    check(f"words-{rules}")


def test_a_large_game_and_its_sheets(serve, page, check):
    record, _ = played("classic", shots=60)
    night = serve(Party("classic", f"{SIXTEEN[0]},{'W' * 40}"))
    night.type("/".join(what_is_said(record)) + "/J10")
    page.goto(night.url)
    expect(page.locator("#call .big")).to_have_text("J10")
    check("classic")
    sheets = {
        "menu": ["Menu"],
        "rules": ["Menu", "Rules and series"],
        "report": ["Menu", "Report a result"],
        "substitute": ["Menu", "Substitute", SIXTEEN[0]],
        "shots": ["Shots"],
        "insert": ["Shots", "Add a missed shot"],
    }
    for view, labels in sheets.items():
        press(page, *labels)
        check(view)
        press(page, "Close")
    page.goto(f"{night.url}recap")
    check("recap")


def test_a_phone_shows_the_whole_grid_under_a_long_caption(serve, open_tab):
    night = serve(Party("salvo,minefield", ",".join(SIXTEEN[:3])))
    night.type("A1, B2, C3")
    phone = open_tab(PHONE, night.url)
    expect(phone.locator("#answers button")).to_have_count(4)
    expect(phone.locator('.side.active [data-key="E5"]')).to_be_in_viewport(ratio=0.99)


def test_teams_with_a_salvo_a_question_and_water(serve, page, check):
    teams = f"{'+'.join(SIXTEEN[:2])},{'+'.join(SIXTEEN[2:6])}"
    night = serve(Party("beer-sea,salvo,minefield,hints", teams))
    night.type("A1, A2, B4, C5/hit/you sank my patrol boat/referee, water round")
    night.type("referee, I am on water")
    page.goto(night.url)
    expect(page.locator("#question button")).to_have_count(7)
    check("teams")


@pytest.mark.parametrize("players", [4, 7, 16])
def test_a_bracket_after_a_game(serve, page, check, players):
    night = serve(Party(players=",".join(SIXTEEN[:players])))
    night.type("referee, Ben beat Ana/referee, let's play for third place")
    night.party.win(SIXTEEN[0])
    page.goto(night.url)
    expect(page.locator("#bracket")).to_be_visible()
    sizes = page.locator(".seat bdi").evaluate_all(
        "names => names.map(name => parseFloat(getComputedStyle(name).fontSize))"
    )
    check(f"bracket-{players}")
    assert min(sizes) >= READABLE_PX
    if players == len(SIXTEEN):
        night.type("referee, I am on water")
        expect(page.locator("#question button")).to_have_count(17)
        check("bracket-and-question")
        press(page, "Grids")
        check("won")
        page.goto(f"{night.url}recap")
        check("recap-bracket")


def test_a_win_with_the_longest_name(serve, page, check):
    night = serve(Party(players=f"{'W' * 40},Ben"))
    page.clock.install()
    page.goto(night.url)
    expect(page.locator(".side.active")).to_be_visible()
    stop_clock(page)
    night.show(replace(night.party.snapshot, phase="between", winner=0))
    expect(page.locator("#celebration")).to_contain_text("wins")
    check("celebration")
