"""Turns the templates of grammars/lines/ into fragments that can be shown and spoken."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from string import Formatter

from assistant.language.lines import Fragment, Line, LineKind, ShotPart
from assistant.language.words import spelled

_SQUARE = re.compile(r"\b([A-J])(10|[1-9])\b")
# Any voice would take it for the article. Only at the start of a sentence can it be one.
_LETTER_A = re.compile(r"(?<![\w'’])A(?![\w'’])")
_ARTICLE = re.compile(r"(?:^|(?<=[.!?] ))A(?= (?!(?:or|to|and|for|is)\b)[a-z])")
# A placeholder with the punctuation that clings to it, or else plain words up to a full stop.
_PIECE = re.compile(r"[^\s{]*\{[^}]*\}\S*|(?:[^\s{]+(?<![.!?]) +)*[^\s{]+(?!\S)")
_SENTENCE_GAP = re.compile(r"(?<=[.!?]) +")


class _Counting(Formatter):
    """Adds `{n:ship|ships}`, which gives "one ship" or "two ships"."""

    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec and isinstance(value, int):
            one, many = format_spec.split("|")
            return f"{spelled(value) if value else 'no'} {one if value == 1 else many}".strip()
        return format(value, format_spec)


class Phrasebook:
    """A key with several templates gives each in turn, so that none comes twice running."""

    def __init__(
        self,
        templates: Mapping[str, Sequence[str]],
        letters: Mapping[str, str],
        nato: Mapping[str, str],
        *,
        seed: int = 0,
        say_as: Mapping[str, str] | None = None,
    ) -> None:
        """`seed` orders the turns. `say_as` respells names, in which _ is a space or hyphen."""
        self.in_nato = False
        """Whether squares are spoken as "bravo four". They are always shown as "B4"."""
        self._templates, self._letters, self._nato = templates, letters, nato
        self._seed = seed
        self._say_as = [
            (re.compile(rf"(?i)(?<!\w){re.escape(name).replace('_', '[-_ ]')}(?!\w)"), sound)
            for name, sound in sorted((say_as or {}).items(), key=lambda pair: -len(pair[0]))
        ]
        self._uses: Counter[str] = Counter()

    def __contains__(self, key: str) -> bool:
        return key in self._templates

    def line(self, kind: LineKind, key: str, /, **values: object) -> Line:
        return Line(kind, self.fragments(key, **values))

    def question(self, about: ShotPart, key: str, /, **values: object) -> Line:
        return Line("question", self.fragments(key, **values), about=about)

    def fragments(self, key: str, /, **values: object) -> tuple[Fragment, ...]:
        choices = _ordered(self._templates[key], self._seed)
        family = key.removesuffix("_team")
        template = choices[self._uses[family] % len(choices)]
        self._uses[family] += 1
        return tuple(self._filled(template, values))

    def every_wording(self, key: str, /, **values: object) -> list[Fragment]:
        """One after another, for rendering ahead. It uses up no turn."""
        return [part for each in self._templates[key] for part in self._filled(each, values)]

    def text(self, key: str, /, **values: object) -> str:
        """A phrase to put inside another line, or on a screen."""
        return _Counting().format(self._templates[key][0], **values)

    def listed(self, items: Iterable[str]) -> str:
        """As in "B4, C2 and D5"."""
        *most, last = list(items) or [""]
        return self.text("list", most=", ".join(most), last=last) if most else last

    def word_for(self, letter: str) -> str:
        """The letter's NATO word."""
        return self._nato[letter]

    def nato(self, square: str) -> str:
        """As in "bravo four", for when B and D must not be confused."""
        return f"{self._nato[square[0]]} {spelled(int(square[1:]))}"

    def fixed_sentences(self, prefix: str = "") -> list[Fragment]:
        """Those with no blank to fill, from the keys that begin so, for rendering ahead."""
        chosen = (each for key, each in self._templates.items() if key.startswith(prefix))
        sentences = (s for each in chosen for text in each for s in _SENTENCE_GAP.split(text))
        whole = (s for s in dict.fromkeys(sentences) if "{" not in s and s[-1] in ".!?")
        return list(map(self.fragment, whole))

    def fragment(self, shown: str, *, starts_sentence: bool = True) -> Fragment:
        spoken = _ARTICLE.sub("a", shown) if starts_sentence else shown
        letters = self._nato if self.in_nato else self._letters
        spoken = _SQUARE.sub(lambda m: f"{letters[m[1]]} {spelled(int(m[2]))}", spoken)
        for name, sound in self._say_as:
            spoken = sound.join(name.split(spoken))
        return Fragment(shown, _LETTER_A.sub(lambda _: self._letters["A"], spoken))

    def _filled(self, template: str, values: Mapping[str, object]) -> Iterator[Fragment]:
        starts_sentence = True
        for piece in _PIECE.findall(template):
            shown = _Counting().format(piece, **values)
            if starts_sentence and "|" in piece:
                shown = shown[:1].upper() + shown[1:]
            yield self.fragment(shown, starts_sentence=starts_sentence)
            starts_sentence = piece.endswith((".", "!", "?"))


def _ordered(choices: Sequence[str], seed: int) -> list[str]:
    """Each seed in turn gives another order, and seed 0 the one that they are written in."""
    left, ordered = list(choices), []
    while left:
        seed, position = divmod(seed, len(left))
        ordered.append(left.pop(position))
    return ordered
