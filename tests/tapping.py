"""Taps as the page sends them, without a browser."""

import json
from dataclasses import asdict
from itertools import count

from assistant.web.taps import read_tap

_IDS = count()


def stamped(party, kind, **fields):
    """What a page that shows the party as it now stands would send."""
    shown = party.snapshot
    tap = {"kind": kind, "game": shown.game, "id": f"t{next(_IDS)}"}
    if kind == "square":
        tap |= {"side": shown.turn.side, "shots": len(shown.record.shots)}
        tap |= {"call": shown.calls[-1]} if shown.calls else {}
    elif kind in ("hit", "miss", "sunk", "mine"):
        tap |= {"side": shown.turn.side, "call": shown.calls[0]}
    elif kind in ("undo", "redo"):
        tap["edition"] = shown.edition
    elif kind in ("concede", "new_game", "went_first"):
        tap |= {"since": shown.edition, "decided": shown.winner is not None}
    elif kind == "spilled":
        tap["since"] = shown.edition
    elif kind in ("mend", "erase"):
        tap["was"] = next(asdict(s) for s in shown.record.shots if s.id == fields["number"])
    elif kind == "reply":
        tap["question"] = shown.question.key
    return tap | fields


def deliver(party, tap, shown=None):
    """Gives the verdict."""
    verdict = party.session.submit(read_tap(json.dumps(tap).encode(), shown or party.snapshot))
    for reply in party.session.take_taps(party.now_s):
        party.lines += reply.lines
    return verdict.result(0)


def tap(party, kind, **fields):
    """A tap that must be taken."""
    assert deliver(party, stamped(party, kind, **fields)).refusal == ""


def fire(party, script):
    """Taps in shots such as "B4 miss, C2 hit"."""
    for square, result in map(str.split, script.split(", ")):
        tap(party, "square", square=square)
        tap(party, result)


def shots_of(party):
    game = party.game
    return [f"{game.names[shot.side]} {shot.square} {shot.result}" for shot in game.record.shots]
