"""A voiceprint means something only to the weights that made it, which are named as an ear."""

import hashlib

from assistant import places
from assistant.audio.format import Samples
from assistant.hearing.weights import VOICE_ENCODER, read_arrays

BRIDGES = "earlier-voices.npz"


def this_ear() -> str:
    return hashlib.sha256(_last_layer().tobytes()).hexdigest()[:16]


def print_width() -> int:
    return int(_last_layer().shape[1])


def bridge_name(earlier_ear: str) -> str:
    return f"{earlier_ear}-{this_ear()}"


def bridges() -> dict[str, Samples]:
    """For the ear of each earlier release, the matrix that turns its prints into ours."""
    stored = read_arrays(places.shipped("models") / BRIDGES)
    ears = (name.partition("-")[0] for name in stored)
    return {ear: stored[name] for ear in ears if (name := bridge_name(ear)) in stored}


def _last_layer() -> Samples:
    return read_arrays(places.shipped("models") / VOICE_ENCODER)["print.matrix"]
