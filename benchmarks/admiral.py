"""How many shots the admiral needs, and how long it thinks: `python -m benchmarks.admiral`."""

import argparse
import os
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from assistant.admiral.aim import LEVELS, Gunner, Level
from assistant.game.fleet import Fleet, hide_fleet
from assistant.game.odds import hit_odds
from assistant.game.possible_fleets import every_fleet
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.shots import Result, Shot
from assistant.settings.rule_files import load_rules


@dataclass
class Trial:
    rules: Rules
    level: Level
    move_times_s: list[float] = field(default_factory=list)

    def play(self, fleets: list[Fleet], seed: int, shots: tuple[Shot, ...] = ()) -> Iterator[int]:
        """The length of the game against each fleet. Fleets that answer alike share each move."""
        if sum(shot.struck for shot in shots) == self.rules.fleet_squares:
            yield from [len(shots)] * len(fleets)
            return
        started_s = time.process_time()
        (square,) = Gunner(self.rules, self.level, seed).salvo(shots, 1)
        self.move_times_s.append(time.process_time() - started_s)
        earlier = {shot.square for shot in shots}
        alike: dict[tuple[Result, str | None], list[Fleet]] = defaultdict(list)
        for fleet in fleets:
            alike[fleet.answer(square, earlier)].append(fleet)
        for answer, group in alike.items():
            yield from self.play(group, seed, (*shots, Shot(len(shots), 0, square, *answer)))

    def report(self, lengths: list[int], sampled: bool) -> None:
        error = f" ± {statistics.stdev(lengths) / len(lengths) ** 0.5:.2f}" if sampled else ""
        print(
            f"{self.rules.title}, {self.level}: {len(lengths):,} fleets, "
            f"mean {statistics.mean(lengths):.3f}{error} shots, most {max(lengths)}; CPU a move: "
            f"mean {1000 * statistics.mean(self.move_times_s):.1f} ms, "
            f"longest {1000 * max(self.move_times_s):.0f} ms",
            flush=True,
        )


def against_every_layout(rules: Rules, level: Level) -> None:
    found = every_fleet(rules)
    layouts, squares = found.every_layout(), found.placements.squares
    assert layouts is not None
    fleets = [Fleet(rules, tuple(squares[at] for at in row)) for row in layouts]
    trial = Trial(rules, level)
    trial.report(list(trial.play(fleets, seed=0)), sampled=False)


def against_seeded_fleets(rules: Rules, level: Level, games: int) -> None:
    trial = Trial(rules, level)
    plays = (trial.play([hide_fleet(rules, Random(f"fleet {n}"))], n) for n in range(games))
    trial.report([length for play in plays for length in play], sampled=True)


def odds_on_the_empty_board() -> None:
    """The estimate on 10x10, beside the figures from counting every layout."""
    rules, started_s = load_rules("classic"), time.process_time()
    odds = hit_odds(Record(rules), 0)
    spent_ms = 1000 * (time.process_time() - started_s)
    for squares, true in [("A1 A10 J1 J10", "8.00%"), ("E5 E6 F5 F6", "21.36%")]:
        estimates = ", ".join(f"{square} {odds[square]:.2%}" for square in squares.split())
        print(f"Odds on an empty classic board: {estimates} (true: {true})")
    print(f"CPU for those odds: {spent_ms:.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", action="append", help="default: battleshots and classic")
    parser.add_argument("--level", choices=LEVELS, default="best")
    parser.add_argument("--games", type=int, help="default: every 5x5 layout, or else 1000")
    options = parser.parse_args()
    odds_on_the_empty_board()
    for name in options.rules or ["battleshots", "classic"]:
        if name == "battleshots" and not options.games:
            against_every_layout(load_rules(name), options.level)
        else:
            against_seeded_fleets(load_rules(name), options.level, options.games or 1000)


if __name__ == "__main__":
    main()
