"""Find a known sound within another, to a fraction of a sample."""

from dataclasses import dataclass

import numpy as np

from assistant.audio.format import Samples, silence

_OVERSAMPLING = 2
_MARGIN = 128  # samples on each side that take up the ringing of a fractional shift
_TINY = 1e-20


@dataclass(frozen=True, slots=True)
class Alignment:
    position: float
    """Where in the longer sound the shorter one starts."""
    likeness: float
    """Their correlation there, at most 1."""


def excerpt(sound: Samples, start: int, count: int) -> Samples:
    """`count` samples from `start`, with silence beyond both ends of the sound."""
    result = silence(count)
    first, last = max(start, 0), min(start + count, len(sound))
    if first < last:
        result[first - start : last - start] = sound[first:last]
    return result


def whitened(sound: Samples) -> Samples:
    """Flatten speech's spectrum, so that one pitch period is not mistaken for the next."""
    result = sound.copy()
    result[1:] -= 0.95 * sound[:-1]
    result[:1] = 0
    return result


def fft_size(count: int) -> int:
    return 1 << max(count - 1, 1).bit_length()


def best_alignment(piece: Samples, sound: Samples) -> Alignment:
    """Where `piece` is most like `sound`, whatever their levels."""
    piece, sound = whitened(piece), whitened(sound)
    size = fft_size(len(sound))
    spectrum = np.fft.rfft(sound, size) * np.fft.rfft(piece, size).conj()
    running = np.concatenate([[0], np.cumsum(np.square(sound, dtype=np.float64))])
    energies = running[len(piece) :] - running[: -len(piece)]
    # The floor keeps a faint tail, scaled up, from matching by luck.
    energies = np.repeat(energies + 1e-3 * energies.max(), _OVERSAMPLING)
    products = np.fft.irfft(spectrum, size * _OVERSAMPLING)[: len(energies)] * _OVERSAMPLING
    likeness = products / np.sqrt(energies * float(piece @ piece) + _TINY)
    peak = int(likeness[1:-1].argmax()) + 1
    before, top, after = products[peak - 1 : peak + 2]
    between = np.clip(0.5 * (after - before) / (2 * top - before - after + _TINY), -0.5, 0.5)
    return Alignment(float(peak + between) / _OVERSAMPLING, float(likeness[peak]))


def fitted(sound: Samples, position: float, target: Samples) -> tuple[Samples, float]:
    """The part of `sound` near `position` that best explains `target`, and the gain it took."""
    start = round(position)
    padded = excerpt(sound, start - _MARGIN, len(target) + 2 * _MARGIN)
    size = fft_size(len(padded))
    turn = 2j * np.pi * np.fft.rfftfreq(size)
    spectrum = np.fft.rfft(padded, size) * np.exp(turn * (position - start))
    shifted, slope = np.fft.irfft([spectrum, spectrum * turn])[:, _MARGIN : _MARGIN + len(target)]
    # The slope absorbs a small error in the position, and its ramp the drift between two clocks.
    basis = np.array([shifted, slope, slope * np.linspace(-1, 1, len(target))])
    white = np.array([whitened(row) for row in basis])
    weights = np.linalg.solve(white @ white.T + 1e-10 * np.eye(3), white @ whitened(target))
    return (weights @ basis).astype(np.float32), float(weights[0])


def find_lag(played: Samples, heard: Samples, longest: int) -> int | None:
    """By how many samples a whole line trails in `heard`, if it is there. Any room will do."""
    size = fft_size(len(played) + max(len(heard), longest))
    spectrum = np.fft.rfft(heard, size) * np.fft.rfft(played, size).conj()
    # By phase alone, the direct sound is one sharp peak however the speaker colours it.
    strength = np.abs(np.fft.irfft(spectrum / (np.abs(spectrum) + _TINY))[:longest])
    return int(strength.argmax()) if strength.max() > 10 * np.sqrt(np.mean(strength**2)) else None
