"""The order in which sides wait for the board. Play and the table's wishes change the draw's."""

from collections.abc import Callable, Iterable, Sequence

from assistant.evening.contests.matches import Entry, Match, timeline
from assistant.evening.state import EveningState, Game, Reordering


def waiting_order(
    state: EveningState, matches: Sequence[Match], stays_on: Callable[[Match], bool]
) -> list[int]:
    """The sides that are here, those at the board first."""
    order = [side for side in state.draw if side is not None]
    moves = (((each.after_game, each.after_reports), each) for each in state.reorderings)
    events: list[tuple[tuple[int, int], Entry | Reordering]] = [*timeline(state), *moves]
    for _, event in sorted(events, key=lambda timed: timed[0]):
        if event.contest != state.contest:
            continue
        if isinstance(event, Reordering):
            order = _reordered(state, order, event)
        elif match := next((each for each in matches if each.holds(event)), None):
            order = _after_play(order, match, event, stays_on)
    if (game := state.open_game) and game.contest == state.contest:
        order = _moved(order, game.sides, 0)
    return [side for side in order if not state.sides[side].left]


def _reordered(state: EveningState, order: list[int], move: Reordering) -> list[int]:
    """One side that is moved up meets whoever is at the front."""
    if move.to_back:
        return _moved(order, move.sides, len(order))
    front = next((side for side in order if not state.sides[side].left), order[0])
    is_pair = len(move.sides) == 2 or front in move.sides
    return _moved(order, move.sides if is_pair else (front, *move.sides), 0)


def _after_play(
    order: list[int], match: Match, entry: Entry, stays_on: Callable[[Match], bool]
) -> list[int]:
    if match.winner is None or match.loser is None or entry is not match.entries[-1]:
        return _moved(order, entry.sides, 0) if isinstance(entry, Game) else order
    order = _moved(order, (match.loser, match.winner), len(order))
    return _moved(order, (match.winner,), 0) if stays_on(match) else order


def _moved(order: list[int], sides: Iterable[int], place: int) -> list[int]:
    moving = list(sides)
    others = [side for side in order if side not in moving]
    return [*others[:place], *moving, *others[place:]]
