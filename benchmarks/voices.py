"""How often a voice is given to the right one of caller, defender and guest.

    python -m benchmarks.voices WORK/heldout

WORK is the folder of a training run, and the libraries are training's. Three people of one kind
sit at a staged table. A few utterances of each player are known, and none of the guest's.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np

from assistant import places
from assistant.audio.format import RATE_HZ, Samples
from assistant.hearing.cutting.detector import HOP
from assistant.hearing.cutting.segments import LEAD, TAIL
from assistant.hearing.spectrum import whisper_features
from assistant.hearing.voice_encoder import VoiceEncoder
from assistant.hearing.weights import VOICE_ENCODER, read_arrays
from assistant.tracker.voices import GUEST, Voices, VoiceSample
from benchmarks.staging.corpus import Corpus
from benchmarks.staging.mixing import CONDITIONS, Cue, record
from training.alignment import read_transcripts, track_of
from training.clips import faded, trimmed
from training.corpus import read_sound
from training.split import POOLED, READ_SPEECH

KNOWN, NEW = 4, 6
"""Utterances of each person."""
PEOPLE = 3
_PAUSE_S = 0.8
_SHORTEST_WORD_S = 0.18
_PHRASE_S = (0.5, 2.5)

People = dict[str, list[Samples]]
"""Dry utterances, by speaker."""


class _SeatedCorpus(Corpus):
    """Deals its rooms out in turn, so that no two of three seats sound alike."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._rooms = cycle(sorted(folder.glob("rooms/*")))

    def any_of(self, pattern: str, rng: Random) -> Samples:
        if pattern.startswith("rooms"):
            return read_sound(next(self._rooms))
        return super().any_of(pattern, rng)


def kinds_of_speech(folder: Path, rng: Random) -> dict[str, People]:
    """No two utterances of a person share any sound."""
    corpus, kinds = Corpus(folder), defaultdict(lambda: defaultdict(list))
    for row in corpus.real:
        is_word = row.means == "word" and row.end - row.start >= _SHORTEST_WORD_S * RATE_HZ
        if is_word and row.speaker not in POOLED:
            kinds["one word"][row.speaker].append(corpus.sound(row))
    for speaker, words in kinds["one word"].items():
        mixed = rng.sample(words, len(words))
        kinds["two words"][speaker] = [*map(np.hstack, zip(mixed[::2], mixed[1::2], strict=False))]
    for row in corpus.synthetic:
        kinds["synthetic lines"][row.speaker].append(trimmed(corpus.sound(row)))
    for speaker, sentence in _sentences(folder):
        phrase = faded(trimmed(sentence, 20)[: int(rng.uniform(*_PHRASE_S) * RATE_HZ)])
        kinds["children's phrases" if "child" in speaker else "adults' phrases"][speaker] += [
            phrase
        ]
    enough = {
        kind: {name: said for name, said in people.items() if len(said) >= KNOWN + NEW}
        for kind, people in sorted(kinds.items())
    }
    return {kind: people for kind, people in enough.items() if len(people) >= PEOPLE}


def _sentences(folder: Path) -> Iterator[tuple[str, Samples]]:
    """Of the speakers who belong to the same part of the split as this corpus."""
    listed = json.loads((folder.parent / READ_SPEECH).read_text(encoding="utf-8"))
    speech = Path(listed["folder"])
    transcripts = read_transcripts(speech)
    for speaker in listed[folder.name]:
        for row in transcripts[speaker]:
            yield speaker, track_of(speech, speaker)[int(row["start"]) : int(row["end"])]


def staged_table(
    people: People, corpus: Corpus, condition: str, seating: str, rng: Random
) -> list[Samples]:
    """Each person's utterances in turn, with as much of the room around them as the listener's."""
    cues = [
        Cue(str(place) if seating == "own seats" else "", sound, _PAUSE_S)
        for place, name in enumerate(rng.sample(sorted(people), PEOPLE))
        for sound in rng.sample(people[name], KNOWN + NEW)
    ]
    recording = record(cues, corpus, condition, rng)
    starts = (round(start_s * RATE_HZ) for start_s in recording.starts_s)
    return [
        recording.audio[start - LEAD * HOP : start + len(cue.sound) + TAIL * HOP]
        for cue, start in zip(cues, starts, strict=False)
    ]


def scores(prints: Samples) -> tuple[float, float, float]:
    """Of one table's prints, by person and then utterance: the shares that are judged right.

    The first two are the tracker's verdicts. The last has the guest known too, and takes the
    nearest voice, so it owes nothing to the tracker's constants.
    """
    voices = Voices()
    for side in range(GUEST):
        for known in prints[side, :KNOWN]:
            voices = voices.learning(side, "call", VoiceSample(known))
    fits = np.array(
        [[voices.fits("call", VoiceSample(new)) for new in own[KNOWN:]] for own in prints]
    )
    means = prints[:, :KNOWN].mean(axis=1)
    likeness = prints[:, KNOWN:] @ means.T / np.linalg.norm(means, axis=1)

    def right(rated: Samples) -> float:
        return float(np.mean(rated.argmax(axis=2) == np.arange(len(rated))[:, None]))

    return right(fits[:GUEST, :, :GUEST]), right(fits), right(likeness)


def tables(
    folder: Path, noises: list[str], count: int
) -> Iterator[tuple[tuple[str, str, str], list[list[Samples]]]]:
    """The last noise is also heard with all in one seat, where only the voices differ."""
    settings = [*((noise, "own seats") for noise in noises), (noises[-1], "one seat")]
    rng, corpus = Random(0), _SeatedCorpus(folder)
    for kind, people in kinds_of_speech(folder, rng).items():
        for setting in settings:
            staged = [staged_table(people, corpus, *setting, rng) for _ in range(count)]
            yield (kind, *setting), staged


def report(folder: Path, noises: list[str], count: int) -> None:
    encoder = VoiceEncoder(read_arrays(places.shipped("models") / VOICE_ENCODER))
    print("| Speech | Noise | Seating | Caller or defender | With a guest | Guest known |")
    print("|---" * 6 + "|")
    for row, staged in tables(folder, noises, count):
        prints = np.array([encoder.voiceprint(whisper_features(s)) for one in staged for s in one])
        by_person = prints.reshape(count, PEOPLE, KNOWN + NEW, -1)
        shares = (f"{100 * share:.1f}" for share in np.mean([*map(scores, by_person)], axis=0))
        print("|", " | ".join([*row, *shares]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="WORK/heldout, or WORK/dev")
    parser.add_argument("--noise", nargs="+", choices=CONDITIONS, default=["table", "party"])
    parser.add_argument("--count", type=int, default=20, help="tables for each row")
    options = parser.parse_args()
    report(options.corpus, options.noise, options.count)


if __name__ == "__main__":
    main()
