"""The reader's network in torch, started from MiniLM, and the file that the product reads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from assistant.understanding.network import HEADS, MOST_PIECES, ROLES, Pieces

_SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
_LAYERS, _WIDTH = 6, 384
_SOURCE_NAMES = {
    "out": "attention.output.dense",
    "attended": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "fed": "output.LayerNorm",
}
# Few levels compress well: about five bits for a weight, and three for a word's.
_LEVELS, _WORD_LEVELS = 31, 7


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.qkv, self.out = nn.Linear(_WIDTH, 3 * _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        self.up, self.down = nn.Linear(_WIDTH, 4 * _WIDTH), nn.Linear(4 * _WIDTH, _WIDTH)
        self.attended, self.fed = nn.LayerNorm(_WIDTH, 1e-12), nn.LayerNorm(_WIDTH, 1e-12)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        split = self.qkv(states).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(*split, present[:, None, None])
        states = self.attended(states + self.out(mixed.transpose(1, 2).flatten(2)))
        return self.fed(states + self.down(functional.gelu(self.up(states))))


class Model(nn.Module):
    """The words stay as MiniLM has them, so that those it never sees here keep their sense."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__()
        self.labels = list(labels)
        self.pieces = Path(hf_hub_download(_SOURCE, "vocab.txt")).read_text("utf-8").split()
        self.speller = Pieces(self.pieces)
        source = load_file(hf_hub_download(_SOURCE, "model.safetensors"))
        self._words = _rounded(source["embeddings.word_embeddings.weight"], _WORD_LEVELS)
        self.words = self._words[0] * self._words[1]
        places = source["embeddings.position_embeddings.weight"][:MOST_PIECES]
        self.places = nn.Embedding.from_pretrained(
            places + source["embeddings.token_type_embeddings.weight"][0]
        )
        self.embedded = nn.LayerNorm(_WIDTH, 1e-12)
        self.layers = nn.ModuleList(Layer() for _ in range(_LAYERS))
        self.label, self.role = nn.Linear(_WIDTH, len(labels)), nn.Linear(_WIDTH, len(ROLES))
        self.load_state_dict(_renamed(source), strict=False)

    def forward(self, numbers: Tensor) -> tuple[Tensor, Tensor]:
        """A summary of each sentence, and the state of each piece. Zero is padding."""
        present = numbers > 0
        states = self.embedded(self.words[numbers] + self.places.weight[: numbers.shape[1]])
        for layer in self.layers:
            states = layer(states, present)
        return (states * present[..., None]).sum(1) / present.sum(1, keepdim=True), states

    def export(self, path: Path) -> None:
        stored = {
            "labels": np.array(self.labels),
            "pieces": np.frombuffer(" ".join(self.pieces).encode(), np.uint8),
            "words": self._words[0].numpy(),
            "words.scale": self._words[1].numpy(),
        }
        for name, weights in self.state_dict().items():
            if name.startswith("layers.") and weights.dim() == 2:
                weights, scale = _rounded(weights, _LEVELS)
                stored[f"{name.removeprefix('layers.')}.scale"] = scale.numpy()
            stored[name.removeprefix("layers.")] = weights.numpy()
        np.savez_compressed(path, allow_pickle=False, **stored)


def _rounded(matrix: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    """A row with an outlier gets more levels, so that the rest of it is not lost."""
    typical = 3.5 * matrix.std(dim=1, keepdim=True) / levels
    scale = torch.maximum(typical, matrix.abs().amax(dim=1, keepdim=True) / 127)
    return (matrix / scale).round().to(torch.int8), scale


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
