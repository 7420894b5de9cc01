"""Reads the note of a fleet as people write it: which squares go together, and under what name."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from assistant.language.grammar import Grammar
from assistant.language.meanings.game import Note, ShipPosition
from assistant.language.spotting import PartMatch, Spotter
from assistant.language.utterances import LONGEST_LINE
from assistant.language.words import tokens_of
from assistant.understanding.situation import Situation

_LABELS, _SQUARES = ("note_ship", "note_mines"), ("note_span", "note_square")
_MORE_THAN_A_TURN = 6
"""Squares. Outside Salvo, nobody lists this many but in a note."""


@dataclass
class _Group:
    """Squares that were given together."""

    start: int
    end: int
    squares: list[str] = field(default_factory=list)
    is_span: bool = False
    label: PartMatch | None = None
    heading: str | None = None

    @property
    def is_mines(self) -> bool:
        return self.label is not None and self.label.part == "note_mines" and not self.is_span

    @property
    def is_a_ship(self) -> bool:
        """Beyond doubt: a bare list of squares may be calls."""
        return self.is_span or bool(self.label and (len(self.squares) > 1 or self.heading))

    @property
    def position(self) -> ShipPosition:
        slots = self.label.slots if self.label else {}
        return ShipPosition(slots.get("ship"), tuple(self.squares), slots.get("size"), self.heading)


def note_in(text: str, spotter: Spotter) -> Note:
    """For words that are known to be a note."""
    return _NoteWords(text, spotter).note


def possible_note(
    text: str, grammar: Grammar, situation: Situation, typed: bool
) -> tuple[Note, ...]:
    """The note so far and these words' part of it, if one is expected or plainly given."""
    words = _NoteWords(text, grammar.spotter("notes"))
    note, begun = words.note, situation.question.note if situation.question else None
    if not words.groups or words.says("note_answer"):
        return (note,) if words.asks_for_one(typed) else ()
    if begun and begun.ships and not (begun.purpose or begun.person) and words.is_one_square:
        return ()  # nobody asked for a check, so this may well open the next game
    # While one player types a fleet, the others go on talking.
    is_due = begun and (typed or (begun.purpose != "seal" and words.is_fragment))
    if not is_due and not words.is_plain(situation, typed):
        return ()
    if not begun:
        return (note,)
    is_another = note.person and begun.person and note.person != begun.person
    return (Note(note.person, begun.purpose) if is_another else begun, note)


class _NoteWords:
    def __init__(self, text: str, spotter: Spotter) -> None:
        tokens = tokens_of(text) if len(text) <= LONGEST_LINE else []
        self._spots = list(spotter.spots([token.word for token in tokens]))
        self._stops = {at for at, token in enumerate(tokens, 1) if token.mark}
        self._stray = len(tokens) - sum(spot.end - spot.start for spot in self._spots)
        self._asks = "?" in text
        self.groups = list(self._grouped())
        self._add_headings()
        self._add_labels()

    @property
    def note(self) -> Note:
        slots = {slot: said for spot in reversed(self._spots) for slot, said in spot.slots.items()}
        ships = tuple(group.position for group in self.groups if not group.is_mines)
        mines = tuple(each for group in self.groups if group.is_mines for each in group.squares)
        return Note(slots.get("name"), slots.get("purpose"), ships, mines)

    @property
    def is_fragment(self) -> bool:
        return not self._stray or any(group.is_a_ship for group in self.groups)

    @property
    def is_one_square(self) -> bool:
        return [len(group.squares) for group in self.groups] == [1] and not self.groups[0].label

    def says(self, part: str) -> bool:
        return any(spot.part == part for spot in self._spots)

    def asks_for_one(self, typed: bool) -> bool:
        """As in "can we seal our fleets, referee?"."""
        is_request = self.says("note_purpose") and self.says("note_subject") and not self.groups
        return is_request and not self._stray and (typed or self.says("note_referee"))

    def is_plain(self, situation: Situation, typed: bool) -> bool:
        """People also talk about where ships lay, and that must not start a check."""
        ships = [group for group in self.groups if group.is_a_ship]
        squares = sum(len(group.squares) for group in self.groups)
        is_whole = len(ships) > 1 or (squares >= _MORE_THAN_A_TURN and not situation.salvo)
        if (is_whole and typed) or (self.says("note_purpose") and (ships or is_whole)):
            return True
        named = [group for group in ships if group.label]
        if self._stray or self._asks:
            return False
        if situation.phase == "playing":
            return any(group.is_span for group in named)
        return bool(is_whole or named or (ships and typed))

    def _grouped(self) -> Iterator[_Group]:
        """Commas part one ship from the next, unless they stand between all the squares."""
        pairs = pairwise(self._spots)
        commas_part = any(
            one.part == other.part == "note_square" and one.end not in self._stops
            for one, other in pairs
        )
        partings = self._stops if commas_part else set()
        listing: _Group | None = None
        for spot in self._spots:
            is_parted = listing and len(listing.squares) > 1 and spot.start in partings
            if is_parted or spot.part in (*_LABELS, "note_heading"):
                listing = None
            if spot.part == "note_span":
                listing = None
                yield _Group(spot.start, spot.end, _ends(spot), is_span=True)
            elif spot.part == "note_square":
                if not listing:
                    yield (listing := _Group(spot.start, spot.end))
                listing.squares.append(spot.slots["letter"] + spot.slots["row"])
                listing.end = spot.end
            elif spot.part == "note_row" and listing and listing.end == spot.start:  # "A1, 2, 3"
                listing.squares.append(listing.squares[-1][0] + spot.slots["row"])
                listing.end = spot.end

    def _add_headings(self) -> None:
        for spot in (each for each in self._spots if each.part == "note_heading"):
            beside = (self._before(spot), self._after(spot))
            lone = (group for group in beside if group and len(group.squares) == 1)
            if group := next((each for each in lone if not each.heading), None):
                group.heading = spot.slots["heading"]

    def _add_labels(self) -> None:
        """A name goes with the squares after it, or as in "A1 to D1 is my big one"."""
        things = [spot for spot in self._spots if spot.part in (*_LABELS, *_SQUARES)]
        all_follow = bool(things) and things[0].part in _SQUARES and things[-1].part in _LABELS
        for spot in (each for each in things if each.part in _LABELS):
            before, after = self._before(spot), self._after(spot)
            is_open = before is not None and not before.label
            ends_clause = before and not self._is_parted(before.end, spot.start)
            ends_clause = ends_clause and (not after or self._is_parted(spot.end, after.start))
            group = before if is_open and (all_follow or ends_clause) else after
            if group is None and not before:  # its squares may come in the next breath
                self.groups.append(group := _Group(spot.end, spot.end))
            if group and not (group.label and "ship" in group.label.slots):
                group.label = spot

    def _before(self, spot: PartMatch) -> _Group | None:
        return next((group for group in reversed(self.groups) if group.end <= spot.start), None)

    def _after(self, spot: PartMatch) -> _Group | None:
        return next((group for group in self.groups if group.start >= spot.end), None)

    def _is_parted(self, start: int, end: int) -> bool:
        return not self._stops.isdisjoint(range(start, end + 1))


def _ends(span: PartMatch) -> list[str]:
    """A letter or a row that is said once holds for both, as in "B1 to 4"."""
    letters, rows = (
        [span.slots[slot] for slot in (f"from_{part}", part) if slot in span.slots]
        for part in ("letter", "row")
    )
    return [letters[0] + rows[0], letters[-1] + rows[-1]]
