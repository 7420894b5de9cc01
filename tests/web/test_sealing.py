"""Sealing a fleet and playing with it, on two phones and a TV in real Chromium."""

import pytest
from playwright.sync_api import expect

from assistant.evening.seals import fleet_of
from assistant.game.shots import Shot
from assistant.journal.writing import Journal
from tests.party import Party, solo_party
from tests.web.fingers import NOTE_CLICKS, drag, tap_twice
from tests.web.layouts import FAULTS, SCREENS, SIXTEEN, faults_on
from tests.web.night import PHONE, SIDEWAYS, TV, Night, press, square, stop_clock

NO_SHIELD = """addEventListener("click", () => (document.getElementById("shield").hidden = true))"""


@pytest.fixture
def open_phone(open_tab):
    """Its taps need not wait for the shield, which has tests of its own."""

    def open_one(night, size=PHONE):
        phone = open_tab(size)
        phone.add_init_script(NO_SHIELD)
        phone.goto(night.url)
        return phone

    return open_one


def water(phone, name):
    return phone.locator(f'#placing [data-key="{name}"]')


def seal_any(phone, *labels):
    press(phone, "Seal a fleet", *labels, "Place them for me", "Seal")
    expect(phone.locator("#seat .inset")).to_be_visible()


def sealed(night, seat):
    return fleet_of(night.party.state, night.party.game, seat)


def expect_fleet(within, fleet):
    for name, squares in fleet.named_ships:
        label = f"{name}, afloat from {squares[0]} to {squares[-1]}"
        expect(within.get_by_label(label).first).to_be_attached()


def test_ships_are_tapped_turned_and_dragged_into_place(serve, open_phone):
    night = serve(Party("minefield,no-touching"))
    phone = open_phone(night)
    press(phone, "Seal a fleet", "Ana")
    advice, seal = (
        phone.locator("#placing > p"),
        phone.get_by_role("button", name="Seal", exact=True),
    )
    water(phone, "D1").tap()  # it is pushed in from the edge
    expect(phone.get_by_label("battleship, afloat from B1 to E1")).to_be_visible()
    drag(phone, water(phone, "C1"), water(phone, "B1"))
    water(phone, "A3").tap()
    drag(phone, water(phone, "A3"), water(phone, "A3"), past_px=20)  # a tap that slips
    expect(phone.get_by_label("destroyer, afloat from A3 to A5")).to_be_visible()
    drag(phone, phone.get_by_role("button", name="patrol boat"), water(phone, "D2"))
    expect(advice).to_have_text(
        "The battleship and the patrol boat touch. Ships may not, even at a corner."
    )
    drag(phone, water(phone, "D2"), water(phone, "D4"))
    press(phone, "Rotate", "Close", "Seal a fleet")
    water(phone, "C3").tap()
    expect(seal).to_be_disabled()
    water(phone, "E5").press("Enter")
    drag(phone, water(phone, "E5"), water(phone, "A4"))
    expect(advice).to_have_text("The destroyer and the mine overlap at A4.")
    expect(seal).to_be_disabled()
    drag(phone, water(phone, "A4"), water(phone, "E2"))
    seal.tap()
    expect(phone.locator("#seat .inset")).to_be_visible()
    assert sealed(night, 0).proof.startswith("A1-D1 A3-A5 D4-D5 mines C3 E2")

    press(phone, "Menu", "Sealed fleets", "Change it")
    water(phone, "D4").tap()
    seal.tap()
    expect(phone.locator("#seat").get_by_label("patrol boat, afloat from D4 to E4")).to_be_visible()


@pytest.mark.parametrize(
    ("rules", "sizes"), [("battleshots", (PHONE, SIDEWAYS)), ("classic", (SIDEWAYS, PHONE))]
)
def test_two_phones_play_a_whole_game_with_no_cardboard(serve, open_tab, open_phone, rules, sizes):
    """Ana never misses. On the large board, most shots are typed while the pages are closed."""
    night = serve(Party(f"{rules},referee-answers"))
    tv, phones = open_tab(TV, night.url), [open_phone(night, size) for size in sizes]
    for seat, person in enumerate(["Ana", "Ben"]):
        seal_any(phones[seat], person)
        expect(tv.locator(f"#side-{seat}").get_by_label("sealed")).to_be_visible()
    anas, bens = sealed(night, 0), sealed(night, 1)
    hits = [name for ship in bens.ships for name in ship]
    misses = [name for name in anas.rules.board.squares if not anas.ship_at(name)]
    misses.sort(key=lambda name: not anas.near_misses([Shot(0, 1, name, "miss")]))
    *shots, last = [shot for pair in zip(hits, misses, strict=False) for shot in pair][:-1]

    for side, name in enumerate(shots[:2]):
        square(phones[side], side, name).tap()
        expect(phones[1 - side].locator(f"#side-{1 - side}.active")).to_be_attached()
    expect_fleet(phones[0].locator("#seat"), anas)
    expect_fleet(phones[1].locator("#side-0"), bens)
    expect(phones[1].locator("#side-0 .wound")).to_have_count(1)
    expect(phones[1].locator("#side-0").get_by_role("button", name=last)).to_have_count(0)
    for unseen in (tv, phones[0].locator("#side-0"), phones[1].locator("#side-1")):
        expect(unseen.locator(".afloat")).to_have_count(0)
    assert [phone.evaluate(FAULTS) for phone in phones] == [[], []]

    if rules == "classic":
        for screen in (tv, *phones):
            screen.goto("about:blank")
        night.type("/".join(shots[2:]))
        for screen in (tv, *phones):
            screen.goto(night.url)
    else:
        for number, name in enumerate(shots[2:], 2):
            side = number % 2
            latest = phones[side].locator(f"#side-{1 - side} .latest")
            expect(latest).to_have_attribute("data-key", shots[number - 1])
            square(phones[side], side, name).press("Enter")
    expect_fleet(phones[0].locator("#seat"), anas)
    square(phones[0], 0, last).tap()

    for screen in (tv, *phones):
        expect(screen.locator("#side-0 .wreck")).to_have_count(len(bens.ships))
        expect_fleet(screen.locator("#side-1"), anas)
        expect(
            screen.locator("#side-1").get_by_label(f"{misses[0]}, near miss")
        ).to_be_in_viewport()
        screen.evaluate("refill(byId('celebration'))")
        assert screen.evaluate(FAULTS) == []
    assert night.party.game.winner == 0


