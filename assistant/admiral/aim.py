"""Where the admiral fires. It is given the record and nothing else, so it cannot peek."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

import numpy as np

from assistant.admiral.lookahead import Positions, misses_after
from assistant.admiral.survey import Survey, Weights, survey
from assistant.game.berths import Flags
from assistant.game.board import Board
from assistant.game.rules import Rules
from assistant.game.shots import Shot

Level = Literal["easy", "best"]
LEVELS: tuple[Level, ...] = ("easy", "best")

_SAMPLES = 100
_CERTAIN = 1 - 1e-9
_LARGEST_BOARD_PLAYED_OUT = 36
_MOST_GAMES_PLAYED_OUT = 60_000
_LATTICE_BONUS = 0.2


@dataclass(frozen=True)
class Gunner:
    """The same seed and answers always give the same shot, so undo and resume change nothing."""

    rules: Rules
    level: Level
    seed: int

    def salvo(self, shots: Sequence[Shot], size: int) -> tuple[str, ...]:
        """Squares to call together after its own earlier `shots`: fewer if the board runs out."""
        supposed = list(shots)
        called = {shot.square for shot in shots}
        squares: list[str] = []
        for _ in range(min(size, len(set(self.rules.board.squares) - called))):
            square, chance = self._choose(supposed)
            squares.append(square)
            # Supposing a miss spreads the search; a likely hit leaves its neighbours in play.
            supposed.append(Shot(-1, 0, square, "miss" if chance < 0.5 else None))
        return tuple(squares)

    def _choose(self, shots: Sequence[Shot]) -> tuple[str, float]:
        board = self.rules.board
        found = survey(self.rules, shots, _SAMPLES)
        called = {shot.square for shot in shots}
        order = _turned(board, self.seed)
        open_squares = np.array([at for at in order if board.squares[at] not in called])
        struck = {shot.square for shot in shots if shot.struck}
        hits = [at for at, square in enumerate(board.squares) if square in struck]
        wounded = found.berths.covers[hits].sum(0) > 0
        if self.level == "easy" or not found.odds[open_squares].any():
            position = self._by_rule_of_thumb(found, open_squares, hits, wounded)
        elif found.layouts is not None and len(board.squares) <= _LARGEST_BOARD_PLAYED_OUT:
            position = self._by_playing_out(found, open_squares)
        else:
            position = _by_searching(found, open_squares, wounded)
        return board.squares[position], float(found.odds[position])

    def _by_rule_of_thumb(
        self, found: Survey, open_squares: Positions, hits: list[int], wounded: Flags
    ) -> int:
        """As a beginner plays: anywhere until a hit, and then beside it."""
        board = self.rules.board
        beside = [board.index[near] for hit in hits for near in board.beside(board.squares[hit])]
        next_to_hit = np.isin(open_squares, beside)
        useful = (found.berths.covers @ (found.shares * wounded))[open_squares] > 0
        # With nothing left that could be a ship an answer was wrong, most likely beside a hit.
        lost = not found.odds[open_squares].any()
        choices = open_squares[next_to_hit & (useful | lost)].tolist() or open_squares.tolist()
        return int(Random(f"{self.seed} {len(open_squares)}").choice(choices))

    def _by_playing_out(self, found: Survey, open_squares: Positions) -> int:
        assert found.layouts is not None
        odds = found.odds[open_squares].round(9)
        if odds.max() >= _CERTAIN:  # it has to be fired some time, and its answer may teach
            return int(open_squares[odds.argmax()])
        open_squares, odds = open_squares[odds > 0], odds[odds > 0]
        openings = np.argsort(-odds, kind="stable")[: _MOST_GAMES_PLAYED_OUT // len(found.layouts)]
        misses = misses_after(self.rules, found.berths, found.layouts, open_squares, openings)
        return int(open_squares[openings[misses.argmin()]])


def _by_searching(found: Survey, open_squares: Positions, wounded: Flags) -> int:
    """The likeliest square, leaning toward a search pattern that cannot miss the shortest ship.

    The shortest ship takes longest to find, so it counts for most, and longer ones turn up anyway.
    """
    berths = found.berths
    hiding = found.shares * ~wounded
    afloat = berths.covers[open_squares].any(0) & (found.shares > 0)
    shortest = int(berths.lengths[afloat].min())
    search = (berths.covers @ (hiding * shortest / berths.lengths.clip(1)))[open_squares]
    search *= 1 + _LATTICE_BONUS * _on_lattice(berths.board, open_squares, search, shortest)
    chase = (berths.covers @ (found.shares * wounded))[open_squares]
    return int(open_squares[(chase + search).argmax()])


def _on_lattice(board: Board, open_squares: Positions, search: Weights, spacing: int) -> Flags:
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
