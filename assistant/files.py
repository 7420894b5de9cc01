"""Writes a file whole or not at all."""

import os
import shutil
import threading
from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    """If this raises `OSError`, or the power fails, whatever was at `path` is still there."""
    if path.exists() and not path.is_file():  # a device or a pipe has nothing to keep
        path.write_bytes(content)
        return
    path = path.resolve()  # a link stays a link
    part = path.with_name(f".battleshots-{os.getpid()}-{threading.get_ident()}.part")
    try:
        with part.open("wb") as file:
            if path.exists():
                shutil.copymode(path, part)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
