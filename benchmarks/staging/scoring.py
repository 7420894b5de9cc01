"""Compare the events of a game with what was really played. Counts add up over games."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import LCSseq

from assistant.game.shots import Shot
from benchmarks.staging.games import DealtGame
from benchmarks.staging.mixing import Cue
from benchmarks.staging.options import Figures, percent
from benchmarks.staging.players import REPEAT
from benchmarks.staging.product import Event

Timeline = Sequence[tuple[float, Cue]]

_WARNING_DUE_S = 2.0  # after the call: any later and the defender has answered
_READ_BACK_DUE_S = 2.5


def final_summary(events: Sequence[Event]) -> Event:
    """A game that is reopened is summed up again. One ended too soon goes on as a second."""
    games = {event["game"]: event for event in events if event["event"] == "summary"}
    nothing = {"shots": [], "winner": None}
    return max(games.values(), key=lambda summary: len(summary["shots"]), default=nothing)


def final_record(events: Sequence[Event]) -> list[Event]:
    return final_summary(events)["shots"]


def lines_in(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event["event"] == "say"]


def count_record(game: DealtGame, events: Sequence[Event]) -> Counter[str]:
    """A shot is right if its side, square, result and ship are, and it is in order.

    One that was made up counts against us as much as one that was lost.
    """
    truth, summary = list(map(game.as_event, game.shots)), final_summary(events)
    kept = summary["shots"]
    return Counter(
        games=1,
        shots=max(len(truth), len(kept)),
        right=sum(LCSseq.similarity(_by(side, truth), _by(side, kept)) for side in game.sides),
        winner_right=summary["winner"] == truth[-1]["by"],
    )


def count_replies(game: DealtGame, timeline: Timeline, events: Sequence[Event]) -> Counter[str]:
    """What the table was told at the time."""
    counts = Counter(fired=len(game.shots))
    for start_s, cue in timeline:
        if cue.label == REPEAT:
            lines = _replies(events, start_s, cue, _WARNING_DUE_S)
            counts.update(repeats=1, caught=any(line["kind"] == "repeat" for line in lines))
        elif isinstance(cue.label, Shot):
            lines = _replies(events, start_s, cue, _READ_BACK_DUE_S)
            told = [line["shot"] for line in lines if "shot" in line]
            counts.update(announced=told[-1:] == [game.as_event(cue.label)])
    kinds = Counter(line["kind"] for line in lines_in(events) if line["at"] > timeline[0][0])
    counts.update(questions=kinds["question"], false_warnings=kinds["repeat"] - counts["caught"])
    return counts


def reply_times_s(timeline: Timeline, events: Sequence[Event]) -> Iterator[float]:
    """From each answer's end until a line is ready to sound. No reply counts as the longest."""
    for start_s, cue in timeline:
        if isinstance(cue.label, Shot):
            lines = _replies(events, start_s, cue, _READ_BACK_DUE_S)
            waits_s = (line["ready_at"] - start_s - cue.audible_s for line in lines)
            yield max(next(waits_s, _READ_BACK_DUE_S), 0)


def record_figures(counts: Counter[str]) -> Figures:
    return {
        "games": counts["games"],
        "shots": counts["shots"],
        "shots_right": percent(counts["right"], counts["shots"]),
        "winner_right": percent(counts["winner_right"], counts["games"]),
    }


def interruption_figures(counts: Counter[str], kinds: Sequence[str]) -> Figures:
    each = {"interruptions": sum(counts[kind] for kind in kinds)} | {k: counts[k] for k in kinds}
    return {f"{kind}_a_game": round(count / counts["games"], 2) for kind, count in each.items()}


def _by(side: str, shots: Sequence[Event]) -> list[str]:
    return [f"{s['square']} {s['result']} {s['ship']}" for s in shots if s["by"] == side]


def _replies(events: Sequence[Event], start_s: float, cue: Cue, due_s: float) -> list[Event]:
    end_s = start_s + cue.audible_s + due_s
    return [line for line in lines_in(events) if start_s <= line["at"] <= end_s]
