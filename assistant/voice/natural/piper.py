"""Turn texts into sound with a Piper voice."""

import json
import re
import zlib
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import soxr

from assistant.audio.format import RATE_HZ, Samples, silence
from assistant.voice.loudness import normalised, projected
from assistant.voice.natural.lexicon import own_pronunciations
from assistant.voice.natural.phonemes import phonemes
from assistant.voice.synthesiser import Priority, RenderProcess, VoiceError

MODEL = "en_US-ljspeech-medium.onnx"
_SCRIPT = Path(__file__).with_name("child.py")
_TIMEOUT_S = 30
# How much the sound varies, how slow it is, and how much its rhythm varies. A sentence is cached
# for good, so it must not come out oddly: the first and last are below the model's own.
_SCALES = (0.33, 0.9, 0.2)
_START, _GAP, _END = "^", "_", "$"
# The model's memory grows with what it says at once. A break falls at a comma if it can.
_BREATH = re.compile(r".{1,60}$|.{20,60}[,:;] |.{1,80}$|.{1,80} |.{80}")
_PAUSE = silence(RATE_HZ // 10)
_LONGEST_CAUSE = 120


class Piper:
    def __init__(self, folder: Path) -> None:
        self._model = folder / MODEL
        # The cache must not hide a corrected pronunciation.
        self.cache_key = f"{MODEL} {_SCALES} {zlib.crc32(own_pronunciations().encode())}"
        self.process = RenderProcess(_SCRIPT, str(self._model), timeout_s=_TIMEOUT_S)

    def load(self) -> None:
        self.process.start()
        phonemes("Unpack the dictionary.")

    def render(self, text: str, priority: Priority) -> Samples:
        try:
            breaths = [
                self._say(part.strip(), priority) for part in _BREATH.findall(phonemes(text))
            ]
        except (OSError, ValueError, KeyError) as error:
            cause = str(error)[-_LONGEST_CAUSE:].rstrip(".")
            raise VoiceError(f"The natural voice failed: {cause}.") from None
        parts = [part for breath in breaths for part in (_PAUSE, breath)]
        return normalised(projected(np.concatenate(parts[1:]))) if parts else silence(0)

    def close(self) -> None:
        self.process.close()

    @cached_property
    def _config(self) -> Any:
        return json.loads(self._model.with_suffix(".onnx.json").read_bytes())

    def _say(self, written: str, priority: Priority) -> Samples:
        numbers = self._config["phoneme_id_map"]
        symbols = [numbers[symbol][0] for symbol in _GAP.join((_START, *written, _END))]
        raw = np.frombuffer(self.process.run(priority, symbols=symbols, scales=_SCALES), np.float32)
        sound = normalised(soxr.resample(raw, self._config["audio"]["sample_rate"], RATE_HZ))
        if not len(sound):
            raise ValueError("it made no sound")
        return sound
