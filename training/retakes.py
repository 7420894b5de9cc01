"""Make new takes of letters and digits out of the few real ones.

Given forty takes of "B", the model learns each by its tune and its vowel, which noise leaves
alone, and never learns the consonant. Here neither says anything about the letter.
"""

import numpy as np
import parselmouth
from numpy.random import Generator
from parselmouth.praat import call
from scipy.signal import butter, sosfiltfilt

from assistant.audio.speed import at_speed
from training.acoustics import gain, loudness, pick
from training.clips import FRAME, Clip, frame_power
from training.corpus import RATE_HZ, Samples

# Letters whose vowel begins as this one's does, because the mouth was closed in the same place.
SAME_PLACE = {"B": "BBV", "C": "CDTZ", "D": "CDTZ"}
SAME_VOWEL = {**dict.fromkeys("BCDEG", "BCDEGPTVZ"), **dict.fromkeys("AJ", "AJK")}
TRANSITION = int(0.09 * RATE_HZ)
OVERLAP = int(0.012 * RATE_HZ)
PITCH_RANGE_HZ = (70, 420)
_VOWEL_BAND = butter(2, (250, 900), "band", fs=RATE_HZ, output="sos")


def rebuilt(take: Clip, takes: dict[str, list[Clip]], rng: Generator) -> Samples:
    """The take's own beginning, with the rest from other letters."""
    sound = take.sound
    if take.text in SAME_PLACE and rng.random() < 0.5:
        other = _donor(take, takes[rng.choice([*SAME_PLACE[take.text]])], rng)
        sound = _grafted(sound, other, OVERLAP, consonant_db=rng.uniform(-5, 3))
    if take.text in SAME_VOWEL and rng.random() < 0.7:
        other = _donor(take, takes[rng.choice([*SAME_VOWEL[take.text]])], rng)
        sound = _grafted(sound, other, int(TRANSITION * rng.uniform(1, 1.5)))
    return sound


def _donor(take: Clip, others: list[Clip], rng: Generator) -> Samples:
    """Often the same speaker, and always one of the same sex, which opens an AN4 name."""
    own = [other for other in others if other.voice == take.voice]
    alike = [other for other in others if other.voice[0] == take.voice[0]]
    return pick(rng, own if own and rng.random() < 0.5 else alike or others or [take]).sound


def _grafted(head: Samples, tail: Samples, into_vowel: int, consonant_db: float = 0) -> Samples:
    cut, resume = _vowel_start(head) + into_vowel, _vowel_start(tail) + into_vowel
    if cut + OVERLAP > len(head) or resume + 4 * OVERLAP > len(tail):
        return head
    return grafted_at(
        head, cut, tail * loudness(head) / loudness(tail) / gain(consonant_db), resume
    )


def grafted_at(head: Samples, cut: int, tail: Samples, resume: int) -> Samples:
    """`head` up to `cut`, and then `tail` from about `resume`."""
    ending = head[cut : cut + OVERLAP]
    # Joined where the two waves agree best, so that the voice does not crack.
    resume += int(np.correlate(tail[resume : resume + 2 * OVERLAP], ending).argmax())
    tail = tail[resume:]
    rise = np.linspace(0, 1, OVERLAP, dtype=np.float32)
    joint = ending * (1 - rise) + tail[:OVERLAP] * rise
    return np.concatenate([head[:cut], joint, tail[OVERLAP:]])


def _vowel_start(sound: Samples) -> int:
    """Sought back from the vowel's peak: a take may open with the end of the word before."""
    power = frame_power(sosfiltfilt(_VOWEL_BAND, sound))
    skipped = len(power) // 4
    peak = skipped + int(power[skipped:].argmax())
    faint = np.flatnonzero(power[:peak] < power[peak] * gain(-12) ** 2)
    return int(faint[-1] + 1) * FRAME if len(faint) else 0


def retuned(sound: Samples, rng: Generator, stretch: float = 1) -> Samples:
    """Another size of throat, another tune, and another length of vowel, each by itself."""
    sound = at_speed(sound, rng.uniform(0.94, 1.07))
    length_s, vowel_s = len(sound) / RATE_HZ, _vowel_start(sound) / RATE_HZ
    voice = parselmouth.Sound(sound.astype(np.float64), RATE_HZ)
    manipulation = call(voice, "To Manipulation", 0.01, *PITCH_RANGE_HZ)
    tune = call(manipulation, "Extract pitch tier")
    if call(tune, "Get number of points"):
        is_shouted = rng.random() < 0.12
        octaves = rng.uniform(0.4, 0.9) if is_shouted else rng.triangular(-0.35, 0, 0.6)
        pitch_hz = call(tune, "Get mean (points)", 0, 0) * 2**octaves
        call(tune, "Remove points between", 0, length_s)
        for at_s in np.linspace(vowel_s, length_s, 3):
            call(tune, "Add point", at_s, max(pitch_hz * 2 ** rng.normal(0, 0.16), 65))
        call([manipulation, tune], "Replace pitch tier")
    pace = call(manipulation, "Extract duration tier")
    drawn_out = stretch * (rng.uniform(1.3, 2) if rng.random() < 0.06 else rng.uniform(0.65, 1.3))
    call(pace, "Add point", vowel_s + 0.03, 1)
    call(pace, "Add point", vowel_s + 0.1, drawn_out)
    call([manipulation, pace], "Replace duration tier")
    sound = call(manipulation, "Get resynthesis (overlap-add)").values[0]
    swell = np.interp(np.linspace(0, 2, len(sound)), range(3), rng.normal(0, 2, 3))
    return np.asarray(sound * 10 ** (swell / 20), np.float32)
