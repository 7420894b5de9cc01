"""Write Whisper's weights out as two ONNX graphs with 7-bit matrices, for audio of any length."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

from assistant.audio.format import Samples
from assistant.hearing.weights import EMBEDDINGS
from assistant.hearing.whisper.shape import HEAD_WIDTH, HEADS, LAYERS, WIDTH

_OPSET = 17
_IR_VERSION = 8


def encoder_graph(weights: Mapping[str, Samples]) -> bytes:
    """From features to what each decoder layer attends to."""
    graph = _Graph(weights)
    x = graph.op("Unsqueeze", graph.op("Transpose", graph.given("features", 2)), graph.ints(0))
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, bias = graph.weight(f"{name}.weight"), graph.weight(f"{name}.bias")
        x = graph.gelu(graph.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
    x = graph.op("Transpose", graph.op("Squeeze", x, graph.ints(0)))
    places = graph.weight("encoder.embed_positions.weight")
    x = graph.op("Add", x, graph.op("Slice", places, graph.ints(0), graph.op("Shape", x, end=1)))
    for layer in range(LAYERS):
        name = f"encoder.layers.{layer}.self_attn"
        normal = graph.normalised(f"{name}_layer_norm", x)
        x = graph.op("Add", x, graph.attention(name, normal, *graph.keys_and_values(name, normal)))
        x = graph.feed_forward(f"encoder.layers.{layer}", x)
    x = graph.normalised("encoder.layer_norm", x)
    for layer in range(LAYERS):
        for part in graph.keys_and_values(f"decoder.layers.{layer}.encoder_attn", x):
            graph.result(part, 3)
    return graph.serialised()


def decoder_graph(weights: Mapping[str, Samples]) -> bytes:
    """One step down a tree of transcripts: `mask` hides all from a token but its own ancestors."""
    graph = _Graph(weights)
    tokens, places = (graph.given(name, 1, TensorProto.INT64) for name in ("tokens", "places"))
    mask = graph.given("mask", 2)
    table = graph.constant(weights[EMBEDDINGS].astype(np.float16))
    x = graph.op("Cast", graph.op("Gather", table, tokens), to=TensorProto.FLOAT)
    x = graph.op(
        "Add", x, graph.op("Gather", graph.weight("decoder.embed_positions.weight"), places)
    )
    for layer in range(LAYERS):
        name = f"decoder.layers.{layer}.self_attn"
        normal = graph.normalised(f"{name}_layer_norm", x)
        keys, values = graph.keys_and_values(name, normal)
        keys = graph.op("Concat", graph.given(f"past{2 * layer}", 3), keys, axis=2)
        values = graph.op("Concat", graph.given(f"past{2 * layer + 1}", 3), values, axis=1)
        graph.result(keys, 3)
        graph.result(values, 3)
        x = graph.op("Add", x, graph.attention(name, normal, keys, values, mask))
        name = f"decoder.layers.{layer}.encoder_attn"
        keys, values = (graph.given(f"heard{2 * layer + part}", 3) for part in (0, 1))
        normal = graph.normalised(f"{name}_layer_norm", x)
        x = graph.op("Add", x, graph.attention(name, normal, keys, values))
        x = graph.feed_forward(f"decoder.layers.{layer}", x)
    x = graph.normalised("decoder.layer_norm", x)
    graph.result(x, 2)
    graph.result(graph.op("LogSoftmax", graph.product(x, weights[EMBEDDINGS])), 2)
    return graph.serialised()


class _Graph:
    """Each method adds nodes and gives the name of their output."""

    def __init__(self, weights: Mapping[str, Samples]) -> None:
        self._weights = weights
        # Filled in place, since ONNX's helpers would copy every weight twice.
        empty, opsets = helper.make_graph([], "whisper", [], []), [helper.make_opsetid("", _OPSET)]
        self._model = helper.make_model(empty, opset_imports=opsets, ir_version=_IR_VERSION)
        graph = self._model.graph
        self._nodes, self._constants = graph.node, graph.initializer
        self._inputs, self._outputs = graph.input, graph.output

    def given(self, name: str, rank: int, kind: int = TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def result(self, name: str, rank: int) -> None:
        self._outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, [None] * rank))

    def serialised(self) -> bytes:
        return bytes(self._model.SerializeToString())

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self._node(kind, inputs, 1, attributes)[0]

    def constant(self, value: ArrayLike) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def ints(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def weight(self, name: str) -> str:
        return self.constant(self._weights[name])

    def product(self, x: str, matrix: Samples) -> str:
        """Signed weights are the quickest. With all 8 bits they overflow where VNNI is lacking."""
        steps = np.maximum(np.abs(matrix).max(axis=1), np.float32(1e-12)) / np.float32(63)
        stored = np.rint(matrix / steps[:, None]).astype(np.int8).T
        rounded, step, zero = self._node("DynamicQuantizeLinear", [x], 3, {})
        middle = self.constant(np.int8(0))
        whole = self.op("MatMulInteger", rounded, self.constant(stored), zero, middle)
        scale = self.op("Mul", step, self.constant(steps))
        return self.op("Mul", self.op("Cast", whole, to=TensorProto.FLOAT), scale)

    def linear(self, name: str, x: str) -> str:
        x = self.product(x, self._weights[f"{name}.weight"])
        return (
            self.op("Add", x, self.weight(f"{name}.bias")) if f"{name}.bias" in self._weights else x
        )

    def normalised(self, name: str, x: str) -> str:
        scale, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", x, scale, bias)

    def gelu(self, x: str) -> str:
        root_two, one, half = (self.constant(np.float32(value)) for value in (2**0.5, 1, 0.5))
        gate = self.op("Add", self.op("Erf", self.op("Div", x, root_two)), one)
        return self.op("Mul", self.op("Mul", x, gate), half)

    def feed_forward(self, name: str, x: str) -> str:
        wide = self.linear(f"{name}.fc1", self.normalised(f"{name}.final_layer_norm", x))
        return self.op("Add", x, self.linear(f"{name}.fc2", self.gelu(wide)))

    def keys_and_values(self, name: str, x: str) -> tuple[str, str]:
        """Keys come ready transposed: (head, width, time) against (head, time, width)."""
        keys, values = self.linear(f"{name}.k_proj", x), self.linear(f"{name}.v_proj", x)
        return self._by_head(keys, (1, 2, 0)), self._by_head(values, (1, 0, 2))

    def attention(self, name: str, x: str, keys: str, values: str, mask: str = "") -> str:
        queries = self._by_head(self.linear(f"{name}.q_proj", x), (1, 0, 2))
        scale = self.constant(np.float32(HEAD_WIDTH**-0.5))
        scores = self.op("Mul", self.op("MatMul", queries, keys), scale)
        shares = self.op("Softmax", self.op("Add", scores, mask) if mask else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=(1, 0, 2))
        return self.linear(f"{name}.out_proj", self.op("Reshape", mixed, self.ints(-1, WIDTH)))

    def _by_head(self, x: str, order: tuple[int, int, int]) -> str:
        split = self.op("Reshape", x, self.ints(-1, HEADS, HEAD_WIDTH))
        return self.op("Transpose", split, perm=order)

    def _node(
        self, kind: str, inputs: Sequence[str], results: int, attributes: Mapping[str, Any]
    ) -> list[str]:
        outputs = [f"{kind}{len(self._nodes)}_{number}" for number in range(results)]
        self._nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs
