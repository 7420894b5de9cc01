"""The tuned model in the form that runs: built once from the download, then kept in the cache."""

import hashlib
import json
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from assistant import places
from assistant.downloads.folders import fetch
from assistant.files import replace_file
from assistant.hearing.weights import BASE, base_sha256, tuned_whisper
from assistant.hearing.whisper.tokens import kept_tokens

_FORMAT = 4
"""Raise this when graphs.py or tokens.py changes what they make."""
_GRAPHS, _TOKENS = ("encoder.onnx", "decoder.onnx"), "tokens.json"
_CHECKSUM = "checksum"


@dataclass(frozen=True, slots=True)
class Compiled:
    """ONNX Runtime holds on to a graph that it is given as bytes, so a file saves 110 MB."""

    encoder: Path | bytes
    decoder: Path | bytes
    tokens: list[str]


def load_compiled(tuning: Path) -> Compiled:
    with suppress(OSError, ValueError):  # whatever is missing or damaged is simply built again
        return _read(_cached(tuning))
    encoder, decoder, tokens = _build(tuning)
    with suppress(OSError, ValueError):  # a full or read-only cache costs only time and memory
        _write(folder := _cached(tuning), encoder, decoder, json.dumps(tokens).encode())
        return _read(folder)
    return Compiled(encoder, decoder, tokens)


def _cached(tuning: Path) -> Path:
    identity = hashlib.sha256(f"{_FORMAT} {base_sha256()}".encode() + tuning.read_bytes())
    return places.cache() / "recogniser" / identity.hexdigest()[:32]


def _build(tuning: Path) -> tuple[bytes, bytes, list[str]]:
    from assistant.hearing.whisper.graphs import decoder_graph, encoder_graph

    download = fetch(BASE)
    tokens = kept_tokens(download / "tokenizer.json")
    weights = tuned_whisper(download, tuning, tokens)
    return encoder_graph(weights), decoder_graph(weights), list(tokens)


def _read(folder: Path) -> Compiled:
    if (folder / _CHECKSUM).read_bytes() != _checksum(folder):
        raise ValueError(f"{folder} is damaged")
    encoder, decoder = (folder / name for name in _GRAPHS)
    return Compiled(encoder, decoder, json.loads((folder / _TOKENS).read_bytes()))


def _write(folder: Path, *contents: bytes) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in zip((*_GRAPHS, _TOKENS), contents, strict=True):
        replace_file(folder / name, content)
    replace_file(folder / _CHECKSUM, _checksum(folder))


def _checksum(folder: Path) -> bytes:
    checksum = 0
    for name in (*_GRAPHS, _TOKENS):
        with (folder / name).open("rb") as file:
            for block in iter(partial(file.read, 1 << 20), b""):
                checksum = zlib.crc32(block, checksum)
    return str(checksum).encode()
