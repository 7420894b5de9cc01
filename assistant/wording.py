"""Reads grammars/ and the reader: what can be said, and the referee's own lines."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from assistant import places
from assistant.errors import BattleshotsError
from assistant.language.grammar import Grammar, Vocabulary, Wordings
from assistant.language.phrasebook import Phrasebook
from assistant.understanding.network import ReaderNetwork
from assistant.understanding.reader import Reader


@lru_cache(maxsize=8)
def load_grammar(vocabulary: Vocabulary) -> Grammar:
    return _compiled(replace(vocabulary, expecting=frozenset())).expecting(vocabulary.expecting)


@lru_cache(maxsize=8)
def _compiled(vocabulary: Vocabulary) -> Grammar:
    return Grammar(load_wordings(), vocabulary)


@cache
def load_wordings() -> Wordings:
    tables = _merged(places.shipped("grammars"))
    return Wordings(*(tables[field.name] for field in fields(Wordings)))


def reader_weights() -> Path:
    return places.shipped("models") / "reader.npz"


@cache
def load_reader() -> Reader:
    return Reader(_load_network)


def _load_network() -> ReaderNetwork:
    import onnxruntime  # plain typed play never needs it

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    with np.load(reader_weights()) as stored:
        session = onnxruntime.InferenceSession(stored["graph"].tobytes(), options)
        pieces = stored["pieces"].tobytes().decode().split()
        return ReaderNetwork(partial(session.run, None), stored["labels"].tolist(), pieces)


def load_phrasebook(*, seed: int = 0, say_as: Mapping[str, str] | None = None) -> Phrasebook:
    tables = _merged(places.shipped("grammars") / "lines")
    templates = {
        key: [value] if isinstance(value, str) else value for key, value in tables["lines"].items()
    }
    return Phrasebook(templates, tables["letters"], tables["nato"], seed=seed, say_as=say_as)


@cache
def _merged(folder: Path) -> dict[str, dict[str, Any]]:
    tables: dict[str, dict[str, Any]] = defaultdict(dict)
    for path in sorted(folder.glob("*.toml")):
        try:
            document = tomllib.loads(path.read_text("utf-8-sig"))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise BattleshotsError(f"{path} cannot be read: {error}.") from None
        for name, table in document.items():
            if twice := tables[name].keys() & table.keys():
                raise BattleshotsError(f"{path} defines {name}.{min(twice)} a second time.")
            tables[name].update(table)
    return tables
