"""Standard output: JSON events for scripts, or plain lines for people."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from assistant.evening.state import Game
from assistant.game.shots import Shot
from assistant.language.lines import Line


def summary_of(game: Game) -> dict[str, object]:
    return {
        "event": "summary",
        "game": game.number,
        "winner": None if game.winner is None else game.names[game.winner],
        "glasses": game.glass_counts(),
        "shots": [_shot(shot, game.names) for shot in game.record.shots if not shot.wasted],
    }


class Output:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.muted = False
        """Set while something else, such as the terminal's view, owns standard output."""
        self.closed = False
        """Whoever was reading has gone."""
        self.save_speech: Callable[[Line], Path | None] | None = None

    def event(self, name: str, /, **fields: object) -> None:
        """Only scripts are told."""
        if self.as_json:
            self.send({"event": name, **fields})

    def send(self, event: dict[str, object]) -> None:
        self._print(json.dumps(event))

    def say(self, line: Line, at_s: float, sides: Sequence[str]) -> None:
        path = self.save_speech(line) if self.save_speech and line.aloud else None
        if not self.as_json:
            self._print(line.text)
            return
        said: dict[str, object] = {"kind": line.kind, "at": round(at_s, 3), "text": line.text}
        said |= {"shot": _shot(line.shot, sides)} if line.shot else {}
        said |= {"about": line.about} if line.about else {}
        said |= {"file": str(path)} if path else {}
        said |= {} if line.aloud else {"aloud": False}
        self.event("say", **said)

    def fault(self, message: str, at_s: float) -> None:
        """Something was lost through no fault of the players, and scripts must be able to tell."""
        self.event("fault", at=round(at_s, 3), message=message)
        if not self.muted:
            with suppress(OSError):
                print(f"battleshots: {message}", file=sys.stderr, flush=True)

    def summary(self, game: Game) -> None:
        if self.as_json:
            self.send(summary_of(game))
            return
        standing = "unfinished" if game.winner is None else f"won by {game.names[game.winner]}"
        tallies = (_tally(game, seat) for seat in (0, 1))
        self._print(f"  Game {game.number}, {standing}. {' '.join(tallies)}")

    def _print(self, text: str) -> None:
        if self.muted or self.closed:
            return
        try:
            print(text, flush=True)
        except OSError:
            self.closed = True
            discard_output()


def discard_output() -> None:
    """After a broken pipe, or Python's own last flush would fail again on the way out."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _shot(shot: Shot, sides: Sequence[str]) -> dict[str, str | None]:
    ship = shot.ship if shot.result == "sunk" else None
    return {"by": sides[shot.side], "square": shot.square, "result": shot.result, "ship": ship}


def _tally(game: Game, seat: int) -> str:
    shots, counts = game.record.shots_by(seat), game.glass_counts()
    text = f"{game.names[seat]}: {sum(shot.struck for shot in shots)} of {len(shots)} shots hit"
    glasses = sum(counts.get(person, 0) for person in game.seats[seat].people)
    return f"{text}, {glasses} {'glass' if glasses == 1 else 'glasses'}." if counts else f"{text}."
