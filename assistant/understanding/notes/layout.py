"""Lays out a note under the rules: which ship is which, and what is missing or wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.game.fleet import Flaw, Fleet, in_order
from assistant.game.rules import Rules, Ship
from assistant.language.meanings.game import Note, ShipPosition
from assistant.understanding.mentions import moved


@dataclass(frozen=True)
class NoteLayout:
    note: Note
    """What is worth keeping of it, for the next breath to add to."""
    fleet: Fleet | None = None
    """Once it is whole and legal."""
    flaw: Flaw | None = None
    missing: tuple[str, ...] = ()
    missing_mines: int = 0


def laid_out(rules: Rules, earlier: Note, new: Note) -> NoteLayout:
    """A ship that is read again takes the place of its earlier reading."""
    earlier, new = _joined(rules, earlier, new)
    unfinished = tuple(given for given in new.ships[-1:] if _is_unfinished(rules, given))
    found = [each for ship in new.ships if ship not in unfinished for each in _placed(rules, ship)]
    positions = [each for each in found if isinstance(each, ShipPosition)]
    flaw = next((each for each in found if isinstance(each, Flaw)), None)
    if len(_latest(rules, positions)) < len({each.ship or each.squares for each in positions}):
        flaw = flaw or Flaw("ship_count")
    if len({*new.mines}) > rules.mines:
        flaw = flaw or Flaw("mine_count")
    positions = _latest(rules, [*earlier.ships, *positions])
    mines = tuple(dict.fromkeys(reversed((*earlier.mines, *new.mines))))[: rules.mines][::-1]
    kept = (*positions, *unfinished)
    note = Note(new.person or earlier.person, earlier.purpose or new.purpose, kept, mines)
    ships = _in_fleet_order(rules, positions)
    missing = tuple(ship.name for ship, found in zip(rules.fleet, ships, strict=True) if not found)
    if flaw or missing or len(mines) < rules.mines:
        return NoteLayout(note, None, flaw, missing, rules.mines - len(mines))
    fleet = Fleet(rules, ships, mines)
    if flaw := fleet.flaw:
        on_water = tuple(mine for mine in mines if mine in rules.board and not fleet.ship_at(mine))
        return NoteLayout(replace(note, mines=on_water), flaw=flaw)
    return NoteLayout(note, fleet)


def _joined(rules: Rules, earlier: Note, new: Note) -> tuple[Note, Note]:
    """Bare squares finish a ship that the last breath began. After all the ships they are mines."""
    begun = [given for given in earlier.ships if _is_unfinished(rules, given)]
    earlier = replace(earlier, ships=tuple(given for given in earlier.ships if given not in begun))
    if not new.ships or new.ships[0].ship or new.ships[0].size:
        return earlier, new
    first, *rest = new.ships
    if begun:
        whole = replace(begun[-1], squares=begun[-1].squares + first.squares, heading=first.heading)
        return earlier, replace(new, ships=(whole, *rest))
    if len(earlier.ships) == len(rules.fleet) and len(earlier.mines) < rules.mines and not rest:
        return earlier, replace(new, ships=(), mines=first.squares + new.mines)
    return earlier, new


def _is_unfinished(rules: Rules, given: ShipPosition) -> bool:
    shortest = min((ship.length for ship in _candidates(rules, given)), default=0)
    return len(given.squares) < min(shortest, 2) and not given.heading


def _candidates(rules: Rules, given: ShipPosition) -> list[Ship]:
    """The ships that its name or its size allows."""
    if given.ship:
        return [ship for ship in rules.fleet if ship.name == given.ship]
    lengths = sorted({ship.length for ship in rules.fleet})
    by_size = {"longest": lengths[-1:], "middle": lengths[1:-1], "shortest": lengths[:1]}
    allowed = by_size.get(given.size, []) if given.size else lengths
    return [s for s in rules.fleet if s.length in allowed or str(s.length) == given.size]


def _placed(rules: Rules, given: ShipPosition) -> Sequence[ShipPosition | Flaw]:
    """Usually one. A list of squares may run on from ship to ship."""
    ships = _candidates(rules, given)
    if not ships:
        return [Flaw("no_such_ship", given.ship) if given.ship else Flaw("no_such_length")]
    name = ships[0].name if len({ship.name for ship in ships}) == 1 else None
    squares, lengths = given.squares, [ship.length for ship in ships]
    if given.heading and len(squares) == 1:
        if len({*lengths}) > 1:
            return [Flaw("which_ship")]
        squares += (moved(squares[0], given.heading, lengths[0] - 1, rules.letters_down_the_side),)
    if not all(square in rules.board for square in squares):
        return [Flaw("off_board", name)]
    run = _run(rules, squares)
    if len(run) in lengths:
        return [ShipPosition(name, run)]
    is_short_list = len(squares) <= max(lengths) and (run or name)
    splits = _splits(rules, squares, [ship.length for ship in rules.fleet])
    if not is_short_list and (runs := next((s for s in splits if len(s[0]) in lengths), None)):
        return [ShipPosition(name, runs[0]), *(ShipPosition(None, run) for run in runs[1:])]
    if not run and 1 < len(squares) <= max(lengths):
        return [Flaw("crooked", name)]
    return [Flaw("length", name) if name else Flaw("no_such_length")]


def _run(rules: Rules, squares: Sequence[str]) -> tuple[str, ...]:
    """The straight run that these squares fill, or that two of them end. Otherwise empty."""
    ordered = in_order({*squares})
    if not ordered:
        return ()
    first, last = ordered[0], ordered[-1]
    span = max(ord(last[0]) - ord(first[0]), int(last[1:]) - int(first[1:])) + 1
    runs = rules.board.placements(span)
    run = next((each for each in runs if (each[0], each[-1]) == (first, last)), ())
    return run if len(ordered) == 2 or run == ordered else ()


def _splits(
    rules: Rules, squares: Sequence[str], lengths: Sequence[int]
) -> Iterator[list[tuple[str, ...]]]:
    """The ways to cut a list into ships of these lengths, those in the fleet's order first."""
    for length in dict.fromkeys(lengths):
        at = lengths.index(length)
        for count in dict.fromkeys((length, min(length, 2))):  # every square, or the two ends
            if count > len(squares) or len(run := _run(rules, squares[:count])) != length:
                continue
            if count == len(squares):
                yield [run]
            later = _splits(rules, squares[count:], [*lengths[:at], *lengths[at + 1 :]])
            if rest := next(later, None):
                yield [run, *rest]


def _latest(rules: Rules, positions: Sequence[ShipPosition]) -> list[ShipPosition]:
    """As many of each name and each length as the fleet has."""
    names = Counter[str | None](ship.name for ship in rules.fleet)
    lengths = Counter(ship.length for ship in rules.fleet)
    kept: list[ShipPosition] = []
    for each in reversed(positions):
        is_new = all(each.squares != other.squares for other in kept)
        if is_new and lengths[len(each.squares)] and (not each.ship or names[each.ship]):
            names[each.ship] -= 1
            lengths[len(each.squares)] -= 1
            kept.insert(0, each)
    return kept


def _in_fleet_order(rules: Rules, positions: Sequence[ShipPosition]) -> tuple[tuple[str, ...], ...]:
    """Those with no name take what is left of their length. A missing ship has no squares."""
    ships: list[tuple[str, ...]] = [()] * len(rules.fleet)
    for each in sorted(positions, key=lambda each: not each.ship):
        alike = (at for at, ship in enumerate(rules.fleet) if each.ship in (None, ship.name))
        free = (at for at in alike if not ships[at] and rules.fleet[at].length == len(each.squares))
        ships[next(free)] = each.squares
    return tuple(ships)
