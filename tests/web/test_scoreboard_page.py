"""The page in real Chromium, fed with made-up snapshots."""

import queue
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from assistant.language.meanings.commands import Dismiss
from assistant.language.meanings.game import EditShot
from assistant.language.meanings.moves import Answer, Call
from assistant.web.addresses import LOOPBACK
from assistant.web.server import Scoreboard
from tests.snapshots import HOSTILE, bracket_of, played, record_of, snapshot_of
from tests.web.night import accepting

WOUNDED = "0 A1 hit, 1 C3 miss"
SUNK = f"{WOUNDED}, 0 A2 sunk patrol boat"


@pytest.fixture
def taps():
    return queue.Queue()


@pytest.fixture
def board(page, taps):
    with Scoreboard(accepting(taps.put), 0, LOOPBACK) as scoreboard:
        scoreboard.show(snapshot_of(record_of(WOUNDED)))
        page.goto(scoreboard.url)
        expect(page.get_by_label("A1, hit")).to_be_visible()
        yield scoreboard


def test_a_sinking_appears_live_with_its_wreck(page, board):
    page.emulate_media(reduced_motion="no-preference")
    board.show(snapshot_of(record_of(SUNK), heard="sunk", outcome="Ben's answer", water_due_s=90))
    expect(page.locator("#celebration")).to_contain_text("patrol boat sunkBen: 2 ships left")
    expect(page.locator("#side-0 .wreck")).to_have_attribute("aria-label", "patrol boat, sunk")
    expect(page.locator(".side.active")).to_contain_text("BenTo call")
    expect(page.get_by_label("Ben: 2 glasses")).to_be_visible()
    expect(page.locator("#heard")).to_contain_text("sunk → Ben's answer")
    expect(page.locator("#water")).to_have_text("Water in 2 min")


def test_with_reduced_motion_a_sinking_is_told_and_nothing_moves(page, board):
    board.show(snapshot_of(record_of(SUNK)))
    expect(page.locator("#celebration")).to_contain_text("patrol boat sunk")
    assert page.evaluate("document.getAnimations().length") == 0


def test_a_sinking_can_be_tapped_in(page, board, taps):
    page.locator("#side-0").get_by_role("button", name="A2").click()
    assert taps.get(timeout=20) == Call("A2")
    board.show(snapshot_of(record_of(WOUNDED), calls=("A2",)))
    page.get_by_role("button", name="Sunk", exact=True).click()
    page.get_by_role("button", name="patrol boat").click()
    assert taps.get(timeout=20) == Answer("sunk", ship="patrol boat")


def test_a_shot_whose_square_was_lost_can_be_mended(page, board, taps):
    board.show(snapshot_of(record_of("0 ? hit")))
    expect(page.locator("#call .big")).to_have_text("?")
    page.get_by_role("button", name="Shots").click()
    page.get_by_role("button", name="Ana ?, hit").click()
    page.get_by_label("Square").select_option("D4")
    page.get_by_role("button", name="Save").click()
    assert taps.get(timeout=20) == EditShot(0, "D4", "hit", side=0)


def test_odds_are_shown_to_the_side_that_is_firing(page, board):
    board.show(snapshot_of(record_of(WOUNDED), odds=(("A2", 0.5), ("E5", 0.12))))
    expect(page.locator("#side-0 .heat")).to_have_text(["50%", "12%"])
    expect(page.locator("#side-1 .heat")).to_have_count(0)


def test_an_alert_covers_the_page_until_dismissed(page, board, taps):
    board.show(snapshot_of(record_of(WOUNDED), phase="paused", alert="Call 112 now."))
    expect(page.get_by_role("alertdialog")).to_contain_text("Call 112 now.")
    page.get_by_role("button", name="Dismiss").click()
    assert taps.get(timeout=20) == Dismiss()
    expect(page.get_by_role("alertdialog")).to_be_hidden()


def test_a_recording_is_shown(page, board):
    expect(page.get_by_text("Recording")).to_have_count(0)
    board.show(snapshot_of(record_of(WOUNDED), phase="setup", recording=True))
    expect(page.get_by_text("Recording")).to_be_in_viewport()


def test_classic_shows_nothing_about_drink(page, board):
    board.show(snapshot_of(played("classic", shots=30)[0]))
    expect(page.locator("h1")).to_contain_text("Classic")
    assert not re.search("water|drink|battleshots", page.inner_text("body"), re.IGNORECASE)
    expect(page.locator(".glasses li")).to_have_count(0)


def test_a_hostile_name_stays_text(page, board):
    bracket = bracket_of([HOSTILE, "Ben", "Cy", "Di"], decided=0)
    named = snapshot_of(record_of(SUNK), (HOSTILE, "Ben"), said=HOSTILE, heard=HOSTILE)
    board.show(replace(named, bracket=bracket))
    expect(page.locator("#side-0 h2")).to_have_text(HOSTILE)
    page.get_by_role("button", name="Bracket").click()
    expect(page.locator(".match.current .seat")).to_have_text([HOSTILE, "Ben"])
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_it_reconnects_to_a_restarted_referee(page):
    with Scoreboard(print, 0) as first:
        first.show(snapshot_of(record_of(WOUNDED)))
        page.goto(first.url)
        expect(page.get_by_label("A1, hit")).to_be_visible()
    expect(page.locator("#offline")).to_be_visible()
    with Scoreboard(print, first.port) as second:
        second.show(snapshot_of(record_of(f"{WOUNDED}, 0 E5 miss")))
        expect(page.get_by_label("E5, miss")).to_be_visible()
        expect(page.locator("#offline")).to_be_hidden()


def test_a_phone_is_told_when_a_restart_has_changed_the_token(page):
    with Scoreboard(print, 0, LOOPBACK) as first:
        page.goto(first.url)
    with Scoreboard(print, first.port, LOOPBACK):
        expect(page.locator("#offline")).to_contain_text("Scan the QR code again.")


def test_a_wrong_token_shows_no_game(page, board):
    assert page.goto(f"{board.url[:-1]}x/").status == 403
    expect(page.locator("body")).to_contain_text("wrong or out of date")
    expect(page.locator(".grid")).to_have_count(0)
