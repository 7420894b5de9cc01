"""Speech engines, each with as many different voices as it can be made to have."""

import json
import random
import subprocess
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Protocol

import numpy as np
import onnx
import onnxruntime
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from piper.phonemize_espeak import EspeakPhonemizer

from training.accents import accented
from training.clips import FRAME, frame_power
from training.corpus import RATE_HZ, Samples
from training.sentences import PRONOUNCED
from training.split import DEV, HELD_OUT

REMNANT_FRAMES = 9
HISS_WEIGHT = 20
"""Keeps the faint "s" of "C" from being taken for a gap."""


class Synthesiser(Protocol):
    def say(self, sentences: list[str], rng: random.Random) -> tuple[str, list[Samples]]:
        """The name of the voice that was picked, and each sentence in it at 16 kHz."""
        ...


def _session(model: str | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options)


def _resampled(sound: Samples, rate_hz: int) -> Samples:
    return np.asarray(soxr.resample(sound, rate_hz, RATE_HZ), np.float32)


def _phonemes(
    phonemizer: EspeakPhonemizer, language: str, sentence: str, rng: random.Random
) -> str:
    """A sentence may open with a word that says how it is pronounced."""
    if opening := PRONOUNCED.match(sentence):
        return f"{opening[2]} {_phonemes(phonemizer, language, sentence[opening.end() :], rng)}"
    clauses = phonemizer.phonemize(language, sentence.strip())
    return accented(" ".join("".join(clause) for clause in clauses).strip(), rng)


def _presence(sound: Samples) -> Samples:
    return frame_power(sound) + HISS_WEIGHT * frame_power(np.diff(sound, prepend=0))


def _without_remnant(sound: Samples) -> Samples:
    """The last of the sentence before, with an "s" of which "E" would be "C"."""
    return sound[int(_presence(sound)[:REMNANT_FRAMES].argmin()) * FRAME :]


