"""What the demo's two players say. It is a final with small fleets, to keep it to a minute."""

from dataclasses import dataclass, replace

from assistant.evening.plan import Plan
from assistant.evening.rivals import Rivalries
from assistant.evening.state import Side
from assistant.settings.rule_files import load_rules


@dataclass(frozen=True)
class Player:
    name: str
    pitch: float
    """Against the referee's voice, which is the only one that we have."""


ANA, BEN = Player("Ana", 1.12), Player("Ben", 0.76)
RIVALRIES = Rivalries([("Ana", "Ben")] * 5 + [("Ben", "Ana")] * 3)
SEMI_FINAL = "referee, Ben beat Cy"
_SEED = 0  # the coin falls for Ana

ScriptLine = tuple[Player, str]

SCRIPT: tuple[ScriptLine, ...] = (
    *((ANA, "Charlie three"), (BEN, "Hit")),
    *((BEN, "Bravo two"), (ANA, "You missed")),
    *((ANA, "Delta three"), (BEN, "That's a hit")),
    *((BEN, "Bravo two"), (BEN, "C4"), (ANA, "Miss")),
    *((ANA, "Echo three"), (BEN, "You sank my destroyer")),
    *((BEN, "Alpha five"), (ANA, "That's a hit")),
    *((ANA, "Delta one"), (BEN, "Hit")),
    *((BEN, "Bravo five"), (ANA, "Miss")),
    *((ANA, "Echo one"), (BEN, "You sank my patrol boat")),
    (BEN, "Goodnight, referee"),
)


def plan() -> Plan:
    rules = load_rules("battleshots")
    sides = tuple(Side((name,)) for name in ("Ben", "Cy", "Ana"))
    return Plan(replace(rules, fleet=rules.fleet[1:]), sides, seed=_SEED)
