"""Find a model's folder: supplied by hand, cached, or downloaded once."""

import errno
import hashlib
import os
import shutil
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Literal

from assistant import places
from assistant.errors import BattleshotsError
from assistant.hearing.sources import PinnedFile, Source, read_source

ModelName = Literal["whisper-tiny", "vosk-english"]

_BY_HAND = "BATTLESHOTS_MODELS"
_LARGEST_UNPACKED_BYTES = 1 << 30


def fetch(name: ModelName) -> Path:
    """The folder of a checked model. Only the first call on a machine uses the network."""
    return fetch_source(read_source(name))


def fetch_source(source: Source) -> Path:
    try:
        return find(source) or _install(source)
    except OSError as error:
        size_mb = sum(pin.size_bytes for pin in source.files) / 1e6
        fix = f"Free at least {size_mb:.0f} MB" if error.errno == errno.ENOSPC else "Mend that"
        raise BattleshotsError(
            f"Cannot keep {source.title} in {_cached(source)}: {error.strerror or error}. "
            f"{fix}, or set BATTLESHOTS_CACHE to another folder."
        ) from None


def find(source: Source) -> Path | None:
    """The model's folder if it is ready for use. This never goes online."""
    supplied = _supplied(source)
    if supplied and source.unpacks_to and (supplied / source.unpacks_to).is_dir():
        return supplied / source.unpacks_to  # no hash fits a folder: the engine checks it
    folder = supplied or _cached(source)
    if not all(_is_sound(folder / pin.name, pin) for pin in source.files):
        return None
    if source.unpacks_to is None:
        return folder
    whole = _is_unpacked(folder / source.files[0].name, _cached(source))
    return _cached(source) / source.unpacks_to if whole else None


def _cached(source: Source) -> Path:
    return places.cache() / "models" / source.name


def _supplied(source: Source) -> Path | None:
    """Whoever names a folder wants no download, so a mistake in it is an error."""
    if not (value := os.environ.get(_BY_HAND)):
        return None
    root = Path(value).expanduser()
    if not root.is_dir():
        raise BattleshotsError(f"{_BY_HAND} is set to {root}, which is not a folder.")
    return root / source.name if (root / source.name).is_dir() else root


def _install(source: Source) -> Path:
    from filelock import FileLock, Timeout

    supplied, cached = _supplied(source), _cached(source)
    if supplied:
        _require_all(source, supplied)
    cached.mkdir(parents=True, exist_ok=True)
    lock = FileLock(cached.with_name(f"{source.name}.lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        print(f"Waiting for another copy to finish fetching {source.title}.", file=sys.stderr)
        lock.acquire()
    try:
        if ready := find(source):
            return ready
        if not supplied:
            _download(source, cached)
        if source.unpacks_to is None:
            return cached
        _unpack((supplied or cached) / source.files[0].name, source.unpacks_to, cached)
        return cached / source.unpacks_to
    finally:
        lock.release()


def _require_all(source: Source, folder: Path) -> None:
    for pin in source.files:
        if not _is_sound(path := folder / pin.name, pin):
            fault = "is not the pinned file" if path.exists() else "is missing"
            raise BattleshotsError(
                f"{path} {fault}. Download it from {pin.url}, or unset {_BY_HAND}."
            )


def _download(source: Source, folder: Path) -> None:
    from assistant.hearing.transfer import TransferError, transfer

    for pin in source.files:
        if _is_sound(folder / pin.name, pin):
            continue
        print(f"Downloading {pin.name} of {source.title}, this once.", file=sys.stderr)
        try:
            transfer(pin, folder / pin.name)
        except TransferError as error:
            raise BattleshotsError(
                f"Cannot download {source.title}: {error}. Try again when online, or put "
                f"{' and '.join(pin.url for pin in source.files)} in a folder and set "
                f"{_BY_HAND} to it. `battleshots play --text` needs no model."
            ) from None
        _remember(folder / pin.name, pin)


def _is_sound(path: Path, pin: PinnedFile) -> bool:
    """A file is hashed once, and again only if its size or date changes."""
    if not path.is_file():
        return False
    if _receipt(path, pin).exists():
        return True
    from assistant.hearing.transfer import matches

    if not matches(path, pin):
        return False
    _remember(path, pin)
    return True


def _receipt(path: Path, pin: PinnedFile) -> Path:
    status = path.stat()
    identity = ascii((str(path.resolve()), status.st_size, status.st_mtime_ns, pin.sha256))
    return places.cache() / "models" / "checked" / hashlib.sha256(identity.encode()).hexdigest()


def _remember(path: Path, pin: PinnedFile) -> None:
    with suppress(OSError):  # a read-only cache costs only a slower start
        receipt = _receipt(path, pin)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def _is_unpacked(archive: Path, folder: Path) -> bool:
    with zipfile.ZipFile(archive) as zipped:
        sizes = {folder / m.filename: m.file_size for m in zipped.infolist() if not m.is_dir()}
    return all(path.is_file() and path.stat().st_size == size for path, size in sizes.items())


def _unpack(archive: Path, inner: str, folder: Path) -> None:
    """Unpack aside and then rename, so that half a model is never found."""
    staging = folder / "unpacking"
    shutil.rmtree(staging, ignore_errors=True)
    with zipfile.ZipFile(archive) as zipped:
        members = zipped.infolist()
        model = (staging / inner).resolve()
        contained = all((staging / m.filename).resolve().is_relative_to(model) for m in members)
        if not contained or sum(m.file_size for m in members) > _LARGEST_UNPACKED_BYTES:
            raise BattleshotsError(f"{archive} holds more than the model {inner}; not unpacked.")
        zipped.extractall(staging)
    shutil.rmtree(folder / inner, ignore_errors=True)
    model.rename(folder / inner)
    staging.rmdir()
