"""Copies one pinned file from a server. A download that is cut off goes on where it stopped."""

import os
import re
import time
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import BinaryIO
from urllib.request import getproxies, proxy_bypass

import httpx2

from assistant.downloads.sources import PinnedFile, ShowProgress

_MOST_TRIES = 5
"""In a row, without a byte gained."""
_LONGEST_WAIT_S = 300
_TIMEOUT_S = 15.0
_BUSY = (408, 429, 500, 502, 503, 504)


class TransferError(Exception):
    """The network or the server failed. The message completes "Cannot download it: ..."."""


class _PassingError(TransferError):
    """Another try may do better."""

    def __init__(self, cause: str, wait_s: int | None = None) -> None:
        super().__init__(cause)
        self.wait_s = wait_s


def transfer(pinned: PinnedFile, target: Path, progress: ShowProgress) -> None:
    """`target` appears only once it is whole and has the pinned hash."""
    part = target.with_name(f"{target.name}.part")
    for _ in range(2 if part.exists() else 1):  # a fault may lie in what an earlier run left
        with part.open("ab") as file:
            _complete(pinned, file, progress)
            file.flush()
            os.fsync(file.fileno())
        if pinned.matches(part):
            part.replace(target)
            return
        part.unlink()
    raise TransferError(
        "what arrived has the wrong SHA-256, so it was thrown away. "
        "A Wi-Fi sign-in page or a proxy may have answered instead"
    )


def _complete(pinned: PinnedFile, file: BinaryIO, progress: ShowProgress) -> None:
    tries, most_bytes = 0, file.tell()
    while file.tell() < pinned.size_bytes:
        try:
            _request(pinned, file, progress)
            return
        except _PassingError as error:
            tries = 1 if file.tell() > most_bytes else tries + 1
            most_bytes = max(most_bytes, file.tell())
            if tries == _MOST_TRIES:
                raise
            wait_s = min(error.wait_s or tries, _LONGEST_WAIT_S)
            progress(file.tell() / pinned.size_bytes, wait_s)
            time.sleep(wait_s)


def _request(pinned: PinnedFile, file: BinaryIO, progress: ShowProgress) -> None:
    rest = {"Range": f"bytes={file.tell()}-"} if file.tell() else {}
    try:
        with _client(pinned.urls[0]) as client:
            for url in pinned.urls:
                with client.stream("GET", url, headers=rest) as response:
                    if response.status_code != HTTPStatus.NOT_FOUND or url == pinned.urls[-1]:
                        return _receive(response, file, pinned.size_bytes, progress)
    except (httpx2.ReadError, httpx2.ReadTimeout, httpx2.RemoteProtocolError):
        raise _PassingError("the connection was cut off. The next try resumes") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:  # also a mistyped proxy
        if "certificate" in str(error).lower():
            raise TransferError(
                "the server's certificate was not accepted. Check this computer's date, "
                "and whether the Wi-Fi wants you to sign in"
            ) from None
        raise TransferError(f"there is no connection ({error})") from None


def _client(url: str) -> httpx2.Client:
    """Given only this address's proxy: left to itself, httpx2 fails on any that it cannot use."""
    address, proxies = httpx2.URL(url), getproxies()
    proxy = None if proxy_bypass(address.host) else proxies.get(address.scheme, proxies.get("all"))
    if proxy:  # GNOME writes socks:// for SOCKS 5
        proxy = proxy.replace("socks://", "socks5://") if "://" in proxy else f"http://{proxy}"
    return httpx2.Client(
        transport=httpx2.HTTPTransport(proxy=proxy, retries=2),
        headers={"Accept-Encoding": "identity"},  # a range counts the bytes as they are sent
        follow_redirects=True,
        timeout=float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT") or _TIMEOUT_S),
    )


def _receive(response: httpx2.Response, file: BinaryIO, size: int, progress: ShowProgress) -> None:
    refusal = f"the server answered with error {response.status_code}"
    if response.status_code in _BUSY:
        raise _PassingError(f"{refusal}, as it is too busy. Wait five minutes", _wait_s(response))
    if not response.is_success:
        raise TransferError(refusal)
    if response.status_code != HTTPStatus.PARTIAL_CONTENT:
        file.seek(0)
        file.truncate()
    for chunk in response.iter_bytes():
        file.write(chunk)
        if file.tell() > size:  # a server that sends without end must not fill the disk
            return
        progress(file.tell() / size, 0)


def _wait_s(response: httpx2.Response) -> int | None:
    """Hugging Face gives it as the `t` of a RateLimit header."""
    asked = re.search(r"\bt=(\d+)", response.headers.get("RateLimit", ""))
    with suppress(ValueError):
        return int(asked[1] if asked else response.headers.get("Retry-After", "")) + 1
    return None
