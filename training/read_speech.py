"""Real people's speech: as they said it, and respliced into the words of the game.

Hardly any of them says "hit" or "D", but most say "him" and "it", or "deep" and "me". A word of
one syllable is made from the start of one of theirs and the end of another. Words that are no
move are made the same way, so that neither a real voice nor a splice tells what was meant.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from numpy.random import Generator

from training.acoustics import loudness, pick
from training.alignment import Word, read_alignment, track_of
from training.clips import FRAME, Clip, faded
from training.corpus import RATE_HZ, Samples
from training.retakes import OVERLAP, grafted_at
from training.sentences import transcript
from training.split import READ_SPEECH

# Each word's start and end, in ARPAbet. They meet in the middle of the vowel.
SYLLABLES = {
    "A": "|EY|", "B": "B|IY|", "C": "S|IY|", "D": "D|IY|", "E": "|IY|", "F": "|EH|F",
    "G": "JH|IY|", "I": "|AY|", "J": "JH|EY|", "K": "K|EY|", "P": "P|IY|", "T": "T|IY|",
    "one": "W|AH|N", "two": "T|UW|", "three": "TH R|IY|", "four": "F|AO|R", "five": "F|AY|V",
    "six": "S|IH|K S", "eight": "|EY|T", "nine": "N|AY|N", "ten": "T|EH|N",
    "hit": "HH|IH|T", "miss": "M|IH|S", "missed": "M|IH|S T", "mine": "M|AY|N",
    "sunk": "S|AH|NG K", "nope": "N|OW|P", "no": "N|OW|", "yes": "Y|EH|S", "score": "S K|AO|R",
    "sit": "S|IH|T", "bit": "B|IH|T", "fit": "F|IH|T", "kiss": "K|IH|S", "this": "DH|IH|S",
    "hat": "HH|AE|T", "hot": "HH|AA|T", "mess": "M|EH|S", "him": "HH|IH|M", "mix": "M|IH|K S",
    "nice": "N|AY|S", "fine": "F|AY|N", "more": "M|AO|R", "hope": "HH|OW|P", "guess": "G|EH|S",
}  # fmt: skip
# The same words, as speakers of other languages say them.
FOREIGN = {
    "A": ("|AA|",), "B": ("B|EY|", "B|EH|"), "C": ("S|EY|", "S|EH|", "SH|IY|"),
    "D": ("D|EY|", "D|EH|"), "E": ("|EH|",), "G": ("G|EY|",),
    "three": ("T R|IY|", "S|IY|"), "five": ("F|AY|F",), "hit": ("HH|IY|T",), "miss": ("M|IY|S",),
}  # fmt: skip
SHORTEST_VOWEL = int(0.06 * RATE_HZ)
SHORTEST_WORD = int(0.17 * RATE_HZ)
LONGEST_PHRASE = int(2.2 * RATE_HZ)
_VOWELS = frozenset("AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW".split())  # noqa: SIM905


@dataclass(frozen=True, slots=True)
class _Half:
    """The start or the end of a word: from `edge` to `middle`, which is in a vowel."""

    word: Word
    middle: int
    edge: int


class ReadSpeech:
    def __init__(self, work: Path, part: str, rng: Generator) -> None:
        listed = json.loads((work / READ_SPEECH).read_text(encoding="utf-8"))
        self._folder, self._rng = Path(listed["folder"]), rng
        self._sentences = {s: read_alignment(work / "aligned" / f"{s}.json") for s in listed[part]}
        self._by_length: dict[bool, list[tuple[str, list[Word]]]] = defaultdict(list)
        self._starts: dict[str, dict[str, list[_Half]]] = defaultdict(lambda: defaultdict(list))
        self._ends: dict[str, dict[str, list[_Half]]] = defaultdict(lambda: defaultdict(list))
        for speaker, sentences in self._sentences.items():
            for words in sentences:
                self._by_length[len(words) > 1].append((speaker, words))
                for word in words:
                    self._note_halves(speaker, word)
        syllables = [*SYLLABLES.values(), *(each for ways in FOREIGN.values() for each in ways)]
        self._able = {syllable: self._who_can_say(syllable) for syllable in syllables}

    @property
    def speakers(self) -> list[str]:
        return [speaker for speaker, sentences in self._sentences.items() if sentences]

    def can_say(self, speaker: str, text: str) -> bool:
        return text in SYLLABLES and speaker in self._able[SYLLABLES[text]]

    def phrase(self, speaker: str | None = None) -> Clip:
        """A few words in a row, just as they were read."""
        rng = self._rng
        if speaker is None:
            speaker, words = pick(rng, self._by_length[True])
        else:
            words = pick(rng, self._sentences[speaker])
        count = min(rng.choice((1, 1, 2, 2, 3, 4, 6, 9)), len(words))
        words = words[rng.integers(len(words) - count + 1) :][:count]
        words = words[:1] + [w for w in words[1:] if w.end - words[0].start < LONGEST_PHRASE]
        if words[-1].end - words[0].start < SHORTEST_WORD:
            return self.phrase()
        return self._clip(speaker, words)

    def word(self) -> Clip:
        """A word that was said by itself."""
        return self._clip(*pick(self._rng, self._by_length[False] or self._by_length[True]))

    def taken(self, text: str) -> list[Clip]:
        """Every unspliced take of a word."""
        said = ((s, w) for s, lines in self._sentences.items() for line in lines for w in line)
        return [self._clip(speaker, [word]) for speaker, word in said if word.text == text]

    def spliced(self, text: str, speaker: str | None = None, foreign: bool = False) -> Clip | None:
        """One of SYLLABLES, by this speaker if they said its sounds. None if it came out badly."""
        rng = self._rng
        syllable = pick(rng, [*FOREIGN[text]]) if foreign and text in FOREIGN else SYLLABLES[text]
        if not (able := self._able[syllable]):
            return None
        if speaker is None or speaker not in able:
            speaker = pick(rng, able)
        tries = (self._spliced(text, syllable, speaker) for _ in range(4))
        return next((clip for clip in tries if len(clip.sound) >= SHORTEST_WORD), None)

    def _spliced(self, text: str, syllable: str, speaker: str) -> Clip:
        rng = self._rng
        onset, vowel, coda = syllable.split("|")
        start = pick(rng, self._starts[f"{onset}|{vowel}"][speaker])
        ends = self._ends[f"{vowel}|{coda}"][speaker]
        # A word said alone is drawn out, so the longer of two endings is the truer.
        end = max(pick(rng, ends), pick(rng, ends), key=lambda end: end.edge - end.middle)
        if rng.random() < 0.5:
            end = next((own for own in ends if own.word is start.word), end)
        track = track_of(self._folder, speaker)
        if end.word is start.word and start.middle == end.middle:
            return Clip(speaker, "word", text, faded(track[start.edge + FRAME : end.edge]))
        head = track[start.edge + FRAME : start.middle + OVERLAP]
        tail = track[end.middle - OVERLAP : end.edge]
        level = _vowel_level(track, start) / _vowel_level(track, end)
        sound = grafted_at(head, len(head) - OVERLAP, tail * level, 0)
        return Clip(speaker, "word", text, faded(sound))

    def _note_halves(self, speaker: str, word: Word) -> None:
        vowels = [at for at, phone in enumerate(word.phones) if phone in _VOWELS]
        for at in vowels:
            before, (vowel, *after) = word.phones[:at], word.phones[at:]
            length = word.bounds[at + 1] - word.bounds[at]
            if length < SHORTEST_VOWEL:
                continue
            middle = word.bounds[at] + length * 2 // 5
            if at == vowels[-1]:
                self._ends[f"{vowel}|{' '.join(after)}"][speaker] += [_Half(word, middle, word.end)]
            if vowel in ("AA", "EH") and length > 2 * SHORTEST_VOWEL:  # no English word ends so
                self._ends[f"{vowel}|"][speaker] += [_Half(word, middle, word.bounds[at + 1])]
            if at == vowels[0]:
                self._starts[f"{' '.join(before)}|{vowel}"][speaker] += [
                    _Half(word, middle, word.start)
                ]
            # Few words begin as D and E do, so "lady", "did" and "he" lend their sounds too.
            if before[-1:] == ["D"] and vowel == "IY" and at != vowels[0]:
                self._starts["D|IY"][speaker] += [_Half(word, middle, word.bounds[at - 1])]
            if before in (["B"], ["D"]) and vowel == "IH":
                early = word.bounds[at] + 2 * OVERLAP
                self._starts[f"{before[0]}|IY"][speaker] += [_Half(word, early, word.start)]
            if before == ["HH"] and vowel == "IY" and length > 2 * SHORTEST_VOWEL:
                self._starts["|IY"][speaker] += [_Half(word, middle, word.bounds[at] + OVERLAP)]

    def _who_can_say(self, syllable: str) -> list[str]:
        """Somebody with many takes of its start is listed more often, to be drawn more."""
        onset, vowel, coda = syllable.split("|")
        starts, ends = self._starts[f"{onset}|{vowel}"], self._ends[f"{vowel}|{coda}"]
        return [who for who, takes in starts.items() if who in ends for _ in takes[:10]]

    def _clip(self, speaker: str, words: list[Word]) -> Clip:
        sound = track_of(self._folder, speaker)[words[0].start : words[-1].end]
        return Clip(speaker, "read", transcript(" ".join(w.text for w in words)), faded(sound))


def _vowel_level(track: Samples, half: _Half) -> float:
    return loudness(track[max(half.middle - 2 * OVERLAP, 0) : half.middle + 2 * OVERLAP])
