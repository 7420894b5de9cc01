"""What a phone waits for, on a new evening and on a long one: `python -m benchmarks.page`.

Each wait is given against the least that it could be in the same run: a tap against a request that
the server answers by itself, and the first page against a page of one small file. The referee is a
real `battleshots` process, and the phone is Chromium, held to the pace of a busy Wi-Fi.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import Browser, sync_playwright

from tests.web.conftest import BROWSERS
from tests.web.night import PHONE

_PLAY = "play --text --json --web --port 0 --first Ana --contest winner-stays-on"
_PLAYERS = "Ana,Ben,Cy,Di,Eve,Fay,Gus,Hal"
_FLEET = {"battleship": "A1 A2 A3 A4", "destroyer": "B1 B2 B3", "patrol boat": "C1 C2"}
_OPEN_WATER = [letter + row for letter in "DE" for row in "12345"]
_WI_FI = {
    "offline": False,
    "latency": 40,  # milliseconds
    "downloadThroughput": 1_000_000,  # bytes a second
    "uploadThroughput": 500_000,
}
_PAGE_LOADS = 5

_open = build_opener(ProxyHandler({})).open


def one_game() -> str:
    """The side that opens never misses."""
    hits = [
        f"{square}\n" + (f"you sank my {ship}" if squares.endswith(square) else "hit")
        for ship, squares in _FLEET.items()
        for square in squares.split()
    ]
    rounds = (f"{hit}\n{miss}\nmiss\n" for hit, miss in zip(hits[:-1], _OPEN_WATER, strict=False))
    return f"{''.join(rounds)}{hits[-1]}\nready\n"


@contextmanager
def referee_after(games: int) -> Iterator[str]:
    """Gives the scoreboard's address, with the next game open."""
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "assistant", *_PLAY.split(), "--players", _PLAYERS]
        with (
            subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                env={**os.environ, "BATTLESHOTS_HOME": home},
            ) as referee,
        ):
            url = referee.stderr.readline().split()[-1]
            referee.stdin.write(one_game() * games)
            referee.stdin.flush()
            next(view for view in views_at(url) if view["number"] == games + 1)
            yield url


def views_at(url: str) -> Iterator[dict]:
    with _open(url + "events") as stream:
        yield from (json.loads(line[6:]) for line in stream if line.startswith(b"data: {"))


def timed_s(job: Callable[[], object]) -> float:
    started_s = time.perf_counter()
    job()
    return time.perf_counter() - started_s


def taps_s(url: str) -> tuple[float, float]:
    """The medians of a tap, until its result has reached a page, and of a bare request."""
    views, pauses = views_at(url), random.Random(0)
    view, taps, bare = next(views), [], []

    def tap(**fields: str) -> None:
        nonlocal view
        body = json.dumps({"game": view["number"], "id": str(len(taps)), **fields}).encode()
        _open(Request(url + "tap", body, {"Content-Type": "application/json"})).close()
        view = next(each for each in views if each["edition"] > view["edition"])

    for square in _OPEN_WATER:
        for fields in [{"kind": "square", "square": square}, {"kind": "miss"}] * 2:
            time.sleep(pauses.uniform(0.05, 0.1))  # or taps would fall in step with the referee
            taps.append(timed_s(lambda fields=fields: tap(**fields)))
            bare.append(timed_s(lambda: _open(url + "icon.svg").read()))
    return median(taps), median(bare)


def page_s(browser: Browser, url: str, shown: str) -> float:
    """The median time until `shown` is on the screen of a phone that has never been here."""
    times_s = []
    for _ in range(_PAGE_LOADS):
        phone = browser.new_page(viewport=PHONE, has_touch=True)
        network = phone.context.new_cdp_session(phone)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", _WI_FI)
        phone.goto(url, wait_until="commit")
        moment = phone.wait_for_function(
            f"() => document.querySelector('{shown}') && performance.now()"
        )
        times_s.append(moment.json_value() / 1000)
        phone.close()
    return median(times_s)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=90, help="in the long evening")
    evenings = {"A new evening": 0, "A long evening": parser.parse_args().games}
    with sync_playwright() as driver:
        chromium = next(filter(None, map(shutil.which, BROWSERS)))
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        for name, games in evenings.items():
            with referee_after(games) as url:
                tap_s, request_s = taps_s(url)
                first_s = page_s(browser, url, ".grid")
                least_s = page_s(browser, url + "icon.svg", "svg")
            print(
                f"{name} ({games} games): a tap {1000 * tap_s:.0f} ms, "
                f"{tap_s / request_s:.1f} times a bare request; "
                f"the first page {first_s:.2f} s, {first_s / least_s:.1f} times one small file"
            )


if __name__ == "__main__":
    main()
