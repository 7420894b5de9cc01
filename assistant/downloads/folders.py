"""Find a model's folder: supplied by hand, cached, or downloaded once."""

import errno
import os
import sys
import zipfile
from contextlib import nullcontext
from pathlib import Path

from assistant import places
from assistant.downloads.sources import ModelSource, PinnedFile, ShowProgress, read_source
from assistant.errors import BattleshotsError

_BY_HAND = "BATTLESHOTS_MODELS"


def fetch(name: str) -> Path:
    """The folder of a checked model. Only the first call on a machine uses the network."""
    return fetch_source(read_source(name))


def fetch_source(source: ModelSource, progress: ShowProgress | None = None) -> Path:
    """With `progress` it prints nothing."""
    try:
        return find(source) or _install(source, progress)
    except OSError as error:
        fix = f"Free at least {source.size_mb} MB" if error.errno == errno.ENOSPC else "Fix that"
        raise BattleshotsError(
            f"Cannot keep {source.title} in {_cached(source)}: {error.strerror or error}. "
            f"{fix}, or set BATTLESHOTS_CACHE to another folder."
        ) from None


def find(source: ModelSource) -> Path | None:
    """The model's folder if it is ready for use. This never goes online."""
    supplied, cached = _supplied(source), _cached(source)
    if supplied and source.unpacks_to and (supplied / source.unpacks_to).is_dir():
        return supplied / source.unpacks_to  # no hash fits a folder: the engine checks it
    folder = supplied or cached
    if _lacking(source, folder):
        return None
    if source.unpacks_to is None:
        return folder
    with zipfile.ZipFile(folder / source.files[0].name) as archive:
        sizes = {cached / m.filename: m.file_size for m in archive.infolist() if not m.is_dir()}
    unpacked = all(path.is_file() and path.stat().st_size == size for path, size in sizes.items())
    return cached / source.unpacks_to if unpacked else None


def _cached(source: ModelSource) -> Path:
    return places.cache() / "models" / source.name


def _supplied(source: ModelSource) -> Path | None:
    """Whoever names a folder wants no download, so a mistake in it is an error."""
    if not (value := os.environ.get(_BY_HAND)):
        return None
    # Unlike `Path`'s methods, these never raise: on "~name", or on a folder that is locked.
    root = places.typed_path(value)
    if not (folder := next(filter(os.path.isdir, (root / source.name, root)), None)):
        raise BattleshotsError(f"{_BY_HAND} is set to {root}, which is not a folder.")
    return folder


def _install(source: ModelSource, progress: ShowProgress | None) -> Path:
    from filelock import FileLock, Timeout

    supplied, cached = _supplied(source), _cached(source)
    if supplied and (lacking := _lacking(source, supplied)):
        path = supplied / lacking[0].name
        raise BattleshotsError(
            f"{path} is {'not the pinned file' if path.exists() else 'missing'}. "
            f"Download it from {lacking[0].urls[0]}, or unset {_BY_HAND}."
        )
    cached.mkdir(parents=True, exist_ok=True)
    lock = FileLock(cached.with_name(f"{source.name}.lock"))
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        if not progress:
            print(f"Waiting for another copy to finish fetching {source.title}.", file=sys.stderr)
        held = lock.acquire()
    with held:
        if not supplied:
            _download(source, cached, progress)
        if source.unpacks_to and not find(source):
            with zipfile.ZipFile((supplied or cached) / source.files[0].name) as archive:
                archive.extractall(cached)
    return cached / (source.unpacks_to or "")


def _download(source: ModelSource, folder: Path, progress: ShowProgress | None) -> None:
    if not (lacking := _lacking(source, folder)):
        return
    from assistant.downloads.progress_bar import progress_bar
    from assistant.downloads.transfer import TransferError, transfer

    if not progress:
        print(f"Downloading {source.title} ({source.size_mb} MB), this once.", file=sys.stderr)
    try:
        for pinned in lacking:
            with nullcontext(progress) if progress else progress_bar(pinned.name) as show:
                transfer(pinned, folder / pinned.name, show)
    except TransferError as error:
        raise BattleshotsError(
            f"Cannot download {source.title}: {error}. Try again, or put "
            f"{' and '.join(pinned.urls[0] for pinned in source.files)} in a folder and set "
            f"{_BY_HAND} to it. `battleshots play --text` needs no model."
        ) from None


def _lacking(source: ModelSource, folder: Path) -> list[PinnedFile]:
    return [pinned for pinned in source.files if not pinned.matches(folder / pinned.name)]
