"""The percentage of single utterances that `battleshots hear` gets right, with no game to go by.

    python -m benchmarks.utterances CORPUS calls phrases --condition table party

`calls` are squares, spliced from real speakers' letters and numbers. `phrases` are the synthetic
answers, commands and calls with opening words, each at most once.
"""

from argparse import Namespace
from collections import Counter
from functools import partial
from random import Random

from assistant.game.rules import Rules
from assistant.settings.rule_files import load_rules
from benchmarks.staging.corpus import Corpus
from benchmarks.staging.mixing import Cue, record
from benchmarks.staging.options import Figures, percent, report, staging_parser
from benchmarks.staging.product import hear


def calls(corpus: Corpus, rules: Rules, count: int, rng: Random) -> list[Cue]:
    squares = rng.choices(rules.board.squares, k=count)
    return [Cue("", corpus.call(square, rng), 1, square) for square in squares]


def phrases(corpus: Corpus, rules: Rules, count: int, rng: Random) -> list[Cue]:
    sinkings = {f"sunk {ship}" for ship in rules.ship_names}
    rows = [
        row
        for row in corpus.synthetic
        if row.means in sinkings or not row.means.startswith(("chatter", "sunk", "mine"))
    ]
    rows = rng.sample(rows, min(count, len(rows)))
    return [Cue("", corpus.sound(row), 1, row.means) for row in rows]


KINDS = {"calls": calls, "phrases": phrases}


def measure(kind: str, options: Namespace, condition: str) -> Figures:
    corpus, rng = options.corpus, Random(options.seed)
    cues = KINDS[kind](corpus, load_rules(options.rules), options.count, rng)
    recordings = (record([cue], corpus, condition, rng).audio for cue in cues)
    outcomes = Counter(map(_outcome, cues, hear(recordings, options.rules)))
    shares = {name: percent(outcomes[name], len(cues)) for name in ("right", "wrong", "unheard")}
    return {"utterances": len(cues), **shares}


def _outcome(cue: Cue, heard: list[str]) -> str:
    is_hit_and_sunk = cue.label.startswith("sunk") and heard == ["hit", cue.label]
    if heard == [cue.label] or is_hit_and_sunk:
        return "right"
    return "wrong" if heard else "unheard"


def main(arguments: list[str] | None = None) -> None:
    parser = staging_parser(__doc__, 300, "utterances")
    parser.add_argument("corpus", type=Corpus)
    parser.add_argument("kinds", nargs="+", choices=KINDS)
    options = parser.parse_args(arguments)
    for kind in options.kinds:
        report(kind, partial(measure, kind), options)


if __name__ == "__main__":
    main()
