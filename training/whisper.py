"""Whisper in PyTorch, as functions of its stored weights, for audio of any length."""

import re
from collections.abc import Mapping
from copy import copy
from pathlib import Path
from types import MappingProxyType

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from assistant.hearing.whisper.shape import HEAD_WIDTH, HEADS, LAYERS
from assistant.hearing.whisper.tokens import END, PROMPT, Speller, kept_tokens

IGNORED = -100
_TOKENS = "decoder.embed_tokens.weight"
# Most of what Whisper knows of words and names is in these, so they are left as they are.
_FIXED = re.compile(r"embed|decoder.*fc\d\.weight")
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def mixed_precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16)


class Whisper:
    def __init__(self, folder: Path) -> None:
        stored = load_file(folder / "model.safetensors")
        self.weights = {name.removeprefix("model."): value for name, value in stored.items()}
        kept = kept_tokens(folder / "tokenizer.json")
        self._speller = Speller(list(kept))
        self.weights[_TOKENS] = self.weights[_TOKENS][list(kept.values())]

    @property
    def tuned(self) -> dict[str, Tensor]:
        """The weights that tuning changes."""
        return {name: value for name, value in self.weights.items() if not _FIXED.search(name)}

    def working_copy(self, tuned: Mapping[str, Tensor] = MappingProxyType({})) -> "Whisper":
        """With its matrices as they are multiplied, and copies of `tuned` that take gradients."""
        model = copy(self)
        model.weights = {name: _rounded(value) for name, value in self.weights.items()}
        for name, value in tuned.items():
            model.weights[name] = value.to(model.weights[name].dtype, copy=True).requires_grad_()
        return model

    def spell(self, text: str) -> list[int]:
        return self._speller.spell_phrase(text.split())

    def encode(self, features: Tensor, depth: int = LAYERS) -> list[Tensor]:
        """What comes out of each layer."""
        x, layers = features.transpose(1, 2), []
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
            x = functional.gelu(functional.conv1d(x, weight, bias, stride, padding=1))
        x = self._placed("encoder", x.transpose(1, 2).contiguous())
        for layer in range(depth):
            x = self._attend(f"encoder.layers.{layer}.self_attn", x)
            layers.append(x := self._feed_forward(f"encoder.layers.{layer}", x))
        return layers

    def decode(self, encoded: Tensor, spellings: list[list[int]]) -> tuple[Tensor, Tensor]:
        """Logits for each token and the end, given those before it, and the true tokens."""
        heard = self._normalise("encoder.layer_norm", encoded)
        longest = max(map(len, spellings))
        given = torch.tensor([[*PROMPT, *row] + [END] * (longest - len(row)) for row in spellings])
        wanted = torch.tensor([[*row, END] + [IGNORED] * (longest - len(row)) for row in spellings])
        x = self._placed("decoder", self.weights[_TOKENS][given])
        for layer in range(LAYERS):
            x = self._attend(f"decoder.layers.{layer}.self_attn", x, causal=True)
            x = self._attend(f"decoder.layers.{layer}.encoder_attn", x, heard)
            x = self._feed_forward(f"decoder.layers.{layer}", x)
        x = self._normalise("decoder.layer_norm", x[:, len(PROMPT) - 1 :][wanted != IGNORED])
        return functional.linear(x, self.weights[_TOKENS]), wanted[wanted != IGNORED]

    def _placed(self, part: str, x: Tensor) -> Tensor:
        """In full precision, as every layer adds to it."""
        return x.float() + self.weights[f"{part}.embed_positions.weight"][: x.shape[1]]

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
            affinity = affinity + torch.full(affinity.shape[2:], -torch.inf).triu(1)
        mixed = affinity.softmax(-1) @ value
        return x + self._linear(f"{name}.out_proj", mixed.transpose(1, 2).flatten(2))

    def _feed_forward(self, name: str, x: Tensor) -> Tensor:
        wide = self._linear(f"{name}.fc1", self._normalise(f"{name}.final_layer_norm", x))
        return x + self._linear(f"{name}.fc2", functional.gelu(wide))


def _rounded(weight: Tensor) -> Tensor:
    return weight.bfloat16() if _HAS_BFLOAT16 and weight.ndim > 1 else weight
