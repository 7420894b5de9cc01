"""Whole games of each variant, staged from the corpus and scored from outside.

    python -m benchmarks.variants quiet --corpus HELD_OUT

Calls are spliced from real speakers' letters and digits; answers are synthetic.
"""

import argparse
import json
import random
import tempfile
from itertools import groupby
from pathlib import Path

from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.settings.rule_files import load_rules
from benchmarks.staging import corpus as corpora
from benchmarks.staging import scenes, score
from tests.games import honest_game

VARIANTS = [
    *("fleet-command", "salvo", "beer-sea", "minefield", "classic"),
    *("extra-shot", "bonus-shot", "no-touching", "salvo,minefield,beer-sea"),
]
TEAMS = "Ana+Cy,Ben+Di"


class Performance:
    """One game read aloud. On each side a real speaker calls and a synthetic voice answers."""

    def __init__(self, corpus: corpora.Corpus, record: Record, rng: random.Random) -> None:
        self._corpus, self._rng = corpus, rng
        self._stage = scenes.Stage(corpus, rng)
        self._record = record
        everywhere = corpus.callers(list(record.rules.board.squares))
        # Too few speakers recorded all of a 10x10 board, so there each shot has its own caller.
        self._callers = rng.sample(everywhere, 2) if len(everywhere) > 1 else None
        voices = {clip.speaker for clip in corpus.meaning("hit") if not clip.real}
        self._answerers = rng.sample(sorted(voices), 2)

    def audio(self, condition: str) -> object:
        self._stage.wait(2, 3)
        for turn in self._turns():
            in_one_breath = self._rng.random() < 0.5
            between = (0.1, 0.3) if in_one_breath else (0.7, 1.6)
            for speak, pause in ((self._call, (0.7, 2.0)), (self._answer, (3.6, 6.0))):
                for shot in turn:
                    speak(shot)
                    self._stage.wait(*(pause if shot is turn[-1] else between))
        return self._stage.mixed(condition)

    def _turns(self) -> list[list[Shot]]:
        if not self._record.rules.salvo:
            return [[shot] for shot in self._record.shots]
        return [list(turn) for _, turn in groupby(self._record.shots, lambda shot: shot.side)]

    def _call(self, shot: Shot) -> None:
        able = [self._callers[shot.side]] if self._callers else self._corpus.callers([shot.square])
        dry = self._corpus.call(self._rng, self._rng.choice(able), shot.square)
        self._stage.speak(scenes.PLAYERS[shot.side], dry)

    def _answer(self, shot: Shot) -> None:
        means = f"sunk {shot.ship}" if shot.result == "sunk" else shot.result
        clip = self._rng.choice(self._corpus.meaning(means, self._answerers[1 - shot.side]))
        self._stage.speak(scenes.PLAYERS[1 - shot.side], clip.audio)


def measure(
    product: score.Product, corpus: corpora.Corpus, variant: str, options: argparse.Namespace
) -> float:
    """The percentage of shots that are right in the final records."""
    rules, right, fired = load_rules(variant), 0, 0
    players = TEAMS if rules.teams else ",".join(scenes.PLAYERS)
    for number in range(options.count):
        rng = random.Random(f"{options.seed} {variant} {number}")
        record = honest_game(rules, rng)
        audio = Performance(corpus, record, rng).audio(options.condition)
        file = product.save(f"{variant}-{number}", audio)
        table = ("--rules", variant, "--players", players, "--first", players.split(",")[0])
        summary = score.final_summary(product.run("play", *table, "--json", "--audio", file))
        kept = [shot | {"by": shot["by"].split("+")[0]} for shot in summary["shots"]]
        truth = [
            {"by": scenes.PLAYERS[s.side], "square": s.square, "result": s.result, "ship": s.ship}
            for s in record.shots
        ]
        (product.folder / f"{variant}-{number}.json").write_text(json.dumps(truth))
        right += score.shots_in_common(truth, kept)
        fired += max(len(truth), len(kept))
    return score.percent(right, fired)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("condition", choices=scenes.CONDITIONS)
    parser.add_argument("--rules", nargs="+", default=VARIANTS)
    parser.add_argument("--command", default="battleshots")
    parser.add_argument("--corpus", type=Path, default=corpora.DEFAULT)
    parser.add_argument("--count", type=int, default=3, help="games of each variant")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="leave the recordings in this folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        product, corpus = score.Product(options.command, folder), corpora.Corpus(options.corpus)
        for variant in options.rules:
            shots_right = measure(product, corpus, variant, options)
            print(json.dumps({"rules": variant, "shots_right": shots_right}), flush=True)


if __name__ == "__main__":
    main()
