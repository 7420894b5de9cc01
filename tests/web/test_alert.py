"""First aid fits every screen without scrolling. LOOK=folder keeps pictures."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.party import Party
from tests.web.layouts import SCREENS, SIXTEEN, faults_on

ALARMS = [
    "referee, emergency",
    "he's choking",
    "she's not breathing",
    "my little boy is not breathing",
    "he's having a seizure",
    "she won't wake up/yes",
    "referee, emergency/referee, I am on water",
]
LEAST_PX = {"tv": 24, "laptop": 15, "upright": 15, "sideways": 14, "small": 11}
SHOWN_STEPS = """() => [...document.querySelectorAll("#steps li:not([hidden])")]
    .map((step) => [step.textContent, parseFloat(getComputedStyle(step).fontSize)])"""


def pages_of(page, view, screen):
    """The steps on each page in turn, with their sizes."""
    pages = []
    while True:
        assert faults_on(page, f"{view}-{len(pages)}", screen) == []
        if (steps := page.evaluate(SHOWN_STEPS)) in pages:
            return pages
        pages.append(steps)
        page.evaluate("document.getElementById('more-steps').click()")


@pytest.mark.parametrize("alarm", ALARMS)
def test_every_step_can_be_read_on_every_screen(serve, page, alarm):
    night = serve(Party(players=",".join(SIXTEEN)))
    night.type(alarm)
    page.goto(night.url)
    expect(page.get_by_role("alertdialog")).to_be_visible()
    shown = night.party.snapshot
    asked = shown.question.text if shown.question else ""
    expect(page.locator(".replies")).to_contain_text(asked)
    first, *others = (step for step in shown.alert.split("\n") if step != asked)
    for screen in SCREENS:
        pages = pages_of(page, f"alert-{ALARMS.index(alarm)}", screen)
        assert [text for steps in pages for text, _ in steps[1:]] == others
        assert len(pages) == 1 or screen != "tv", "nobody can turn a TV's page"
        for (text, first_px), *rest in pages:
            assert text == first and first_px >= LEAST_PX[screen]
            assert all(LEAST_PX[screen] <= px < first_px for _, px in rest), screen


def test_new_advice_opens_at_its_first_page(serve, open_tab):
    night = serve(Party())
    phone = open_tab(url=night.url)
    steps = "\n".join(f"Step {number}. " + "Keep going. " * 12 for number in range(12))
    night.show(replace(night.party.snapshot, alert=f"Call now.\n{steps}"))
    phone.get_by_role("button", name="More").click()
    expect(phone.get_by_text("Step 0.")).to_be_hidden()
    night.show(replace(night.party.snapshot, alert=f"Call now.\nStart CPR.\n{steps}"))
    expect(phone.get_by_text("Start CPR.")).to_be_in_viewport()
