"""The screens that the pages must fit, and the check that they do."""

import os
from pathlib import Path

from tests.web.night import PHONE, SIDEWAYS, TV

FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8").rstrip(";\n")
SCREENS = {
    "tv": TV,
    "laptop": {"width": 1280, "height": 640},
    "upright": PHONE,
    "small": {"width": 320, "height": 500},
    "sideways": SIDEWAYS,
}
SIXTEEN = [
    *("Maximiliana Featherstonehaugh", "Bartholomew Oyelaran-Smith", "Ana", "Ben", "Christopher"),
    *("Wolfeschlegelsteinhausen", "Di", "Evangelina", "Fay", "Gustavo Adolfo", "Henrietta"),
    *("Ike", "Jean-Baptiste", "Konstantinos", "Lu", "Mohammed Abdul Rahman"),
]


def faults_on(page, view, screen):
    page.set_viewport_size(SCREENS[screen])
    page.evaluate("window.dispatchEvent(new Event('resize'))")
    if folder := os.environ.get("LOOK"):
        page.screenshot(path=Path(folder, f"{view}-{screen}.png"))
    return [f"{view}, {screen}: {fault}" for fault in page.evaluate(FAULTS)]
