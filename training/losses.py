"""What tuning asks of Whisper: to write the right words, and to hear through noise."""

import torch
from torch import Tensor
from torch.nn import functional

from training.examples import Batch
from training.whisper import Whisper

# Talk in noise is mostly unguessable, and its gradient would drown that of the letters.
WEIGHT_OF_KIND = {
    "call": 2.0,
    "plain": 2.0,
    "foreign": 1.5,
    "curt": 1.5,
    "rhyme": 1.5,
    "spelt_out": 1.5,
    "read": 0.6,
    "talk": 0.6,
    "table": 0.7,
    "words": 0.5,
    "grammar": 0.7,
}
IMITATED_LAYER = 4
SPEECH_FEATURE = 0.25
"""A frame of clean speech has a band above this, which is 40 dB below the peak."""


def spelling_loss(model: Whisper, encoded: Tensor, batch: Batch) -> Tensor:
    spellings = [model.spell(clip.text) for clip in batch.clips]
    logits, wanted = model.decode(encoded, spellings)
    weights = torch.tensor([WEIGHT_OF_KIND.get(clip.kind, 1.0) for clip in batch.clips])
    lengths = torch.tensor([len(spelling) + 1 for spelling in spellings])
    surprises = functional.cross_entropy(logits, wanted, reduction="none")
    return (surprises * weights.repeat_interleave(lengths)).mean()


def imitation_loss(teacher: Whisper, layers: list[Tensor], batch: Batch) -> Tensor:
    """In noise the encoder should hear what Whisper's own does in silence.

    That teaches it at every frame, and keeps what Whisper knows of voices that we lack.
    """
    clean = torch.from_numpy(batch.clean)
    with torch.no_grad():
        taught = teacher.encode(clean, IMITATED_LAYER)[-1]
    has_words = torch.tensor([[bool(clip.text)] for clip in batch.clips])
    is_speech = (clean[:, ::2].amax(-1) > SPEECH_FEATURE) & has_words
    heard, wanted = (
        functional.layer_norm(x, x.shape[-1:]) for x in (layers[IMITATED_LAYER - 1], taught)
    )
    spread = wanted.std((0, 1))
    errors = functional.smooth_l1_loss(heard / spread, wanted / spread, reduction="none")
    return (errors.mean(-1) * is_speech).sum() / is_speech.sum().clamp(min=1)
