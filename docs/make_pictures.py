"""Retakes the manual's pictures of the screens: python -m docs.make_pictures"""

import base64
import io
import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from rich.console import Console
from rich.terminal_theme import MONOKAI

from assistant.screen.layout import ScreenLayout
from tests.party import Party, what_is_said
from tests.snapshots import played
from tests.tapping import tap
from tests.web.conftest import BROWSERS
from tests.web.night import Night, press

IMAGES = Path(__file__).with_name("images")
TV, PHONE = (1920, 1080, 2 / 3), (390, 760, 1)
BENS_SHIPS = [["B2", "B3", "B4", "B5"], ["C1", "D1", "E1"], ["D5", "E5"]]
GUESTS = "Ana,Ben,Cy,Di,Evangeline,Fay,Gus,Hal,Ike,Jo,Konstantinos,Lu,Mo,Nia,Oz,Pia"


def new_page(browser: Browser, screen: tuple[int, int, float]) -> Page:
    width, height, scale = screen
    return browser.new_page(
        viewport={"width": width, "height": height},
        device_scale_factor=scale,
        reduced_motion="reduce",
        has_touch=screen == PHONE,
    )


def take(browser: Browser, party: Party, name: str, screen: tuple[int, int, float]) -> None:
    with Night(party) as night:
        page = new_page(browser, screen)
        page.goto(night.url)
        page.locator("#tools button").first.wait_for()
        page.wait_for_function("() => [...document.images].every((image) => image.complete)")
        page.screenshot(path=IMAGES / f"{name}.png")
        page.close()


def take_sealing(browser: Browser) -> None:
    """Ana's phone as she places her fleet, plays with it and sees Ben's."""
    with Night(Party("battleshots,referee-answers", best_of=1)) as night:
        phone, pictures = new_page(browser, PHONE), []
        phone.goto(night.url)
        press(phone, "Seal a fleet", "Ana", "A1", "E2", "Rotate")
        pictures.append(phone.screenshot())
        press(phone, "A4", "Seal")
        phone.locator(".inset").wait_for()
        tap(night.party, "seal", person="Ben", ships=BENS_SHIPS)
        night.type("C3/B1/B2/B2/B3/C1/D2/C4")
        phone.get_by_label("C4, miss").first.wait_for()
        pictures.append(phone.screenshot())
        night.type("B4/D1/B5/A1/D1/E5/C1/D3/E1/E4/D5/E3/E5")
        phone.locator(".both-revealed").wait_for()
        phone.locator(".scene").wait_for(state="detached")
        pictures.append(phone.screenshot())
    sources = (f"data:image/png;base64,{base64.b64encode(each).decode()}" for each in pictures)
    images = "".join(f'<img src="{source}" style="border-radius: 16px">' for source in sources)
    sheet = new_page(browser, (1280, 800, 1))
    sheet.set_content(f'<div style="display: inline-flex; gap: 24px">{images}</div>')
    sheet.locator("div").screenshot(path=IMAGES / "sealing.png", omit_background=True)


def take_terminal(browser: Browser, party: Party) -> None:
    console = Console(file=io.StringIO(), width=100, record=True)
    layout = ScreenLayout(console, console.width, 28)
    for line in (*layout.lines(party.snapshot), layout.status(party.snapshot, level=6)):
        console.print(line)
    look = "display: inline-block; margin: 0; padding: 12px; font: 16.6px/19px 'DejaVu Sans Mono'"
    block = f'<pre style="{look}; color: {{foreground}}; background: {{background}}">{{code}}</pre>'
    page = new_page(browser, (1280, 800, 1))
    page.set_content(console.export_html(theme=MONOKAI, code_format=block, inline_styles=True))
    page.locator("pre").screenshot(path=IMAGES / "terminal.png")


def game_after(lines: int) -> Party:
    party = Party()
    party.wait(400)
    party.type("/".join(what_is_said(played(seed=2)[0])[:lines]))
    return party


def main() -> None:
    bracket = Party(players=GUESTS)
    bracket.type("referee, Di beat Cy/referee, Evangeline beat Fay/referee, Konstantinos beat Lu")
    bracket.type("referee, Jo beat Ike/referee, Mo beat Nia/referee, Jo beat Konstantinos")
    bracket.win("Ana")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, BROWSERS)))
        )
        take(browser, Party("salvo", "Ana+Cy,Ben+Di,Eve+Fay", questions=["start"]), "setup", TV)
        take(browser, bracket, "bracket", TV)
        take(browser, game_after(34), "scoreboard", TV)
        take(browser, game_after(35), "phone", PHONE)
        take_sealing(browser)
        take_terminal(browser, game_after(32))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["BATTLESHOTS_HOME"]:
        main()
