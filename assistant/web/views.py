"""What the live page is sent. Only what the whole table has heard goes in."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

from assistant.evening.snapshot import Snapshot
from assistant.host.taps import TapVerdict
from assistant.web.captions import caption
from assistant.web.game_view import View, board_view, game_view
from assistant.web.rule_sets import rule_sets_view


def scoreboard_json(snapshot: Snapshot, shared: bool = False, asks: Sequence[View] = ()) -> str:
    record, table = snapshot.record, snapshot.table
    rule_sets = rule_sets_view(table.rules or record.rules, solo=table.admiral is not None)
    view = {
        "phase": snapshot.phase,
        "number": snapshot.game,
        "heading": snapshot.heading,
        "game": game_view(record, snapshot.reveal),
        "mines": record.rules.mines > 0,
        "names_hits": record.rules.name_ship_on_hit,
        "repeat_costs_turn": record.rules.repeat_costs_turn,
        "referee_answers": record.rules.referee_answers,
        "answered_sides": sorted(snapshot.answered_sides),
        "hints": snapshot.hints,
        "sides": [
            {**asdict(view), "ships_left": record.ships_left(side)}
            for side, view in enumerate(snapshot.sides)
        ],
        "turn": snapshot.turn if snapshot.phase == "playing" else None,
        "winner": snapshot.winner,
        "calls": snapshot.calls,
        "best_of": snapshot.best_of,
        "contest": snapshot.contest,
        "bracket": snapshot.bracket,
        "queue": snapshot.queue,
        "next_matches": snapshot.next_matches,
        "third_place": snapshot.third_place,
        "champion": snapshot.champion,
        "water_in_minutes": snapshot.water_in_minutes,
        "water_round": snapshot.water_round_s,
        "heard": snapshot.heard,
        "outcome": snapshot.outcome,
        "said": caption(snapshot),
        "alert": snapshot.alert,
        "odds": {square: round(chance, 2) for square, chance in snapshot.odds},
        "question": snapshot.question,
        "soundcheck": snapshot.soundcheck,
        "letter_words": snapshot.letter_words,
        "sealing": _sealing_view(snapshot),
        "table": {**_by_fields(table), "rules": rule_sets},
        "edition": snapshot.edition,
        "recording": snapshot.recording,
        "shared": shared,
        "asks": asks,
    }
    return json.dumps(view, default=_by_fields)


def verdict_view(verdict: TapVerdict) -> View:
    """A `mend` that has a result is a tap's fields as they stand."""
    mend = verdict.correction and verdict.correction.slots
    if mend:
        mend["number"] = mend.pop("shot_id")
    return {"refusal": verdict.refusal, "duplicate": verdict.duplicate, "mend": mend}


def _by_fields(part: Any) -> View:
    """Unlike `asdict` it copies nothing, which matters on a long evening."""
    return {field.name: getattr(part, field.name) for field in fields(part)}


def _sealing_view(snapshot: Snapshot) -> View:
    """Nobody has a seat until set-up is over."""
    if not (sealing := snapshot.sealing) or snapshot.phase == "setup":
        return {"game": None, "seats": [], "rules": None}
    rules = sealing.rules
    placing = {
        **board_view(rules),
        "ships": [(ship.name, ship.length) for ship in rules.fleet],
        "mines": rules.mines,
        "ships_may_not_touch": rules.ships_may_not_touch,
    }
    return {"game": sealing.game, "seats": sealing.seats, "rules": placing}
