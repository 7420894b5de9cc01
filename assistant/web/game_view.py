"""One game as plain data, which the scoreboard and the recap both draw."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from assistant.evening.snapshot import RevealedFleet
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.wrecks import losses, wrecks

View = dict[str, Any]


def game_view(record: Record, reveal: Sequence[RevealedFleet]) -> View:
    """Enough to draw both tracking grids as they stood after any shot."""
    rules, fleets = record.rules, {fleet.fired_at_by: to_builtins(fleet) for fleet in reveal}
    return {
        "title": rules.title,
        **board_view(rules),
        "shots": to_builtins(list(record.shots)),
        # These are listed by the side that fires at them.
        "fleets": [fleets.get(side) for side in (0, 1)],
        "wrecks": [to_builtins(list(wrecks(record, side))) for side in (0, 1)],
        "targets": [
            [
                {"ship": ship.name, "length": ship.length, "sunk_by": shot and shot.id}
                for ship, shot in losses(record, 1 - side)
            ]
            for side in (0, 1)
        ],
    }


def board_view(rules: Rules) -> View:
    return {**to_builtins(rules.board), "letters_down_the_side": rules.letters_down_the_side}
