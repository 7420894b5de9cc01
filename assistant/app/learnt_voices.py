"""Saved voices are tied to the weights that made their prints."""

import numpy as np

from assistant.hearing.voiceprints import bridges, encoder_id, print_width
from assistant.journal import voices
from assistant.language.utterances import Voiceprint


def remember(name: str, voiceprints: list[Voiceprint]) -> None:
    voices.save_voice(name, voiceprints, encoder_id())


def recall() -> dict[str, tuple[Voiceprint, ...]]:
    """Those that an earlier release learnt are converted as they are read. Their files stay."""
    if not voices.any_voices():
        return {}
    recalled = voices.load_voices(encoder_id(), print_width())
    for encoder, bridge in bridges().items():
        for name, earlier in voices.load_voices(encoder, len(bridge)).items():
            # Converted prints are more like each other than like new ones, so as several they
            # would make their owner seem a guest.
            if earlier:
                mean = np.mean(earlier, axis=0) @ bridge
                recalled[name] = (tuple((mean / np.linalg.norm(mean)).tolist()),)
    return recalled
