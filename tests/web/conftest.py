import shutil

import pytest

TV = {"width": 1920, "height": 1080}


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if not (chromium := next(found, None)):
        pytest.skip("Chromium is not on PATH")
    playwright.expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def page(browser):
    """A tab in which a script error, a pop-up or a breach of the page's policy fails the test."""
    tab, faults = browser.new_page(viewport=TV), []
    tab.on("pageerror", faults.append)
    tab.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
    tab.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
    yield tab
    tab.close()
    assert faults == []
