"""Appends to an evening's journal. One step is one line, on the disk before `append` returns."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from io import FileIO
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.errors import BattleshotsError
from assistant.evening.changes import Change
from assistant.journal import codec
from assistant.journal.dialogue import fields_of
from assistant.journal.folder import SUFFIX, evenings_folder, list_evenings
from assistant.journal.reading import SavedEvening, read_evening
from assistant.journal.summaries import opened_index
from assistant.language.questions import Dialogue


class Journal:
    """A disk that fails stops no game: steps wait in memory, and are saved once it recovers."""

    def __init__(self, path: Path, header: codec.Header) -> None:
        self.path = path
        self.fault: str | None = None
        """Why there are steps that could not be saved."""
        self.closed = False
        self._unsaved, self._check = codec.encoded(header, 0)
        self._steps = 0
        self._file: FileIO | None = None
        self._lock = _lock_of(path)

    @classmethod
    def new(cls) -> "Journal":
        """No file is made until there is a step to save."""
        now = datetime.now(UTC)
        # In UTC, so that names keep their order when the clocks change or the laptop travels.
        name = f"{now:%Y-%m-%dT%H%M%S.%f}Z-{os.getpid()}{SUFFIX}"
        started = now.astimezone().isoformat(timespec="seconds")
        return cls(evenings_folder() / name, codec.Header(codec.FORMAT, started))

    @classmethod
    def resume(cls, path: Path) -> "tuple[Journal, SavedEvening]":
        """The evening is read under the lock, so that no other copy can have added to it."""
        # An older release must refuse what is added now, rather than take it for damage.
        journal = cls(path, codec.Header(codec.FORMAT))
        _claim(journal._lock, "Carry on there, or close it first.")
        return journal, read_evening(path)

    @property
    def unsaved_steps(self) -> int:
        return min(self._steps, self._unsaved.count(b"\n"))

    def append(
        self, changes: Sequence[Change], at_s: float, dialogue: Dialogue | None = None
    ) -> None:
        step = codec.SavedStep(
            at_s, round(time.time(), 1), changes, dialogue and fields_of(dialogue)
        )
        line, self._check = codec.encoded(step, self._check)
        self._unsaved += line
        self._steps += 1
        self._save()

    def close(self) -> None:
        if self.fault:
            self._save()
        if self._file:
            with suppress(OSError, BattleshotsError):
                self._file.close()
                with opened_index(self.path.parent) as index:
                    index.summary(self.path)
        self._file, self.closed = None, True
        self._lock.release(force=True)

    def _save(self) -> None:
        try:
            file = self._file or self._open()
            # A write that stops part of the way goes on from that byte, so no line is torn.
            while self._unsaved:
                self._unsaved = self._unsaved[file.write(self._unsaved) :]
            os.fsync(file.fileno())
            self.fault = None
        except OSError as error:
            self.fault = error.strerror or str(error)

    def _open(self) -> FileIO:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError, NotImplementedError):  # some network drives have no locks
            self._lock.acquire()
        self._file = file = FileIO(self.path, "a+")
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":  # a line torn by a crash stays as it is, and alone
                self._unsaved = b"\n" + self._unsaved
        else:
            _sync_folder(self.path.parent)
        return file


def another_copy_is_running() -> bool:
    try:
        for lock in map(_lock_of, list_evenings()[-3:]):
            _claim(lock, "")
            lock.release()
    except BattleshotsError:
        return True
    return False


def delete_evening(path: Path) -> None:
    lock = _lock_of(path)
    _claim(lock, "Close it first.")
    try:
        path.unlink()
    except OSError as error:
        raise BattleshotsError(f"Cannot delete {path}: {error.strerror}.") from None
    finally:
        lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()
    with opened_index(path.parent):
        pass  # its names leave the index too


def _lock_of(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)


def _claim(lock: FileLock, advice: str) -> None:
    try:
        lock.acquire()
    except Timeout:
        raise BattleshotsError(
            f"Another copy of Battleshots has that evening open. {advice}"
        ) from None
    except (OSError, NotImplementedError):
        pass  # where no lock can be made, no other copy holds one


def _sync_folder(folder: Path) -> None:
    """So that a new file's name outlasts a power cut. Windows cannot, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
