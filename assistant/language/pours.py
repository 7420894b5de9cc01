"""Pours as people state them: "the battleship has 25 ml of vodka, and the rest is beer"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby

from assistant.language.grammar import Vocabulary, Wordings
from assistant.language.meanings.drinks import Fill, StatedPour
from assistant.language.pour_clauses import OF_A_POUR, UnclearError, clauses_of
from assistant.language.pour_phrases import Phrase, Phraser
from assistant.language.quantities import Quantity, as_servings, quantities_in

_DIRECTIONS = {"less": -1, "reduce": -1, "more": 1, "increase": 1}
_BESIDE_AN_AMOUNT = ("less", "more")
_EDGE = Phrase("joint", "")


class _UnreadableError(ValueError):
    """Its argument is the words at fault."""


class PourFinder:
    def __init__(self, wordings: Wordings) -> None:
        self._phraser = lru_cache(maxsize=4)(partial(Phraser, wordings))

    def find(self, text: str, names: tuple[str, ...] = ()) -> StatedPour | None:
        """The one pour in a text, whoever it is for. `names` are people, even Rose and Stella."""
        phrases = self._phraser(Vocabulary(names=names)).phrases(text)
        pour = _pour(phrases)
        is_stated = any(each.kind in OF_A_POUR - {"number", "unreadable"} for each in phrases)
        return pour if pour and (is_stated or not pour.unreadable) else None

    def fills(self, text: str, vocabulary: Vocabulary) -> tuple[Fill, ...]:
        """All that a sentence pours, the widest first. Nothing if it is unclear where one goes.

        If an amount or a drink is the trouble, that pour comes alone, to be refused by name.
        """
        phrases = self._phraser(vocabulary.without_replies).phrases(text)
        try:
            clauses = clauses_of(phrases, vocabulary)
        except UnclearError:
            return ()
        recount = _recount(phrases)
        fills = [
            Fill(person, ship, pour, clause.alone, clause.for_speaker, recount)
            for clause in clauses
            if (pour := _pour(clause.phrases))
            for person in clause.people or (None,)
            for ship in clause.ships or (None,)
        ]
        refused = [fill for fill in fills if fill.pour.unreadable or fill.pour.unknown_drink]
        fills = refused[:1] or fills
        return tuple(
            replace(fill, more_follow=place < len(fills), is_one_of_several=len(fills) > 1)
            for place, fill in enumerate(fills, 1)
        )

    def quantity(self, text: str) -> Quantity | None:
        """Of a text that is one amount and nothing else."""
        own = [each for each in self._phraser(Vocabulary()).phrases(text) if each.written]
        is_one = len(own) == 1 and own[0].kind in ("size", "strength", "number")
        return next(quantities_in(own[0].values)) if is_one else None

    def servings(self, text: str, names: tuple[str, ...]) -> tuple[int, StatedPour]:
        """How many were drunk, and of what, if the sentence says: "Ben had two more, of vodka"."""
        counts, own = [], []
        for phrase in self._phraser(Vocabulary(names=names)).phrases(text):
            if phrase.kind == "number" and len(phrase.values) == 1:
                counts += [int(value) for value in phrase.values if value.isdecimal()]
            elif phrase.kind == "size":
                count, size = as_servings(phrase.values)
                counts.append(count)
                own.append(phrase._replace(values=tuple(size)))
            elif phrase.kind not in _DIRECTIONS:
                own.append(phrase)
        return max(counts, default=1), _pour(own) or StatedPour()


def _pour(phrases: Sequence[Phrase]) -> StatedPour | None:
    """After "I mean" or "now", what is said replaces what came before."""
    said: dict[str, str] = {}
    try:
        for _, run in groupby(phrases, lambda phrase: phrase.kind in ("correction", "now")):
            later = _stated(list(run))
            if "drink" in later:
                said = {k: v for k, v in said.items() if k not in ("strength", "unknown_drink")}
            said |= later
    except _UnreadableError as error:
        return StatedPour(unreadable=str(error))
    if "unknown_drink" in said and "strength" not in said:
        return StatedPour(unknown_drink=said["unknown_drink"])
    symbols = f"{said.get('size', '')} {said.get('strength', '')}"
    return StatedPour.of(said | {"text": symbols}) if said else None


def _stated(phrases: Sequence[Phrase]) -> dict[str, str]:
    """By slot. Two drinks are a mix of unknown strength, and two of anything else a muddle."""
    said: dict[str, str] = {}
    own = [at for at, phrase in enumerate(phrases) if phrase.kind in OF_A_POUR]
    whole = _written(phrases[own[0] : own[-1] + 1]) if own else ""
    is_measured = any(_is_measured(phrases[at]) for at in own)
    for at in own:
        if is_measured and phrases[at].values[0] == "a" and not _is_measured(phrases[at]):
            continue  # as in "doubles, 50 ml"
        for slot, value in _slots(phrases, at):
            if said.setdefault(slot, value) != value and slot == "drink":
                said["unknown_drink"] = whole
            elif said[slot] != value and slot != "unknown_drink":
                raise _UnreadableError(whole)
    if "direction" in said and "drink" in said:  # poured on top of what is there
        raise _UnreadableError(whole)
    return said


def _slots(phrases: Sequence[Phrase], at: int) -> Iterator[tuple[str, str]]:
    phrase = phrases[at]
    kind, value = phrase.kind, " ".join(phrase.values)
    after = [*(each for each in phrases[at + 1 : at + 3] if each.kind != "of"), _EDGE][0]
    direction = _direction(phrases, at) if kind in ("size", "strength", "number") else 0
    if kind == "number" and "/" in value and (direction or after.kind in ("joint", "filler")):
        (share,) = (each.amount or 0 for each in quantities_in(phrase.values))
        yield "size_factor", str(1 + direction * share if direction else share)
    elif kind in ("number", "unreadable") or (kind == "strength" and direction):
        is_named = after.kind in ("word", "unreadable", *_DIRECTIONS)
        raise _UnreadableError(_written([phrase, after] if is_named else [phrase]))
    else:
        yield kind, phrase.written if kind == "unknown_drink" else value
    if kind == "size" and direction:
        yield "direction", str(direction)
    if kind == "size" and after.kind == "word" and not any(p.kind == "drink" for p in phrases):
        yield "unknown_drink", after.written


def _direction(phrases: Sequence[Phrase], at: int) -> int:
    """Whether an amount is so much more or less than before. It is 0 for the new amount itself."""
    start = max((n + 1 for n in range(at) if phrases[n].kind == "joint"), default=0)
    earlier = [phrase.kind for phrase in phrases[start:at] if phrase.kind != "filler"]
    before, after = [_EDGE.kind, *earlier][-1], [*phrases[at + 1 :], _EDGE][0].kind
    beside = [kind for kind in (before, after) if kind in _BESIDE_AN_AMOUNT]
    verbs = [kind for kind in earlier if kind in _DIRECTIONS]
    if before == "to":
        return 0
    if beside or (before == "by" and verbs):
        return _DIRECTIONS[(beside or verbs)[-1]]
    if before == "by" or {*verbs} - {*_BESIDE_AN_AMOUNT}:  # "cut the pour 10 ml": by, or to?
        raise _UnreadableError(_written(phrases[start : at + 1]))
    return 0


def _recount(phrases: Sequence[Phrase]) -> str | None:
    """In "those were beer, now it's wine" the past stands as it was counted."""
    said = {phrase.kind: phrase.values[0] for phrase in phrases if phrase.values}
    if "now" in said:
        return None
    is_past = "held" in said or "recount" in said
    return said.get("past_game", said.get("recount")) if is_past else None


def _is_measured(phrase: Phrase) -> bool:
    return phrase.kind == "size" and any(symbol.endswith("ml") for symbol in phrase.values)


def _written(phrases: Sequence[Phrase]) -> str:
    return " ".join(phrase.written for phrase in phrases if phrase.written)
