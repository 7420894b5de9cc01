"""Model-label the real coffee orders, and cut them into short phrases of real talk."""

import itertools
from collections.abc import Collection, Iterator
from pathlib import Path

import torch
from transformers import Wav2Vec2ForCTC, Wav2Vec2Processor

from training.clips import Clip, save_clips, trimmed
from training.corpus import read_index, read_row

LABELLER = "facebook/wav2vec2-base-960h"
STRIDE = 320
LONGEST_PHRASE = 5


def label_orders(corpus: Path, path: Path, dictionary: Collection[str]) -> None:
    """A phrase with a word that the dictionary lacks was probably misheard, and is left out."""
    processor = Wav2Vec2Processor.from_pretrained(LABELLER)
    model = Wav2Vec2ForCTC.from_pretrained(LABELLER).eval()
    letters = {number: letter for letter, number in processor.tokenizer.get_vocab().items()}
    rows = [row for row in read_index(corpus / "voices/real.tsv") if row.speaker == "orders"]
    clips = []
    for number, row in enumerate(rows):
        sound = read_row(corpus, row)
        with torch.inference_mode():
            logits = model(torch.from_numpy((sound - sound.mean()) / sound.std())[None]).logits
        words = list(_timed_words([letters[best] for best in logits[0].argmax(-1).tolist()]))
        for first, last in itertools.combinations_with_replacement(range(len(words)), 2):
            phrase = [word for word, _, _ in words[first : last + 1]]
            start, end = _cut_before(words, first), _cut_before(words, last + 1)
            short_enough = len(phrase) <= LONGEST_PHRASE or len(phrase) == len(words)
            if short_enough and end - start >= 16 and all(word in dictionary for word in phrase):
                cut = trimmed(sound[start * STRIDE : end * STRIDE], 32)
                clips.append(Clip(f"order-{number}", "talk", " ".join(phrase), cut))
    save_clips(path, clips)


def _timed_words(frames: list[str]) -> Iterator[tuple[str, int, int]]:
    """Each word of a CTC path, with its first and last frame."""
    for is_gap, run in itertools.groupby(enumerate(frames), lambda frame: frame[1] == "|"):
        timed = list(run)
        sounded = [at for at, letter in timed if letter != "<pad>"]
        if sounded and not is_gap:
            spelt = (letter for letter, _ in itertools.groupby(letter for _, letter in timed))
            yield "".join(spelt).replace("<pad>", "").lower(), sounded[0], sounded[-1]


def _cut_before(words: list[tuple[str, int, int]], index: int) -> int:
    """CTC marks a word's first letter a little after the word has begun."""
    if index == len(words):
        return words[-1][2] + 12
    return max(words[index][1] - (2 if index else 8), 0)
