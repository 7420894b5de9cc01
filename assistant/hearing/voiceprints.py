"""A voiceprint means something only to the encoder that made it, which is known by a hash."""

import hashlib

from assistant import places
from assistant.audio.format import Samples
from assistant.hearing.weights import VOICE_ENCODER, read_arrays

BRIDGES = "earlier-voices.npz"


def encoder_id() -> str:
    return hashlib.sha256(_last_layer().tobytes()).hexdigest()[:16]


def print_width() -> int:
    return int(_last_layer().shape[1])


def bridge_name(earlier_encoder: str) -> str:
    return f"{earlier_encoder}-{encoder_id()}"


def bridges() -> dict[str, Samples]:
    """For the encoder of each earlier release, the matrix that turns its prints into ours."""
    stored = read_arrays(places.shipped("models") / BRIDGES)
    encoders = (name.partition("-")[0] for name in stored)
    return {
        encoder: stored[name] for encoder in encoders if (name := bridge_name(encoder)) in stored
    }


def _last_layer() -> Samples:
    return read_arrays(places.shipped("models") / VOICE_ENCODER)["print.matrix"]
