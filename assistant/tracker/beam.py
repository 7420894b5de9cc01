"""Which candidates are kept.

One shot too many or too few hands every later shot to the wrong side, and the fleets may take
several turns to show it. So besides the likeliest overall, the likeliest few are kept for each
answer to "whose move is it?", even when they are far behind.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Protocol, TypeVar

from assistant.tracker.candidates import Candidate

# Distances behind the best, in log probability.
WIDTH = 11.0
"""Nothing further behind is kept."""
_NEAR = 8.0
_CONTENDING = 2.5

_MOST_NEAR = 10
_MOST_OF_A_KIND = 4


class Scored(Protocol):
    @property
    def score(self) -> float: ...


_Item = TypeVar("_Item", bound=Scored)


def shortlist(
    items: Iterable[_Item], kind_of: Callable[[_Item], Hashable], room: int = 1
) -> Iterator[_Item]:
    """The best overall and the best of each kind, best first. `room` multiplies both quotas."""
    ranking, seen = _ranked(items), Counter[Hashable]()
    for place, item in enumerate(ranking):
        behind, kind = ranking[0].score - item.score, kind_of(item)
        seen[kind] += 1
        is_near = behind <= _NEAR and place < room * _MOST_NEAR
        if is_near or (behind <= WIDTH and seen[kind] <= room * _MOST_OF_A_KIND):
            yield item


def pruned(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """The shortlist, after those that heard the same moves by different ways are joined."""
    distinct: dict[Hashable, Candidate] = {}
    for candidate in _ranked(candidates):
        calls = tuple((call.likeliest, call.musing) for call in candidate.calls)
        key = candidate.as_heard, calls, candidate.side_to_call, candidate.last_move_s
        twin = distinct.get(key)
        distinct[key] = (
            twin.weighed(1 + math.exp(candidate.score - twin.score)) if twin else candidate
        )
    return tuple(shortlist(distinct.values(), lambda each: (each.side_to_call, not each.calls)))


def kept(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """Those that go on to the next utterance, likeliest first."""
    return _thinned(_checked(list(pruned(candidates))))


def _checked(ranking: list[Candidate]) -> list[Candidate]:
    """Only the likeliest is held against the sealed fleets, so that no runner-up leaks them."""
    while (best := ranking[0].checked) is not ranking[0]:
        ranking = _ranked((best, *ranking[1:]))
    return ranking


def _thinned(ranking: list[Candidate]) -> tuple[Candidate, ...]:
    """Outsiders keep few sequences, which is most of what makes a reply quick."""
    floor = ranking[0].score - _CONTENDING
    contending = {grid for each in ranking if each.score > floor for grid in each.grids}
    return tuple(
        each.but(grids=tuple(grid if grid in contending else grid.thinned for grid in each.grids))
        for each in ranking
    )


def _ranked(items: Iterable[_Item]) -> list[_Item]:
    return sorted(items, key=lambda item: -item.score)
