"""Typed games among the table's own talk, dealt from exchanges that the reader never learnt from.

    python -m benchmarks.talk

Nobody answers the referee. An interruption is a question, a warning of a repeat, or a read-back of
a shot that was not played.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from random import Random

from assistant.api import Event, Table
from assistant.game.shots import Shot
from assistant.language.words import spelled
from assistant.settings.rule_files import DEFAULT_GAME, load_rules
from benchmarks.staging.command import SIDES
from benchmarks.staging.scoring import as_told, final_record, shots_in_common
from tests.games import honest_game
from training.priors import WORDS_A_SECOND
from training.reader import exchanges
from training.reader.exchanges import Exchange


def lines_around(shot: Shot, exchange: Exchange, others: list[str]) -> Iterator[tuple[float, str]]:
    """Each with the seconds from the end of the line before to its own."""
    square = str(shot.square)
    slots = {"s": square, "l": square[0], "r": spelled(int(square[1:])), "w": "Priya"}
    slots |= {"x": others[0], "y": others[1], "b": shot.ship or "destroyer"}
    slots |= {"c": SIDES[shot.side], "d": SIDES[1 - shot.side]}
    for turn in exchange.turns:
        text = re.sub(r"\*?\$(\w)", lambda slot: slots[slot[1]], turn.text)
        yield turn.gap_s + len(text.split()) / WORDS_A_SECOND, text


def play(seed: int, held_out: list[Exchange]) -> Counter[str]:
    rules, rng = load_rules(DEFAULT_GAME), Random(seed)
    shots, table = honest_game(rules, rng).shots, Table(",".join(SIDES))
    now_s, events = 0.0, list[Event]()
    for shot in shots:
        exchange = rng.choice([each for each in held_out if each.result == shot.result])
        others = rng.sample([square for square in rules.board.squares if square != shot.square], 2)
        for seconds, text in lines_around(shot, exchange, others):
            now_s += seconds
            events += table.say(text, at_s=now_s)
    events += table.close()

    truth, kept = [as_told(shot, SIDES) for shot in shots], final_record(events)
    played = {(shot["by"], shot["square"], shot["result"] == "miss") for shot in truth}
    said = [event for event in events if event["event"] == "say" and event.get("aloud", True)]
    told = (line["shot"] for line in said if "shot" in line)
    winners = [e["winner"] for e in events if e["event"] == "summary" and e["game"] == 1]
    return Counter(
        shots=max(len(truth), len(kept)),
        right=shots_in_common(truth, kept, SIDES),
        won=winners[-1] == truth[-1]["by"],
        interruptions=sum(line["kind"] in ("question", "repeat") for line in said)
        + sum((s["by"], s["square"], s["result"] == "miss") not in played for s in told),
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--count", type=int, default=40, help="games")
    count, held_out = parser.parse_args().count, exchanges.load(held_out=True)
    total = sum((play(seed, held_out) for seed in range(count)), Counter[str]())
    figures = {
        "games": count,
        "shots_right": round(100 * total["right"] / total["shots"], 1),
        "winner_right": round(100 * total["won"] / count, 1),
        "interruptions_a_game": round(total["interruptions"] / count, 2),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
