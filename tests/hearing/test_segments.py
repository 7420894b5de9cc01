"""How far a segment of speech stands above the room. The voices here are bursts of noise."""

import numpy as np
import pytest

from assistant.audio.format import RATE_HZ
from assistant.hearing.cutting.detector import HOP, LAG_FRAMES
from assistant.hearing.cutting.segments import Cutter

VOICED = np.tile(np.repeat([0.0, 1.0, 0.0], [100, 25, 75]), 3)  # a word every four seconds


class KnowingDetector:
    def feed(self, samples):
        return [*[0.0] * LAG_FRAMES, *VOICED[:-LAG_FRAMES]]


def last_word(above_db, automatic_gain):
    levels_db = above_db * VOICED - 60
    if automatic_gain:  # it ducks at once, and recovers by 10 dB a second
        gain_db = 0.0
        for frame, level_db in enumerate(levels_db):
            gain_db = min(gain_db + 10 * HOP / RATE_HZ, -20 - level_db)
            levels_db[frame] += gain_db
    noise = np.random.default_rng(0).normal(size=len(VOICED) * HOP)
    sound = (noise * np.repeat(10 ** (levels_db / 20), HOP)).astype(np.float32)
    return list(Cutter(KnowingDetector()).feed(sound))[-1][1]


@pytest.mark.parametrize("above_db", [10, 20, 30])
def test_contrast_survives_the_automatic_gain_that_flattens_the_level(above_db):
    plain, flattened = last_word(above_db, False), last_word(above_db, True)
    assert plain.level_db == pytest.approx(above_db, abs=1)
    assert flattened.level_db < 0.7 * above_db
    assert [plain.contrast_db, flattened.contrast_db] == pytest.approx([above_db] * 2, abs=3)
