"""All the dry speech of one part of the corpus, and how often each sort of it is drawn."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from training.acoustics import gain, loudness, pick
from training.clips import Clip, faded, load_clips, trimmed
from training.corpus import RATE_HZ, Row, Samples, read_index, read_row
from training.read_speech import SYLLABLES, ReadSpeech
from training.retakes import rebuilt, retuned
from training.sentences import DIGITS, NATO, transcript

LETTERS = tuple("abcdefghij")
# The small boards are played most. Among their letters, any favourite would become a bias.
LETTER_ODDS = np.array((15, 15, 15, 15, 15, 5, 7, 4, 5, 4)) / 100
SHORTEST_WORD = int(0.15 * RATE_HZ)
_RESPELT = {"eigh": "a", "bee": "b", "see": "c", "dee": "d", "ee": "e"}
ANSWERS = (*("hit", "miss") * 6, "missed", "mine", "sunk", "nope", "no", "yes", "score")
RHYMES = ("sit", "bit", "fit", "kiss", "this", "hat", "hot", "mess", "him", "mix", "nice", "fine")
RHYMES += ("more", "hope", "guess", "K", "P", "T")
FOREIGN_SHARE = 0.25
"""Of the letters that are spliced from read speech."""
POOL_ODDS = {
    "kokoro-brief": 8, "kokoro-whole": 8, "piper-brief": 3, "piper-whole": 4,
    "robots-brief": 1, "robots-whole": 4, "words": 2,
}  # fmt: skip


class Speech:
    def __init__(self, work: Path, part: str, rng: Generator) -> None:
        """Only `train` has retakes and our own synthetic speech."""
        corpus = work / part
        self._rng, self._corpus, self._retakes = rng, corpus, part == "train"
        self._read = ReadSpeech(work, part, rng)
        real = read_index(corpus / "voices/real.tsv") + read_index(corpus / "voices/real-words.tsv")
        self._spelling = [row for row in real if row.means == "word"]
        self._takes: dict[str, list[Row]] = defaultdict(list)
        self._digits: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for row in self._spelling:
            if row.end - row.start >= SHORTEST_WORD:
                self._takes[row.text].append(row)
                if row.text in DIGITS:
                    self._digits[row.speaker][row.text].append(row)
        self._letters: dict[str, list[Clip]] = defaultdict(list)
        for row in (row for word, rows in self._takes.items() if len(word) == 1 for row in rows):
            self._letters[row.text.upper()].append(self._cut(row, row))
        self._pools: dict[str, list[Clip]] = defaultdict(list)
        self._pools["words"] = [
            self._whole(row) for row in real if row.speaker != "orders" and row.means != "word"
        ]
        given = [*map(self._whole, read_index(corpus / "voices/synthetic.tsv"))]
        self._pools["kokoro-whole"] = given
        for path in sorted(work.glob("synthetic/*.npz")) if self._retakes else ():
            self._pools[path.stem.rpartition("-")[0]] += load_clips(path)
        self._lifelike = self._pools["kokoro-brief"] + self._pools["kokoro-whole"]
        self._by_voice: dict[str, list[Clip]] = defaultdict(list)
        for clip in self._lifelike:
            self._by_voice[clip.voice].append(clip)

    @property
    def talk(self) -> list[Samples]:
        """Speech with no move in it, from which to make crowds."""
        clips = self._lifelike + self._pools["piper-whole"]
        return [c.sound / loudness(c.sound) for c in clips if c.kind in ("talk", "chatter")]

    def one_caller(self) -> Callable[[], Clip]:
        """Picks somebody, and gives a way to draw more and more of their letters."""
        rng = self._rng
        if rng.random() < 0.4:
            speaker = pick(rng, self._read.speakers)
            own = [x for x in "ABCDEGJ" if self._read.can_say(speaker, x)]
            foreign = rng.random() < FOREIGN_SHARE
            tries = (self._read.spliced(x, speaker, foreign) for x in own * 3)
            takes = [take for take in tries if take and take.voice == speaker]
        else:
            speaker = pick(rng, list(self._digits))
            takes = [take for x in "ABCDEGJ" for take in self._letters[x] if take.voice == speaker]
        if len(takes) < 6:
            return self.one_caller()

        def draw() -> Clip:
            if rng.random() < 0.75:
                return self._call(pick(rng, takes))
            run = [pick(rng, takes) for _ in range(5)]
            return self._joined(run, rng.uniform(0, 0.25), "spelling")

        return draw

    def draw(self) -> Clip:
        sorts: list[tuple[float, Callable[[], Clip]]] = [
            (6 if self._retakes else 24, self.real_call),
            (12 * self._retakes, self._retaken_call),
            (15, self._spliced_call),
            (5 * self._retakes, self._retuned_phrase),
            (0.7 * bool(self._takes[NATO[0]]), self._real_nato_call),
            (3, self._spelling_run),
            (1.3, self._alphabet),
            (0.5, self._real_salvo),
            (0.8, self._run_on),
            (3.5, self._call_amid_talk),
            (5.5, lambda: self._spliced_word(ANSWERS, "curt")),
            (2.5, lambda: self._spliced_word(RHYMES, "rhyme")),
            (9, self._read.phrase),
            (6, self._read.word),
        ]
        for pool, odds in POOL_ODDS.items():
            if self._pools[pool]:
                sorts.append((odds, partial(pick, self._rng, self._pools[pool])))
        all_odds = np.array([odds for odds, _ in sorts])
        return sorts[self._rng.choice(len(sorts), p=all_odds / all_odds.sum())][1]()

    def real_call(self, speaker: str | None = None) -> Clip:
        """A letter and a digit that one real speaker said at different times."""
        return self._with_digit(self._take(self._letter().lower(), speaker))

    def _real_nato_call(self) -> Clip:
        return self._with_digit(pick(self._rng, self._takes[self._rng.choice(NATO, p=LETTER_ODDS)]))

    def _retaken_call(self) -> Clip:
        take = pick(self._rng, self._letters[self._letter()])
        letter = replace(take, sound=rebuilt(take, self._letters, self._rng))
        return self._paced_call(letter, self._digit(take.voice))

    def _spliced_call(self) -> Clip:
        """A call in the voice of somebody who never said a letter."""
        text, rng = self._letter(), self._rng
        foreign = rng.random() < FOREIGN_SHARE
        tries = (self._read.spliced(text, None, foreign) for _ in range(4 * (text in SYLLABLES)))
        if not (letter := next(filter(None, tries), None)):
            return self._with_digit(pick(rng, self._takes[text.lower()]))
        own = [digit for digit in DIGITS if self._read.can_say(letter.voice, digit)]
        has_own = own and rng.random() < 0.8
        digit = has_own and self._read.spliced(pick(rng, own), letter.voice, foreign)
        call = self._paced_call if self._retakes and rng.random() < 0.55 else self._call
        return call(letter, digit or self._digit(letter.voice))

    def _paced_call(self, letter: Clip, digit: Clip) -> Clip:
        """Across a table people draw out both words, or rattle them off in one breath."""
        stretch = self._rng.choice((0.55, 1, 2), p=(0.2, 0.6, 0.2))
        if stretch != 1 or self._rng.random() < 0.25:
            digit = self._retuned(digit, stretch)
        letter = self._retuned(letter, stretch)
        if stretch < 1:
            return self._joined([letter, digit], -self._rng.uniform(0.01, 0.04), "call")
        return self._call(letter, digit)

    def _spliced_word(self, words: tuple[str, ...], kind: str) -> Clip:
        rng = self._rng
        while not (clip := self._read.spliced(pick(rng, [*words]), None, rng.random() < 0.1)):
            pass
        return replace(self._retuned(clip) if rng.random() < 0.4 else clip, kind=kind)

    def _letter(self) -> str:
        return str(self._rng.choice(LETTERS, p=LETTER_ODDS)).upper()

    def _retuned_phrase(self) -> Clip:
        """Synthetic voices say "hit" in only a few ways."""
        while len((clip := pick(self._rng, self._lifelike)).sound) > RATE_HZ:
            pass
        return self._retuned(clip)

    def _retuned(self, clip: Clip, stretch: float = 1) -> Clip:
        return replace(clip, sound=retuned(clip.sound, self._rng, stretch))

    def _with_digit(self, letter: Row) -> Clip:
        return self._call(self._cut(letter, letter))

    def _digit(self, voice: str) -> Clip:
        digits = self._digits.get(voice) or pick(self._rng, list(self._digits.values()))
        row = pick(self._rng, pick(self._rng, list(digits.values())))
        return self._cut(row, row)

    def _call(self, letter: Clip, digit: Clip | None = None) -> Clip:
        rng, digit = self._rng, digit or self._digit(letter.voice)
        pause_s = rng.uniform(0.15, 0.9) if rng.random() < 0.1 else rng.uniform(-0.02, 0.13)
        return self._joined([letter, digit], pause_s, "call")

    def _spelling_run(self) -> Clip:
        """Letters and numbers just as they were read out: a lone "b", or "r t six"."""
        first = self._rng.integers(len(self._spelling))
        rows = self._spelling[first : first + self._rng.choice((1, 1, 2, 3, 3, 4))]
        for count in range(1, len(rows)):
            gap = rows[count].start - rows[count - 1].end
            if rows[count].speaker != rows[0].speaker or not 0 <= gap < RATE_HZ // 12:
                rows = rows[:count]
                break
        if rows[-1].end - rows[0].start < SHORTEST_WORD:
            return self._spelling_run()
        cut = self._cut(rows[0], rows[-1])
        return Clip(
            cut.voice, "spelling", " ".join(transcript(row.text) for row in rows), cut.sound
        )

    def _alphabet(self) -> Clip:
        """Letters as a soundcheck has them. Most are shuffled, so that each must be listened to."""
        rng, letters = self._rng, [*LETTERS[: self._rng.choice((3, 5, 5, 5, 5, 6, 8, 10))]]
        if rng.random() < 0.7:
            rng.shuffle(letters)
        speller, reader = pick(rng, self._takes["b"]).speaker, pick(rng, self._read.speakers)
        is_spliced, foreign, clips = rng.random() < 0.6, rng.random() < 0.6, []
        for letter in letters:
            take = self._take(letter, speller)
            can_splice = is_spliced and letter.upper() in SYLLABLES
            spliced = can_splice and self._read.spliced(letter.upper(), reader, foreign)
            clips.append(spliced or self._cut(take, take))
        return self._joined(clips, rng.uniform(-0.02, 0.4), "spelling")

    def _take(self, letter: str, speaker: str | None) -> Row:
        """By this speaker, if they ever said it."""
        takes = self._takes[letter]
        return pick(self._rng, [take for take in takes if take.speaker == speaker] or takes)

    def _real_salvo(self) -> Clip:
        first = self.real_call()
        rest = [self.real_call(first.voice) for _ in range(self._rng.choice((1, 1, 2, 2, 3, 4)))]
        return self._joined([first, *rest], self._rng.uniform(0.05, 0.4), "call")

    def _run_on(self) -> Clip:
        """One voice that says something, pauses, and says more."""
        first = self._short_one(self._lifelike)
        second = self._short_one(self._by_voice[first.voice])
        return self._joined([first, second], self._rng.uniform(0.1, 0.9), "run-on")

    def _call_amid_talk(self) -> Clip:
        """Keeps a real voice from meaning that only two words will come."""
        rng = self._rng
        if rng.random() < 0.5:
            call, talk = self.real_call(), partial(self._short_one, self._lifelike)
        else:
            call = self._spliced_call()
            speaker = call.voice if call.voice in self._read.speakers else None
            talk = partial(self._read.phrase, speaker)
        before, after = pick(rng, [(1, 0), (1, 0), (0, 1), (1, 1)])
        clips = [*(talk() for _ in range(before)), call, *(talk() for _ in range(after))]
        return self._joined(clips, rng.uniform(0, 0.4), "run-on")

    def _short_one(self, clips: list[Clip]) -> Clip:
        while True:
            clip = pick(self._rng, clips)
            if self._rng.random() * len(clip.sound) < 0.8 * RATE_HZ:
                return clip

    def _whole(self, row: Row) -> Clip:
        words = transcript(row.text.lower()).split()
        if row.means[-1].isdigit():
            words = [_RESPELT.get(word, word) for word in words]
        text = transcript(" ".join(words))
        return Clip(row.speaker, row.means, text, trimmed(read_row(self._corpus, row)))

    def _cut(self, first: Row, last: Row) -> Clip:
        """Word boundaries are only model-labelled, so they are moved a little each time."""
        early, late = self._rng.integers(-200, 200, 2)
        row = Row(first.speaker, max(first.start + early, 0), last.end + late, "word", first.text)
        return Clip(
            first.speaker, "word", transcript(first.text), faded(read_row(self._corpus, row))
        )

    def _joined(self, clips: list[Clip], pause_s: float, kind: str) -> Clip:
        """With a pause below zero, each fades into the next."""
        first, pause = clips[0], int(pause_s * RATE_HZ)
        sound, at = np.zeros(sum(len(c.sound) + abs(pause) for c in clips), np.float32), 0
        for clip in clips:
            level = loudness((first if clip.voice == first.voice else clip).sound)
            piece = faded(clip.sound, max(-pause, 1)) / level * gain(self._rng.uniform(-3, 3))
            sound[at : at + len(piece)] += piece
            end, at = at + len(piece), max(at + len(piece) + pause, 0)
        return Clip(first.voice, kind, " ".join(clip.text for clip in clips), sound[:end])
