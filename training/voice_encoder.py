"""Train the voice encoder to name the training speakers, and keep what comes before the name."""

import argparse
import logging
import shutil
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from assistant import places
from assistant.hearing.spectrum import WHISPER_BANDS, whisper_features
from assistant.hearing.voice_encoder import (
    CENTRE,
    ENTRY_FRAMES,
    ENTRY_STRIDE,
    LEAST_VARIANCE,
    REACHES,
)
from assistant.hearing.weights import VOICE_ENCODER
from training.split import split
from training.voice_takes import seats

WIDTH = 192
POOLED_WIDTH = 384
PRINT_WIDTH = 96
SEATS = 11_000
STEPS = 3000
BATCH_FRAMES = 10_000
_SHARPNESS = 24
_MARGIN = 0.15
"""By how much a print must be nearer to its own speaker than to the rest."""
_WARM_UP_STEPS = 50
_WIDEST_BLOT = 8

log = logging.getLogger(__name__)


class Layer(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.linear, self.norm = nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        return self.norm(self.linear(x.flatten(0, -2))).unflatten(0, x.shape[:-1])

    def folded(self) -> dict[str, Tensor]:
        """With its normalisation worked in."""
        scale = self.norm.weight / (self.norm.running_var + self.norm.eps).sqrt()
        bias = self.norm.bias - self.norm.running_mean * scale
        return {"matrix": self.linear.weight.T * scale, "bias": bias}


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.entry = Layer(ENTRY_FRAMES * WHISPER_BANDS, WIDTH)
        self.context = nn.ModuleList(Layer(3 * WIDTH, WIDTH) for _ in REACHES)
        self.wide = Layer(WIDTH, POOLED_WIDTH)
        self.attention = Layer(WIDTH, 1)
        self.print = Layer(2 * POOLED_WIDTH, PRINT_WIDTH)

    def forward(self, features: Tensor) -> Tensor:
        x = self.entry(features.unfold(1, ENTRY_FRAMES, ENTRY_STRIDE).flatten(2)).relu()
        for layer, reach in zip(self.context, REACHES, strict=True):
            padded = nn.functional.pad(x, (0, 0, reach, reach))
            x = x + layer(torch.cat([padded[:, : -2 * reach], x, padded[:, 2 * reach :]], 2)).relu()
        shares, wide = self.attention(x).softmax(1).mT, self.wide(x).relu()
        mean, square = (shares @ wide).float(), (shares @ (wide * wide)).float()
        spread = (square - mean**2).clamp(min=LEAST_VARIANCE).sqrt()
        return self.print(torch.cat([mean, spread], 2)[:, 0])


def train_voice_encoder(work: Path, path: Path) -> None:
    if not (work / path.name).exists():
        _save(_trained(*_examples(work)), work / path.name)
    shutil.copyfile(work / path.name, path)


def _examples(work: Path) -> tuple[list[Tensor], Tensor]:
    """For each length of take, every seat's features. Then who sat in each seat."""
    speakers, features = [], []
    for seat in seats(work, SEATS, np.random.default_rng(0)):
        speakers.append(seat.person)
        features.append([whisper_features(take).astype(np.float16) for take in seat.takes])
    by_length = [torch.from_numpy(np.stack(takes)) for takes in zip(*features, strict=True)]
    return by_length, torch.tensor(speakers)


def _trained(by_length: list[Tensor], speakers: Tensor) -> Network:
    torch.manual_seed(0)
    network = Network()
    people = nn.Parameter(0.1 * torch.randn(int(speakers.max()) + 1, PRINT_WIDTH))
    matrices = [each for each in network.parameters() if each.ndim == 2 and len(each) > 1]
    rest = [each for each in network.parameters() if each.ndim == 1 or len(each) == 1]
    optimisers = (
        torch.optim.Muon(matrices, 4e-3, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW([*rest, people], 6e-3),
    )
    schedules = [torch.optim.lr_scheduler.LambdaLR(each, _pace) for each in optimisers]
    for step in range(STEPS):
        features = by_length[step % len(by_length)]
        chosen = torch.randint(len(speakers), (BATCH_FRAMES // features.shape[1],))
        with torch.autocast("cpu", torch.bfloat16):
            prints = network(_disturbed(features[chosen].float()))
        likeness = nn.functional.normalize(prints.float()) @ nn.functional.normalize(people).T
        handicap = _MARGIN * nn.functional.one_hot(speakers[chosen], len(people))
        loss = nn.functional.cross_entropy(_SHARPNESS * (likeness - handicap), speakers[chosen])
        loss.backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        if step % 250 == 0:
            log.info("voice encoder step %d: loss %.2f", step, loss.item())
    return network.eval()


def _pace(step: int) -> float:
    return min((step + 1) / _WARM_UP_STEPS, 1 - step / STEPS)


def _disturbed(features: Tensor) -> Tensor:
    """Centred, shifted by a frame and with a few bands blotted out, so no take comes twice."""
    first = int(torch.randint(ENTRY_STRIDE, ()))
    low = torch.randint(WHISPER_BANDS, (len(features), 1, 1))
    width = torch.randint(_WIDEST_BLOT, low.shape)
    bands = torch.arange(WHISPER_BANDS)
    return (features[:, first:] - CENTRE) * ((bands < low) | (bands >= low + width))


def _save(network: Network, path: Path) -> None:
    layers = {name: each for name, each in network.named_modules() if isinstance(each, Layer)}
    weights = {
        f"{name}.{part}": value.detach().half().numpy()
        for name, layer in layers.items()
        for part, value in layer.folded().items()
    }
    np.savez(path, **weights)


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.voice_encoder", description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with voices/, rooms/ and noise/")
    parser.add_argument("speech", type=Path, help="a folder of real speech, with index.tsv")
    parser.add_argument("--work", type=Path, default=places.cache() / "training")
    parser.add_argument("--output", type=Path, default=places.shipped("models"))
    options = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.INFO)
    split(options.corpus, options.speech, options.work)
    train_voice_encoder(options.work, options.output / VOICE_ENCODER)


if __name__ == "__main__":
    main()
