"""Whisper in PyTorch, as functions of its stored weights, for audio of any length."""

import re
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from assistant.hearing.whisper.shape import HEAD_WIDTH, HEADS, LAYERS
from assistant.hearing.whisper.tokens import PROMPT, kept_tokens

# Most of what Whisper knows of words and names is in these, so they are left as they are.
_FIXED = re.compile(r"embed|decoder.*fc\d\.weight")


class Whisper:
    def __init__(self, folder: Path, device: str = "cpu") -> None:
        stored = load_file(folder / "model.safetensors", device)
        self.weights = {name.removeprefix("model."): value for name, value in stored.items()}
        kept = kept_tokens(folder / "tokenizer.json")
        self.dropout = 0.0
        self._embeddings = self.weights.pop("decoder.embed_tokens.weight")[list(kept.values())]
        self.tuned = {
            name: value for name, value in self.weights.items() if not _FIXED.search(name)
        }

    @torch.no_grad()
    def load(self, tuned: dict[str, Tensor]) -> None:
        for name, value in tuned.items():
            self.tuned[name].copy_(value)

    def encode(self, features: Tensor, layers: int = LAYERS) -> list[Tensor]:
        """What each layer of the encoder makes of the sound."""
        x = features
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            # As a product, since a GPU plans a convolution afresh for every length.
            windows = functional.pad(x, (0, 0, 1, 1)).unfold(1, 3, stride).flatten(2)
            weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
            x = functional.gelu(functional.linear(windows, weight.flatten(1), bias))
        states = [x + self.weights["encoder.embed_positions.weight"][: x.shape[1]]]
        for layer in range(layers):
            x = self._attend(f"encoder.layers.{layer}.self_attn", states[-1])
            states.append(self._feed_forward(f"encoder.layers.{layer}", x))
        return states[1:]

    def decode(self, encoded: Tensor, given: Tensor) -> Tensor:
        """Logits for the token after the prompt, and after each later one that is given."""
        heard = self._normalise("encoder.layer_norm", encoded)
        places = self.weights["decoder.embed_positions.weight"][: given.shape[1]]
        x = self._embeddings[given] + places
        for layer in range(LAYERS):
            x = self._attend(f"decoder.layers.{layer}.self_attn", x, causal=True)
            x = self._attend(f"decoder.layers.{layer}.encoder_attn", x, heard)
            x = self._feed_forward(f"decoder.layers.{layer}", x)
        x = self._normalise("decoder.layer_norm", x[:, len(PROMPT) - 1 :])
        with torch.autocast(x.device.type, enabled=False):  # rounding would blur close letters
            return functional.linear(x.float(), self._embeddings)

    def _linear(self, name: str, x: Tensor) -> Tensor:
        return functional.linear(
            x, self.weights[f"{name}.weight"], self.weights.get(f"{name}.bias")
        )

    def _normalise(self, name: str, x: Tensor) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.layer_norm(x, weight.shape, weight, bias)

    def _attend(
        self, name: str, x: Tensor, to: Tensor | None = None, causal: bool = False
    ) -> Tensor:
        normal = self._normalise(f"{name}_layer_norm", x)
        source = normal if to is None else to
        query, key, value = (
            self._linear(f"{name}.{part}_proj", given).unflatten(2, (HEADS, -1)).transpose(1, 2)
            for part, given in (("q", normal), ("k", source), ("v", source))
        )
        # Written out, since torch's fused attention learns three times as slowly in bfloat16.
        affinity = query @ key.transpose(2, 3) * HEAD_WIDTH**-0.5
        if causal:
            affinity = affinity + affinity.new_full(affinity.shape[2:], -torch.inf).triu(1)
        mixed = affinity.softmax(-1) @ value
        return self._added(x, self._linear(f"{name}.out_proj", mixed.transpose(1, 2).flatten(2)))

    def _feed_forward(self, name: str, x: Tensor) -> Tensor:
        wide = self._linear(f"{name}.fc1", self._normalise(f"{name}.final_layer_norm", x))
        return self._added(x, self._linear(f"{name}.fc2", functional.gelu(wide)))

    def _added(self, x: Tensor, change: Tensor) -> Tensor:
        return x + functional.dropout(change, self.dropout, torch.is_grad_enabled())