class Kokoro:
    """The most lifelike and the slowest. New voices are blends of its own."""

    REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
    DURATIONS = "/encoder/Clip_output_0"
    """How long each phoneme lasts, in steps of 25 ms."""
    AHEAD_FRAMES = (7, 5)
    # pm_alex is the held-out em_alex in another language, and af_nicole only whispers.
    UNUSED = frozenset({*HELD_OUT, *DEV, "pm_alex", "af_nicole"})

    def __init__(self, voices: Path, only: Collection[str] = ()) -> None:
        """Unless `only` names some, it has every voice that may be trained on."""
        model = onnx.load(hf_hub_download(self.REPOSITORY, "onnx/model.onnx"))
        # A speed for each phoneme varies the rhythm, and hurries the silence at the end.
        model.graph.input[2].type.tensor_type.shape.dim[0].dim_param = "phonemes"
        del model.graph.value_info[:]
        model.graph.output.add().name = self.DURATIONS
        self._session = _session(model.SerializeToString())
        tokenizer = Path(hf_hub_download(self.REPOSITORY, "tokenizer.json"))
        self._ids = json.loads(tokenizer.read_text(encoding="utf-8"))["model"]["vocab"]
        self._phonemizer = EspeakPhonemizer()
        self._styles = {
            path.stem: np.fromfile(path, np.float32).reshape(-1, 256)
            for path in sorted(voices.glob("*.bin"))
            if (path.stem in only if only else path.stem not in self.UNUSED)
        }

    def say(self, sentences: list[str], rng: random.Random) -> tuple[str, list[Samples]]:
        """Says them in one go, which is three times as quick, and cuts them apart again."""
        voice = self._pick(rng)
        said = [self._phonemes(voice, sentence, rng) for sentence in sentences]
        sound, starts = self._render(voice, " ".join(said), rng, pauses=0.7)
        power, cuts = _presence(sound), []
        for at in np.cumsum([len(phonemes) + 1 for phonemes in said[:-1]]) - 1:
            # The sound runs ahead of its durations, so the cut is at the quietest place nearby.
            first, last = (starts[[at - 1, at + 1]] // FRAME) - self.AHEAD_FRAMES
            cuts.append((first + int(power[first:last].argmin())) * FRAME)
        first, *rest = np.split(sound, cuts)
        return voice, [first, *map(_without_remnant, rest)]

    def _pick(self, rng: random.Random) -> str:
        odds = [{"a": 3, "b": 4, "j": 0.6, "z": 0.6}.get(name[0], 2.5) for name in self._styles]
        return rng.choices(list(self._styles), odds)[0]

    def _phonemes(self, voice: str, sentence: str, rng: random.Random) -> str:
        phonemes = _phonemes(self._phonemizer, "en" if voice[0] == "b" else "en-us", sentence, rng)
        if rng.random() < 0.6:  # Kokoro's own spelling of diphthongs
            for pair, single in zip(("eɪ", "aɪ", "aʊ", "ɔɪ", "oʊ"), "AIWYO", strict=True):
                phonemes = phonemes.replace(pair, single)
        return "".join(sound for sound in phonemes if sound in self._ids)

    def _render(
        self, voice: str, phonemes: str, rng: random.Random, pauses: float = 1
    ) -> tuple[Samples, Samples]:
        """The speech, and the sample at which each phoneme starts."""
        ids = [0, *(self._ids[sound] for sound in phonemes), 0]
        blend = np.repeat([rng.choice((0, rng.uniform(0, 0.5))), rng.uniform(0, 0.7)], 128)
        style = (1 - blend) * self._styles[voice][len(ids) - 2]
        style += blend * self._styles[self._pick(rng)][len(ids) - 2]
        speed = rng.uniform(0.8, 1.3) * np.array([rng.uniform(0.85, 1.15) for _ in ids])
        # The opening silence is left alone: hurried, it swallows the first consonant.
        speed[[0, -1]] = 1, 4
        speed[1:-2][[sound in ",.!" for sound in phonemes[:-1]]] *= pauses
        inputs = {
            "input_ids": np.array([ids]),
            "style": style[None].astype(np.float32),
            "speed": speed.astype(np.float32),
        }
        sound, durations = self._session.run(None, inputs)
        return _resampled(sound[0], 24_000), (np.cumsum(durations) * RATE_HZ / 40).astype(int)


class Piper:
    VOICES = ("ljspeech", "john")

    def __init__(self) -> None:
        self._voices = {name: self._load(name) for name in self.VOICES}
        self._phonemizer = EspeakPhonemizer()

    @staticmethod
    def _load(name: str) -> PiperVoice:
        file = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
        hf_hub_download("rhasspy/piper-voices", f"{file}.json")
        path = hf_hub_download("rhasspy/piper-voices", file)
        voice = PiperVoice.load(path)
        voice.session = _session(path)
        return voice

    def say(self, sentences: list[str], rng: random.Random) -> tuple[str, list[Samples]]:
        name = rng.choice(self.VOICES)
        return name, [self._render(self._voices[name], sentence, rng) for sentence in sentences]

    def _render(self, voice: PiperVoice, sentence: str, rng: random.Random) -> Samples:
        phonemes = _phonemes(self._phonemizer, rng.choice(("en-us", "en-us", "en")), sentence, rng)
        manner = SynthesisConfig(
            length_scale=rng.uniform(0.7, 1.15), noise_scale=rng.uniform(0.4, 0.8)
        )
        sound = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(list(phonemes)), manner)
        return _resampled(sound, voice.config.sample_rate)


class Robots:
    """flite and espeak-ng: cheap, clearly spoken, and in several accents."""

    FLITE = ("awb", "rms", "slt", "kal16")
    ACCENTS = ("en-us", "en-us", "en-gb", "en-gb-scotland", "en-gb-x-rp", "en-029")
    VARIANTS = ("m1", "m2", "m3", "m7", "f1", "f2", "f3", "f4", "klatt", "klatt2")

    def say(self, sentences: list[str], rng: random.Random) -> tuple[str, list[Samples]]:
        if rng.random() < 0.85:
            name = rng.choice(self.FLITE)
            stretch = f"duration_stretch={rng.uniform(0.7, 1.2)}"
            pitch = f"f0_shift={rng.uniform(0.85, 1.5)}"
            command = [
                "flite",
                "--setf",
                stretch,
                "--setf",
                pitch,
                "-voice",
                name,
                "-o",
                "{}",
                "-t",
            ]
        else:
            name = f"{rng.choice(self.ACCENTS)}+{rng.choice(self.VARIANTS)}"
            speed, pitch = str(rng.randint(140, 200)), str(rng.randint(30, 75))
            command = ["espeak-ng", "-v", name, "-s", speed, "-p", pitch, "-w", "{}"]
        return name, [self._render(command, sentence) for sentence in sentences]

    @staticmethod
    def _render(command: list[str], sentence: str) -> Samples:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "speech.wav"
            subprocess.run([*(part.format(file) for part in command), sentence], check=True)
            return _resampled(*soundfile.read(file, dtype="float32"))