def test_a_seat_outlasts_the_referee_and_is_shared_only_by_its_owner(open_phone):
    party = Party(players="Ana+Cy,Ben+Di", journal=Journal.new())
    with Night(party) as first:
        owner, other = open_phone(first), open_phone(first, SIDEWAYS)
        seal_any(owner, "Ana")
        first.type("E5/miss")
        for reply in ("Refuse", "Share"):
            press(other, "Menu", "Sealed fleets", "Ask to see it", *["Cy"] * (reply == "Refuse"))
            press(owner, "A phone asks to see your fleet")
            expect(owner.locator("#ask-number")).to_have_text(other.inner_text("#ask-number"))
            expect(other.locator(".afloat")).to_have_count(0)
            press(owner, reply)
            expect(other.locator("#backdrop")).to_be_hidden()
        expect_fleet(other, sealed(first, 0))
        press(other, "Hide my fleet")

        with Night(party.resumed()) as second:  # on another port, under another token
            owner.goto(second.url)
            other.goto(second.url)
            expect_fleet(owner, sealed(second, 0))
            expect(other.get_by_role("button", name="Show my fleet")).to_be_visible()
            expect(other.locator(".afloat")).to_have_count(0)

            press(other, "Menu", "Sealed fleets", "Seal a fleet", "Ben", "Hand the phone over")
            press(other, "Close", "Menu", "Sealed fleets")
            expect(other.get_by_role("button", name="Ask to see it")).to_be_visible()
            press(other, "Discard it", "Discard")
            expect(owner.locator(".afloat")).to_have_count(0)
            assert sealed(second, 0) is None


def test_a_solo_player_chooses_a_variant_and_has_a_fleet_placed(serve, open_phone):
    night = serve(solo_party())
    phone = open_phone(night)
    press(phone, "Menu", "Rules and series")
    expect(phone.get_by_role("button", name="Battleshots", pressed=True)).to_be_visible()
    expect(phone.get_by_role("button", name="Fleet Command")).to_have_count(0)
    press(phone, "Minefield")
    expect(phone.get_by_role("button", name="Minefield", pressed=True)).to_be_visible()
    press(phone, "Close")
    seal_any(phone)
    expect(phone.locator("#seat .laid")).to_have_count(2)
    square(phone, 0, "A1").tap()
    expect(phone.locator("#seat .square.latest")).to_be_attached()
    assert len(night.party.game.record.shots) == 2


def test_the_board_fits_every_screen_and_takes_one_of_two_taps(serve, open_tab):
    night = serve(Party("classic,letters-down", ",".join(SIXTEEN[:2])))
    phone = open_tab()
    phone.clock.install()
    phone.add_init_script(NOTE_CLICKS)
    phone.goto(night.url)
    phone.get_by_role("button", name="Seal a fleet").wait_for()
    stop_clock(phone)
    for name in ("Seal a fleet", SIXTEEN[0], "B2", "B2", "Rotate", "Rotate", "H3"):
        within = phone.locator("#seat" if name == "Seal a fleet" else "#sheet")
        assert tap_twice(phone, within.get_by_role("button", name=name, exact=True)) == 1, name
    pieces = phone.locator("#placing .afloat")
    assert [piece.get_attribute("aria-label") for piece in pieces.all()] == [
        "carrier, afloat from B2 to F2",
        "battleship, afloat from H3 to H6",
    ]
    assert [fault for screen in SCREENS for fault in faults_on(phone, "placing", screen)] == []
    for screen in ("small", "sideways"):
        phone.set_viewport_size(SCREENS[screen])
        for control in (water(phone, "J10"), phone.get_by_role("button", name="Seal", exact=True)):
            expect(control).to_be_in_viewport(ratio=0.99)
