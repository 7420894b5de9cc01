"""Deal a game between honest players, whose fleets and shots are known."""

from dataclasses import dataclass
from random import Random

from assistant.game.rules import Rules
from assistant.game.shots import Shot
from assistant.settings.rule_files import load_rules
from benchmarks.staging.product import Event
from tests.games import honest_game, random_layout

SIDES = ("Ana", "Ben")
_TEAMS = ("Ana+Cy", "Ben+Di")


@dataclass(frozen=True)
class DealtGame:
    rules: Rules
    sides: tuple[str, str]
    shots: tuple[Shot, ...]
    arguments: list[str]
    """With which `play` referees it."""
    seed: int
    number: int

    def random(self, purpose: object) -> Random:
        """Separate draws for each purpose, so that two runs which part ways still match."""
        return Random(f"{self.seed}/{self.number}/{purpose}")

    def as_event(self, shot: Shot) -> Event:
        ship = shot.ship if shot.result == "sunk" else None
        by = self.sides[shot.side]
        return {"by": by, "square": shot.square, "result": shot.result, "ship": ship}


def deal(rule_set: str, seed: int, number: int, sealed: bool = False) -> DealtGame:
    rules, rng = load_rules(rule_set), Random(f"{seed}/{number}")
    sides = _TEAMS if rules.teams else SIDES
    targets = [random_layout(rules, rng) for _ in sides]
    arguments = play_arguments(rule_set, sides)
    if sealed:
        for side, layout in zip(sides, reversed(targets), strict=True):
            ships = zip(rules.fleet, layout, strict=True)
            note = ", ".join(f"{ship.name} {at[0]} to {at[-1]}" for ship, at in ships)
            arguments += ["--fleet", f"{side}: {note}"]
    shots = honest_game(rules, rng, targets).shots
    return DealtGame(rules, sides, shots, arguments, seed, number)


def play_arguments(rule_set: str, sides: tuple[str, str] = SIDES) -> list[str]:
    return ["--rules", rule_set, "--players", ",".join(sides), "--first", sides[0], "--seed", "0"]
