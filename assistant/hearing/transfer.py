"""Copy one pinned file from a server, resuming where an earlier try stopped."""

import hashlib
import http.client
import os
import ssl
import sys
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path

import certifi
from rich import progress
from rich.console import Console

from assistant.hearing.sources import PinnedFile

_CHUNK_BYTES = 1 << 16
_TIMEOUT_S = 60
_TRIES = 3


class TransferError(Exception):
    """The network or the server failed. The message completes "Cannot download it: ..."."""


class _CutOffError(TransferError):
    """Worth another try at once."""


def matches(path: Path, pin: PinnedFile) -> bool:
    if not path.is_file() or path.stat().st_size != pin.size_bytes:
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == pin.sha256


def transfer(pin: PinnedFile, target: Path) -> None:
    """`target` appears only once it is whole and has the pinned hash."""
    part = target.with_name(target.name + ".part")
    with _progress_bar(pin) as show:
        for tries_left in reversed(range(_TRIES)):
            resumed = part.exists()
            try:
                _complete(pin, part, show)
            except _CutOffError:
                if tries_left:
                    continue
                raise
            if matches(part, pin):
                part.replace(target)
                return
            part.unlink()
            if not resumed:  # otherwise the fault may lie in the older half
                break
    raise TransferError(
        "what arrived has the wrong SHA-256, so it was thrown away. "
        "A Wi-Fi sign-in page or a proxy may have answered instead"
    )


def _complete(pin: PinnedFile, part: Path, show: Callable[[int], None]) -> None:
    have_bytes = part.stat().st_size if part.exists() else 0
    if have_bytes >= pin.size_bytes:
        return
    with _request(pin.url, have_bytes) as response:
        resumed = response.status == HTTPStatus.PARTIAL_CONTENT
        with part.open("ab" if resumed else "wb") as file:
            while file.tell() <= pin.size_bytes and (chunk := _receive(response)):
                file.write(chunk)
                show(file.tell())
            file.flush()
            os.fsync(file.fileno())


def _request(url: str, from_byte: int) -> http.client.HTTPResponse:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # python.org's Mac build comes with none
    headers = {"User-Agent": "battleshots"}
    if from_byte:
        headers["Range"] = f"bytes={from_byte}-"
    try:
        response: http.client.HTTPResponse = urllib.request.urlopen(
            urllib.request.Request(url, headers=headers), timeout=_TIMEOUT_S, context=context
        )
    except urllib.error.HTTPError as error:
        raise TransferError(f"the server answered with error {error.code}") from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        if isinstance(reason, ssl.SSLCertVerificationError):
            raise TransferError(
                "the server's certificate was not accepted. Check this computer's date, "
                "and whether the Wi-Fi wants you to sign in"
            ) from None
        raise TransferError(f"there is no connection ({reason})") from None
    return response


def _receive(response: http.client.HTTPResponse) -> bytes:
    """The next bytes, or none at the proper end."""
    try:
        chunk = response.read1(_CHUNK_BYTES)
        if chunk or not response.length:
            return chunk
    except (OSError, http.client.HTTPException):
        pass
    raise _CutOffError("the connection was cut off. The next try goes on from where it stopped")


@contextmanager
def _progress_bar(pin: PinnedFile) -> Iterator[Callable[[int], None]]:
    bar = progress.Progress(
        progress.TextColumn(pin.name, markup=False),
        progress.BarColumn(),
        progress.DownloadColumn(),
        progress.TimeRemainingColumn(),
        console=Console(file=sys.stderr),
        redirect_stdout=False,
    )
    with bar:
        task = bar.add_task("", total=pin.size_bytes)
        yield lambda done_bytes: bar.update(task, completed=done_bytes)
