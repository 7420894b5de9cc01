"""Where the admiral fires. It is given the record and nothing else, so it cannot peek."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, get_args

import numpy as np

from assistant.admiral.lookahead import misses_after
from assistant.game.board import Board
from assistant.game.odds import best_fitting
from assistant.game.possible_fleets import PossibleFleets, solve
from assistant.game.rules import Rules
from assistant.game.shots import Shot
from assistant.game.solver.layouts import Rows
from assistant.game.solver.placements import Flags, Indexes, Weights

Level = Literal["easy", "best"]
LEVELS: tuple[Level, ...] = get_args(Level)

_SAMPLES = 100
_CERTAIN = 1 - 1e-9
_LARGEST_BOARD_PLAYED_OUT = 36
_MOST_GAMES_PLAYED_OUT = 60_000
"""In one turn, on a board with this many squares open. More make each game longer and wider."""
_OPEN_SQUARES_BUDGETED = 25
_LATTICE_BONUS = 0.2


@dataclass(frozen=True)
class Gunner:
    """The same seed and answers always give the same shot, so undo and resume change nothing."""

    rules: Rules
    level: Level
    seed: int

    def salvo(self, shots: Sequence[Shot], size: int) -> tuple[str, ...]:
        """Squares to call together after its own earlier `shots`: fewer if the board runs out."""
        board, squares = self.rules.board, list[str]()
        found = best_fitting(self.rules, shots, _SAMPLES)
        # Only the first shot of a salvo gets a sample of its own: ten would take too long.
        supposed = solve(found.answers) if size > 1 else found
        for _ in range(min(size, len(board.squares) - len(found.fired))):
            if squares:
                # Supposing a miss spreads the search; a likely hit leaves its neighbours in play.
                missed = supposed.after(squares[-1], "miss")
                likely = found.chance_at(squares[-1]) >= 0.5 or not missed.total
                found = supposed = supposed.after(squares[-1], None) if likely else missed
            squares.append(self._choose(found, _MOST_GAMES_PLAYED_OUT // size))
        return tuple(squares)

    def _choose(self, found: PossibleFleets, games: int) -> str:
        board = self.rules.board
        order = _turned(board, self.seed)
        open_squares = np.array([at for at in order if board.squares[at] not in found.fired])
        hits = [board.index[hit] for hit in found.hits]
        wounded = found.placements.covers[hits].sum(0) > 0
        small = len(board.squares) <= _LARGEST_BOARD_PLAYED_OUT
        if self.level == "easy" or not found.odds[open_squares].any():
            position = self._by_rule_of_thumb(found, open_squares, hits, wounded)
        elif small and (layouts := found.every_layout()) is not None:
            position = self._by_playing_out(found, open_squares, layouts, games)
        else:
            position = _by_searching(found, open_squares, wounded)
        return board.squares[position]

    def _by_rule_of_thumb(
        self, found: PossibleFleets, open_squares: Indexes, hits: list[int], wounded: Flags
    ) -> int:
        """As a beginner plays: anywhere until a hit, and then beside it."""
        board = self.rules.board
        beside = [board.index[near] for hit in hits for near in board.beside(board.squares[hit])]
        next_to_hit = np.isin(open_squares, beside)
        useful = (found.placements.covers @ (found.counted.shares * wounded))[open_squares] > 0
        # With nothing left that could be a ship an answer was wrong, most likely beside a hit.
        lost = not found.odds[open_squares].any()
        choices = open_squares[next_to_hit & (useful | lost)].tolist() or open_squares.tolist()
        return int(Random(f"{self.seed} {len(open_squares)}").choice(choices))

    def _by_playing_out(
        self, found: PossibleFleets, open_squares: Indexes, layouts: Rows, games: int
    ) -> int:
        odds = found.odds[open_squares].round(9)
        if odds.max() >= _CERTAIN:  # it has to be fired some time, and its answer may teach
            return int(open_squares[odds.argmax()])
        open_squares, odds = open_squares[odds > 0], odds[odds > 0]
        games = int(games * min(_OPEN_SQUARES_BUDGETED / len(open_squares), 1) ** 2)
        openings = np.argsort(-odds, kind="stable")[: max(games // len(layouts), 1)]
        if len(openings) == 1:
            return int(open_squares[openings[0]])
        misses = misses_after(self.rules, layouts, open_squares, openings)
        return int(open_squares[openings[misses.argmin()]])


def _by_searching(found: PossibleFleets, open_squares: Indexes, wounded: Flags) -> int:
    """The likeliest square, leaning toward a search pattern that cannot miss the shortest ship.

    The shortest ship takes longest to find, so it counts for most, and longer ones turn up anyway.
    """
    placements = found.placements
    hiding = found.counted.shares * ~wounded
    afloat = placements.covers[open_squares].any(0) & (found.counted.shares > 0)
    shortest = int(placements.lengths[afloat].min())
    search = (placements.covers @ (hiding * shortest / placements.lengths.clip(1)))[open_squares]
    search *= 1 + _LATTICE_BONUS * _on_lattice(placements.board, open_squares, search, shortest)
    chase = (placements.covers @ (found.counted.shares * wounded))[open_squares]
    return int(open_squares[(chase + search).argmax()])


def _on_lattice(board: Board, open_squares: Indexes, search: Weights, spacing: int) -> Flags:
    """Every `spacing`-th diagonal crosses every ship: choose the set with the least left to do."""
    columns, rows = np.divmod(open_squares, board.rows)
    diagonals = np.array([columns + rows, columns - rows]) % spacing
    lattices = np.concatenate([diagonals == offset for offset in range(spacing)])
    cheapest: Flags = lattices[(lattices & (search > 0)).sum(1).argmin()]
    return cheapest


def _turned(board: Board, seed: int) -> list[int]:
    """The squares in the order that breaks ties: one of the board's mirror images, so that games
    differ and all are equally well played."""
    grid = np.arange(len(board.squares)).reshape(board.columns, board.rows)
    images = [grid, grid[::-1], grid[:, ::-1], grid[::-1, ::-1]]
    order: list[int] = Random(seed).choice(images + [image.T for image in images]).ravel().tolist()
    return order
