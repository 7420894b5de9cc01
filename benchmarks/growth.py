"""How work grows with the rules: `python -m benchmarks.growth`.

Each figure is the processor time of a whole `battleshots` process, against the same command's
smallest case in the same run.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from assistant.admiral.aim import Gunner
from assistant.game.fleet import hide_fleet
from assistant.game.odds import hit_odds
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.shots import Shot
from assistant.game.wrong_answers import doubtful_answers
from assistant.settings.rule_files import load_rules

_NAMES = "carrier battleship cruiser submarine destroyer frigate corvette tug yacht dinghy"
_TABLE = ["--text", "--json", "--players", "Ana,Ben", "--first", "Ana"]
_HARD_RULES = {
    "ten ships, salvo": ("classic,salvo", "10x10", [5, 4, 4, 3, 3, 3, 2, 2, 2, 2]),
    "ten ships of 2": ("classic", "10x10", [2] * 10),
    "ten ships of 8, salvo": ("classic,salvo", "10x10", [8] * 10),
    "ten ships of 4, not touching": ("classic,no-touching", "10x10", [4] * 10),
    "four ships of 2 on 6x6": ("salvo", "6x6", [2] * 4),
    "ten ships of 3 on 6x6": ("salvo", "6x6", [3] * 10),
}
# Runs the command, and notes the processor time at which it asks for each typed line.
_TIMED = """
import json, sys, time
from assistant.settings import text
marks, lines_of = [], text.lines_of
text.lines_of = lambda stream: (marks.append(time.process_time()) or s for s in lines_of(stream))
from assistant.app.cli import main
status = main(sys.argv[1:])
print(json.dumps([*marks, time.process_time()]), file=sys.stderr)
sys.exit(status)
"""


def run(home: Path, arguments: list[str], script: str = "") -> tuple[float, float]:
    """The processor time of the whole command, and of its longest step."""
    done = subprocess.run(
        [sys.executable, "-c", _TIMED, *arguments],
        input=script.encode(),
        capture_output=True,
        env={**os.environ, "BATTLESHOTS_HOME": str(home)},
        check=True,
    )
    marks = json.loads(done.stderr.splitlines()[-1])
    return marks[-1], max((later - earlier for earlier, later in pairwise(marks)), default=0.0)


def aimless_game(rules: Rules, rng: Random) -> Record:
    """Firing at random leaves the most ships wounded at once, which is the solver's worst case."""
    fleets = [hide_fleet(rules, rng) for _ in range(2)]
    orders = [rng.sample(rules.board.squares, len(rules.board.squares)) for _ in range(2)]
    record = Record(rules)
    while record.winner is None:
        side = record.turn.side
        fired = len(record.shots_by(side))
        answer = fleets[side].answer(square := orders[side][fired], orders[side][:fired])
        record = replace(
            record, shots=(*record.shots, Shot(len(record.shots), side, square, *answer))
        )
    return record


def script_of(record: Record) -> str:
    """Each turn's calls, and then its answers."""
    turns: list[list[Shot]] = []
    for shot in record.shots:
        turns += [] if turns and turns[-1][0].side == shot.side else [[]]
        turns[-1].append(shot)
    said = []
    for turn in turns:
        said += [str(shot.square) for shot in turn]
        said += [f"you sank my {s.ship}" if s.result == "sunk" else str(s.result) for s in turn]
    return "".join(f"{line}\n" for line in said)


def rule_files(folder: Path) -> Iterator[tuple[str, Path]]:
    for name, (bases, board, lengths) in _HARD_RULES.items():
        ships = zip(_NAMES.split(), lengths, strict=False)
        fleet = "".join(
            f'[[ships]]\nname = "{ship}"\nlength = {length}\n' for ship, length in ships
        )
        (folder / "rules.toml").write_text(f'based_on = "{bases}"\nboard = "{board}"\n{fleet}')
        yield name, folder / "rules.toml"


def longest_s(record: Record, job: Callable[[tuple[Shot, ...]], object]) -> float:
    """Of a job done early, midway and late in one side's shots."""
    shots, times_s = record.shots_by(0), []
    for share in (0.1, 0.35, 0.6, 0.85):
        started_s = time.process_time()
        job(shots[: int(share * len(shots))])
        times_s.append(time.process_time() - started_s)
    return max(times_s)


def solver_jobs(record: Record) -> str:
    rules = record.rules
    size = len(rules.fleet) if rules.salvo else 1

    def audit(shots: tuple[Shot, ...]) -> object:
        return doubtful_answers(rules, [replace(shots[0], result="sunk"), *shots[1:]])

    jobs = {
        "a hint": lambda shots: hit_odds(Record(rules, shots=shots), 0),
        "the admiral's turn": lambda shots: Gunner(rules, "best", 0).salvo(shots, size),
        "finding a wrong answer": audit,
    }
    return ", ".join(f"{name} {longest_s(record, job):.2f} s" for name, job in jobs.items())


def harder_rules(home: Path, own: list[list[str]]) -> None:
    plain = script_of(aimless_game(load_rules(), Random(0)))
    plain_s = min(run(home, ["play", *_TABLE], plain)[0] for _ in range(3))
    print(f"A plain game: {plain_s:.2f} s", flush=True)

    def report(name: str, rules: str, script: str, more: str = "") -> None:
        total_s, step_s = run(home, ["play", *_TABLE, "--rules", rules], script)
        print(
            f"{name}: {total_s / plain_s:.1f} times, longest step {step_s:.2f} s{more}", flush=True
        )

    for rules, script in own:
        report(Path(rules).name, rules, Path(script).read_text("utf-8"))
    for name, file in rule_files(home):
        record = aimless_game(load_rules(file), Random(0))
        report(name, str(file), script_of(record), f"; {solver_jobs(record)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--game", nargs=2, action="append", default=[], metavar=("RULES", "TYPED_LINES")
    )
    with tempfile.TemporaryDirectory() as home:
        harder_rules(Path(home), parser.parse_args().game)


if __name__ == "__main__":
    main()
