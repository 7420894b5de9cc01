"""A small BERT encoder, in NumPy. It gives a label to a sentence, and a role to each word."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

ROLES = ("none", "main", "other")
MOST_PIECES = 64
HEADS = 12
_PIECE = re.compile(r"[^\W_]+|\S")


class Pieces:
    """BERT's word pieces: always the longest that fits."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self._numbers = {piece: number for number, piece in enumerate(pieces)}

    def __contains__(self, word: str) -> bool:
        return word in self._numbers

    def encode(self, items: Sequence[str]) -> tuple[list[int], list[int]]:
        """The numbers of a whole sentence, and where each item starts among them."""
        numbers, starts = [self._numbers["[CLS]"]], []
        for item in items:
            starts.append(len(numbers))
            numbers += (number for word in _PIECE.findall(item) for number in self._spelt(word))
        return [*numbers, self._numbers["[SEP]"]], starts

    def _spelt(self, word: str) -> list[int]:
        numbers: list[int] = []
        while word:
            starts = ("##" * bool(numbers) + word[:end] for end in range(len(word), 0, -1))
            if (piece := next((each for each in starts if each in self._numbers), None)) is None:
                return [self._numbers["[UNK]"]]
            word = word[len(piece.removeprefix("##")) :]
            numbers.append(self._numbers[piece])
        return numbers


class Verdict(NamedTuple):
    labels: dict[str, float]
    roles: Floats
    """For each item, the probability of each of `ROLES`."""


class Network:
    def __init__(self, stored: Mapping[str, NDArray[Any]]) -> None:
        """A matrix is stored as small integers, with a scale for each row."""
        self.labels: list[str] = stored["labels"].tolist()
        self.pieces = Pieces(stored["pieces"].tobytes().decode().split())
        self._weights = {name: stored[name] for name in stored if name not in ("labels", "pieces")}
        self._layers = sum(name.endswith(".qkv.weight") for name in self._weights)

    def read(self, items: Sequence[str]) -> Verdict | None:
        """None for a sentence longer than any that it was trained on."""
        numbers, starts = self.pieces.encode(items)
        if len(numbers) > MOST_PIECES:
            return None
        states = self._weights["words"][numbers] * self._weights["words.scale"][numbers]
        states = self._norm("embedded", states + self._weights["places.weight"][: len(numbers)])
        for layer in map(str, range(self._layers)):
            states = self._norm(f"{layer}.attended", states + self._attend(layer, states))
            inner = _gelu(self._linear(f"{layer}.up", states))
            states = self._norm(f"{layer}.fed", states + self._linear(f"{layer}.down", inner))
        labels = _softmax(self._linear("label", states.mean(axis=0, keepdims=True)))[0]
        roles = _softmax(self._linear("role", states[starts]))
        return Verdict(dict(zip(self.labels, labels.tolist(), strict=True)), roles)

    def _attend(self, layer: str, states: Floats) -> Floats:
        split = self._linear(f"{layer}.qkv", states).reshape(len(states), 3, HEADS, -1)
        queries, keys, values = split.transpose(1, 2, 0, 3)
        attention = _softmax(queries @ keys.transpose(0, 2, 1) / keys.shape[-1] ** 0.5)
        mixed = (attention @ values).transpose(1, 0, 2).reshape(states.shape)
        return self._linear(f"{layer}.out", mixed)

    def _linear(self, name: str, states: Floats) -> Floats:
        """The integers are widened at each use, which saves 30 MB and costs little time."""
        product = self._weights[f"{name}.weight"].astype(np.float32) @ states.T
        scale, bias = self._weights.get(f"{name}.weight.scale", 1), self._weights[f"{name}.bias"]
        result: Floats = (product * scale).T + bias
        return result

    def _norm(self, name: str, states: Floats) -> Floats:
        centred = states - states.mean(axis=-1, keepdims=True)
        normal: Floats = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + 1e-12)
        scaled: Floats = normal * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return scaled


def _gelu(x: Floats) -> Floats:
    curve: Floats = 0.5 * x * (1 + np.tanh(0.7978846 * (x + 0.044715 * x * x * x)))
    return curve


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares
