"""What the pages are sent, as plain data. Only what the whole table has heard goes in."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from assistant.evening.snapshot import MatchView, Snapshot, TableView
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.wrecks import losses, wrecks
from assistant.host.taps import Verdict
from assistant.web.captions import caption
from assistant.web.rule_sets import shelves_view

View = dict[str, Any]


def game_view(record: Record) -> View:
    """Enough to draw both tracking grids as they stood after any shot."""
    rules = record.rules
    return {
        "title": rules.title,
        "columns": rules.board.columns,
        "rows": rules.board.rows,
        "letters_down_the_side": rules.letters_down_the_side,
        "shots": [asdict(shot) for shot in record.shots],
        # Both are listed by the side that fires at them.
        "wrecks": [[asdict(wreck) for wreck in wrecks(record, side)] for side in (0, 1)],
        "targets": [
            [
                {"ship": ship.name, "length": ship.length, "sunk_by": shot and shot.id}
                for ship, shot in losses(record, 1 - side)
            ]
            for side in (0, 1)
        ],
    }


def bracket_view(bracket: Sequence[Sequence[MatchView]]) -> list[list[View]]:
    return [[asdict(match) for match in matches] for matches in bracket]


def scoreboard_view(snapshot: Snapshot) -> View:
    record = snapshot.record
    return {
        "phase": snapshot.phase,
        "number": snapshot.game,
        "heading": snapshot.heading,
        "game": game_view(record),
        "mines": record.rules.mines > 0,
        "names_hits": record.rules.name_ship_on_hit,
        "repeat_costs_turn": record.rules.repeat_costs_turn,
        "hints": snapshot.hints,
        "sides": [
            {**asdict(view), "ships_left": record.ships_left(side)}
            for side, view in enumerate(snapshot.sides)
        ],
        "turn": asdict(snapshot.turn) if snapshot.phase == "playing" else None,
        "winner": snapshot.winner,
        "calls": snapshot.calls,
        "best_of": snapshot.best_of,
        "contest": snapshot.contest,
        "bracket": bracket_view(snapshot.bracket),
        "queue": [asdict(place) for place in snapshot.queue],
        "next_matches": [asdict(each) for each in snapshot.next_matches],
        "third_place": snapshot.third_place and asdict(snapshot.third_place),
        "champion": snapshot.champion,
        "water_in_minutes": snapshot.water_in_minutes,
        "water_round": snapshot.water_round_s,
        "heard": snapshot.heard,
        "outcome": snapshot.outcome,
        "said": caption(snapshot),
        "alert": snapshot.alert,
        "odds": {square: round(chance, 2) for square, chance in snapshot.odds},
        "question": snapshot.question and asdict(snapshot.question),
        "revealed": snapshot.revealed and asdict(snapshot.revealed),
        "table": _table_view(snapshot.table, snapshot.table.rules or record.rules),
        "edition": snapshot.edition,
        "recording": snapshot.recording,
    }


def verdict_view(verdict: Verdict) -> View:
    """A `mend` that has a result is a tap's fields as they stand."""
    mend = verdict.mend and {"number": verdict.mend.shot_id, **verdict.mend.slots}
    if mend:
        del mend["shot_id"]
    return {"refusal": verdict.refusal, "duplicate": verdict.duplicate, "mend": mend}


def _table_view(table: TableView, rules: Rules) -> View:
    return asdict(replace(table, rules=None)) | {"rules": shelves_view(rules)}
