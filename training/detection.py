"""Train the near-voice detector on short scenes in which it is known who spoke when."""

import argparse
import logging
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from scipy.ndimage import binary_closing
from torch import Tensor, nn

from assistant import places
from assistant.audio.speed import at_speed
from assistant.hearing.cutting.detector import FEATURES, HOP, LAG_FRAMES, band_levels, features
from assistant.hearing.weights import DETECTOR
from training.acoustics import Acoustics, gain
from training.clips import frame_power
from training.corpus import RATE_HZ, Samples
from training.speech import Speech

WIDTH = 96
SCENE = 6 * RATE_HZ
SCENES = 8000
STEPS = 1600
BATCH = 64

log = logging.getLogger(__name__)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Linear(FEATURES, WIDTH)
        self.memory = nn.GRU(WIDTH, WIDTH, batch_first=True)
        self.verdict = nn.Linear(WIDTH, 1)

    def forward(self, seen: Tensor) -> Tensor:
        return self.verdict(self.memory(self.entry(seen).relu())[0])[..., 0]


def train_detector(work: Path, path: Path) -> None:
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    speech = Speech(work, "train", rng)
    acoustics = Acoustics(work / "train", speech.talk, rng)
    made = [_scene(speech, acoustics, rng) for _ in range(SCENES)]
    seen, truth = (torch.from_numpy(np.stack(part)) for part in zip(*made, strict=True))
    network = Network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 8e-3, total_steps=STEPS, pct_start=0.1
    )
    for step in range(1, STEPS + 1):
        chosen = torch.randint(SCENES, (BATCH,))
        verdicts = network(seen[chosen].float())
        loss = nn.functional.binary_cross_entropy_with_logits(verdicts, truth[chosen])
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.5)
        optimiser.step()
        schedule.step()
        if step % 200 == 0:
            log.info("detector step %d: loss %.3f", step, loss.item())
    np.savez(path, **{name: value.numpy() for name, value in network.state_dict().items()})


def _scene(speech: Speech, acoustics: Acoustics, rng: Generator) -> tuple[Samples, Samples]:
    sound = acoustics.background(SCENE) * gain(-2)
    if rng.random() < 0.15:  # somebody turns the music up or down
        sound[rng.integers(SCENE) :] *= gain(rng.uniform(-10, 3))
    if rng.random() < 0.04:  # a noise gate, or a synthetic recording
        sound[:] = 0
    quietest_db = np.clip(20 * np.log10(sound.std() + 1e-9) + 6, -14, -1)
    voiced = np.zeros(SCENE, np.float32)
    # A recording that opens on speech is usually a clean clip. In a crowd, it opens on the crowd.
    opens_on_speech = rng.random() < (0.3 if quietest_db == -14 else 0.02)
    at = 0 if opens_on_speech else int(rng.uniform(0.3, 4) * RATE_HZ)
    while at < SCENE:
        is_speech = rng.random() < 0.92
        dry = _utterance(speech, acoustics, rng) if is_speech else acoustics.burst()
        level_db = rng.uniform(quietest_db, 0) if rng.random() < 0.25 else rng.uniform(-2, 3)
        wet = acoustics.spoken(dry)[: SCENE - at] * gain(level_db)
        sound[at : at + len(wet)] += wet
        audible = _audible(dry)[: SCENE - at] * is_speech
        voiced[at : at + len(audible)] = audible
        at += len(dry) + int(rng.choice((rng.uniform(0.1, 0.8), rng.uniform(0.5, 5))) * RATE_HZ)
    sound = acoustics.microphone(sound, automatic_gain=0.35) * gain(rng.uniform(-35, 0))
    if rng.random() < 0.05:  # a microphone that is slow to start
        late = rng.integers(2 * RATE_HZ)
        sound[:late], voiced[:late] = 0, 0
    seen = features(band_levels(sound))
    truth = np.pad(voiced[HOP // 2 :: HOP], (LAG_FRAMES, 0))[: len(seen)]
    return seen.astype(np.float16), truth


def _utterance(speech: Speech, acoustics: Acoustics, rng: Generator) -> Samples:
    """Now and then somebody talks on and on, which must not be taken for the room."""
    parts = [speech.draw().sound for _ in range(rng.integers(3, 7) if rng.random() < 0.06 else 1)]
    return at_speed(np.concatenate([part / part.std() for part in parts]), acoustics.voice_speed())


def _audible(dry: Samples) -> Samples:
    """For each sample. The closures inside words count as speech."""
    power = frame_power(dry)
    loud = np.pad(power > power.max() * gain(-30) ** 2, 16)
    return np.repeat(binary_closing(loud, np.ones(15))[16:-16], HOP // 2)


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.detection", description=__doc__)
    parser.add_argument("work", type=Path, help="the work folder of `python -m training`")
    parser.add_argument("--output", type=Path, default=places.shipped("models"))
    options = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.INFO)
    train_detector(options.work, options.output / DETECTOR)


if __name__ == "__main__":
    main()
