"""What `benchmarks.utterances` does not stage: whole squares, real answers, names and free speech.

    python -m benchmarks.strangers WORK VOICES

WORK is a training run's folder, after `python -m training.strangers`, and VOICES holds Kokoro's
voice files. Every figure is the percentage right, but for the word errors of `transcripts`.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from rapidfuzz.distance import Levenshtein

from assistant import places
from assistant.audio.format import Samples
from assistant.game.board import Board
from assistant.hearing.engine import Engine
from assistant.hearing.listener import Listener, final
from assistant.hearing.whisper.engine import WhisperEngine
from assistant.language.grammar import Grammar, Vocabulary
from assistant.language.utterances import Utterance
from assistant.language.words import words_of
from assistant.wording import load_grammar
from benchmarks.staging.corpus import Corpus
from benchmarks.staging.mixing import CONDITIONS, Cue, record
from training.clips import Clip, load_clips, save_clips
from training.corpus import read_index
from training.read_speech import ReadSpeech
from training.sentences import DIGITS, NATO
from training.split import HELD_OUT
from training.synthesisers import Kokoro

# Tables of four. None of these names is in training/sentences.toml.
TABLES = (
    ("Siobhan", "Priya", "Mohammed", "José"),
    ("Jan", "Jen", "Kwame", "Niamh"),
    ("Xiaoming", "Fatima", "Dwayne", "Katarzyna"),
    ("Takeshi", "Guillermo", "Oluwaseun", "Freya"),
)
ABOUT = ("{} is on water", "{} is leaving", "{} goes first", "how much has {} had")
CLASSIC = load_grammar(Vocabulary(Board(10, 10)))


@dataclass(frozen=True)
class Trial:
    work: Path
    voices: Path
    engine: Engine
    corpus: Corpus
    condition: str

    def unspliced(self) -> float:
        """One man's squares, each said in one breath and cut out of a sentence."""
        return self._right(self._indexed("unspliced"))

    def answers(self) -> float:
        """Real "hit" and "miss", most of them cut out of sentences, each in three rooms."""
        return self._right(self._indexed("answers") * 3)

    def nato(self) -> float:
        """One woman's NATO words, spliced to her digits."""
        takes = {row.text: row for row in self.corpus.real if row.speaker == "allison"}
        calls = [(word, digit) for word in NATO for digit in DIGITS]
        sounds = [np.concatenate([self.corpus.sound(takes[w]) for w in call]) for call in calls]
        return self._right(list(zip(map(" ".join, calls), sounds, strict=True)))

    def names(self) -> float:
        """Synthetic commands about sixteen people."""
        clips, shares = _commands_about(self.work / "names.npz", self.voices), []
        for table in TABLES:
            said = [(clip.text, clip.sound) for clip in clips if clip.kind in table]
            shares.append(self._right(said, load_grammar(Vocabulary(names=table))))
        return float(np.mean(shares))

    def transcripts(self) -> float:
        """Runs of words that held-out learners of English, half of them children, read out."""
        read_speech = ReadSpeech(self.work, "heldout", np.random.default_rng(0))
        clips = (read_speech.phrase() for _ in range(400))
        errors = words = 0
        for number, clip in enumerate(clip for clip in clips if clip.text.count(" ") > 1):
            heard = self._heard(clip.sound, CLASSIC, number)
            written = " ".join(each.transcript or each.text for each in heard).lower().split()
            errors += Levenshtein.distance(clip.text.lower().split(), written)
            words += len(clip.text.split())
        return 100 * errors / words

    def _indexed(self, name: str) -> list[tuple[str, Samples]]:
        rows = read_index(self.work / "strangers/voices" / f"{name}.tsv")
        return [(row.text, self.corpus.sound(row)) for row in rows]

    def _right(self, said: Sequence[tuple[str, Samples]], grammar: Grammar = CLASSIC) -> float:
        right = 0
        for number, (text, sound) in enumerate(said):
            heard = tuple(m for each in self._heard(sound, grammar, number) for m in each.meanings)
            right += bool(heard) and heard == grammar.meanings(words_of(text))
        return 100 * right / len(said)

    def _heard(self, sound: Samples, grammar: Grammar, seed: int) -> list[Utterance]:
        audio = record([Cue("", sound, 1)], self.corpus, self.condition, Random(seed)).audio
        listener = Listener(self.engine, grammar)
        return final(listener.feed(audio) + listener.flush())


def _commands_about(kept: Path, voices: Path) -> list[Clip]:
    if not kept.exists():
        save_clips(kept, list(_spoken(Kokoro(voices, only=HELD_OUT))))
    return load_clips(kept)


def _spoken(speaker: Kokoro) -> Iterator[Clip]:
    rng = Random(0)
    for name in (name for table in TABLES for name in table):
        for text in (f"referee, {about.format(name)}." for about in ABOUT):
            voice, [sound] = speaker.say([text], rng)
            yield Clip(voice, name, text, sound)


MEASURES = {
    measure.__name__: measure
    for measure in (Trial.unspliced, Trial.answers, Trial.nato, Trial.names, Trial.transcripts)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("work", type=Path)
    add("voices", type=Path)
    add("--measure", nargs="+", choices=MEASURES, default=list(MEASURES))
    add("--condition", choices=CONDITIONS, default="table")
    add("--weights", type=Path, default=places.shipped("models"))
    options = parser.parse_args()
    engine, corpus = WhisperEngine(options.weights), Corpus(options.work / "strangers")
    trial = Trial(options.work, options.voices, engine, corpus, options.condition)
    for name in options.measure:
        print(json.dumps({name: round(MEASURES[name](trial), 1)}), flush=True)


if __name__ == "__main__":
    main()
