"""A small time-delay network that turns an utterance into a print of its speaker's voice."""

from collections.abc import Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.audio.format import Samples
from assistant.language.utterances import Voiceprint

CENTRE = 0.5
"""Of the features."""
ENTRY_FRAMES = 4
ENTRY_STRIDE = 2
REACHES = (1, 2, 3)
"""How many frames each context layer looks to either side."""
LEAST_VARIANCE = 1e-4


class VoiceEncoder:
    def __init__(self, weights: Mapping[str, Samples]) -> None:
        self._weights = {name: stored.astype(np.float32) for name, stored in weights.items()}

    def voiceprint(self, features: Samples) -> Voiceprint | None:
        """A unit vector, from `whisper_features`. A mere click is too short to have one."""
        if len(features) < ENTRY_FRAMES:
            return None
        windows = sliding_window_view(features - CENTRE, ENTRY_FRAMES, axis=0)[::ENTRY_STRIDE]
        frames = np.maximum(self._layer("entry", windows.reshape(len(windows), -1)), 0)
        for number, reach in enumerate(REACHES):
            padded = np.pad(frames, ((reach, reach), (0, 0)))
            around = np.hstack([padded[: -2 * reach], frames, padded[2 * reach :]])
            frames += np.maximum(self._layer(f"context.{number}", around), 0)
        direction = self._layer("print", self._pooled(frames))
        return tuple((direction / np.linalg.norm(direction)).tolist())

    def _pooled(self, frames: Samples) -> Samples:
        """The mean and spread over time, in which frames count as far as they tell of the voice."""
        attention = self._layer("attention", frames)[:, 0]
        shares = np.exp(attention - attention.max())
        shares /= shares.sum()
        wide = np.maximum(self._layer("wide", frames), 0)
        mean = shares @ wide
        variance = np.maximum(shares @ (wide - mean) ** 2, LEAST_VARIANCE)
        return np.concatenate([mean, np.sqrt(variance)])

    def _layer(self, name: str, inputs: Samples) -> Samples:
        return inputs @ self._weights[f"{name}.matrix"] + self._weights[f"{name}.bias"]
