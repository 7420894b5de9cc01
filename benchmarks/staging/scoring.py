"""Hold the events of a game against its script."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from assistant.audio.format import RATE_HZ
from assistant.game.shots import Shot
from benchmarks.staging.command import Event
from benchmarks.staging.mixing import Recording
from benchmarks.staging.scripts import REPEAT

_WARNING_DUE_S = 2.0  # after the call: any later and the defender has answered
_READ_BACK_DUE_S = 3.0


def final_record(events: Sequence[Event]) -> list[Event]:
    """A game that is reopened is summed up again. One ended too soon goes on as a second."""
    games = {event["game"]: event["shots"] for event in events if event["event"] == "summary"}
    return max(games.values(), key=len, default=[])


def score_game(recording: Recording, events: Sequence[Event], sides: Sequence[str]) -> Counter:
    """Counts that add up over games. A shot counts against us whether it was lost or made up."""
    truth = [as_told(cue.label, sides) for cue in recording.cues if isinstance(cue.label, Shot)]
    kept = final_record(events)
    said = [event for event in events if event["event"] == "say"]
    kinds = Counter(line["kind"] for line in said)
    counts = Counter(
        fired=len(truth),
        shots=max(len(truth), len(kept)),
        right=shots_in_common(truth, kept, sides),
        questions=kinds["question"],
        warnings=kinds["repeat"],
    )
    for cue, start_s in zip(recording.cues, recording.starts_s, strict=False):
        end_s = start_s + len(cue.sound) / RATE_HZ
        if cue.label == REPEAT:
            lines = _between(said, start_s, end_s + _WARNING_DUE_S)
            counts.update(repeats=1, caught=any(line["kind"] == "repeat" for line in lines))
        elif isinstance(cue.label, Shot):
            lines = _between(said, start_s, end_s + _READ_BACK_DUE_S)
            told = [line["shot"] for line in lines if "shot" in line]
            counts.update(announced=told[-1:] == [as_told(cue.label, sides)])
    return counts


def shots_in_common(truth: Sequence[Event], kept: Sequence[Event], sides: Sequence[str]) -> int:
    return sum(LCSseq.similarity(_of(side, truth), _of(side, kept)) for side in sides)


def as_told(shot: Shot, sides: Sequence[str]) -> Event:
    ship = shot.ship if shot.result == "sunk" else None
    return {"by": sides[shot.side], "square": shot.square, "result": shot.result, "ship": ship}


def _of(side: str, shots: Sequence[Event]) -> list[str]:
    return [f"{s['square']} {s['result']} {s['ship']}" for s in shots if s["by"] == side]


def _between(lines: Sequence[Event], start_s: float, end_s: float) -> list[Event]:
    return [line for line in lines if start_s <= line["at"] <= end_s]
