import errno
import hashlib
import io
import os
import random
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from assistant.downloads.folders import fetch_source, find
from assistant.downloads.sources import ModelSource, PinnedFile, source_of
from assistant.errors import BattleshotsError

WEIGHTS = random.Random(0).randbytes(300_000)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requested = self.path
        hub.ranges.append(self.headers["Range"])
        start = int(self.headers["Range"][6:-1]) if self.headers["Range"] and hub.resumes else 0
        if "/gone/" in self.path:
            self.send_error(404)
            return
        if len(hub.ranges) <= hub.busy_for:
            self.send_response(hub.busy[0])
            self.send_header(*hub.busy[1:])
            self.end_headers()
            return
        self.send_response(hub.status or (206 if start else 200))
        self.send_header("Content-Length", str(len(hub.body) - start))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(hub.body[start : hub.cut_after])

    def log_message(self, *_):
        pass


class SocksHandler(Handler):
    """Agrees to connect to an IPv4 address, and then answers as that server itself."""

    def handle(self):
        self.rfile.read(3)
        self.wfile.write(b"\5\0")
        self.wfile.write(b"\5\0" + self.rfile.read(10)[2:])
        super().handle()


class Hub(ThreadingHTTPServer):
    body, cut_after, status, resumes, busy_for = WEIGHTS, None, None, True, 0
    busy = 429, "RateLimit", '"resolvers";r=0;t=42'

    def source(self, name="weights.bin", unpacks_to=None):
        url = f"http://127.0.0.1:{self.server_port}/{name}"
        pin = PinnedFile(name, (url,), len(self.body), hashlib.sha256(self.body).hexdigest())
        return ModelSource("toy", "Toy", (pin,), unpacks_to)

    def zipped(self, members):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, text in members.items():
                archive.writestr(name, text)
        self.body = buffer.getvalue()
        return self.source("toy.zip", "toy-1")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setenv("BATTLESHOTS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("BATTLESHOTS_MODELS", raising=False)
    with Hub(("127.0.0.1", 0), Handler) as server:
        server.ranges, server.waits_s = [], []
        monkeypatch.setattr(time, "sleep", server.waits_s.append)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def by_hand(hub, tmp_path, monkeypatch):
    (tmp_path / "usb").mkdir()
    monkeypatch.setenv("BATTLESHOTS_MODELS", str(tmp_path / "usb"))
    return tmp_path / "usb"


def weights(source):
    return (fetch_source(source) / "weights.bin").read_bytes()


def test_a_warm_start_downloads_nothing(hub, capsys):
    assert weights(hub.source()) == WEIGHTS
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "weights.bin" in printed.err
    assert weights(hub.source()) == WEIGHTS
    assert len(hub.ranges) == 1


def test_a_cut_off_download_is_not_used_and_is_resumed_by_the_next_run(hub):
    hub.cut_after = 1 << 17
    with pytest.raises(BattleshotsError, match="cut off"):
        fetch_source(hub.source())
    assert find(hub.source()) is None
    hub.cut_after = None
    assert weights(hub.source()) == WEIGHTS
    assert hub.ranges[1] == hub.ranges[-1] == f"bytes={1 << 17}-"


@pytest.mark.parametrize("busy", [Hub.busy, (503, "Retry-After", "42")])
def test_a_busy_server_is_waited_for_as_long_as_it_asks(hub, busy, capsys):
    hub.busy_for, hub.busy = 2, busy
    assert weights(hub.source()) == WEIGHTS
    assert hub.waits_s == [43, 43]
    assert "again in 43 s" in capsys.readouterr().err


def test_a_download_during_play_prints_nothing(hub, capfd):
    hub.busy_for, shares = 1, []
    fetch_source(hub.source(), lambda share, _wait_s: shares.append(share))
    assert (capfd.readouterr(), shares[-1]) == (("", ""), 1)


def test_a_file_that_is_not_at_its_first_address_is_taken_from_the_next(hub):
    [pin] = hub.source().files
    gone = pin.urls[0].replace("/weights", "/gone/weights")
    with pytest.raises(BattleshotsError, match="error 404"):
        fetch_source(ModelSource("toy", "Toy", (replace(pin, urls=(gone,)),)))
    assert weights(ModelSource("toy", "Toy", (replace(pin, urls=(gone, *pin.urls)),))) == WEIGHTS


@pytest.mark.parametrize("scheme", ["socks", "socks5", "socks4"])
def test_a_proxy_for_other_protocols_does_not_get_in_the_way(hub, monkeypatch, scheme):
    """The hub stands in for the proxy, and for the server behind it."""
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", f"127.0.0.1:{hub.server_port}")
    monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{hub.server_port}")
    assert weights(hub.source()) == WEIGHTS
    assert hub.requested.startswith("http://")


@pytest.mark.parametrize("scheme", ["socks", "socks5"])
def test_a_socks_proxy_is_used(hub, monkeypatch, scheme):
    hub.RequestHandlerClass = SocksHandler
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", "")
    monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{hub.server_port}")
    assert weights(hub.source()) == WEIGHTS


def test_a_server_that_stays_busy_is_not_called_a_lost_connection(hub):
    hub.busy_for = 99
    with pytest.raises(BattleshotsError, match="429, as it is too busy"):
        fetch_source(hub.source())


def test_a_model_that_the_first_release_downloaded_is_found(hub, tmp_path):
    (folder := tmp_path / "cache/models/toy").mkdir(parents=True)
    (folder / "weights.bin").write_bytes(WEIGHTS)
    assert (fetch_source(hub.source()), hub.ranges) == (folder, [])


@pytest.mark.parametrize("resumes", [True, False])
def test_a_bad_first_half_is_fetched_again(hub, tmp_path, resumes):
    hub.resumes = resumes
    (tmp_path / "cache/models/toy").mkdir(parents=True)
    (tmp_path / "cache/models/toy/weights.bin.part").write_bytes(b"junk")
    assert weights(hub.source()) == WEIGHTS


@pytest.mark.parametrize("body", [WEIGHTS[::-1], b"<h1>Sign in</h1>", WEIGHTS * 2], ids=len)
def test_the_wrong_content_is_thrown_away(hub, tmp_path, body):
    source, hub.body = hub.source(), body
    with pytest.raises(BattleshotsError, match="wrong SHA-256"):
        fetch_source(source)
    assert not list(tmp_path.rglob("weights*"))


def test_a_cached_file_that_changed_is_replaced(hub):
    path = fetch_source(hub.source()) / "weights.bin"
    path.write_bytes(WEIGHTS[::-1])
    assert weights(hub.source()) == WEIGHTS


def test_offline_advice_gives_the_address_and_the_setting(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(BattleshotsError, match=r"no connection.*weights\.bin.*BATTLESHOTS_MODELS"):
        fetch_source(hub.source())


@pytest.mark.parametrize("folder", ["~no-such-user", "n" * 300], ids=["tilde", "too long"])
def test_an_odd_path_for_the_models_is_named(hub, folder, monkeypatch):
    monkeypatch.setenv("BATTLESHOTS_MODELS", folder)
    with pytest.raises(BattleshotsError, match="which is not a folder"):
        find(hub.source())


def test_a_refusal_is_named(hub):
    hub.status, hub.body = 403, b"Acc\xe8s"
    with pytest.raises(BattleshotsError, match="answered with error 403"):
        fetch_source(hub.source())


def test_a_full_disk_is_not_blamed_on_the_network(hub, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BattleshotsError, match=r"No space left.*Free at least"):
        fetch_source(hub.source())


def test_two_copies_share_one_download(hub):
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(weights, [hub.source()] * 2)) == [WEIGHTS] * 2
    assert len(hub.ranges) == 1


def test_a_folder_supplied_by_hand_is_checked_and_nothing_is_downloaded(hub, by_hand):
    with pytest.raises(BattleshotsError, match="is missing"):
        fetch_source(hub.source())
    (by_hand / "weights.bin").write_bytes(b"something else")
    with pytest.raises(BattleshotsError, match="not the pinned file"):
        fetch_source(hub.source())
    (by_hand / "weights.bin").write_bytes(WEIGHTS)
    assert fetch_source(hub.source()) == by_hand
    assert hub.ranges == []


def test_a_zip_can_be_supplied_packed_or_unpacked(hub, by_hand):
    source = hub.zipped({"toy-1/graph": "fst"})
    (by_hand / "toy.zip").write_bytes(hub.body)
    assert (fetch_source(source) / "graph").read_text() == "fst"
    (by_hand / "toy-1").mkdir()
    assert fetch_source(source) == by_hand / "toy-1"
    assert hub.ranges == []


def test_a_zip_is_unpacked_again_when_a_file_goes_missing(hub):
    source = hub.zipped({"toy-1/am/final": "model", "toy-1/graph": "fst"})
    (fetch_source(source) / "graph").unlink()
    assert (fetch_source(source) / "graph").read_text() == "fst"
    assert len(hub.ranges) == 1


def test_a_zip_cannot_write_outside_its_folder(hub, tmp_path):
    fetch_source(hub.zipped({"toy-1/../../stray": "x"}))
    assert list(tmp_path.rglob("stray")) == [tmp_path / "cache/models/toy/toy-1/stray"]


def test_a_mirror_replaces_only_its_own_host(monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "https://mirror.example/")
    assert source_of("whisper").files[0].urls[0].startswith("https://mirror.example/openai/")
    assert "mirror" not in source_of("vosk").files[0].urls[0]


@pytest.mark.parametrize("mirror", ["", "mirror.example", "http://[bad"])
def test_a_mistyped_mirror_is_one_message(hub, mirror):
    pin = PinnedFile("weights.bin", (f"{mirror}/weights.bin",), 1, "")
    with pytest.raises(BattleshotsError, match="no connection"):
        fetch_source(ModelSource("toy", "Toy", (pin,)))
