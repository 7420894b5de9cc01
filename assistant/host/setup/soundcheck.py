"""One player reading out the board's letters, which shows how they say each one.

The recogniser may mishear the very letters that matter, so their order says which is which.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from statistics import median
from typing import NamedTuple

from assistant import thresholds
from assistant.game.board import LETTERS
from assistant.language.lines import Line
from assistant.language.meanings.moves import Call
from assistant.language.meanings.replies import Letter, LetterRun
from assistant.language.phrasebook import Phrasebook
from assistant.language.utterances import Reading, Utterance, Voiceprint
from assistant.referee.table_memory import TableMemory
from assistant.tracker.accents import LabelledSound, LetterSound

_LONGEST_PAUSE_S = 3.0
_LEAST_HEARD_RIGHT = 2
_CLOSE_ENOUGH_DB = 8.0


class _HeardLetter(NamedTuple):
    text: str
    """The letter, or a square that begins with it."""
    sound: LetterSound | None
    utterance: Utterance

    @property
    def letter(self) -> str:
        return self.text[0]


@dataclass(frozen=True)
class Soundcheck:
    person: str
    letters: str
    """Those that are to be read, in order."""
    since_s: float
    """When the player was asked."""
    heard: tuple[_HeardLetter, ...] = ()

    def after(self, utterance: Utterance) -> "Soundcheck":
        """Letters that were joined to earlier ones come again, from the same start."""
        letters = tuple(_letters_in(utterance))
        if not letters or utterance.start_s < self.since_s:  # or they are the previous player's
            return self
        earlier = (each for each in self.heard if each.utterance.start_s < utterance.start_s)
        return replace(self, heard=(*earlier, *letters))

    @property
    def expecting(self) -> frozenset[str]:
        """Until the reading has begun, a lone "B" may be the first half of a call."""
        return frozenset({"letter_run", "letter"} if self.heard else {"letter_run"})

    @property
    def has_begun(self) -> bool:
        """One "a" by itself may be talk."""
        return any(each.text != self.letters[0] for each in self.heard)

    def is_over(self, now_s: float) -> bool:
        """A letter that went unheard is not waited for."""
        has_stopped = self.has_begun and now_s - self.heard[-1].utterance.end_s > _LONGEST_PAUSE_S
        return has_stopped or len(self.read) == len(self.letters)

    @property
    def is_usable(self) -> bool:
        """Letters that lack their beginning may be the end of the previous player's."""
        has_beginning = not self.read.keys().isdisjoint(self.letters[:2])
        return has_beginning and 2 * len(self.read) > len(self.letters)

    def verdict(self, book: Phrasebook) -> Line:
        key = "unheard" if not self.is_usable else "faint" if self.is_faint else "clear"
        return book.line("info", f"soundcheck_{key}", person=self.person)

    @property
    def is_faint(self) -> bool:
        levels_db = [level for each in self.heard if (level := each.utterance.level_db) is not None]
        return bool(levels_db) and median(levels_db) < _CLOSE_ENOUGH_DB

    @cached_property
    def read(self) -> dict[str, _HeardLetter]:
        """What was heard for each letter that has been read.

        The latest ones are taken in order, unless a letter left out, a stutter or a fresh start
        explains them better. Then only those that were heard right can be told.
        """
        written = "".join(each.letter for each in self.heard)
        blocks = SequenceMatcher(None, self.letters, written).get_matching_blocks()
        matched = {
            self.letters[a + n]: self.heard[b + n] for a, b, size in blocks for n in range(size)
        }
        if len(self.heard) < len(self.letters):
            return matched
        in_order = dict(zip(self.letters, self.heard[-len(self.letters) :], strict=True))
        right = sum(letter == heard.letter for letter, heard in in_order.items())
        return in_order if right >= max(len(matched), _LEAST_HEARD_RIGHT) else matched

    @property
    def misheard(self) -> list[str]:
        return [letter for letter, heard in self.read.items() if heard.letter != letter]

    @property
    def voiceprints(self) -> tuple[Voiceprint, ...]:
        prints = (heard.utterance.voiceprint for heard in self.read.values())
        return tuple(dict.fromkeys(filter(None, prints)))

    def teach(self, memory: TableMemory) -> None:
        sounds = ((letter, heard.sound) for letter, heard in self.read.items())
        labelled = (LabelledSound(sound, letter) for letter, sound in sounds if sound)
        memory.set_letters(self.person, (*memory.letters_of(self.person), *labelled))


def _letters_in(utterance: Utterance) -> Iterator[_HeardLetter]:
    """The readings that have as many letters as the likeliest give the chances of each."""
    runs = [(run, each.probability) for each in utterance.readings if (run := _items(each))]
    if sum(probability for _, probability in runs) < thresholds.LETTERS_READ_OUT:
        return
    likeliest, prints = runs[0][0], utterance.letter_prints
    alike = [(run, probability) for run, probability in runs if len(run) == len(likeliest)]
    whole = sum(probability for _, probability in alike)
    for at, text in enumerate(likeliest):
        chances = (sum(p for run, p in alike if run[at][0] == each) / whole for each in LETTERS)
        has_print = len(prints) == len(likeliest)
        sound = LetterSound(prints[at], tuple(chances), utterance.voiceprint) if has_print else None
        yield _HeardLetter(text, sound, utterance)


def _items(reading: Reading) -> tuple[str, ...]:
    match reading.meanings:
        case [LetterRun(letters)]:
            return letters
        case [Letter(text) | Call(text)]:
            return (text,)
    return ()
