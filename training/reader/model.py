"""The reader's network in torch, started from MiniLM, and the file that the product reads."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import numpy as np
import onnx
import torch
from huggingface_hub import hf_hub_download
from onnx import numpy_helper
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from assistant.language.utterances import STANCES
from assistant.understanding.network import MOST_PIECES, MOST_PIECES_BEFORE, ROLES

_SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
_LAYERS, _WIDTH, _HEADS = 6, 384, 12
_FAMILIES, _FAMILY = 3, {"call": 0, "letter": 0, "row": 0, "hit": 1, "miss": 1, "sunk": 1}
"""Squares, answers and everything else each have a stance of their own."""
_SOURCE_NAMES = {
    "out": "attention.output.dense",
    "attended": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "fed": "output.LayerNorm",
}
# Few levels compress well: about five bits for a weight, and three for a word's.
_LEVELS, _WORD_LEVELS = 31, 7

Scores = tuple[Tensor, Tensor, Tensor]
"""For each label, for each label's stances, and for each piece's roles."""


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.qkv, self.out = nn.Linear(_WIDTH, 3 * _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.up, self.down = nn.Linear(_WIDTH, 4 * _WIDTH), nn.Linear(4 * _WIDTH, _WIDTH)
        self.attended, self.fed = nn.LayerNorm(_WIDTH, 1e-12), nn.LayerNorm(_WIDTH, 1e-12)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        split = self.qkv(states).unflatten(-1, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        queries, keys, values = split.float()
        with torch.autocast("cpu", enabled=False):  # torch's own is slow to train on short lines
            likeness = queries @ keys.transpose(2, 3) / (_WIDTH // _HEADS) ** 0.5
            mixed = likeness.masked_fill(~present[:, None, None], -1e9).softmax(-1) @ values
        states = self.attended(states + self.out(mixed.transpose(1, 2).flatten(2)))
        return self.fed(states + self.down(functional.gelu(self.up(states))))


class Model(nn.Module):
    """The words stay as MiniLM has them, so that those it never sees here keep their sense."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        self.labels = list(labels)
        self.pieces = Path(hf_hub_download(_SOURCE, "vocab.txt")).read_text("utf-8").split()
        source = load_file(hf_hub_download(_SOURCE, "model.safetensors"))
        self.words = Rounded(source["embeddings.word_embeddings.weight"], _WORD_LEVELS)
        self.places = nn.Embedding.from_pretrained(
            source["embeddings.position_embeddings.weight"][: MOST_PIECES + MOST_PIECES_BEFORE]
        )
        self.segments = nn.Embedding.from_pretrained(
            source["embeddings.token_type_embeddings.weight"], freeze=False
        )
        self.embedded = nn.LayerNorm(_WIDTH, 1e-12)
        self.layers = nn.ModuleList(Layer() for _ in range(_LAYERS))
        self.label, self.role = nn.Linear(_WIDTH, len(labels)), nn.Linear(_WIDTH, len(ROLES))
        self.stance = nn.Linear(_WIDTH, _FAMILIES * len(STANCES))
        families = [_FAMILY.get(label, _FAMILIES - 1) for label in labels]
        self.families = nn.Buffer(torch.tensor(families))
        self.load_state_dict(_renamed(source), strict=False)

    @torch.no_grad()
    def start_from(self, path: Path) -> None:
        """Takes the weights of a file that `Shipped` saved. Labels that it lacks start afresh."""
        with np.load(path) as file:
            graph, labels = onnx.load_from_string(file["graph"].tobytes()).graph, [*file["labels"]]
        saved = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
        for name, weights in self.named_parameters(prefix="model"):
            if name.startswith("model.label."):
                for label in {*labels} & {*self.labels}:
                    weights[self.labels.index(label)] = saved[name][labels.index(label)]
            elif name in saved:
                weights.copy_(saved[name])
            else:
                rounded = name.removesuffix(".weight")
                weights.copy_(saved[f"{rounded}.integers"] * saved[f"{rounded}.scale"])

    def forward(self, numbers: Tensor, segments: Tensor) -> Scores:
        """Piece number zero is padding."""
        present = numbers > 0
        places = self.places(torch.arange(numbers.shape[1]))
        states = self.embedded(self.words.rows(numbers) + places + self.segments(segments))
        for layer in self.layers:
            states = layer(states, present)
        own = (present & (segments == 0))[..., None].to(states.dtype)
        summaries = (states * own).sum(1) / own.sum(1)
        stances = self.stance(summaries).unflatten(-1, (_FAMILIES, -1))[:, self.families]
        return self.label(summaries), stances, self.role(states)


class Rounded(nn.Module):
    """A matrix as small integers, with a scale for each row.

    A row with an outlier gets more levels, so that the rest of it is not lost.
    """

    def __init__(self, matrix: Tensor, levels: int) -> None:
        super().__init__()
        typical = 3.5 * matrix.std(dim=1, keepdim=True) / levels
        scale = torch.maximum(typical, matrix.abs().amax(dim=1, keepdim=True) / 127)
        self.scale = nn.Buffer(scale)
        self.integers = nn.Buffer((matrix / scale).round().to(torch.int8))

    def rows(self, numbers: Tensor) -> Tensor:
        return self.integers[numbers].float() * self.scale[numbers]


class RoundedLinear(Rounded):
    """ONNX Runtime widens the integers as it loads them. Any later step would cost another copy."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__(linear.weight.detach(), _LEVELS)
        self.bias = linear.bias

    def forward(self, states: Tensor) -> Tensor:
        return states @ self.integers.T.float() * self.scale.T + self.bias


class Shipped(nn.Module):
    """The model as the product runs it: rounded, and giving probabilities."""

    def __init__(self, model: Model, temperatures: Sequence[float]) -> None:
        super().__init__()
        self.model, self.temperatures = deepcopy(model), temperatures
        for layer in self.model.layers:
            for name in ("qkv", "out", "up", "down"):
                setattr(layer, name, RoundedLinear(getattr(layer, name)))

    def forward(self, numbers: Tensor, segments: Tensor) -> tuple[Tensor, ...]:
        outputs = zip(self.model(numbers, segments), self.temperatures, strict=True)
        return tuple((scores / temperature).softmax(-1) for scores, temperature in outputs)

    def save(self, path: Path) -> None:
        names, length = ["numbers", "segments"], {1: torch.export.Dim.DYNAMIC}
        program = torch.onnx.export(
            self.eval(),
            tuple(torch.ones(1, 8, dtype=torch.int64) for _ in names),
            input_names=names,
            dynamic_shapes=(length, length),
            opset_version=20,
            optimize=False,  # it would store the integers widened
            verbose=False,
        )
        graph = program.model_proto
        for part in (*graph.graph.node, *graph.graph.value_info, *graph.graph.input, graph.graph):
            del part.metadata_props[:]  # stack traces, with this machine's paths
        np.savez_compressed(
            path,
            allow_pickle=False,
            graph=np.frombuffer(graph.SerializeToString(), np.uint8),
            labels=np.array(self.model.labels),
            pieces=np.frombuffer(" ".join(self.model.pieces).encode(), np.uint8),
        )


def _renamed(source: dict[str, Tensor]) -> dict[str, Tensor]:
    weights = {}
    for kind in ("weight", "bias"):
        weights[f"embedded.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for layer in range(_LAYERS):
            theirs = f"encoder.layer.{layer}"
            three = (f"{theirs}.attention.self.{each}.{kind}" for each in ("query", "key", "value"))
            weights[f"layers.{layer}.qkv.{kind}"] = torch.cat([source[name] for name in three])
            for ours, name in _SOURCE_NAMES.items():
                weights[f"layers.{layer}.{ours}.{kind}"] = source[f"{theirs}.{name}.{kind}"]
    return weights
