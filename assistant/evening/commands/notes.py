"""Takes a fleet's note in one breath or several, then seals it or checks the last game by it."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.evening import changes, checking, seals
from assistant.evening.commands import fleets
from assistant.evening.contests import schedule
from assistant.evening.context import Context, Effects
from assistant.evening.state import EveningState, Game, SealedFleet
from assistant.game.audit import differences
from assistant.game.fleet import Fleet
from assistant.game.rules import Rules
from assistant.language.lines import Line
from assistant.language.meanings import Meaning
from assistant.language.meanings.commands import NeverMind, SealFleet
from assistant.language.meanings.game import MinePosition, Note, ShipPosition
from assistant.language.meanings.moves import AnyCall, No
from assistant.language.meanings.replies import Person
from assistant.language.phrasebook import Phrasebook
from assistant.language.questions import Question, yes_or_no
from assistant.understanding.notes.layout import NoteLayout, laid_out

_TYPING_S, _READING_OUT_S = 120.0, 30.0
_MOST_SLIPS = 2
"""A note that differs on more answers than this may be of the next game's fleet, and a secret."""


def hear(meanings: Sequence[Meaning], now: Context) -> Effects:
    """Where there are two notes, the first is what was read before this breath."""
    *earlier, new = _notes(meanings)
    begun, state = earlier[0] if earlier else Note(), now.state
    purpose, played = begun.purpose or new.purpose, _game_to_check(state)
    is_opening = not schedule.next_game(state).record.shots
    if purpose == "seal" or (not purpose and not played and is_opening):
        yield from _to_seal(now, begun, new)
    elif played:
        yield from _to_check(now, played, begun, new)
    else:
        yield now.say("note_too_early")


def shortfall(book: Phrasebook, rules: Rules, layout: NoteLayout) -> Line:
    """Why a note is not yet a fleet. It names no square."""
    if layout.flaw:
        return fleets.explained(book, rules, layout.flaw)
    mines = [book.text("note_mines", count=layout.missing_mines)] if layout.missing_mines else []
    return book.line("info", "note_missing", ships=book.listed([*layout.missing, *mines]))


def _notes(meanings: Sequence[Meaning]) -> list[Note]:
    """The grammar gives a note in parts, and "mines C3 and E5" ends in a plain square."""
    *earlier, last = [each for each in meanings if isinstance(each, Note)] or [Note()]
    ships = (*last.ships, *(each for each in meanings if isinstance(each, ShipPosition)))
    mines = (*last.mines, *(m.square for m in meanings if isinstance(m, MinePosition | AnyCall)))
    return [*earlier, replace(last, ships=ships, mines=mines)]


def _game_to_check(state: EveningState) -> Game | None:
    game = next((game for game in reversed(state.games) if game.record.shots), None)
    return game if game and game.ending else None


def _to_seal(now: Context, begun: Note, new: Note) -> Effects:
    state, game = now.state, schedule.next_game(now.state)
    layout = laid_out(game.record.rules, begun, new)
    person = layout.note.person or (state.people[0] if state.opponent else None)
    note = replace(layout.note, person=person, purpose="seal")
    if not person:
        people = (each for seat in game.seats for each in seat.people)
        owners: dict[Meaning, Meaning] = {Person(p): replace(note, person=p) for p in people}
        line = now.say("seal_whose", "question")
        unfinished = None if layout.fleet else note  # or the first call would be taken for more
        yield Question(line, {No(): NeverMind(), **owners}, open_for_s=_TYPING_S, note=unfinished)
    elif refusal := fleets.refusal_to_seal(now, person):
        yield refusal
    elif fleet := layout.fleet:
        yield from fleets.obey(now, SealFleet(person, fleet.ships, fleet.mines))
    else:
        asking = now.say("seal_go_on", person=person)
        yield _asking_for_more(now, game, replace(layout, note=note), asking, _TYPING_S)


def _to_check(now: Context, game: Game, begun: Note, new: Note) -> Effects:
    layout = laid_out(game.record.rules, begun, new)
    note, fleet = layout.note, layout.fleet
    seat = game.seat_of(note.person) if note.person else None
    if note.person and seat is None:
        yield now.say("not_playing", person=note.person)
        return
    if not fleet:
        yield _asking_for_more(now, game, layout, now.say("note_go_on"), _READING_OUT_S)
        return
    slips = [len(differences(fleet, game.record.shots_by(1 - each))) for each in (0, 1)]
    if seat is None:  # it is the one whose answers it fits better, or else the loser's
        seat = min((0, 1), key=lambda each: (slips[each], each == game.winner))
    if slips[seat] > _MOST_SLIPS and not note.purpose:
        replies = yes_or_no(replace(note, purpose="seal"), replace(note, purpose="check"))
        yield Question(now.say("note_for_next_game", "question"), replies)
    else:
        yield from _kept(now.state, game, seat, fleet)
        yield from checking.checked(now, game, {seat: fleet})


def _kept(state: EveningState, game: Game, seat: int, fleet: Fleet) -> Effects:
    """So that screens and the recap can draw it. It never takes the place of a sealed one."""
    side, number = game.sides[seat], len(state.seals) + 1
    seal = seals.seal_of(state, game, side)
    if not seals.fleet_of(state, game, seat) or (seal and seal.on_paper):
        kept = SealedFleet(number, game.number, side, fleet.ships, fleet.mines, on_paper=True)
        yield changes.FleetSealed(kept)


def _asking_for_more(
    now: Context, game: Game, layout: NoteLayout, opening: Line, open_for_s: float
) -> Question:
    note = layout.note
    is_begun = note.ships or note.mines or layout.flaw
    line = shortfall(now.book, game.record.rules, layout) if is_begun else opening
    return Question(line, open_for_s=open_for_s, note=note)
