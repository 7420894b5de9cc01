"""How waits grow with a long evening and with many evenings: `python -m benchmarks.waiting`.

Each figure is processor time, against the smallest case of the same thing in the same run.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from assistant.app.events import Output
from assistant.app.opening import resumed_session
from assistant.evening import changes
from assistant.evening.contests import schedule
from assistant.evening.fold import applied
from assistant.evening.names import parse_sides
from assistant.evening.pacing.glasses import glass_changes
from assistant.evening.plan import Plan
from assistant.evening.state import EveningState
from assistant.game.shots import AsSaid
from assistant.journal import codec
from assistant.settings.rule_files import load_rules
from benchmarks.growth import aimless_game, run, script_of


def steps_of_evening(games: int, rng: Random) -> Iterator[list[changes.Change]]:
    """What typing these games would save, without waiting for the tracker."""
    rules, state = load_rules(), EveningState()

    def kept(*step: changes.Change) -> list[changes.Change]:
        nonlocal state
        state = applied(state, step)
        return list(step)

    yield kept(*Plan(rules, parse_sides("Ana,Ben"), first_side=0).changes())
    for number in range(1, games + 1):
        if not state.open_game:
            yield [changes.UndoPointSet(number), *kept(*schedule.opening(state, 0))]
        record = aimless_game(rules, rng)
        for at, shot in enumerate(record.shots):
            yield kept(changes.CallsSet((replace(shot, result=None, ship=None),)))
            so_far = replace(record, shots=record.shots[: at + 1])
            said = AsSaid(shot.id, shot.id, shot.square, shot.result, shot.ship)
            yield kept(
                changes.ShotAdded(number, at, shot),
                *glass_changes(state, state.games[-1], so_far, 0.0),
                changes.AsSaidSet(number, (said,)),
                changes.CallsSet(()),
            )
        yield kept(changes.GameEnded(number, "won", record.winner))


def journal_of(games: int) -> bytes:
    line, check = codec.encoded(codec.Header(codec.FORMAT, "2026-03-14T20:00:00+00:00"), 0)
    lines = [line]
    for step in steps_of_evening(games, Random(0)):
        line, check = codec.encoded(codec.SavedStep(0.0, round(time.time()), step), check)
        lines.append(line)
    return b"".join(lines)


def home_with(home: Path, journal: bytes, copies: int = 1) -> Path:
    """No two files are the same, so none is read from another's summary."""
    (home / "evenings").mkdir(parents=True)
    for number in range(copies):
        (home / "evenings" / f"2000-{number:06}.jsonl").write_bytes(journal + b"\n" * number)
    return home


def command_s(home: Path, arguments: list[str]) -> float:
    """Takes away any evening that the command began, which would cut the next search short."""
    before = set((home / "evenings").glob("*.jsonl"))
    total_s, _ = run(home, arguments)
    for journal in set((home / "evenings").glob("*.jsonl")) - before:
        journal.unlink()
    return total_s


def shot_s(home: Path) -> float:
    """The mean in one more game, with a screen to draw."""
    os.environ["BATTLESHOTS_HOME"] = str(home)
    record, output = aimless_game(load_rules(), Random(1)), Output(as_json=True)
    output.muted = True
    session = resumed_session(output)
    session.add_view(lambda _: None)
    session.start(0.0)
    session.type("ready", 0.0)
    started_s = time.process_time()
    for line in script_of(record).splitlines():
        session.type(line, 0.0)
    taken_s = time.process_time() - started_s
    session.close()
    return taken_s / len(record.shots)


def report(name: str, small_s: float, large_s: float) -> None:
    print(f"{name}: {large_s / small_s:.1f} times ({large_s:.3f} s, {small_s:.3f} s)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=90)
    parser.add_argument("--evenings", type=int, default=300)
    options, one_game = parser.parse_args(), journal_of(1)
    with tempfile.TemporaryDirectory() as folder:
        one = home_with(Path(folder, "one"), one_game)
        long = home_with(Path(folder, "long"), journal_of(options.games))
        many = home_with(Path(folder, "many"), one_game, options.evenings)

        first_s, again_s = (command_s(many, ["history"]) for _ in range(2))
        report(f"The first history of {options.evenings}, against the second", again_s, first_s)
        start = ["play", "--text"]
        report("Starting after so many", command_s(one, start), command_s(many, start))
        for home in (one, long):  # as when they were closed
            command_s(home, ["history"])
        for name, command in (
            ("Resuming", [*start, "--resume"]),
            ("A recap of", ["recap", "--json"]),
        ):
            times_s = (command_s(home, command) for home in (one, long))
            report(f"{name} {options.games} games, against one", *times_s)
        shot_s(one)  # it fills the caches
        report("A shot after them, against an early one", shot_s(one), shot_s(long))


if __name__ == "__main__":
    main()
