"""The admiral's promise about its fleet before a game, and the proof afterwards."""

from dataclasses import replace

from assistant.admiral.fleet import Fleet
from assistant.language.lines import Line
from assistant.language.phrasebook import Phrasebook
from assistant.referee.solo.speech import squares_said


def seal(book: Phrasebook, fleet: Fleet) -> list[Line]:
    shown = book.line("info", "solo_seal", seal=fleet.seal)
    return [book.line("info", "solo_sealed"), replace(shown, aloud=False)]


def reveal(book: Phrasebook, fleet: Fleet, key: str = "solo_reveal") -> list[Line]:
    said = book.fragments(key)
    for ship, squares in zip(fleet.rules.fleet, fleet.ships, strict=True):
        name = ship.name[:1].upper() + ship.name[1:]
        said += book.fragments("solo_berth", ship=name, first=squares[0], last=squares[-1])
    if fleet.mines:
        said += book.fragments("solo_mines") + squares_said(book, fleet.mines)
    note = book.line("info", "solo_note", note=fleet.note, seal=fleet.seal)
    return [Line("info", said), replace(note, aloud=False)]
