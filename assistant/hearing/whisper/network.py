"""Run the compiled model: encode an utterance once, then grow a tree of transcripts from it."""

from collections.abc import Sequence

import numpy as np
import onnxruntime

from assistant.audio.format import Samples
from assistant.hearing.whisper.compiled import Compiled
from assistant.hearing.whisper.shape import HEAD_WIDTH, HEADS, LAYERS
from assistant.hearing.whisper.tokens import PROMPT, Spelling

_HIDDEN = np.float32(-1e9)


class Network:
    def __init__(self, compiled: Compiled) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every length of utterance
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            for graph in (compiled.encoder, compiled.decoder)
        )

    def listen(self, features: Samples) -> "Transcripts":
        """The root of the tree."""
        return Transcripts(self._decoder, self._encoder.run(None, {"features": features}))


class Transcripts:
    """All branches share one cache of keys and values, so none is ever copied or reordered."""

    def __init__(self, decoder: onnxruntime.InferenceSession, heard: Sequence[Samples]) -> None:
        self._decoder = decoder
        self._inputs = {f"heard{number}": part for number, part in enumerate(heard)}
        no_keys = np.zeros((HEADS, HEAD_WIDTH, 0), np.float32)
        self._past = [no_keys, no_keys.swapaxes(1, 2)] * LAYERS
        self._ancestry = np.tri(len(PROMPT), dtype=bool)
        states, following = self._step(PROMPT)
        self._root = self._past, self._ancestry[-1:], states[-1], following[-1:]

    def begin(self) -> Samples:
        """Start a new tree. Gives log-probabilities of the first token, as a single row."""
        self._past, self._ancestry, state, following = self._root
        self._spellings = [Spelling()]
        self.states = {Spelling(): state}
        """What the decoder had made of the sound when it chose the token after each spelling."""
        return following

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> Samples:
        """Put each token after a row of the last result. Gives a row of what follows each."""
        self._ancestry = np.hstack([self._ancestry[list(rows)], np.eye(len(rows), dtype=bool)])
        self._spellings = [(*self._spellings[r], t) for r, t in zip(rows, tokens, strict=True)]
        states, following = self._step(tokens)
        self.states.update(zip(self._spellings, states, strict=True))
        return following

    def _step(self, tokens: Sequence[int]) -> tuple[Samples, Samples]:
        inputs = {
            **self._inputs,
            **{f"past{number}": part for number, part in enumerate(self._past)},
            "tokens": np.array(tokens, np.int64),
            "places": self._ancestry.sum(axis=1, dtype=np.int64) - 1,
            "mask": ~self._ancestry * _HIDDEN,
        }
        *self._past, states, following = self._decoder.run(None, inputs)
        return states, following
