"""What is worth remarking on in a game. It follows from the record, and is only about play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from assistant.evening.state import Game
from assistant.game.odds import hit_chance
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.shots import Shot

RemarkTopic = Literal["last_each", "comeback", "run", "lucky", "drought"]

MOST_REMARKS = 3
_RUN = 4  # three is only a destroyer
_SHOTS_BETWEEN = 4
_LUCKY_CHANCE = 0.2
_LEAST_DEFICIT = 3
_LEAST_DROUGHT = 7
_GAMES_REMEMBERED = 128


@dataclass(frozen=True, slots=True)
class Remark:
    topic: RemarkTopic
    shot: Shot
    count: int = 0
    """The length of a run or a drought, or how far behind the side was."""

    @property
    def is_climax(self) -> bool:
        return self.topic in ("last_each", "comeback")


class LuckyHit(NamedTuple):
    chance: float
    position: int


def remarks(record: Record) -> list[Remark]:
    """No topic comes twice, and the last remark of a game is kept for a climax."""
    made: list[Remark] = []
    last_at = -_SHOTS_BETWEEN
    for at, found in enumerate(_noticed(record)):
        for remark in found:
            has_room = len(made) < MOST_REMARKS - (not remark.is_climax)
            is_new = all(remark.topic != other.topic for other in made)
            if has_room and is_new and (remark.is_climax or at - last_at >= _SHOTS_BETWEEN):
                made.append(remark)
                last_at = at
                break
    return made


def shot_of_the_night(games: Sequence[Game]) -> tuple[Game, int] | None:
    """The luckiest hit of all, as a game and a position in its record. A lone hit is none."""
    if sum(shot.struck for game in games for shot in game.record.shots) < 2:
        return None
    hits = [(hit, game) for game in games if (hit := luckiest_hit(game.record))]
    best = min(hits, key=lambda each: each[0].chance, default=None)
    return (best[1], best[0].position) if best else None


@lru_cache(maxsize=_GAMES_REMEMBERED)
def luckiest_hit(record: Record) -> LuckyHit | None:
    """The one with the lowest odds among the fleets that were possible when it was called."""
    hits = []
    fired: tuple[list[Shot], list[Shot]] = [], []
    for position, shot in enumerate(record.shots):
        if shot.struck and shot.square:
            chance = round(hit_chance(record.rules, fired[shot.side], shot.square), 4)
            if chance > 0:  # a hit that no fleet allows was a slip of someone's, and no luck
                hits.append(LuckyHit(chance, position))
        if not shot.wasted:
            fired[shot.side].append(shot)
    return min(hits, default=None)


def _noticed(record: Record) -> Iterator[list[Remark]]:
    """For each shot, the best first. The winning one gets none, as it has its own line."""
    rules, chances = record.rules, dict(_blind_hits(record))
    fired: tuple[list[Shot], list[Shot]] = [], []
    hits, worst = [0, 0], [0, 0]
    for at, shot in enumerate(record.shots[:-1] if record.winner is not None else record.shots):
        found, side, own = [], shot.side, fired[shot.side]
        if shot.wasted or shot.result is None:
            yield []
            continue
        own.append(shot)
        hits[side] += shot.struck
        worst[1 - side] = max(worst[1 - side], hits[side] - hits[1 - side])
        if shot.struck and hits == [rules.fleet_squares - 1] * 2:
            found.append(Remark("last_each", shot))
        if shot.struck and hits[0] == hits[1] and worst[side] >= _deficit(rules):
            found.append(Remark("comeback", shot, worst[side]))
        streak = _streak(own)
        if shot.struck and streak >= _RUN:
            found.append(Remark("run", shot, streak))
        if chances.get(at, 1) <= _LUCKY_CHANCE and _streak(own[:-1], struck=False) <= 1:
            found.append(Remark("lucky", shot))
        if shot.result == "miss" and streak == _LEAST_DROUGHT + len(rules.board.squares) // 20:
            found.append(Remark("drought", shot, streak))
        yield found


def _blind_hits(record: Record) -> Iterator[tuple[int, float]]:
    """The position of each hit made with no wounded ship to aim at, and its chance at random."""
    rules = record.rules
    lengths = {ship.name: ship.length for ship in rules.fleet}
    shots, hits, sunk_squares = [0, 0], [0, 0], [0, 0]
    for at, shot in enumerate(record.shots):
        if shot.wasted:
            continue
        side = shot.side
        if shot.struck and hits[side] == sunk_squares[side]:
            open_squares = max(len(rules.board.squares) - shots[side], 1)
            yield at, (rules.fleet_squares - hits[side]) / open_squares
        shots[side] += 1
        hits[side] += shot.struck
        if shot.result == "sunk":
            sunk_squares[side] += lengths.get(shot.ship or "", hits[side] - sunk_squares[side])


def _streak(shots: Sequence[Shot], struck: bool | None = None) -> int:
    """How many of the last shots hit, or did not. By default, whichever the very last did."""
    wanted = shots[-1].struck if struck is None else struck
    return sum(1 for _ in takewhile(lambda shot: shot.struck == wanted, reversed(shots)))


def _deficit(rules: Rules) -> int:
    return max(_LEAST_DEFICIT, rules.fleet_squares // 4)
