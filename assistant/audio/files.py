"""Read recordings of any length, rate, channel count and format."""

import io
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile

from assistant.audio.convert import RATES_HZ, Converter
from assistant.audio.format import RATE_HZ, Samples, silence
from assistant.audio.pipe import decode_pcm16
from assistant.errors import BattleshotsError

_BLOCK_S = 0.5
_STDERR = 2
_STDERR_LOCK = threading.Lock()
# ffmpeg also follows playlists, which can name other files and servers. These hold their own sound.
_CONTAINERS = "mov,matroska,aac,amr,asf,avi,caf,flac,mp3,mpegts,ogg,wav"


def read_blocks(path: str | os.PathLike[str]) -> Iterator[Samples]:
    """Yield a recording in short blocks, none of them empty, in flat memory.

    A file that is cut short gives the sound it has. One that is no recording at all raises
    `BattleshotsError` before the first block.
    """
    path = Path(path)
    with _open(path) as file:
        try:
            with _decoder_silenced():
                recording = soundfile.SoundFile(_nameless(file))
        except soundfile.SoundFileError:
            yield from _decode_with_ffmpeg(path)
        else:
            with recording:
                yield from filter(len, _decode(recording, path))


def read_all(path: str | os.PathLike[str]) -> Samples:
    """A whole recording, for those known to be short."""
    return np.concatenate([silence(0), *read_blocks(path)])


def _open(path: Path) -> BinaryIO:
    try:
        if path.is_dir():
            raise BattleshotsError(f"{path} is a folder, not a recording.")
        if path.is_file() and path.stat().st_size == 0:
            raise BattleshotsError(f"{path} is an empty file, not a recording.")
        return path.open("rb", buffering=0)
    except FileNotFoundError:
        raise BattleshotsError(f"There is no recording at {path}.") from None
    except OSError as error:
        raise BattleshotsError(f"Cannot read {path}: {error.strerror}.") from None


def _nameless(file: BinaryIO) -> BinaryIO | int:
    """So that content decides the format. Windows cannot pass descriptors, but a pipe needs one."""
    return io.FileIO(file.fileno(), closefd=False) if file.seekable() else os.dup(file.fileno())


def _decode(recording: soundfile.SoundFile, path: Path) -> Iterator[Samples]:
    if recording.samplerate not in RATES_HZ:
        raise BattleshotsError(
            f"{path} claims a sample rate of {recording.samplerate} Hz. "
            f"Rates from {RATES_HZ[0]} to {RATES_HZ[-1]} Hz can be read."
        )
    converter = Converter(recording.samplerate, recording.channels)
    block_frames = int(_BLOCK_S * recording.samplerate)
    readable = False
    try:
        while len(frames := _read(recording, block_frames)):
            readable = True
            yield converter.convert(frames)
    except soundfile.SoundFileError:
        if not readable:
            raise BattleshotsError(f"{path} is damaged: none of its sound can be read.") from None
    yield converter.finish()


def _read(recording: soundfile.SoundFile, count: int) -> Samples:
    with _decoder_silenced() if recording.subtype.startswith("MPEG") else nullcontext():
        return np.asarray(recording.read(count, "float32", always_2d=True))


@contextmanager
def _decoder_silenced() -> Iterator[None]:
    """The MP3 decoder prints its complaints straight to standard error, and has no switch."""
    with _STDERR_LOCK, ExitStack() as restore:
        if sys.__stderr__:  # or the descriptor is some file of ours
            restore.callback(os.close, kept := os.dup(_STDERR))
            restore.callback(os.dup2, kept, _STDERR)
            restore.callback(os.close, nowhere := os.open(os.devnull, os.O_WRONLY))
            os.dup2(nowhere, _STDERR)
        yield


def _decode_with_ffmpeg(path: Path) -> Iterator[Samples]:
    ffmpeg = shutil.which("ffmpeg")
    if ffmpeg is None:
        raise BattleshotsError(
            f"{path} is not a WAV, AIFF, FLAC, MP3 or Ogg recording. "
            "For m4a or WebM, install ffmpeg or convert the file to WAV."
        )
    command = [ffmpeg, "-nostdin", "-protocol_whitelist", "file", "-format_whitelist", _CONTAINERS]
    command += ["-i", f"file:{path}", "-vn", "-ar", str(RATE_HZ), "-ac", "2", "-f", "s16le", "-"]
    readable = False
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        # If our reader stops early, closing the pipe ends ffmpeg.
        for block in filter(len, decode_pcm16(process.stdout, RATE_HZ, channels=2)):
            readable = True
            yield block
    if process.returncode and not readable:
        raise BattleshotsError(f"{path} is not a recording, or it is too damaged to read.")
