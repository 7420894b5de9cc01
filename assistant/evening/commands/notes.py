"""After a game, a side reads out the note of its fleet, and its answers are checked against it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.evening.commands.fleets import explained
from assistant.evening.moment import Effects, Moment
from assistant.evening.state import Game
from assistant.game import audit
from assistant.game.fleet import Fleet
from assistant.game.rules import Rules
from assistant.language.lines import Line
from assistant.language.meanings import Meaning
from assistant.language.meanings.game import MineLay, NoteOf, ShipLay
from assistant.language.meanings.moves import AnyCall
from assistant.language.words import spelled

_MOST_DIFFERENCES_SAID = 3


@dataclass(frozen=True)
class Note:
    ships: tuple[tuple[str, tuple[str, ...]], ...] = ()
    mines: tuple[str, ...] = ()


class NoteReader:
    """Gathers a note over one breath or several."""

    def __init__(self) -> None:
        self._game_number = 0
        self._seat: int | None = None
        self._note = Note()

    def hear(self, meanings: Sequence[Meaning], now: Moment) -> Effects:
        game = next((g for g in reversed(now.state.games) if g.record.shots), None)
        if game is None or game.ending is None:
            yield now.say("note_too_early")
            return
        if game.number != self._game_number:
            self._game_number, self._seat, self._note = game.number, None, Note()
        if refusal := next(filter(None, (self._take(now, game, m) for m in meanings)), None):
            yield refusal
        elif self._note == Note():
            yield now.say("note_go_on")
        elif missing := self._missing(now, game.record.rules):
            yield now.say("note_missing", ships=now.book.listed(missing))
        else:
            yield from _checked(now, game, self._seat, self._note)
            self._seat, self._note = None, Note()

    def _take(self, now: Moment, game: Game, meaning: Meaning) -> Line | None:
        """Gives the reason why it cannot be in a note, if it cannot."""
        rules = game.record.rules
        if isinstance(meaning, NoteOf):
            self._seat = game.seat_of(meaning.person) if meaning.person else None
            self._note = Note()
            if meaning.person and self._seat is None:
                return now.say("not_playing", person=meaning.person)
        elif isinstance(meaning, ShipLay):
            return self._take_ship(now, rules, meaning)
        elif isinstance(meaning, MineLay | AnyCall):  # "mines C3 and E5" ends in a plain square
            if not rules.mines:
                return now.say("no_mines")
            if meaning.square not in rules.board:
                return now.say("note_off_board", square=meaning.square)
            mines = (*(m for m in self._note.mines if m != meaning.square), meaning.square)
            self._note = replace(self._note, mines=mines[-rules.mines :])
        return None

    def _take_ship(self, now: Moment, rules: Rules, lay: ShipLay) -> Line | None:
        lengths = [ship.length for ship in rules.fleet if ship.name == lay.ship]
        if not lengths:
            return now.say("no_such_ship", ship=lay.ship)
        start, end = lay.from_square, lay.square
        runs = rules.board.placements(lengths[0])
        squares = next((run for run in runs if {run[0], run[-1]} == {start, end}), None)
        if squares is None:
            return now.say("note_bad_berth", start=start, end=end, length=spelled(lengths[0]))
        # A ship that is read again takes the place of its first reading.
        same = [s for s in self._note.ships if s[0] == lay.ship and s[1] != squares]
        others = (ship for ship in self._note.ships if ship[0] != lay.ship)
        ships = (*others, *[*same, (lay.ship, squares)][-len(lengths) :])
        self._note = replace(self._note, ships=ships)
        return None

    def _missing(self, now: Moment, rules: Rules) -> list[str]:
        ships = Counter(s.name for s in rules.fleet) - Counter(name for name, _ in self._note.ships)
        mines = rules.mines - len(self._note.mines)
        return [*ships.elements(), *([now.book.text("note_mines", count=mines)] * bool(mines))]


def _checked(now: Moment, game: Game, seat: int | None, note: Note) -> Effects:
    rules = game.record.rules
    order = [ship.name for ship in rules.fleet]
    ships = sorted(note.ships, key=lambda ship: order.index(ship[0]))
    fleet = Fleet(rules, tuple(squares for _, squares in ships), note.mines)
    if flaw := fleet.flaw:
        yield explained(now.book, rules, flaw)
        return
    found = [audit.differences(fleet, game.record.shots_by(1 - each)) for each in (0, 1)]
    if seat is None:  # it is the one whose answers it fits better, or else the loser's
        seat = min((0, 1), key=lambda each: (len(found[each]), each == game.winner))
    side = now.book.listed(game.seats[seat].people)
    yield now.say(
        "note_differs" if found[seat] else "note_agrees", side=side, count=len(found[seat])
    )
    for position, true in enumerate(found[seat]):
        shot = true.shot
        heard, truth = _worded(now, shot.result, shot.ship), _worded(now, true.result, true.ship)
        line = now.say("note_difference", square=shot.square, heard=heard, true=truth)
        yield replace(line, aloud=position < _MOST_DIFFERENCES_SAID)


def _worded(now: Moment, result: str | None, ship: str | None) -> str:
    if ship:
        return now.book.text("note_sinking" if result == "sunk" else "note_hit_on", ship=ship)
    return now.book.text(f"was_{result}")
