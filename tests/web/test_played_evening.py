"""The scoreboard and the recap in real Chromium, on evenings that the real command referees."""

import json
import re
import shlex
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.pulse import PATIENCE_S, wait_until
from tests.snapshots import played

MARKUP = "</script><img src=x onerror=alert(1)>"
COMMAND = [sys.executable, "-m", "assistant"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BATTLESHOTS_HOME", str(tmp_path / "home"))


@pytest.fixture
def referee(request):
    """A typed game with a shared scoreboard, which is waiting for its first line."""
    game = getattr(request, "param", "play --players Ana,Ben --first Ana")
    options = f"{game} --text --json --share 127.0.0.1 --port 0"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *options.split()], text=True, bufsize=1, **pipes) as process:
        try:
            process.url = json.loads(process.stdout.readline())["url"]
            yield process
        finally:
            process.kill()


def test_typing_and_touch_keep_one_record(page, referee):
    page.goto(referee.url)
    referee.stdin.write("B4\nmiss\n")
    expect(page.locator("#said")).to_contain_text("B4, miss.")

    page.locator("#side-1").get_by_role("button", name="C2").click()
    page.get_by_role("button", name="Hit", exact=True).click()
    expect(page.get_by_label("Ana: 1 glass")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("C2, hit")).to_have_count(0)
    page.get_by_role("button", name="Redo").click()
    expect(page.get_by_label("C2, hit")).to_be_visible()

    page.get_by_role("button", name="B4, miss").click()
    page.get_by_label("Square").select_option("D4")
    page.get_by_label("Result").select_option("hit")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#side-0").get_by_label("D4, hit")).to_be_visible()

    events, errors = referee.communicate(timeout=PATIENCE_S)
    shots = json.loads(events.splitlines()[-1])["shots"]
    assert [(shot["by"], shot["square"], shot["result"]) for shot in shots] == [
        ("Ana", "D4", "hit"),
        ("Ben", "C2", "hit"),
    ]
    assert errors == f"Scoreboard: {referee.url}\n"


def test_an_emergency_is_dismissed_by_touch(page, referee):
    page.goto(referee.url)
    referee.stdin.write("referee, emergency\n")
    with page.expect_response("**/tap"):
        page.get_by_role("button", name="Dismiss").click()
    page.reload()
    expect(page.locator("#side-0 h2")).to_have_text("Ana")
    expect(page.get_by_role("alertdialog")).to_be_hidden()


@pytest.mark.parametrize("referee", ["solo --seed 1"], indirect=True)
def test_the_admirals_fleet_never_reaches_a_browser(referee):
    sent = ""
    with build_opener(ProxyHandler({})).open(f"{referee.url}events", timeout=PATIENCE_S) as stream:
        referee.stdin.write("B4\n")
        while not (aim := re.search(r"I fire at (\w+)", sent)):
            line = stream.readline().decode()
            assert line
            sent += line
    assert set(re.findall(r"\b[A-E][1-5]\b", sent)) == {"B4", aim[1]}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one child")
def test_ctrl_c_leaves_cleanly_with_a_browser_watching(page, referee):
    page.goto(referee.url)
    expect(page.locator(".side.active")).to_contain_text("Ana")
    referee.send_signal(signal.SIGINT)
    assert referee.wait(30) == 0
    assert referee.stderr.read() == f"Scoreboard: {referee.url}\n"


def test_the_recap_replays_a_game_with_no_other_file(page, tmp_path):
    record, _ = played(seed=2)
    said = "".join(f"{shot.square}\n{shot.result} {shot.ship or ''}\n" for shot in record.shots)
    table = ["--players", f"{MARKUP},Ben", "--first", MARKUP, "--best-of", "1"]
    subprocess.run([*COMMAND, "play", "--text", *table], input=said, text=True, check=True)
    file, requests = tmp_path / "recap.html", []
    subprocess.run([*COMMAND, "recap", "--output", file], check=True)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())

    expect(page.locator("h1")).to_have_text(f"Winner: {(MARKUP, 'Ben')[record.winner]}")
    expect(page.locator(".side-0 header b")).to_have_text(MARKUP)
    expect(page.locator(".side.won .wreck")).to_have_count(3)
    page.get_by_role("slider").fill("0")
    expect(page.locator(".grid .mark, .wreck, .targets .sunk")).to_have_count(0)
    page.get_by_role("button", name="Forward").click()
    expect(page.locator(".caption")).to_contain_text(record.shots[0].square)
    page.get_by_role("button", name="Replay").click()
    expect(page.get_by_role("slider")).not_to_have_value("1")
    page.get_by_role("link", name="See it in game 1").click()
    expect(page.locator(".caption")).to_contain_text("luckiest shot")
    assert requests == [file.as_uri()]


def test_party_opens_the_browser_on_a_shared_scoreboard(tmp_path, monkeypatch):
    browser, opened = tmp_path / "browser.py", tmp_path / "opened"
    browser.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1]); print('noise')")
    monkeypatch.setenv("BROWSER", f"{shlex.join([sys.executable, str(browser)])} %s")
    party = [*COMMAND, "party", "--text", "--json", "--share", "127.0.0.1", "--port", "0"]
    events = subprocess.run(party, input="", capture_output=True, text=True, check=True).stdout
    url = json.loads(events.splitlines()[0])["url"]
    assert "noise" not in events
    assert re.fullmatch(r"http://127.0.0.1:\d+/[\w-]{16}/", url)
    wait_until(lambda: opened.exists() and opened.read_text() == url)
