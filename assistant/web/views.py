"""What the pages are sent, as plain data. Only what the whole table has heard goes in."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from assistant.evening.snapshot import MatchView, RevealedFleet, Snapshot, TableView
from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.wrecks import losses, wrecks
from assistant.host.taps import TapVerdict
from assistant.web.captions import caption
from assistant.web.rule_sets import shelves_view

View = dict[str, Any]


def game_view(record: Record, reveal: Sequence[RevealedFleet]) -> View:
    """Enough to draw both tracking grids as they stood after any shot."""
    rules, fleets = record.rules, {fleet.fired_at_by: asdict(fleet) for fleet in reveal}
    return {
        "title": rules.title,
        **_board_view(rules),
        "shots": [asdict(shot) for shot in record.shots],
        # These are listed by the side that fires at them.
        "fleets": [fleets.get(side) for side in (0, 1)],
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
        "sealing": _sealing_view(snapshot),
        "table": _table_view(snapshot.table, snapshot.table.rules or record.rules),
        "edition": snapshot.edition,
        "recording": snapshot.recording,
    }


def verdict_view(verdict: TapVerdict) -> View:
    """A `mend` that has a result is a tap's fields as they stand."""
    mend = verdict.mend and {"number": verdict.mend.shot_id, **verdict.mend.slots}
    if mend:
        del mend["shot_id"]
    return {"refusal": verdict.refusal, "duplicate": verdict.duplicate, "mend": mend}


def _board_view(rules: Rules) -> View:
    return {**asdict(rules.board), "letters_down_the_side": rules.letters_down_the_side}


def _sealing_view(snapshot: Snapshot) -> View:
    """Nobody has a seat until set-up is over."""
    if not (sealing := snapshot.sealing) or snapshot.phase == "setup":
        return {"game": None, "seats": [], "rules": None}
    rules = sealing.rules
    placing = {
        **_board_view(rules),
        "ships": [(ship.name, ship.length) for ship in rules.fleet],
        "mines": rules.mines,
        "ships_may_not_touch": rules.ships_may_not_touch,
    }
    return {"game": sealing.game, "seats": [*map(asdict, sealing.seats)], "rules": placing}


def _table_view(table: TableView, rules: Rules) -> View:
    shelves = shelves_view(rules, solo=table.admiral is not None)
    return asdict(replace(table, rules=None)) | {"rules": shelves}
