"""Keep the tuning as a small difference from the pinned Whisper."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from torch import Tensor

from assistant.hearing.weights import BASE_KEY, STEP_SUFFIX, base_sha256

# A matrix moves so little that 31 levels lose less than the 8-bit rounding at run time does.
MATRIX_STEPS = 15
VECTOR_STEPS = 127


def export_tuning(
    tuned: Mapping[str, Tensor], pretrained: Mapping[str, Tensor], path: Path
) -> None:
    arrays = {BASE_KEY: np.array(base_sha256())}
    for name, value in tuned.items():
        moved = (value - pretrained[name]).detach().numpy()
        rows = tuple(range(1, moved.ndim)) or None
        steps = MATRIX_STEPS if moved.ndim == 2 else VECTOR_STEPS
        step = np.maximum(np.abs(moved).max(rows, keepdims=True), 1e-12) / steps
        arrays[name] = np.rint(moved / step).astype(np.int8)
        arrays[name + STEP_SUFFIX] = step.astype(np.float32)
    np.savez_compressed(path, **arrays)
