"""Makes up for a lost step that began an evening or a game, so that the later steps still count."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from assistant.evening import changes as c
from assistant.evening.contests import schedule
from assistant.evening.fold import MisfitError
from assistant.evening.history import History
from assistant.evening.state import EveningState, Seat, Side
from assistant.game.rules import Rules
from assistant.journal.codec import SavedStep
from assistant.settings.rule_files import load_rules

_BY_BOARD_SIZE = ("battleshots", "beer-sea", "classic")


class Salvage(NamedTuple):
    history: History
    guessed: bool


def salvaged(
    history: History, scraps: Sequence[c.Change], steps: Sequence[SavedStep]
) -> Salvage | None:
    """The state after the first of these steps, which did not fit. The others are clues.

    `scraps` are the whole changes in the damaged lines just before it.
    """
    step = steps[0]
    if step.changes and isinstance(step.changes[0], c.Revised):
        # What it would take back was lost, so there is nothing to take back.
        step, scraps = SavedStep(step.at, step.time, step.changes[1:]), ()
    for scrap in scraps:
        with suppress(MisfitError):
            history = history.after([scrap], step.at)
    with suppress(MisfitError):
        return Salvage(history.after_step(step.changes, step.at), guessed=False)
    later = [change for each in steps for change in each.changes]
    with suppress(MisfitError):
        history = history.after(_guessed_changes(history.state, later), step.at)
        return Salvage(history.after_step(step.changes, step.at), guessed=True)
    return None


def _guessed_changes(state: EveningState, later: list[c.Change]) -> Iterator[c.Change]:
    if any(isinstance(change, c.EveningBegun) for change in later):
        return
    lost = _before_next_opening(later)
    numbers = {change.game for change in lost}
    if len(state.games) > 1 and numbers == {state.games[-2].number}:
        # An "undo" was lost, which went back into the game before.
        yield from (c.GameWithdrawn(state.games[-1].number), c.GameReopened(*numbers))
        return
    if numbers != {state.last_game.number + 1 if state.last_game else 1}:
        lost = []  # no game is missing: more likely a number is damaged
    rules = state.rules if state.begun else _likely_rules(later, lost)
    known = list(state.sides) or _sides_named_in(later)
    sides, seated = _seating(known, state, lost)
    if not state.begun:
        yield c.EveningBegun(rules, tuple(sides), best_of=3 if len(sides) == 2 else 1, seed=0)
    else:
        yield from (c.SideSet(n, side) for n, side in enumerate(sides) if n >= len(state.sides))
    if not {*seated} <= {*state.draw}:
        yield schedule.drawn(state.contest + 1, "bracket", range(len(sides)))
    if lost:
        if game := state.open_game:
            winner = game.record.winner
            yield c.GameEnded(game.number, "abandoned" if winner is None else "won", winner)
        first, second = (Seat(n, sides[n].people, sides[n].people[0]) for n in seated)
        opener = next((each.shot.side for each in lost if isinstance(each, c.ShotAdded)), 0)
        yield c.GameOpened(lost[0].game, rules, (first, second), opener)


def _before_next_opening(later: list[c.Change]) -> list[c.GameChange]:
    until_then = takewhile(lambda change: not isinstance(change, c.GameOpened), later)
    return [change for change in until_then if isinstance(change, c.GameChange)]


def _likely_rules(later: list[c.Change], lost: list[c.GameChange]) -> Rules:
    """Those of the next game, unless others were chosen for it. Else the smallest that will do."""
    squares = {each.shot.square for each in lost if isinstance(each, c.ShotAdded)} - {None}
    named = next((each for each in later if isinstance(each, c.GameOpened | c.RulesChosen)), None)
    candidates = [named.rules] if isinstance(named, c.GameOpened) else []
    candidates += [replace(load_rules(name), title="Unknown rules") for name in _BY_BOARD_SIZE]
    return next((each for each in candidates if squares <= {*each.board.squares}), candidates[-1])


def _sides_named_in(later: list[c.Change]) -> list[Side]:
    seats = [seat for each in later if isinstance(each, c.GameOpened) for seat in each.seats]
    people = {seat.side: seat.people for seat in reversed(seats)}
    reports = [each.report for each in later if isinstance(each, c.MatchReported)]
    numbers = {*people, *(n for report in reports for n in (report.winner, report.loser))}
    count = max((n + 1 for n in numbers if n <= 4 * len(numbers)), default=0)
    return [Side(people.get(n, (f"Side {n + 1}",))) for n in range(count)]


def _seating(
    known: list[Side], state: EveningState, lost: list[c.GameChange]
) -> tuple[list[Side], list[int]]:
    """The roster with any side that must be added, and the two sides of the lost game.

    Its glasses say who sat where. Where they do not and it could have been anyone, no one is named.
    """
    if len(known) == 2:
        return known, list(state.last_game.sides if state.last_game else (0, 1))
    drank_for = {
        each.shot.id: each.shot.glass_for for each in lost if isinstance(each, c.ShotAdded)
    }
    glasses = [each.glass for each in lost if isinstance(each, c.GlassCounted)]
    sides, seated = list(known), []
    for seat in (0, 1):
        people = [
            g.person for g in glasses if g.shot_id in drank_for and drank_for[g.shot_id] == seat
        ]
        number = next((n for n, side in enumerate(sides) if {*people} & {*side.people}), len(sides))
        if number == len(sides) and (lost or number < 2):
            sides.append(Side(tuple(dict.fromkeys(people)) or (f"Side {number + 1}",)))
        seated.append(number if lost else seat)
    return sides, seated
